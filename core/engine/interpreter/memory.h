/* The memory of one launch. It is sparse: what has not been written is seeded by its address. It records
 * which bytes were read and written. */
#pragma once

#include "engine/interpreter/launch.h"

typedef struct SsMemory SsMemory;

/* `launch` must outlive it. */
SsMemory *ss_memory_new(const SsLaunch *launch);
void ss_memory_free(SsMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsMemory, ss_memory_free)

gboolean ss_memory_in_bounds(const SsMemory *memory, guint64 address, guint bytes);
gboolean ss_memory_is_full(const SsMemory *memory);

typedef struct {
    guint64 bits;
    gboolean is_undefined;
} SsMemoryCell;

/* At most 8 bytes. A peek is not recorded. */
SsMemoryCell ss_memory_read(SsMemory *memory, guint64 address, guint bytes);
SsMemoryCell ss_memory_peek(SsMemory *memory, guint64 address, guint bytes);
/* Writes until the next call of this are simultaneous. Where they collide the greatest bits stay, so that the
 * order of a tile's lanes does not matter; a write returns FALSE if it collides with other bits. */
void ss_memory_begin_store(SsMemory *memory);
gboolean ss_memory_write(SsMemory *memory, guint64 address, guint bytes, SsMemoryCell cell);

typedef enum {
    SS_MISMATCH_NONE,
    SS_MISMATCH_EXTRA_WRITE,
    SS_MISMATCH_EXTRA_READ,
    SS_MISMATCH_MISSING_WRITE,
    SS_MISMATCH_MISSING_READ,
    SS_MISMATCH_VALUE,
    SS_MISMATCH_UNDEFINED,
} SsMismatch;

/* The first kind of mismatch in the order above, and the first address that has it. */
SsMismatch ss_memory_compare(SsMemory *before, SsMemory *after, gboolean needs_every_read, guint64 *address);
/* Keeps the contents. */
void ss_memory_forget_accesses(SsMemory *memory);
