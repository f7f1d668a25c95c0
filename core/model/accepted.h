/* A file of misses that their owner has accepted, each with a reason. An entry is one line:
 *
 *     ops/rope.py:rope load q mask-holes: Heads are padded on purpose.
 *
 * It names no line and no tile, so it holds when the source moves or the kernel is specialised anew. */
#pragma once

#include "model/trace.h"

/* An access as an entry spells it: each word is percent-encoded, and in an entry `*` stands for any text. */
typedef struct {
    const char *file; /* the kernel's Python file, or the end of its path; NULL if unknown, or for any */
    const char *kernel;
    const char *direction;
    const char *name;
} SsAccessName;

typedef struct {
    SsAccessName access;
    const char *cause; /* a remark's code */
    const char *reason;
    /* Once it has been read: */
    const char *path;
    guint line;
    /* What it has met so far: */
    gboolean has_kernel;
    gboolean has_miss;
    gboolean has_fault;
} SsAcceptance;

typedef SS_LIST(SsAcceptance *) SsAcceptances;

typedef struct {
    const char *path;
    SsDiagnostic error; /* if it has a message, there are no entries */
    SsAcceptances entries;
    GHashTable *by_kernel; /* a kernel's name, or "*" for all patterns -> SsAcceptances */
} SsAcceptedFile;

/* The Python file of the function that the access was inlined into, or NULL. */
const char *ss_access_kernel_file(const SsAccess *access);
SsAccessName ss_access_name(SsArena *arena, const SsAccess *access);
/* Whether a Python file is named after its contents, as those that Inductor generates are. */
gboolean ss_is_generated_file(const char *file);
/* What may stand for a kernel's file on any machine: the end of its path below `folder`, else its base name.
 * NULL for a generated file. `folder` may be NULL. */
const char *ss_lasting_file_name(const char *file, const char *folder);
const char *ss_accepted_word(SsArena *arena, const char *text);

SsAcceptedFile *ss_accepted_parse(SsArena *arena, const char *path, const char *text, gsize size);
/* "rope.py:rope load q mask-holes", which two entries of a file do not share. */
const char *ss_acceptance_subject(SsArena *arena, const SsAcceptance *entry);

/* The entries that are about the access's kernel, which are marked as such. */
SsAcceptances ss_accepted_for_kernel(SsArena *arena, const SsAcceptedFile *file, const SsAccessName *access);
/* Of those, whether one is about that access, and about that cause. */
gboolean ss_acceptance_names(const SsAcceptance *entry, const SsAccessName *access);
gboolean ss_acceptance_covers(const SsAcceptance *entry, SsRemarkCode cause);

/* `text`, from which `file` was parsed, with each entry of `added` at its place in the alphabet unless its
 * subject is there, and without those that have a subject of `removed`. All other lines stay as they are. */
char *ss_accepted_edit(const SsAcceptedFile *file, const char *text, SsAcceptances added,
                       SsAcceptances removed);
