#pragma once

#include "ui/widgets/ir-view.h"

struct _SsIrView {
    GtkWidget parent_instance;
    char *text;
    GArray *line_starts; /* offsets into the text, and a last one past its end */
    guint longest_line;  /* in bytes */
    SsLineNotesFunc notes;
    void *notes_data;
    guint left_columns, right_columns;

    guint marked_line;
    SsTextPlace cursor;
    SsTextPlace anchor;      /* the other end of the selected text */
    gboolean wants_centring; /* on the cursor, once the view has a size */
    GtkAdjustment *across, *down;
    GtkWidget *menu; /* NULL until it is first wanted */

    /* All of these hold for one font and theme. */
    GHashTable *shaped; /* markup -> its layout and its picture */
    guint font_serial;
    SsTheme theme;
    double column_width;
    int line_height, baseline;
};

guint ss_ir_view_line_length(SsIrView *self, guint line);
/* With `extends`, the anchor stays. */
void ss_ir_view_move_cursor(SsIrView *self, SsTextPlace place, gboolean extends);
/* The two ends of the selected text, in the order of the text. */
void ss_ir_view_selection(SsIrView *self, SsTextPlace *start, SsTextPlace *end);

void ss_ir_view_measure_font(SsIrView *self);
/* The part of the widget between the margins. */
graphene_rect_t ss_ir_view_text_area(SsIrView *self);
/* From the start of its line, in pixels. */
double ss_ir_view_x_of(SsIrView *self, SsTextPlace place);
void ss_ir_view_paint(GtkWidget *widget, GtkSnapshot *snapshot);

void ss_ir_view_add_actions(GtkWidgetClass *class);
void ss_ir_view_add_controllers(SsIrView *self);
