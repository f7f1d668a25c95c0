#include "base/arena.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
enum { CHUNK_SIZE = 0 }; /* separate blocks, so that overruns are seen */
#else
enum { CHUNK_SIZE = 64 * 1024 };
#endif
enum { ALIGNMENT = 8, FIRST_CHUNK_SIZE = 1024, FIRST_LIST_CAPACITY = 2 };

typedef struct {
    void *object;
    GDestroyNotify release;
} Owned;

struct SsArena {
    GArray *owned;
    char *next;
    gsize left;
    gsize chunk_size; /* it starts small, since a survey keeps thousands of small traces */
};

SsArena *ss_arena_new(void)
{
    SsArena *arena = g_new0(SsArena, 1);
    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    return arena;
}

void ss_arena_free(SsArena *arena)
{
    for (guint i = arena->owned->len; i-- > 0;) {
        const Owned *owned = &g_array_index(arena->owned, Owned, i);
        owned->release(owned->object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *ss_arena_adopt(SsArena *arena, void *object, GDestroyNotify release)
{
    Owned owned = {object, release};
    g_array_append_val(arena->owned, owned);
    return object;
}

void *ss_arena_alloc(SsArena *arena, gsize size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > CHUNK_SIZE / 4)
        return ss_arena_adopt(arena, g_malloc0(size), g_free);
    if (size > arena->left) {
        arena->chunk_size = MIN(MAX(2 * MAX(arena->chunk_size, size), FIRST_CHUNK_SIZE), CHUNK_SIZE);
        arena->next = ss_arena_adopt(arena, g_malloc0(arena->chunk_size), g_free);
        arena->left = arena->chunk_size;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *ss_arena_copy(SsArena *arena, const void *data, gsize size)
{
    void *copy = ss_arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *ss_arena_strndup(SsArena *arena, const char *text, gsize length)
{
    char *copy = ss_arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *ss_arena_strdup(SsArena *arena, const char *text)
{
    return text ? ss_arena_strndup(arena, text, strlen(text)) : NULL;
}

char *ss_arena_printf(SsArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ss_arena_strdup(arena, text);
}

GHashTable *ss_arena_table(SsArena *arena, GHashFunc hash, GEqualFunc equal)
{
    return ss_arena_adopt(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

/* A list stores no capacity: it is full whenever its length is a power of two. */
void *ss_list_grow(SsArena *arena, void *items, guint length, gsize item_size)
{
    if (length == 0)
        return ss_arena_alloc(arena, item_size * FIRST_LIST_CAPACITY);
    if (length < FIRST_LIST_CAPACITY || (length & (length - 1)) != 0)
        return items;
    return memcpy(ss_arena_alloc(arena, item_size * length * 2), items, item_size * length);
}

gboolean ss_strings_include(SsStrings strings, const char *string)
{
    SS_EACH (each, strings)
        if (g_str_equal(*each, string))
            return TRUE;
    return FALSE;
}

void ss_strings_add_missing(SsArena *arena, SsStrings *strings, SsStrings more)
{
    SS_EACH (string, more)
        if (!ss_strings_include(*strings, *string))
            SS_APPEND(arena, *strings, *string);
}
