/* One kind of edit, tried on all the accesses of a kernel that may need it. */
#pragma once

#include "edits/judge.h"

typedef enum {
    SS_AIM_PORT,     /* no block pointer is left */
    SS_AIM_NO_FAULT, /* an index no longer overflows */
    SS_AIM_FULL,     /* a block op of full size */
    SS_AIM_BETTER,   /* a block op, or a larger one */
} SsAim;

typedef struct {
    const char *kind; /* as the recompiler knows it */
    SsAim aim;
    const char *done; /* what to say of an access that got it; untranslated */
} SsRound;

/* A load or store in the source. */
typedef struct {
    SsSource source;
    guint last_line;
    gboolean is_finished;        /* it has had an edit, and only widening could follow */
    const char *objection;       /* to the last edit that it could not have, translated; or NULL */
    const char *chief_objection; /* that to a descriptor, which says more than those to the small edits */
    /* Of the edit that it has just had: */
    gboolean is_edited;
    gboolean has_descriptor;
    gboolean is_idle; /* launches were recorded, and none of them takes the new access */
    SsGrade grade;
} SsSite;

typedef struct {
    SsJudge *judge;
    SsRecompiler *recompiler;
    guint kernel;
    SS_LIST(SsSite *) sites;
} SsSearch;

/* Has the recompiler accept the edits that compile, reach the aim, make nothing worse and pass the check. */
void ss_run_round(SsSearch *search, const SsRound *round);
