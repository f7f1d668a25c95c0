#include "present/launch.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"

static const char *join(SsArena *arena, const char *first, const char *second)
{
    if (!first || !second)
        return first ? first : second;
    return ss_arena_printf(arena, "%s, %s", first, second);
}

static const char *describe_bounds(SsArena *arena, const SsLaunchResult *result)
{
    const char *bounds = result->bounds == SS_BOUNDS_INSIDE ? _("inside its buffer") : _("bounds unknown");
    if (result->bounds == SS_BOUNDS_OUTSIDE)
        bounds = ss_arena_printf(arena, _("outside its buffer at %s in program %s"), result->witness.address,
                                 ss_program_text(arena, result->witness.program));
    if (result->overflow == SS_WRAP_CONFIRMED)
        return join(arena, _("overflows"), bounds);
    gboolean is_false_claim = result->fault && result->fault != SS_CODE_OUT_OF_BOUNDS;
    return join(arena, bounds, is_false_claim ? ss_code_name(result->fault) : NULL);
}

static const char *describe_guard_share(SsArena *arena, SsGuardShare guard)
{
    if (!guard.is_known)
        return NULL;
    /* Neither "all" nor "none" may come from rounding. */
    double percent = 100 * guard.share;
    percent = guard.share > 0 && guard.share < 1 ? CLAMP(percent, 0.1, 99.9) : percent;
    if (guard.is_estimate)
        return ss_arena_printf(arena, _("guard holds for about %.3g%% of tiles"), percent);
    return ss_arena_printf(arena, _("guard holds for %.3g%% of tiles"), percent);
}

static const char *describe_verdict(SsArena *arena, const SsLaunchResult *result)
{
    SsConditionState worst = result->verdict == SS_INELIGIBLE ? SS_VIOLATED : SS_UNKNOWN;
    const char *rules = NULL;
    if (result->verdict == SS_NOT_APPLICABLE)
        return NULL;
    SS_EACH (condition, result->conditions)
        if (condition->state == worst)
            rules = join(arena, rules, ss_code_name(condition->code));
    const char *label = ss_verdict_label(result->verdict);
    return rules ? ss_arena_printf(arena, "%s (%s)", label, rules) : label;
}

const char *ss_describe_launch_result(SsArena *arena, const SsLaunchResult *result)
{
    const char *block =
        join(arena, describe_verdict(arena, result), describe_guard_share(arena, result->guard));
    return ss_arena_printf(arena, "%s: %s", result->name, join(arena, describe_bounds(arena, result), block));
}

const char *ss_describe_launch(SsArena *arena, const SsRecordedLaunch *launch)
{
    g_autofree char *arguments = ss_parameters_format(launch->arguments);
    const char *grid = ss_arena_printf(arena, _("grid %s"), ss_program_text(arena, launch->grid));
    return join(arena, grid, *arguments ? arguments : NULL);
}

const char *ss_describe_wrapping_size(SsArena *arena, const SsAccess *access)
{
    if (!access->narrow_offset)
        return NULL;
    return ss_arena_printf(arena, _("at 2^31 elements (%u GiB), in the 32-bit offset %s"),
                           2 * access->narrow_offset_bytes, ss_formula_text(arena, access->narrow_offset));
}
