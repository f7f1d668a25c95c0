/* What there is to choose from in an input, and which module of it is chosen. */
#pragma once

#include "input/collection.h"

/* One module of an input. */
typedef struct {
    guint kernel, stage;
} SsSpot;

typedef struct {
    SsSpot spot;
    const char *key; /* names the module, even after the input has been read again */
    const char *label;
    const char *detail; /* may be empty */
    gboolean is_idle;   /* a compiler's pass that left the text as it was */
} SsChoice;

typedef struct {
    SS_LIST(SsChoice) all; /* empty unless there are two or more */
    guint chosen;
} SsChoices;

typedef struct {
    SsArena *arena;
    GFile *input;             /* NULL for pasted text */
    SsCollection *collection; /* NULL if the input cannot be read */
    SsChoices kernels;        /* of a folder, a test file or a log */
    SsChoices stages;         /* the compiler's passes in a log, or the files of a cache entry */
    /* The chosen module: */
    SsSpot spot;
    const char *former_key; /* if its function has just been renamed; else NULL */
    const char *key;
    GFile *file;          /* NULL for pasted text */
    SsDocument *document; /* NULL if there is an error */
    const SsSection *section;
    GError *error;
} SsOutline;

/* Outlines are reference counted and do not change. Making one blocks, unless the text is pasted. */
SsOutline *ss_outline_paste(const char *name, const char *text);
/* Reads a file or a folder. `old`, which may be NULL, says which module to choose. */
SsOutline *ss_outline_open(GFile *input, const SsOutline *old, GCancellable *cancellable);
/* The same input with another module chosen. */
SsOutline *ss_outline_visit(const SsOutline *from, SsSpot spot, GCancellable *cancellable);
SsOutline *ss_outline_ref(SsOutline *outline);
void ss_outline_unref(SsOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsOutline, ss_outline_unref)

const SsKernelStage *ss_outline_stage(const SsOutline *outline, SsSpot spot);
/* Whether there is a module with that key. */
gboolean ss_outline_find(const SsOutline *outline, const char *key, SsSpot *found);
