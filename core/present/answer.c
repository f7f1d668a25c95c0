#include "present/answer.h"

#include <glib/gi18n.h>

typedef enum { FAULT, FULL_SIZE, CUT_SMALL, BREAKS_RULE, NEVER, NOT_AS_WRITTEN, ALLOWED, IN_DOUBT } Outcome;

/* For Intel's GPUs, then for TMA. */
static const char *const titles[][2] = {
    [FAULT] = {N_("This access has a fault"), N_("This access has a fault")},
    [FULL_SIZE] = {N_("You get a block op"), N_("You get a TMA copy")},
    [CUT_SMALL] = {N_("A block op, but cut small"), N_("A TMA copy, but cut small")},
    [BREAKS_RULE] = {N_("A block op that breaks a rule"), N_("A TMA copy that breaks a rule")},
    [NEVER] = {N_("No block op"), N_("No TMA copy")},
    [NOT_AS_WRITTEN] = {N_("No block op as written"), N_("No TMA copy as written")},
    [ALLOWED] = {N_("A block op is allowed"), N_("A TMA copy is allowed")},
    [IN_DOUBT] = {N_("A block op may be allowed"), N_("A TMA copy may be allowed")},
};

static Outcome outcome_of(const SsAccess *access)
{
    SsPrediction decision = ss_access_decision(access);
    if (ss_access_fault(access))
        return FAULT;
    if (access->verdict == SS_INELIGIBLE)
        return decision.is_block ? BREAKS_RULE : NEVER;
    if (decision.is_block)
        return decision.is_slow ? CUT_SMALL : FULL_SIZE;
    if (access->verdict == SS_NOT_APPLICABLE)
        return NEVER;
    if (decision.is_known)
        return NOT_AS_WRITTEN;
    return access->verdict == SS_ELIGIBLE ? ALLOWED : IN_DOUBT;
}

static const char *tell_why_never(const SsAccess *access)
{
    if (access->verdict == SS_INELIGIBLE)
        return _("The hardware cannot make one of this access.");
    if (access->axes.length == 0)
        return _("It is a scalar, which has nothing to gain.");
    return _("Only loads and stores of two or more axes get a verdict.");
}

static const char *tell_grounds(SsArena *arena, const SsAccess *access, Outcome outcome)
{
    switch (outcome) {
    case FAULT:
        return "";
    case NEVER:
        return tell_why_never(access);
    case NOT_AS_WRITTEN:
        return access->verdict == SS_ELIGIBLE
                   ? _("The hardware allows one, but the compiler does not make it.")
                   : _("The hardware may allow one, but the compiler does not make it.");
    case ALLOWED:
    case IN_DOUBT:
        return _("What the compiler makes of it is not known.");
    default:
        if (access->compiler_choice == SS_COMPILER_BLOCK_OP)
            return _("The compiler's own output shows it.");
        /* Translators: the name and version of a compiler. */
        return ss_arena_printf(arena, _("Predicted for %s."), access->predicted.compiler);
    }
}

/* NULL if there is nothing to say. */
static const char *tell_of_raising(const SsAccess *access, Outcome outcome)
{
    const SsPrediction *raised = &access->raised;
    if (outcome == FAULT || outcome == FULL_SIZE || access->verdict == SS_INELIGIBLE || !raised->is_known)
        return NULL;
    if (!raised->is_block)
        return outcome == NOT_AS_WRITTEN ? _("A descriptor does not get one either.") : NULL;
    if (outcome == CUT_SMALL)
        return raised->is_slow ? NULL : _("A descriptor gets one of full size.");
    if (raised->is_slow)
        return _("A descriptor gets one that is cut small.");
    return access->descriptor.guard ? _("A descriptor gets one, where its guard holds.")
                                    : _("A descriptor gets one.");
}

SsAnswer ss_access_answer(SsArena *arena, const SsTrace *trace, const SsAccess *access)
{
    Outcome outcome = outcome_of(access);
    SsAnswer answer = {_(titles[outcome][trace->is_for_tma != 0]), tell_grounds(arena, access, outcome)};
    const char *way_out = tell_of_raising(access, outcome);
    if (way_out)
        answer.detail = ss_arena_printf(arena, "%s %s", answer.detail, way_out);
    return answer;
}

typedef enum { RED, TILE, ROW, SCALAR } Rank;

static Rank rank_of(const SsAccess *access)
{
    if (ss_access_light(access) == SS_RED)
        return RED;
    if (ss_access_light(access) != SS_NO_LIGHT || ss_access_is_missed(access) ||
        access->verdict != SS_NOT_APPLICABLE)
        return TILE;
    return access->axes.length > 0 ? ROW : SCALAR;
}

SsAccessOrder ss_accesses_tiles_first(const SsTrace *trace, SsArena *arena)
{
    SsAccessOrder by_importance = ss_accesses_by_importance(trace, arena);
    SsAccessOrder order = {0};
    for (Rank rank = RED; rank <= SCALAR; rank++)
        SS_EACH (access, by_importance)
            if (rank_of(*access) == rank)
                SS_APPEND(arena, order, *access);
    return order;
}
