/* Read-only source text with a marked line and notes in its gutters. Lines count from 1. It ends
 * with its window, and cannot be moved to another.
 *
 * Signal: "line-picked" (line) when the user moves the cursor. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "base/arena.h"

#define SS_TYPE_CODE_VIEW (ss_code_view_get_type())
G_DECLARE_FINAL_TYPE(SsCodeView, ss_code_view, SS, CODE_VIEW, GtkSourceView)

void ss_code_view_set_language(SsCodeView *self, const char *id);
/* Also asks for the notes again. */
void ss_code_view_set_text(SsCodeView *self, const char *text);
/* A unified diff. A changed line is tinted as a whole, so that it stays one when it wraps. */
void ss_code_view_set_diff(SsCodeView *self, const char *diff);

/* Marks a line and scrolls to it. 0 marks none. */
void ss_code_view_mark_line(SsCodeView *self, guint line);

/* Gives the markup for a line, or NULL. */
typedef const char *(*SsNoteFunc)(void *data, SsArena *arena, guint line);

/* The column goes in the left gutter or the right one, and is `columns` characters wide. */
GtkWidget *ss_code_view_add_notes(SsCodeView *self, GtkTextWindowType side, int columns, SsNoteFunc note,
                                  void *data);
