#include "edits/objections.h"

#include <glib/gi18n.h>

SsTrialPairs ss_pair_trial_accesses(SsJudge *judge, SsVersions versions)
{
    SsTrialPairs pairs = {0};
    SS_EACH (version, versions) {
        if (version->is_varied)
            continue;
        const SsTrace *before = ss_judge_trace(judge, version, version->current);
        const SsTrace *after = ss_judge_trace(judge, version, version->trial);
        SS_EACH (access, before->accesses)
            if (ss_trace_counterpart(before, access) == access)
                SS_APPEND(judge->arena, pairs,
                          ((SsTrialPair){version, access, ss_trace_counterpart(after, access)}));
    }
    return pairs;
}

static gboolean is_at(const SsTrialPair *pair, const SsSite *site)
{
    return pair->after && ss_sources_equal(pair->before->place.source, site->source);
}

static gboolean is_worse(const SsSieve *sieve, const SsTrialPair *pair)
{
    if (!pair->after || sieve->aim == SS_AIM_NO_FAULT)
        return FALSE;
    gboolean is_slower = ss_access_grade(pair->after) < ss_access_grade(pair->before);
    return (is_slower && !sieve->may_lose) ||
           (ss_access_fault(pair->after) && !ss_access_fault(pair->before));
}

static gboolean reaches_aim(SsAim aim, const SsTrialPair *pair)
{
    SsGrade grade = ss_access_grade(pair->after);
    gboolean is_enough = aim == SS_AIM_BETTER || grade == SS_FULL_BLOCK_OP;
    return aim == SS_AIM_PORT || aim == SS_AIM_NO_FAULT ||
           (is_enough && grade > ss_access_grade(pair->before));
}

const char *ss_object_to_gain(const SsSieve *sieve, SsTrialPairs pairs, SsSite *site)
{
    gboolean gains = sieve->aim == SS_AIM_PORT;
    SsRemarkCode reason = SS_NO_CODE;
    SS_EACH (pair, pairs) {
        if (!is_at(pair, site))
            continue;
        if (sieve->aim == SS_AIM_NO_FAULT && ss_access_overflow(pair->after))
            return _("the index would still overflow");
        if (is_worse(sieve, pair))
            return _("the edit would make it worse in a recorded specialisation");
        gains |= reaches_aim(sieve->aim, pair);
        reason = pair->after->predicted.reason;
    }
    if (gains)
        return NULL;
    if (!reason)
        return _("the compiler would make no better block op of it");
    return ss_arena_printf(sieve->judge->arena, _("the compiler would make no better block op of it [%s]"),
                           ss_code_name(reason));
}

const char *ss_object_to_others(const SsSieve *sieve, SsTrialPairs pairs)
{
    SS_EACH (pair, pairs)
        if (is_worse(sieve, pair))
            return ss_arena_printf(sieve->judge->arena, _("the edit would make the access at line %u worse"),
                                   pair->before->place.source.line);
    SS_EACH (earlier, sieve->accepted)
        if (ss_object_to_gain(sieve, pairs, earlier->site))
            return ss_arena_printf(sieve->judge->arena, _("the edit would undo the gain at line %u"),
                                   earlier->site->source.line);
    return NULL;
}

const char *ss_object_to_compilation(SsJudge *judge, SsVersions versions)
{
    SS_EACH (version, versions) {
        const char *error = version->error;
        if (!error && !version->is_varied && ss_judge_trace(judge, version, version->trial)->errors.length)
            error = ss_judge_trace(judge, version, version->trial)->errors.items->message;
        if (error)
            return ss_arena_printf(judge->arena, _("with the edit, `%s` does not compile: %s"),
                                   version->recording->function, error);
    }
    return NULL;
}

const char *ss_object_to_results(const SsSieve *sieve, SsVersions versions, SsLaunchSource source)
{
    SsArena *arena = sieve->judge->arena;
    ss_judge_run_checks(sieve->judge, versions, source);
    SS_EACH (version, versions) {
        const SsKernelOutcome *outcome = ss_judge_outcome(sieve->judge, version, source);
        if (!outcome || outcome->status == SS_CHECK_SAME)
            continue;
        if (outcome->status == SS_CHECK_DIFFERENT)
            return ss_arena_printf(arena, _("with the edit, `%s` differs from the original: %s"),
                                   version->recording->function, outcome->finding.message);
        /* A kernel that overflows on every launch has no results to keep. */
        gboolean always_faults =
            sieve->aim == SS_AIM_NO_FAULT && !outcome->launches_same && outcome->launches_set_aside;
        if (source == SS_MADE_UP_LAUNCHES && !version->is_varied && !always_faults)
            return ss_arena_printf(arena, _("`%s` cannot be checked: %s"), version->recording->function,
                                   outcome->finding.message);
    }
    return NULL;
}

const char *ss_object_to_coverage(const SsSieve *sieve, SsTrialPairs pairs, SsSite *site)
{
    gboolean is_tested = sieve->aim == SS_AIM_NO_FAULT;
    gboolean is_used = FALSE;
    gboolean may_be_used = FALSE;
    site->grade = SS_NO_BLOCK_OP;
    site->has_descriptor = FALSE;
    SS_EACH (pair, pairs) {
        if (!is_at(pair, site) || pair->version->trial == pair->version->current)
            continue;
        const SsKernelOutcome *made_up = ss_judge_outcome(sieve->judge, pair->version, SS_MADE_UP_LAUNCHES);
        const SsKernelOutcome *recorded = ss_judge_outcome(sieve->judge, pair->version, SS_RECORDED_LAUNCHES);
        is_tested |= made_up && ss_outcome_exercises(made_up, pair->after);
        is_used |= recorded && ss_outcome_exercises(recorded, pair->after);
        may_be_used |= !recorded || !ss_outcome_exercises_original(recorded, site->source);
        site->grade = MAX(site->grade, ss_access_grade(pair->after));
        site->has_descriptor |=
            pair->after->form == SS_FORM_DESCRIPTOR && pair->before->form != SS_FORM_DESCRIPTOR;
    }
    site->is_idle = !is_used && !may_be_used;
    return is_tested || is_used ? NULL : _("no launch that was checked reaches the new access");
}
