#include "input/changes.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"

struct SsHistory {
    SsArena *arena;
    GHashTable *last_seen; /* key -> SsAccess */
};

SsHistory *ss_history_new(SsArena *arena)
{
    SsHistory *history = SS_NEW(arena, SsHistory);
    *history = (SsHistory){arena, ss_arena_table(arena, g_str_hash, g_str_equal)};
    return history;
}

static const char *key_of(const SsAccess *access, const SsTrace *trace, SsArena *arena)
{
    g_autoptr(GString) key = g_string_new(NULL);
    SsSource source = access->place.source;
    g_string_printf(key, "%u %s ", access->direction, access->function);
    /* Order tells accesses apart only while none is added or removed. */
    if (source.file)
        g_string_append_printf(key, "%s:%u:%u", source.file, source.line, source.column);
    else
        g_string_append_printf(key, "%s of %u", access->id, trace->accesses.length);
    SS_EACH (call, access->calls)
        g_string_append_printf(key, " %u:%u", call->line, call->column);
    return ss_arena_strdup(arena, key->str);
}

SsChanges ss_history_add(SsHistory *history, SsTrace *trace)
{
    SsArena *arena = history->arena;
    ss_arena_adopt(arena, ss_trace_ref(trace), (GDestroyNotify)ss_trace_unref);
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    SsStrings keys = {0};
    SS_EACH (access, trace->accesses) {
        const char *key = key_of(access, trace, arena);
        const SsAccess *rival = g_hash_table_lookup(chosen, key);
        if (!rival)
            SS_APPEND(arena, keys, key);
        if (!rival || access->loop_depth > rival->loop_depth)
            g_hash_table_insert(chosen, (char *)key, access);
    }
    SsChanges changes = {0};
    SS_EACH (key, keys) {
        SsChange change = {g_hash_table_lookup(history->last_seen, *key), g_hash_table_lookup(chosen, *key)};
        if (change.before && (change.before->verdict != change.after->verdict ||
                              g_strcmp0(change.before->block_mark, change.after->block_mark) != 0))
            SS_APPEND(arena, changes, change);
        g_hash_table_insert(history->last_seen, (char *)*key, (void *)change.after);
    }
    return changes;
}

static SsSource copy_source(SsSource source, SsArena *arena)
{
    source.file = ss_arena_strdup(arena, source.file);
    return source;
}

static SsAccess digest_access(const SsAccess *access, SsArena *arena)
{
    SsAccess digest = {.id = ss_arena_strdup(arena, access->id),
                       .function = ss_arena_strdup(arena, access->function),
                       .place = {.line = access->place.line,
                                 .column = access->place.column,
                                 .source = copy_source(access->place.source, arena)},
                       .direction = access->direction,
                       .name = ss_arena_strdup(arena, access->name),
                       .element = ss_arena_strdup(arena, access->element),
                       .verdict = access->verdict,
                       .block_mark = ss_arena_strdup(arena, access->block_mark),
                       .loop_depth = access->loop_depth};
    SS_EACH (call, access->calls)
        SS_APPEND(arena, digest.calls, copy_source(*call, arena));
    SS_EACH (axis, access->axes)
        SS_APPEND(arena, digest.axes, ((SsAxis){.size = axis->size}));
    return digest;
}

SsTrace *ss_history_digest(const SsTrace *trace)
{
    SsTrace *digest = ss_trace_new();
    digest->accesses.items = SS_NEW_ARRAY(digest->arena, SsAccess, trace->accesses.length);
    SS_EACH (access, trace->accesses)
        digest->accesses.items[digest->accesses.length++] = digest_access(access, digest->arena);
    return digest;
}

char *ss_change_describe(const SsChange *change)
{
    const SsAccess *before = change->before;
    const SsAccess *after = change->after;
    GString *text = g_string_new(NULL);
    if (before->verdict != after->verdict)
        g_string_printf(text, _("was %s, is now %s"), ss_verdict_label(before->verdict),
                        ss_verdict_label(after->verdict));
    if (g_strcmp0(before->block_mark, after->block_mark) == 0)
        return g_string_free(text, FALSE);
    g_string_append(text, text->len ? "; " : "");
    if (after->block_mark)
        g_string_append_printf(text, _("is now marked block_io = %s"), after->block_mark);
    else
        g_string_append(text, _("has lost its block_io mark"));
    return g_string_free(text, FALSE);
}
