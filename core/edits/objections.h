/* What can speak against a trial of some edits. */
#pragma once

#include "edits/round.h"

typedef struct {
    SsSite *site;
    guint edit;
} SsCandidate;

typedef SS_LIST(SsCandidate) SsCandidates;

/* One variant of a round. */
typedef struct {
    SsSearch *search;
    SsJudge *judge;
    SsAim aim;
    gboolean may_lose; /* a block op, for the sake of the aim */
    SsCandidates accepted;
} SsSieve;

typedef struct {
    const SsVersion *version;
    const SsAccess *before;
    const SsAccess *after; /* NULL if the compiler has removed it */
} SsTrialPair;

typedef SS_LIST(SsTrialPair) SsTrialPairs;

/* Each access of each recorded version, before and after the trial. */
SsTrialPairs ss_pair_trial_accesses(SsJudge *judge, SsVersions versions);

/* Each gives a translated objection, or NULL. They are asked in this order, the cheapest first. */
const char *ss_object_to_compilation(SsJudge *judge, SsVersions versions);
const char *ss_object_to_gain(const SsSieve *sieve, SsTrialPairs pairs, SsSite *site);
/* To what becomes of the other accesses. */
const char *ss_object_to_others(const SsSieve *sieve, SsTrialPairs pairs);
const char *ss_object_to_results(const SsSieve *sieve, SsVersions versions, SsLaunchSource source);
/* If no check has run the new access. It also notes in the site what has become of that. */
const char *ss_object_to_coverage(const SsSieve *sieve, SsTrialPairs pairs, SsSite *site);
