#include "edits/round.h"

#include <glib/gi18n.h>

#include "edits/reasons.h"
#include "model/catalogue.h"

typedef struct {
    SsSite *site;
    guint edit;
} Candidate;

typedef SS_LIST(Candidate) Candidates;

/* One variant of a round. */
typedef struct {
    SsSearch *search;
    SsJudge *judge;
    SsAim aim;
    gboolean may_lose; /* a block op, for the sake of the aim */
    Candidates accepted;
} Sieve;

typedef struct {
    const SsVersion *version;
    const SsAccess *before;
    const SsAccess *after; /* NULL if the compiler has removed it */
} Pair;

typedef SS_LIST(Pair) Pairs;

static Pairs pair_accesses(SsJudge *judge, SsVersions versions)
{
    Pairs pairs = {0};
    SS_EACH (version, versions) {
        if (version->is_varied)
            continue;
        const SsTrace *before = ss_judge_trace(judge, version, version->current);
        const SsTrace *after = ss_judge_trace(judge, version, version->trial);
        SS_EACH (access, before->accesses)
            if (ss_trace_counterpart(before, access) == access)
                SS_APPEND(judge->arena, pairs,
                          ((Pair){version, access, ss_trace_counterpart(after, access)}));
    }
    return pairs;
}

static gboolean is_at(const Pair *pair, const SsSite *site)
{
    return pair->after && ss_sources_equal(pair->before->place.source, site->source);
}

static gboolean is_worse(const Sieve *sieve, const Pair *pair)
{
    if (!pair->after || sieve->aim == SS_AIM_NO_FAULT)
        return FALSE;
    gboolean is_slower = ss_access_grade(pair->after) < ss_access_grade(pair->before);
    return (is_slower && !sieve->may_lose) ||
           (ss_access_fault(pair->after) && !ss_access_fault(pair->before));
}

static gboolean reaches_aim(SsAim aim, const Pair *pair)
{
    SsGrade grade = ss_access_grade(pair->after);
    gboolean is_enough = aim == SS_AIM_BETTER || grade == SS_FULL_BLOCK_OP;
    return aim == SS_AIM_PORT || aim == SS_AIM_NO_FAULT ||
           (is_enough && grade > ss_access_grade(pair->before));
}

/* These give an objection, or NULL. */

static const char *judge_gain(const Sieve *sieve, Pairs pairs, SsSite *site)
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

static const char *judge_others(const Sieve *sieve, Pairs pairs)
{
    SS_EACH (pair, pairs)
        if (is_worse(sieve, pair))
            return ss_arena_printf(sieve->judge->arena, _("the edit would make the access at line %u worse"),
                                   pair->before->place.source.line);
    SS_EACH (earlier, sieve->accepted)
        if (judge_gain(sieve, pairs, earlier->site))
            return ss_arena_printf(sieve->judge->arena, _("the edit would undo the gain at line %u"),
                                   earlier->site->source.line);
    return NULL;
}

static const char *judge_compilation(SsJudge *judge, SsVersions versions)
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

