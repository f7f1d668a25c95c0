#include "graph/lines.h"

#include "graph/graph.h"

const SsOp *ss_op_at_line(const SsSnapshot *snapshot, guint line)
{
    const SsOp *found = NULL;
    SS_EACH (op, snapshot->ops) {
        if (op->first_line >= line)
            return op->first_line == line ? op : found;
        if (op->first_line && op->last_line >= line)
            found = op;
    }
    return found;
}

guint ss_line_of_op(const SsSnapshot *snapshot, const SsOp *op)
{
    if (!op)
        return 0;
    if (op->first_line)
        return op->first_line;
    const SsOp *parent = ss_snapshot_op(snapshot, op->parent);
    return parent ? parent->last_line : 0;
}

gsize ss_value_name_length(const char *text)
{
    if (*text != '%')
        return 0;
    return 1 + strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$.-#");
}

const SsValue *ss_value_named_at(const SsSnapshot *snapshot, const SsOp *op, const char *line, gsize index)
{
    const char *name = line + index;
    while (name > line && *name != '%')
        name--;
    gsize length = ss_value_name_length(name);
    if (length == 0 || name + length < line + index)
        return NULL;
    const SsIds *lists[] = {&op->operands, &op->arguments, &op->results};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        SS_EACH (id, *lists[i]) {
            const SsValue *value = ss_snapshot_value(snapshot, *id);
            if (value && strlen(value->name) == length && strncmp(value->name, name, length) == 0)
                return value;
        }
    }
    return NULL;
}

const SsOp *ss_next_use(const SsSnapshot *snapshot, guint value, const SsOp *after)
{
    gsize start = after ? 1 + (after - snapshot->ops.items) : 0;
    for (gsize i = 0; i < snapshot->ops.length; i++) {
        const SsOp *op = &snapshot->ops.items[(start + i) % snapshot->ops.length];
        if (ss_ids_contain(&op->operands, value))
            return op;
    }
    return NULL;
}
