/* The little that an overview needs of one module, so that thousands can be held without their traces. */
#pragma once

#include "model/accepted.h"
#include "model/light.h"

/* Of accesses, but for the last. One that is accepted counts only there and in `accesses`. */
typedef struct {
    guint accesses;
    guint faults;
    guint lights[SS_RED + 1]; /* one with a fault is red too */
    guint findings;
    guint accepted;
    guint problems; /* modules that could not be analysed */
} SsCounts;

typedef struct {
    SsRemarkCode code;
    SsSource source;     /* of the op to blame, else of the access */
    guint line;          /* the same in the input */
    const char *message; /* translated, like the hint; NULL in a digest without words */
    const char *hint;    /* or NULL */
} SsCause;

/* An access that is missed or amber. */
typedef struct {
    guint access; /* 1 + its index */
    SsAccessName name;
    const char *title; /* "load a" */
    SsSource source;
    SsLight light;
    gboolean is_fault;               /* its causes are then its faults alone */
    SS_LIST(const SsCause *) causes; /* at least one */
} SsMiss;

/* Which module it is. */
typedef struct {
    guint number;        /* the caller's own, for finding it again */
    const char *kernel;  /* its function's name, else its file's */
    const char *details; /* "64x64x32, 4 warps, cuda:90"; may be empty */
    const char *path;    /* of the IR */
    const char *place;   /* the same for people, with a line if the file holds more */
} SsModuleName;

typedef struct {
    SsArena *arena;
    SsModuleName name;
    const char *label;               /* the start of its cache entry's hash, else the end of its place */
    const char *words;               /* what a search looks in, in lower case */
    const char *problem;             /* why it could not be analysed, or not to the end; or NULL */
    const char *file;                /* the kernel's Python file as the IR spells it, or NULL */
    const char *python;              /* where that is on this machine, or NULL */
    SsCounts others;                 /* the accesses that are no findings */
    SS_LIST(SsAccessName) functions; /* an access of each */
    SS_LIST(SsMiss) findings;        /* the most important first */
} SsDigest;

/* `trace` is NULL if there is a `problem`. A digest does not change, so threads may share it. */
SsDigest *ss_digest_new(const SsModuleName *name, const SsTrace *trace, const char *problem,
                        gboolean wants_words);
SS_DEFINE_SHARED(SsDigest, ss_digest)

/* The last `count` names of a path. */
const char *ss_path_end(const char *path, guint count);