static const char *judge_results(const Sieve *sieve, SsVersions versions, SsLaunchSource source)
{
    SsArena *arena = sieve->judge->arena;
    SS_EACH (version, versions) {
        gboolean is_changed = version->trial != version->current;
        const SsKernelOutcome *outcome = is_changed ? ss_judge_check(sieve->judge, version, source) : NULL;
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

/* Also notes in the site what has become of it. */
static const char *judge_coverage(const Sieve *sieve, Pairs pairs, SsSite *site)
{
    gboolean is_tested = sieve->aim == SS_AIM_NO_FAULT;
    gboolean is_used = FALSE;
    gboolean may_be_used = FALSE;
    site->grade = SS_NO_BLOCK_OP;
    site->has_descriptor = FALSE;
    SS_EACH (pair, pairs) {
        if (!is_at(pair, site) || pair->version->trial == pair->version->current)
            continue;
        const SsKernelOutcome *made_up = ss_judge_check(sieve->judge, pair->version, SS_MADE_UP_LAUNCHES);
        const SsKernelOutcome *recorded = ss_judge_check(sieve->judge, pair->version, SS_RECORDED_LAUNCHES);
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

static SsIds edits_of(SsArena *arena, Candidates first, Candidates second)
{
    SsIds edits = {0};
    SS_EACH (candidate, first)
        SS_APPEND(arena, edits, candidate->edit);
    SS_EACH (candidate, second)
        SS_APPEND(arena, edits, candidate->edit);
    return edits;
}

typedef const char *(*SiteJudge)(const Sieve *sieve, Pairs pairs, SsSite *site);

static Candidates passing(const Sieve *sieve, Pairs pairs, Candidates candidates, SiteJudge judge_site)
{
    Candidates passed = {0};
    SS_EACH (candidate, candidates) {
        candidate->site->objection = judge_site(sieve, pairs, candidate->site);
        if (!candidate->site->objection)
            SS_APPEND(sieve->judge->arena, passed, *candidate);
    }
    return passed;
}

/* Tries the candidates together, since the compiler's layouts tie accesses to each other. Drops those that
 * fail on their own account, or else gives an objection to them all. */
static const char *try_together(const Sieve *sieve, Candidates *candidates)
{
    SsJudge *judge = sieve->judge;
    SsVersions versions;
    const char *refusal = NULL;
    SsIds edits = edits_of(judge->arena, sieve->accepted, *candidates);
    if (!ss_recompiler_try(sieve->search->recompiler, edits, &versions, &refusal, &judge->error))
        return NULL;
    const char *objection = refusal ? ss_refusal_text(refusal) : judge_compilation(judge, versions);
    if (objection)
        return objection;

    Pairs pairs = pair_accesses(judge, versions);
    guint count = candidates->length;
    *candidates = passing(sieve, pairs, *candidates, judge_gain);
    if (candidates->length < count)
        return NULL;
    objection = judge_others(sieve, pairs);
    for (SsLaunchSource source = 0; !objection && source <= SS_RECORDED_LAUNCHES; source++)
        objection = judge_results(sieve, versions, source);
    if (!objection)
        *candidates = passing(sieve, pairs, *candidates, judge_coverage);
    return objection;
}

static void sift(Sieve *sieve, Candidates candidates)
{
    guint count = candidates.length;
    if (!count || sieve->judge->error)
        return;
    const char *objection = try_together(sieve, &candidates);
    if (candidates.length < count) {
        sift(sieve, candidates);
    } else if (!objection) {
        SS_EACH (candidate, candidates)
            SS_APPEND(sieve->judge->arena, sieve->accepted, *candidate);
    } else if (count == 1) {
        candidates.items->site->objection = objection;
    } else {
        sift(sieve, (Candidates){candidates.items, count / 2});
        sift(sieve, (Candidates){candidates.items + count / 2, count - count / 2});
    }
}

static SsSite *site_at(SsSearch *search, SsSource source)
{
    SS_EACH (site, search->sites)
        if (ss_sources_equal((*site)->source, source))
            return *site;
    SsSite *site = SS_NEW(search->judge->arena, SsSite);
    site->source = source;
    SS_APPEND(search->judge->arena, search->sites, site);
    return site;
}

static gboolean falls_short(const SsAccess *access, SsAim aim)
{
    if (aim == SS_AIM_NO_FAULT)
        return ss_access_overflow(access) != NULL;
    return aim == SS_AIM_PORT || (access->axes.length > 1 && ss_access_grade(access) < SS_FULL_BLOCK_OP);
}

static SsComplaint complaint_about(const SsAccess *access, SsAim aim)
{
    SsComplaint complaint = {.source = access->place.source, .reason = access->predicted.reason};
    if (aim == SS_AIM_NO_FAULT)
        complaint.reason = ss_access_overflow(access)->code;
    SS_EACH (remark, access->remarks) {
        if (remark->code != complaint.reason)
            continue;
        complaint.scalar = ss_remark_argument(remark, "scalar");
        complaint.cause_line = remark->cause.source.line;
    }
    return complaint;
}

static SsComplaints list_complaints(SsSearch *search, SsAim aim)
{
    SsJudge *judge = search->judge;
    SsComplaints complaints = {0};
    SsVersions versions = {0};
    if (!judge->error)
        ss_recompiler_compile(search->recompiler, search->kernel, &versions, &judge->error);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    SS_EACH (version, versions) {
        const SsTrace *trace = ss_judge_trace(judge, version, version->current);
        SS_EACH (access, trace->accesses) {
            if (!access->place.source.line || !falls_short(access, aim))
                continue;
            SsSite *site = site_at(search, access->place.source);
            gboolean is_open = !site->is_edited && (!site->is_finished || aim == SS_AIM_NO_FAULT);
            if (is_open && g_hash_table_add(listed, site))
                SS_APPEND(judge->arena, complaints, complaint_about(access, aim));
        }
    }
    return complaints;
}

/* FALSE if no access has such a variant. */
static gboolean run_variant(SsSearch *search, const SsRound *round, guint variant)
{
    SsJudge *judge = search->judge;
    SsComplaints complaints = list_complaints(search, round->aim);
    if (!complaints.length || judge->error)
        return FALSE;
    const SsProposal *proposals = ss_recompiler_propose(search->recompiler, search->kernel, round->kind,
                                                        variant, complaints, &judge->error);
    Candidates candidates = {0};
    gboolean has_variant = FALSE;
    for (guint i = 0; proposals && i < complaints.length; i++) {
        SsSite *site = site_at(search, complaints.items[i].source);
        site->last_line = proposals[i].last_line;
        has_variant |= proposals[i].has_edit || proposals[i].refusal;
        if (proposals[i].has_edit)
            SS_APPEND(judge->arena, candidates, ((Candidate){site, proposals[i].edit}));
        else if (proposals[i].refusal)
            site->objection = ss_refusal_text(proposals[i].refusal);
    }

    /* A port's second variant has pointers alone, and is the last resort. */
    Sieve sieve = {search, judge, round->aim, .may_lose = round->aim == SS_AIM_PORT && variant > 0};
    sift(&sieve, candidates);
    if (!sieve.accepted.length || judge->error)
        return has_variant;
    SS_EACH (candidate, sieve.accepted) {
        candidate->site->is_edited = TRUE;
        candidate->site->is_finished |= round->aim != SS_AIM_NO_FAULT;
    }
    SsIds edits = edits_of(judge->arena, sieve.accepted, (Candidates){0});
    return ss_recompiler_accept(search->recompiler, edits, &judge->error);
}

void ss_run_round(SsSearch *search, const SsRound *round)
{
    SS_EACH (site, search->sites)
        (*site)->is_edited = FALSE;
    guint variant = 0;
    while (run_variant(search, round, variant))
        variant++;
}
