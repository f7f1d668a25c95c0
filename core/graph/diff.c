#include "graph/diff.h"

#include "graph/lines.h"

enum { CONTEXT_LINES = 2 };

typedef struct {
    const char *text;
    const SsOp *op;  /* the innermost that spans it, or NULL */
    const char *key; /* the op, and which of its own lines this is */
} Line;

typedef SS_LIST(Line) Lines;

static Lines split(SsArena *arena, const SsSnapshot *snapshot)
{
    Lines lines = {0};
    for (const char *at = snapshot->text; *at; at += *at == '\n') {
        gsize length = strcspn(at, "\n");
        SS_APPEND(arena, lines, ((Line){.text = ss_arena_strndup(arena, at, length)}));
        at += length;
    }
    SS_EACH (op, snapshot->ops)
        for (guint line = op->first_line; line && line <= MIN(op->last_line, lines.length); line++)
            lines.items[line - 1].op = op;
    guint *counts = SS_NEW_ARRAY(arena, guint, snapshot->ops.length);
    SS_EACH (line, lines)
        line->key = line->op ? ss_arena_printf(arena, "%u.%u", line->op->place.op,
                                               counts[line->op - snapshot->ops.items]++)
                             : line->text;
    return lines;
}

static gboolean differ_only_in_names(const char *a, const char *b)
{
    a += strspn(a, " ");
    b += strspn(b, " ");
    while (*a && *a == *b) {
        a += MAX(ss_value_name_length(a), 1);
        b += MAX(ss_value_name_length(b), 1);
    }
    return *a == *b;
}

static gboolean is_same(const Line *older, const Line *newer)
{
    if (g_str_equal(older->text, newer->text))
        return TRUE;
    if (!older->op || !newer->op)
        return FALSE;
    return ss_ids_equal(&older->op->operands, &newer->op->operands) &&
           differ_only_in_names(older->text, newer->text);
}

/* For each newer line, 1 + the index of the same line in `older`, or 0. */
static guint *pair_lines(SsArena *arena, const Lines *older, const Lines *newer)
{
    GHashTable *by_key = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (line, *older)
        g_hash_table_insert(by_key, (void *)line->key, line);
    guint *partners = SS_NEW_ARRAY(arena, guint, newer->length);
    for (guint i = 0; i < newer->length; i++) {
        const Line *old = g_hash_table_lookup(by_key, newer->items[i].key);
        partners[i] = old && is_same(old, &newer->items[i]) ? 1 + (old - older->items) : 0;
    }
    return partners;
}

/* Keeps the longest rising run of partners, by patience sorting. The others have moved. */
static gboolean *find_unmoved(SsArena *arena, const guint *partners, guint count)
{
    guint *pile_tops = SS_NEW_ARRAY(arena, guint, count);
    guint *below = SS_NEW_ARRAY(arena, guint, count);
    guint piles = 0;
    for (guint i = 0; i < count; i++) {
        if (!partners[i])
            continue;
        guint pile = piles;
        while (pile > 0 && partners[pile_tops[pile - 1]] >= partners[i])
            pile--;
        below[i] = pile > 0 ? pile_tops[pile - 1] : 0;
        pile_tops[pile] = i;
        piles = MAX(piles, pile + 1);
    }
    gboolean *unmoved = SS_NEW_ARRAY(arena, gboolean, count);
    for (guint i = piles > 0 ? pile_tops[piles - 1] : 0; piles > 0; piles--, i = below[i])
        unmoved[i] = TRUE;
    return unmoved;
}

SsDiff ss_diff_snapshots(SsArena *arena, const SsSnapshot *older, const SsSnapshot *newer)
{
    Lines before = split(arena, older);
    Lines after = split(arena, newer);
    const guint *partners = pair_lines(arena, &before, &after);
    const gboolean *unmoved = find_unmoved(arena, partners, after.length);
    SsDiff diff = {0};
    guint old = 0;
    guint next = 0;
    for (guint anchor = 0; anchor <= after.length; anchor++) {
        if (anchor < after.length && !unmoved[anchor])
            continue;
        for (; old < (anchor < after.length ? partners[anchor] - 1 : before.length); old++)
            SS_APPEND(arena, diff, ((SsDiffLine){SS_REMOVED, old + 1, before.items[old].text}));
        for (; next < anchor; next++)
            SS_APPEND(arena, diff, ((SsDiffLine){SS_ADDED, next + 1, after.items[next].text}));
        if (anchor < after.length)
            SS_APPEND(arena, diff, ((SsDiffLine){SS_UNCHANGED, anchor + 1, after.items[anchor].text}));
        next++;
        old++;
    }
    return diff;
}

gboolean ss_diff_is_near_change(const SsDiff *diff, guint index)
{
    for (guint i = index - MIN(index, CONTEXT_LINES); i <= index + CONTEXT_LINES && i < diff->length; i++)
        if (diff->items[i].change != SS_UNCHANGED)
            return TRUE;
    return FALSE;
}
