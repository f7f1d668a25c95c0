#include "model/light.h"

#include <glib/gi18n.h>

#include "model/instruction.h"

const char *const ss_light_names[] = {NULL, "green", "amber", "red"};

static gboolean is_cut_small(const SsAccess *access)
{
    /* The fewest rows that feed the matrix unit at full rate. */
    enum { FULL_HEIGHT = 8 };
    if (!access->observed.height)
        return access->predicted.is_slow;
    if (access->observed.height == access->predicted.instruction.height)
        return access->predicted.is_slow;
    return access->observed.height < MIN(FULL_HEIGHT, access->instruction.height);
}

SsPrediction ss_access_decision(const SsAccess *access)
{
    SsPrediction observed = {.is_known = TRUE, .is_tma = access->predicted.is_tma};
    switch (access->compiler_choice) {
    case SS_COMPILER_BLOCK_OP:
        observed.is_block = TRUE;
        observed.is_slow = is_cut_small(access);
        return observed;
    case SS_COMPILER_UNMARKED:
    case SS_COMPILER_NO_BLOCK_OP:
        return observed;
    default:
        return access->predicted;
    }
}

SsLight ss_access_light(const SsAccess *access)
{
    SsPrediction decision = ss_access_decision(access);
    if (ss_access_fault(access) || access->verdict == SS_INELIGIBLE)
        return SS_RED;
    if (decision.is_block)
        return decision.is_slow ? SS_AMBER : SS_GREEN;
    if (access->verdict == SS_NOT_APPLICABLE || access->predicted.is_fallback)
        return SS_NO_LIGHT;
    return decision.is_known || access->verdict == SS_CONDITIONAL ? SS_AMBER : SS_NO_LIGHT;
}

static const char *label_of(const SsPrediction *decision)
{
    if (decision->is_tma)
        return decision->is_block ? _("TMA copy") : _("no TMA copy");
    if (!decision->is_block)
        return _("no block op");
    return decision->is_slow ? _("cut small") : _("block op");
}

const char *ss_decision_label(const SsAccess *access)
{
    SsPrediction decision = ss_access_decision(access);
    SsLight light = ss_access_light(access);
    return decision.is_known && (light == SS_GREEN || light == SS_AMBER) ? label_of(&decision) : NULL;
}

const char *ss_describe_prediction(SsArena *arena, const SsPrediction *prediction)
{
    if (!prediction->is_known)
        return NULL;
    if (!prediction->instruction.kind)
        return label_of(prediction);
    return ss_arena_printf(arena, "%s: %s", label_of(prediction),
                           ss_describe_size(arena, &prediction->instruction));
}

void ss_gain_add(SsGain *gain, const SsTrace *trace)
{
    gain->is_tma |= trace->is_for_tma;
    SS_EACH (access, trace->accesses) {
        SsPrediction decision = ss_access_decision(access);
        gboolean is_judged =
            access->verdict != SS_NOT_APPLICABLE || decision.is_block || access->raised.is_block;
        gain->known += is_judged && (decision.is_known || access->raised.is_known);
        gain->as_written += decision.is_block;
        gain->after_raising += access->raised.is_known ? access->raised.is_block : decision.is_block;
    }
}

const char *ss_describe_gain(SsArena *arena, SsGain gain)
{
    if (!gain.known)
        return NULL;
    if (gain.is_tma)
        return ss_arena_printf(arena,
                               ngettext("%u TMA copy as written, %u after raising",
                                        "%u TMA copies as written, %u after raising", gain.as_written),
                               gain.as_written, gain.after_raising);
    return ss_arena_printf(arena,
                           ngettext("%u block op as written, %u after raising",
                                    "%u block ops as written, %u after raising", gain.as_written),
                           gain.as_written, gain.after_raising);
}
