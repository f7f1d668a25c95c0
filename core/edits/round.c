#include "edits/round.h"

#include "edits/objections.h"
#include "edits/reasons.h"
#include "model/catalogue.h"

static SsIds edits_of(SsArena *arena, SsCandidates first, SsCandidates second)
{
    SsIds edits = {0};
    SS_EACH (candidate, first)
        SS_APPEND(arena, edits, candidate->edit);
    SS_EACH (candidate, second)
        SS_APPEND(arena, edits, candidate->edit);
    return edits;
}

typedef const char *(*SiteJudge)(const SsSieve *sieve, SsTrialPairs pairs, SsSite *site);

static SsCandidates passing(const SsSieve *sieve, SsTrialPairs pairs, SsCandidates candidates,
                            SiteJudge judge_site)
{
    SsCandidates passed = {0};
    SS_EACH (candidate, candidates) {
        candidate->site->objection = judge_site(sieve, pairs, candidate->site);
        if (!candidate->site->objection)
            SS_APPEND(sieve->judge->arena, passed, *candidate);
    }
    return passed;
}

/* Tries the candidates together, since the compiler's layouts tie accesses to each other. Drops those that
 * fail on their own account, or else gives an objection to them all. */
static const char *try_together(const SsSieve *sieve, SsCandidates *candidates)
{
    SsJudge *judge = sieve->judge;
    SsVersions versions;
    const char *refusal = NULL;
    SsIds edits = edits_of(judge->arena, sieve->accepted, *candidates);
    if (!ss_recompiler_try(sieve->search->recompiler, edits, &versions, &refusal, &judge->error))
        return NULL;
    const char *objection = refusal ? ss_refusal_text(refusal) : ss_object_to_compilation(judge, versions);
    if (objection)
        return objection;

    SsTrialPairs pairs = ss_pair_trial_accesses(judge, versions);
    guint count = candidates->length;
    *candidates = passing(sieve, pairs, *candidates, ss_object_to_gain);
    if (candidates->length < count)
        return NULL;
    objection = ss_object_to_others(sieve, pairs);
    for (SsLaunchSource source = 0; !objection && source <= SS_RECORDED_LAUNCHES; source++)
        objection = ss_object_to_results(sieve, versions, source);
    if (!objection)
        *candidates = passing(sieve, pairs, *candidates, ss_object_to_coverage);
    return objection;
}

static void sift(SsSieve *sieve, SsCandidates candidates)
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
        sift(sieve, (SsCandidates){candidates.items, count / 2});
        sift(sieve, (SsCandidates){candidates.items + count / 2, count - count / 2});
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
    gboolean has_rows = access->axes.length > 1 && access->verdict != SS_NOT_APPLICABLE;
    return aim == SS_AIM_PORT || (has_rows && ss_access_grade(access) < SS_FULL_BLOCK_OP);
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

typedef enum { NO_SUCH_VARIANT, NONE_ACCEPTED, SOME_ACCEPTED } Progress;

static Progress run_variant(SsSearch *search, const SsRound *round, guint variant)
{
    SsJudge *judge = search->judge;
    SsComplaints complaints = list_complaints(search, round->aim);
    if (!complaints.length || judge->error)
        return NO_SUCH_VARIANT;
    const SsProposal *proposals = ss_recompiler_propose(search->recompiler, search->kernel, round->kind,
                                                        variant, complaints, &judge->error);
    SsCandidates candidates = {0};
    gboolean has_variant = FALSE;
    for (guint i = 0; proposals && i < complaints.length; i++) {
        SsSite *site = site_at(search, complaints.items[i].source);
        site->last_line = proposals[i].last_line;
        has_variant |= proposals[i].has_edit || proposals[i].refusal;
        if (proposals[i].has_edit)
            SS_APPEND(judge->arena, candidates, ((SsCandidate){site, proposals[i].edit}));
        else if (proposals[i].refusal)
            site->objection = ss_refusal_text(proposals[i].refusal);
    }

    /* A port's second variant has pointers alone, and is the last resort. */
    SsSieve sieve = {search, judge, round->aim, .may_lose = round->aim == SS_AIM_PORT && variant > 0};
    sift(&sieve, candidates);
    if (!sieve.accepted.length || judge->error)
        return has_variant ? NONE_ACCEPTED : NO_SUCH_VARIANT;
    SS_EACH (candidate, sieve.accepted) {
        candidate->site->is_edited = TRUE;
        candidate->site->is_finished |= round->aim != SS_AIM_NO_FAULT;
    }
    SsIds edits = edits_of(judge->arena, sieve.accepted, (SsCandidates){0});
    ss_recompiler_accept(search->recompiler, edits, &judge->error);
    return SOME_ACCEPTED;
}

void ss_run_round(SsSearch *search, const SsRound *round)
{
    SS_EACH (site, search->sites)
        (*site)->is_edited = FALSE;
    guint variant = 0;
    for (Progress progress; (progress = run_variant(search, round, variant)) != NO_SUCH_VARIANT;) {
        /* With one index widened, the next to overflow is another, and its list of variants too. */
        gboolean starts_again = progress == SOME_ACCEPTED && round->aim == SS_AIM_NO_FAULT;
        variant = starts_again ? 0 : variant + 1;
    }
}
