#include "compare/words.h"

#include <glib/gi18n.h>

#include "base/paths.h"
#include "compare/index.h"

/* A title may end up on a page that is shared. */
static const char *short_path(SsArena *arena, const SsSide *side)
{
    return ss_arena_adopt(arena, ss_path_for_sharing(side->job.path), g_free);
}

const char *ss_side_title(SsArena *arena, const SsComparison *comparison, guint side)
{
    const char *ours = comparison->sides[side]->job.path;
    const char *theirs = comparison->sides[!side]->job.path;
    g_autofree char *our_name = g_path_get_basename(ours);
    g_autofree char *their_name = g_path_get_basename(theirs);
    if (!g_str_equal(our_name, their_name))
        return ss_arena_strdup(arena, our_name);
    ours = short_path(arena, comparison->sides[side]);
    theirs = short_path(arena, comparison->sides[!side]);
    if (g_str_equal(ours, theirs))
        return side ? _("the second") : _("the first");
    const char *start = ours;
    for (gsize i = 0; ours[i] == theirs[i]; i++)
        start = ours[i] == G_DIR_SEPARATOR ? ours + i + 1 : start;
    return start;
}

const char *ss_describe_comparison(SsArena *arena, const SsComparison *comparison)
{
    guint total = comparison->pairs.length;
    if (total == 0)
        return _("neither kernel has an access");
    if (comparison->differing == 0)
        return ss_arena_printf(
            arena, ngettext("%u access, the same in both", "%u accesses, the same in both", total), total);
    const char *count = ss_arena_printf(
        arena, ngettext("%u of %u accesses differs", "%u of %u accesses differ", comparison->differing),
        comparison->differing, total);
    if (comparison->worse == SS_NEITHER_SIDE)
        return count;
    /* Translators: "2 of 3 accesses differ", then the name of a file. */
    return ss_arena_printf(arena, _("%s; %s is further from block ops"), count,
                           ss_side_title(arena, comparison, comparison->worse));
}

const char *ss_describe_pair(SsArena *arena, const SsComparison *comparison, const SsAccessPair *pair)
{
    if (!pair->accesses[0] || !pair->accesses[1])
        return ss_arena_printf(arena, _("only in %s"), ss_side_title(arena, comparison, !pair->accesses[0]));
    if (pair->worse != SS_NEITHER_SIDE)
        return ss_arena_printf(arena, _("further from a block op in %s"),
                               ss_side_title(arena, comparison, pair->worse));
    return pair->differs ? _("differs") : _("same");
}

const char *ss_describe_departure(SsArena *arena, const SsComparison *comparison,
                                  const SsDeparture *departure)
{
    const char *title = ss_side_title(arena, comparison, departure->side);
    const char *other = ss_side_title(arena, comparison, !departure->side);
    const char *op = departure->ops[departure->side]->place.name;
    const SsValue *ours = departure->values[departure->side];
    const SsValue *theirs = departure->values[!departure->side];
    if (departure->kind == SS_DEPARTS_AT_ACCESS)
        return ss_arena_printf(arena, _("%s departs at the `%s` itself."), title, op);
    if (departure->kind == SS_DEPARTS_AT_ARGUMENT)
        return ss_arena_printf(
            arena, _("%s departs at the argument `%s`: only %s knows it to be a multiple of %s."), title,
            ss_argument_name(ours), other,
            ss_arena_printf(arena, "%" G_GINT64_FORMAT, theirs->fact.runs.divisibility.items[0]));
    if (ours->is_argument)
        return ss_arena_printf(arena, _("%s departs at `%s`, whose `%s` starts or steps differently."), title,
                               op, ours->name);
    if (!ours->fact.expression || ours->fact.kind == SS_FACT_VIEW)
        return ss_arena_printf(arena, _("%s departs at `%s`, which makes `%s`."), title, op, ours->name);
    return ss_arena_printf(arena, _("%s departs at `%s`, which computes `%s`."), title, op,
                           ss_formula_text(arena, ours->fact.expression));
}

const char *ss_describe_renamings(SsArena *arena, const SsComparison *comparison)
{
    g_autoptr(GString) list = g_string_new(NULL);
    SS_EACH (renaming, comparison->renamings)
        g_string_append_printf(list, "%s%s = %s", list->len ? ", " : "", renaming->names[0],
                               renaming->names[1]);
    return list->len ? ss_arena_strdup(arena, list->str) : NULL;
}
