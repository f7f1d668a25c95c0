/* A saved review: one JSON file with the input, its lines of Python, the options, the notes and the place.
 * review.c has its fields. */
#pragma once

#include "model/excerpt.h"
#include "model/note.h"

typedef struct {
    SsJob job;               /* the input, and the options that the window sets */
    const char *launch_name; /* NULL, like the text, if there is no launch file */
    const char *launch_text;
    const char *moment; /* "raise:3", or NULL */
    SsAnchor access;    /* line 0 if there is none */
    SsAnchor selection;
    SsNotes notes;
    SsStrings removed_notes; /* the ids of those that were deleted or edited */
    const char *folder; /* where relative locations start, unless beside the review. Parsing applies it. */
    SsExcerpts python;
} SsReview;

/* Whether `text` starts like a review of any version. */
gboolean ss_is_review(const char *text);

/* Whether a list of passes, which may be NULL, is saved. */
gboolean ss_review_may_hold(const char *passes);

/* Fails with SS_ERROR_INPUT, for a newer version too. */
SsReview *ss_review_parse(SsArena *arena, const char *text, GError **error);
char *ss_review_to_json(const SsReview *review);

/* The options `given` on a command line, with those of `review`, which may be NULL, where they choose
 * nothing. Assumptions add up. */
SsJob ss_review_options(const SsReview *review, const SsJob *given, SsArena *arena);
