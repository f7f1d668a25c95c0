/* Reference-counted records whose first member is the arena that holds the rest of them. */
#pragma once

#include "base/arena.h"

/* Zeroed, but for a new arena. */
void *ss_shared_new(gsize size);
void ss_shared_unref(void *record);

/* Defines prefix_ref() and prefix_unref(), and lets g_autoptr(Type) work. */
#define SS_DEFINE_SHARED(Type, prefix)                                                                       \
    G_STATIC_ASSERT(G_STRUCT_OFFSET(Type, arena) == 0);                                                      \
    static inline typeof(Type) *prefix##_ref(typeof(Type) *record)                                           \
    {                                                                                                        \
        return g_atomic_rc_box_acquire(record);                                                              \
    }                                                                                                        \
    static inline void prefix##_unref(typeof(Type) *record)                                                  \
    {                                                                                                        \
        ss_shared_unref(record);                                                                             \
    }                                                                                                        \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, prefix##_unref)
