/* One compiled kernel as Triton keeps it: NAME.source, NAME.ttir, NAME.ttgir, NAME.llir and NAME.json. */
#pragma once

#include "input/document.h"

typedef struct {
    const char *name; /* "ttir" */
    const char *path;
    gboolean is_mlir;
} SsCacheStage;

typedef struct {
    const char *name;
    guint num_warps;        /* 0 if unknown */
    const char *target;     /* "cuda:90", or NULL */
    const char *metadata;   /* the path of NAME.json, or NULL if that is not Triton's */
    SsTritonVersion triton; /* SS_TRITON_AS_INPUT unless it is one without block pointers */
    SS_LIST(SsCacheStage) stages;
    guint main_stage; /* TTIR if there is one */
} SsCacheEntry;

gboolean ss_is_cache_stage(const char *suffix);
/* `stem` is a path without its suffix. NULL unless Triton's metadata or LLVM IR lies beside the MLIR. */
const SsCacheEntry *ss_cache_entry_find(const char *stem, SsArena *arena);
/* The entry that the file at `path` is a stage of, or NULL. */
const SsCacheEntry *ss_cache_entry_of(const char *path, SsArena *arena);

/* "64x64x32" for the first dot, else the shape of the largest tile loaded or stored; NULL if there is none.
 */
char *ss_section_tile(const SsDocument *document, const SsSection *section);
/* "64x64x32, 4 warps, cuda:90", translated, of what is known. `entry` and `tile` may be NULL. */
char *ss_kernel_details(const SsCacheEntry *entry, const char *tile);
