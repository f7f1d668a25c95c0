/* What a user has written about a value or an access. */
#pragma once

#include "model/pairing.h"

/* A value, an op or an access to follow. */
typedef struct {
    guint op;
    guint value;  /* 0 for an op without one */
    guint access; /* 1 + its index, or 0 */
} SsSubject;

/* Names a subject by the input alone, so that it holds for any options and any version of the passes. */
typedef struct {
    guint line;        /* of the op, or of the op that it was made from; 0 once that is gone from the input */
    guint access;      /* from 1, among the accesses of that line; 0 for any other op */
    const char *op;    /* its name */
    const char *value; /* as printed, or NULL */
} SsAnchor;

typedef struct {
    SsAnchor anchor;
    const char *title; /* what it was attached to, as that was called at the time */
    const char *text;
    const char *id; /* new with each edit, so that two windows' notes can be merged */
} SsNote;

typedef SS_LIST(SsNote) SsNotes;

SsNote ss_note_copy(SsArena *arena, const SsNote *note);
SsNotes ss_notes_copy(SsArena *arena, const SsNotes *notes);
/* Copies, with the paths in their text shortened. */
SsNotes ss_notes_for_sharing(SsArena *arena, SsNotes notes);

/* The subject's op must be in `snapshot` unless it is an access. */
SsAnchor ss_anchor_new(SsArena *arena, const SsTrace *trace, const SsSnapshot *snapshot, SsSubject subject);

/* Its op is 0 if there is none at this moment. */
SsSubject ss_anchor_find(const SsAnchor *anchor, const SsTrace *trace, const SsSnapshot *snapshot);

/* Moves an anchor from an input to its edited version. The snapshots are of the two as they were read. */
void ss_anchor_carry_over(SsArena *arena, SsAnchor *anchor, const SsSnapshot *older,
                          const SsPairing *pairing);
