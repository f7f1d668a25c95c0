#include "graph/label.h"

#include <glib/gi18n.h>

enum {
    NAME_COLUMNS = 24,
    OPERAND_COLUMNS = 16,
    OPERATION_COLUMNS = 36,
    FILE_COLUMNS = 20,
    CAUSE_COLUMNS = 200,
};

static const char *short_name(const SsOp *op)
{
    static const char *const familiar[] = {"arith.", "tt.", "scf.", "math."};
    for (gsize i = 0; i < G_N_ELEMENTS(familiar); i++)
        if (g_str_has_prefix(op->place.name, familiar[i]))
            return op->place.name + strlen(familiar[i]);
    return op->place.name;
}

/* "dense<0.000000e+00>" is read more quickly as "0.0". */
static const char *constant_text(SsArena *arena, const char *detail)
{
    if (g_str_has_prefix(detail, "dense<"))
        detail = ss_arena_strndup(arena, detail + strlen("dense<"), strcspn(detail + strlen("dense<"), ">"));
    char *end = NULL;
    double number = g_ascii_strtod(detail, &end);
    if (*end || !strchr(detail, '.'))
        return detail;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.9g", number);
    return ss_arena_printf(arena, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

/* Triton puts its Python module before a function's name, and that would fill the room. */
static const char *detail_text(SsArena *arena, const SsOp *op)
{
    const char *dot = op->detail[0] == '@' ? strrchr(op->detail, '.') : NULL;
    return dot ? ss_arena_printf(arena, "@%s", dot + 1) : constant_text(arena, op->detail);
}

static const char *operand_text(SsArena *arena, const SsFlow *flow, const SsInput *input)
{
    const SsOp *op = ss_snapshot_op(flow->snapshot, input->source->op);
    gboolean is_constant = op->detail && op->kind == SS_ARITH_CONSTANT;
    return ss_text_shorten(arena, is_constant ? constant_text(arena, op->detail) : input->source->name,
                           OPERAND_COLUMNS);
}

/* "64×32" for a tile, and "×64" for a row, since a bare number would read as an operand. Else NULL. */
static const char *shape_text(SsArena *arena, const char *type)
{
    const char *at = strchr(type, '<');
    while (at && !g_ascii_isdigit(at[1]))
        at = strchr(at + 1, '<');
    g_autoptr(GString) shape = g_string_new(NULL);
    while (at && g_ascii_isdigit(at[1])) {
        gsize digits = strspn(at + 1, "0123456789");
        if (at[1 + digits] != 'x')
            break;
        g_string_append_printf(shape, "%s%.*s", shape->len ? "×" : "", (int)digits, at + 1);
        at += 1 + digits;
    }
    if (!shape->len)
        return NULL;
    return ss_arena_printf(arena, "%s%s", strstr(shape->str, "×") ? "" : "×", shape->str);
}

static const char *join_text(const SsVertex *vertex)
{
    if (!vertex->value->is_argument)
        return _("result");
    return vertex->value->incoming.length > 0 ? _("carried") : _("argument");
}

static void append_operands(SsArena *arena, GString *text, const SsFlow *flow, const SsVertex *vertex,
                            const gboolean *drawn)
{
    gboolean all_drawn = TRUE;
    for (guint i = 0; i < vertex->inputs.length; i++)
        all_drawn &= drawn[i];
    for (guint i = 0; !all_drawn && i < vertex->inputs.length; i++) {
        const char *operand =
            drawn[i] ? SS_DRAWN_OPERAND : operand_text(arena, flow, &vertex->inputs.items[i]);
        g_string_append_printf(text, "%s%s", i ? ", " : " ", operand);
    }
}

void ss_label_node(SsArena *arena, SsNode *node, const SsFlow *flow, const SsVertex *vertex,
                   const gboolean *drawn)
{
    const SsOp *op = vertex->op;
    g_autoptr(GString) text = g_string_new(vertex->is_join ? join_text(vertex) : short_name(op));
    if (op->detail && !vertex->is_join)
        g_string_append_printf(text, " %s", ss_text_shorten(arena, detail_text(arena, op), OPERAND_COLUMNS));
    /* A reduction whose body is one op and a terminator is known by that op. */
    if (!vertex->is_folded_region && vertex->folded_ops.length == 2)
        g_string_append_printf(text, " %s",
                               short_name(ss_snapshot_op(flow->snapshot, vertex->folded_ops.items[0])));
    if (vertex->is_folded_region)
        g_string_append_printf(text, ngettext(", %u op folded", ", %u ops folded", vertex->folded_ops.length),
                               vertex->folded_ops.length);
    else
        append_operands(arena, text, flow, vertex, drawn);
    node->operation = ss_text_shorten(arena, text->str, OPERATION_COLUMNS);
    node->name = vertex->value ? ss_text_shorten(arena, vertex->value->name, NAME_COLUMNS) : "";
    if (vertex->value && !vertex->is_folded_region)
        node->shape = shape_text(arena, vertex->value->type);
}

void ss_label_place(SsArena *arena, SsNode *node, const SsPlace *place)
{
    const char *text = ss_place_text(arena, place);
    if (place->source.file) {
        g_autofree char *file = g_filename_display_basename(place->source.file);
        text =
            ss_arena_printf(arena, "%s:%u", ss_text_shorten(arena, file, FILE_COLUMNS), place->source.line);
    }
    if (*text)
        node->shape = node->shape ? ss_arena_printf(arena, "%s · %s", node->shape, text) : text;
}

/* An op that a pass made may well be the block op that the compiler does not make. */
static const char *outcome_of(SsArena *arena, const SsNode *node)
{
    const char *decision = ss_decision_label(node->access);
    if (decision && node->op != node->access->place.op)
        return ss_arena_printf(arena, "%s: %s", _("As written"), decision);
    return ss_describe_outcome(arena, node->access);
}

static SsFactLines wrap_facts(SsArena *arena, const SsNode *node, const SsValue *value,
                              const SsNodeFacts *facts)
{
    const SsRemark *blame = facts->blame;
    const SsStrings *notes = facts->notes;
    SsFactLines lines = {0};
    if (node->access)
        lines = ss_access_fact_lines(arena, node->access);
    else if (value && !node->is_folded_region)
        lines = ss_describe_value(arena, value);
    SsFactLines rows = {0};
    SS_EACH (line, lines)
        ss_wrap_formula(arena, &rows, *line, facts->columns);
    if (node->access) {
        SsBadge badge = ss_access_badge(node->access);
        const char *outcome = ss_arena_printf(arena, "%s %s", badge.symbol, outcome_of(arena, node));
        ss_wrap_prose(arena, &rows, (SsFactLine){badge.ink, NULL, outcome}, facts->columns);
    }
    if (blame) {
        const char *message = ss_text_shorten(arena, ss_describe_remark(arena, blame), CAUSE_COLUMNS);
        ss_wrap_prose(arena, &rows, (SsFactLine){node->cause_ink, _("cause"), message}, facts->columns);
    }
    for (guint i = 0; notes && i < notes->length; i++)
        ss_wrap_prose(arena, &rows, (SsFactLine){SS_INK_NOTE, _("note"), notes->items[i]}, facts->columns);
    return rows;
}

static void make_room(SsNode *node, const SsFactLines *rows)
{
    guint columns = ss_text_columns(node->name) + (*node->name != '\0') + ss_text_columns(node->operation) +
                    (node->shape ? 2 + ss_text_columns(node->shape) : 0);
    guint indent = ss_label_indent(rows);
    SS_EACH (row, *rows)
        columns = MAX(columns, (row->label ? indent : 0) + ss_text_columns(row->text));
    node->rect.width = MAX(node->rect.width, columns * SS_COLUMN_WIDTH + 2 * SS_NODE_PADDING_X);
    node->rect.height = MAX(node->rect.height, (1 + rows->length) * SS_ROW_HEIGHT + 2 * SS_NODE_PADDING_Y);
}

void ss_label_facts(SsArena *arena, SsNode *node, const SsNodeFacts *facts)
{
    node->rows = wrap_facts(arena, node, facts->value, facts);
    make_room(node, &node->rows);
    if (facts->roomy) {
        SsFactLines rows = wrap_facts(arena, node, facts->roomy, facts);
        make_room(node, &rows);
    }
}

const char *ss_label_region(SsArena *arena, const SsSnapshot *snapshot, const SsOp *op)
{
    const char *subject = op->detail ? detail_text(arena, op) : "";
    if (op->kind == SS_SCF_FOR && op->arguments.length > 0)
        subject = ss_snapshot_value(snapshot, op->arguments.items[0])->name;
    return ss_text_shorten(arena, g_strchomp(ss_arena_printf(arena, "%s %s", short_name(op), subject)),
                           OPERATION_COLUMNS);
}
