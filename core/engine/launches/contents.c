/* Which recorded contents still hold while the kernel runs. */
#include "engine/launches/binding.h"

/* Marks the arguments that `pointer` may point into. FALSE if it may point anywhere. */
static gboolean mark_targets(const SsAnalysis *analysis, const SsLaunch *launch, SsIrValue *pointer,
                             GHashTable *marked)
{
    SsIrValues pending = {0};
    SS_APPEND(analysis->arena, pending, pointer);
    for (guint next = 0; next < pending.length; next++) {
        const SsIrValue *value = pending.items[next];
        if (!g_hash_table_add(marked, (void *)value))
            continue;
        gboolean has_origin = FALSE;
        SS_EACH (argument, launch->arguments)
            has_origin |= argument->parameter == value;
        SsIrValues sources = ss_value_sources(analysis, value);
        SS_EACH (source, sources)
            if ((*source)->type->pointee) {
                SS_APPEND(analysis->arena, pending, *source);
                has_origin = TRUE;
            }
        if (!has_origin)
            return FALSE;
    }
    return TRUE;
}

/* A launch file does not say which arguments share a storage, but those that do look the same. */
static gboolean may_alias(const SsLaunchArgument *a, const SsLaunchArgument *b)
{
    if (a->element != b->element || a->elements != b->elements || a->data.length != b->data.length)
        return FALSE;
    if (a->data.length)
        return memcmp(a->data.items, b->data.items, a->data.length * sizeof(gint64)) == 0;
    return a->has_range == b->has_range && a->low == b->low && a->high == b->high;
}

void ss_forget_written_contents(const SsAnalysis *analysis, SsIrOps accesses, SsLaunch *launch)
{
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    gboolean writes_anywhere = FALSE;
    SS_EACH (op, accesses) {
        SsIrAccess access;
        if (!ss_op_as_access(*op, &access) || access.direction == SS_LOAD)
            continue;
        /* An op that is not understood may write through any of its pointers. */
        for (guint i = 0; i < ss_op_operand_count(*op); i++)
            if (ss_op_operand(*op, i)->type->pointee)
                writes_anywhere |= !mark_targets(analysis, launch, ss_op_operand(*op, i), written);
    }
    g_autofree gboolean *is_stale = g_new0(gboolean, launch->arguments.length);
    for (guint i = 0; i < launch->arguments.length; i++)
        SS_EACH (other, launch->arguments)
            is_stale[i] |= (writes_anywhere || g_hash_table_contains(written, other->parameter)) &&
                           may_alias(&launch->arguments.items[i], other);
    for (guint i = 0; i < launch->arguments.length; i++)
        if (is_stale[i] && launch->arguments.items[i].element) {
            launch->arguments.items[i].data = (SsNumbers){0};
            launch->arguments.items[i].has_range = FALSE;
        }
}
