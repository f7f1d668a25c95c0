/* What a survey comes to: how many accesses were missed, and for what causes. */
#pragma once

#include "input/survey.h"
#include "model/launch.h"
#include "model/light.h"

typedef struct {
    SsRemarkCode code;
    guint accesses;
} SsCauseCount;

typedef struct {
    guint accesses;
    guint eligible; /* and not missed */
    guint missed;
    guint accepted; /* these count nowhere else but in `accesses` */
    guint faults;   /* accesses that have one */
    guint launches;
    guint bounds[SS_BOUNDS_OUTSIDE + 1]; /* of each access in each launch */
    guint lights[SS_RED + 1];
    SsGain gain;
    gboolean is_for_tma;
    SS_LIST(SsCauseCount) causes; /* commonest first; an access may have several */
} SsSummary;

/* `accepted` is the set of the accesses that are. */
SsSummary ss_summarise(const SsSurvey *survey, GHashTable *accepted, SsArena *arena);
/* Without causes. */
SsSummary ss_summarise_trace(const SsTrace *trace);
/* "3 accesses: 2 eligible for 2D block I/O, 1 missed", translated. */
char *ss_summary_format(const SsSummary *summary);

/* "0 block ops as written, 3 after raising (0 green, 3 amber, 0 red)"; NULL if no decision is known. */
const char *ss_summary_headline(SsArena *arena, const SsSummary *summary);
/* "4 launches: 4 accesses inside their buffers, 4 outside, 0 unknown"; NULL if there is no launch. */
const char *ss_summary_launches(SsArena *arena, const SsSummary *summary);
/* "2D block I/O" or "TMA". */
const char *ss_feature_label(const SsTrace *trace);

/* Whether it is missed or amber. */
gboolean ss_access_is_finding(const SsAccess *access);
/* Whether it is missed, amber or guarded. */
gboolean ss_access_needs_attention(const SsAccess *access);
/* The code of the first remark that says why it was missed, else of the first condition that is not met. */
SsRemarkCode ss_access_main_cause(const SsAccess *access);

typedef SS_LIST(const SsAccess *) SsAccessOrder;

/* Faults first, then missed accesses, then those that matter most. */
SsAccessOrder ss_accesses_by_importance(const SsTrace *trace, SsArena *arena);
