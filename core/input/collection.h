/* Whatever the user opened, as a list of kernels that each have one or more stages. */
#pragma once

#include "input/document.h"

typedef struct {
    const char *name; /* "after cse", "ttgir", "section 2"; translated */
    const char *path;
    gboolean is_mlir;      /* FALSE for LLVM IR, which cannot be loaded */
    gboolean is_unchanged; /* known to have the same text as the stage before */
    /* Private; see ss_kernel_stage_load(). */
    SsDocument *document;
    const SsSection *section;
} SsKernelStage;

typedef struct {
    const char *name;    /* of its function, else of its file */
    const char *details; /* "64x64x32, 4 warps, cuda:90", as far as is known; may be empty */
    SS_LIST(SsKernelStage) stages;
    guint main_stage; /* the one to show first */
} SsKernel;

typedef struct {
    SsArena *arena;
    gboolean is_folder;
    SS_LIST(SsKernel) kernels; /* at least one */
} SsCollection;

/* A file, a folder or a cache entry. A file of a folder that cannot be read is listed, and fails to load.
 * Fails as ss_document_read() does, or with SS_ERROR_USAGE for a folder without IR. */
SsCollection *ss_collection_open(GFile *file, GCancellable *cancellable, GError **error);
SsCollection *ss_collection_new(SsDocument *document);

/* Reference counted. A collection does not change, so threads may share it. */
SS_DEFINE_SHARED(SsCollection, ss_collection)

/* A new reference to the stage's document, and its section of that: what ss_document_job() takes. */
SsDocument *ss_kernel_stage_load(const SsKernelStage *stage, const SsSection **section,
                                 GCancellable *cancellable, GError **error);
