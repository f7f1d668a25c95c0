/* Monospaced text, measured in columns. A Chinese character takes two. */
#pragma once

#include "base/arena.h"

/* `text` is valid UTF-8, or NULL. */
guint ss_text_columns(const char *text);
/* What is left of `text` after at most `columns`. */
const char *ss_text_skip_columns(const char *text, guint columns);
/* `text` on one line of at most `columns`. */
const char *ss_text_shorten(SsArena *arena, const char *text, guint columns);
