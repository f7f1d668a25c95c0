/* What loggers, terminals and web pages add to text. */
#pragma once

#include <glib.h>

/* Takes the place of a NUL byte in text, and is removed like a colour. */
#define SS_STAND_IN_FOR_NUL "\x7f"

/* Where a logger's prefix was. */
typedef struct {
    guint start; /* in bytes of the text */
    guint16 length;
    guint16 rank; /* which process wrote the line, from 0 in the order of their first lines */
} SsPrefix;

typedef struct {
    GArray *prefixes;        /* of SsPrefix, in the order of the text */
    gboolean may_have_ranks; /* the prefixes differ in more than the time of day */
    gboolean has_touched_ir; /* so a line's first and last bytes need not be those that the compiler wrote */
} SsDecoration;

/* In place. Lines keep their numbers, and the IR on each starts at the same byte as before. */
SsDecoration ss_remove_decoration(char *text);

static inline void ss_decoration_clear(SsDecoration *decoration)
{
    g_array_unref(decoration->prefixes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SsDecoration, ss_decoration_clear)
