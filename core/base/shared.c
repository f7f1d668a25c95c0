#include "base/shared.h"

void *ss_shared_new(gsize size)
{
    SsArena **record = g_atomic_rc_box_alloc0(size);
    *record = ss_arena_new();
    return (void *)record;
}

static void free_arena(void *record)
{
    ss_arena_free(*(SsArena **)record);
}

void ss_shared_unref(void *record)
{
    g_atomic_rc_box_release_full(record, free_arena);
}
