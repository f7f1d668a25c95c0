/* Read-only IR, with a marked line and notes in its margins. Lines count from 1. It lays out only the lines
 * in view, where a GtkTextView lays out all of a new text, so a step costs as little in a large kernel as in
 * a small one.
 *
 * Signal: "line-picked" (line) when the user moves the cursor. */
#pragma once

#include <gtk/gtk.h>

#include "base/arena.h"
#include "graph/palette.h"

#define SS_TYPE_IR_VIEW (ss_ir_view_get_type())
G_DECLARE_FINAL_TYPE(SsIrView, ss_ir_view, SS, IR_VIEW, GtkWidget)

/* Any of the strings may be NULL. */
typedef struct {
    const char *left_markup;
    const char *right_markup;
    const char *value_name; /* to highlight */
    SsInk tint;             /* of the whole line; SS_INK_TEXT for none */
} SsLineNotes;

typedef SsLineNotes (*SsLineNotesFunc)(void *data, SsArena *arena, guint line);

void ss_ir_view_set_notes(SsIrView *self, SsLineNotesFunc notes, void *data);
/* A right margin grows beyond `right_columns` in a wide view. */
void ss_ir_view_set_margins(SsIrView *self, guint left_columns, guint right_columns);
guint ss_ir_view_right_columns(SsIrView *self);

/* Also asks for the notes again. */
void ss_ir_view_set_text(SsIrView *self, const char *text);
const char *ss_ir_view_text(SsIrView *self);
guint ss_ir_view_line_count(SsIrView *self);
/* Without its newline. Free it. */
char *ss_ir_view_line(SsIrView *self, guint line);

/* Marks a line and scrolls to it. 0 marks none. */
void ss_ir_view_mark_line(SsIrView *self, guint line);

typedef struct {
    guint line;
    guint index; /* in bytes, from 0 */
} SsTextPlace;

SsTextPlace ss_ir_view_cursor(SsIrView *self);
/* Finds the nearest place. Returns whether the point is on the text, rather than only level with a line. */
gboolean ss_ir_view_place_at(SsIrView *self, double x, double y, SsTextPlace *place);
