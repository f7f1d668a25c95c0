/* Memory that is released all at once, and growing lists that live in it. */
#pragma once

#include <glib.h>

typedef struct SsArena SsArena;

SsArena *ss_arena_new(void);
void ss_arena_free(SsArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsArena, ss_arena_free)

/* Zeroed memory. Never NULL. */
void *ss_arena_alloc(SsArena *arena, gsize size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *ss_arena_copy(SsArena *arena, const void *data, gsize size);
char *ss_arena_strndup(SsArena *arena, const char *text, gsize length);
/* NULL stays NULL. */
char *ss_arena_strdup(SsArena *arena, const char *text);
char *ss_arena_printf(SsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Releases `object` with the arena, and returns it. */
void *ss_arena_adopt(SsArena *arena, void *object, GDestroyNotify release);
/* A hash table that is released with the arena. */
GHashTable *ss_arena_table(SsArena *arena, GHashFunc hash, GEqualFunc equal);

#define SS_NEW(arena, Type) ((Type *)ss_arena_alloc(arena, sizeof(Type)))
#define SS_NEW_ARRAY(arena, Type, count) ((Type *)ss_arena_alloc(arena, sizeof(Type) * (gsize)(count)))

#define SS_LIST(Type)                                                                                        \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        guint length;                                                                                        \
    }

typedef SS_LIST(const char *) SsStrings;
typedef SS_LIST(guint) SsIds;
typedef SS_LIST(gint64) SsNumbers;

void *ss_list_grow(SsArena *arena, void *items, guint length, gsize item_size)
    __attribute__((returns_nonnull));

/* Adds a zeroed item and gives its address, valid until the next push. Only for lists built this way. */
#define SS_PUSH(arena, list)                                                                                 \
    ((list).items = ss_list_grow(arena, (void *)(list).items, (list).length, sizeof(typeof(*(list).items))), \
     &(list).items[(list).length++])

#define SS_APPEND(arena, list, value)                                                                        \
    G_STMT_START                                                                                             \
    {                                                                                                        \
        typeof(*(list).items) appended_ = (value);                                                           \
        *SS_PUSH(arena, list) = appended_;                                                                   \
    }                                                                                                        \
    G_STMT_END

gboolean ss_strings_include(SsStrings strings, const char *string);
/* Appends each of `more` that `strings` does not have yet. */
void ss_strings_add_missing(SsArena *arena, SsStrings *strings, SsStrings more);

/* `item` points at each item in turn. */
#define SS_EACH(item, list)                                                                                  \
    for (typeof(*(list).items) *item = (list).items; item && item < (list).items + (list).length; item++)
