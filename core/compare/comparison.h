/* Two kernels compared by what their accesses mean. Arrays of two are indexed by the side: 0 is the first
 * kernel and 1 the second. */
#pragma once

#include "compare/side.h"

/* One thing that is known of both accesses of a pair. */
typedef struct {
    const char *name;     /* in JSON: "strides", or a condition's name */
    const char *label;    /* translated */
    const char *texts[2]; /* each in its own kernel's names, never translated; NULL for none */
    const char *shown[2]; /* the same for people; never NULL */
    gboolean differs;
} SsAspect;

typedef enum {
    SS_DEPARTS_AT_OP,       /* it computes what the other kernel does not */
    SS_DEPARTS_AT_ARGUMENT, /* less is known of it than of the other kernel's */
    SS_DEPARTS_AT_ACCESS,   /* nothing before the access does */
} SsDepartureKind;

/* Where one kernel leaves the other's way to an access. */
typedef struct {
    guint side;
    SsDepartureKind kind;
    const SsOp *ops[2];       /* its op; and in the other kernel the last that agrees, or the access */
    const SsValue *values[2]; /* of those ops; either may be NULL */
    const SsRemark *remark;   /* what comes of it, or NULL */
} SsDeparture;

enum { SS_NEITHER_SIDE = 2 };

typedef struct {
    const SsAccess *accesses[2]; /* one is NULL if the other has no counterpart */
    const SsOp *ops[2];          /* may be NULL */
    SS_LIST(SsAspect) aspects;
    gboolean differs;
    guint worse;                  /* the side that is further from a block op, or SS_NEITHER_SIDE */
    const SsDeparture *departure; /* NULL unless two accesses differ */
} SsAccessPair;

typedef struct {
    const char *names[2];
} SsRenaming;

typedef struct {
    const SsSide *sides[2];
    SS_LIST(SsRenaming) renamings;       /* of arguments */
    SS_LIST(SsAccessPair) pairs;         /* in the order of the first kernel, then the rest of the second */
    guint differing;                     /* pairs, those with one access included */
    guint worse;                         /* the side that is the worse in more pairs, or SS_NEITHER_SIDE */
    const SsAccessPair *first_departure; /* NULL if no pair has a departure */
} SsComparison;

/* Both sides must have snapshots, and outlive it. */
SsComparison *ss_compare(SsArena *arena, const SsSide *first, const SsSide *second);
