/* The view's text, its cursor and its scrolling. */
#include "ui/widgets/ir-view-private.h"

#include <math.h>

/* The room under the last line keeps it clear of the scrollbar. */
enum { BOTTOM_PIXELS = 12, SPOKEN_CHARACTERS = 400 };

G_DEFINE_FINAL_TYPE_WITH_CODE(SsIrView, ss_ir_view, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

const char *ss_ir_view_text(SsIrView *self)
{
    return self->text;
}

guint ss_ir_view_line_count(SsIrView *self)
{
    return self->line_starts->len - 1;
}

guint ss_ir_view_line_length(SsIrView *self, guint line)
{
    return g_array_index(self->line_starts, guint, line) - g_array_index(self->line_starts, guint, line - 1) -
           1;
}

char *ss_ir_view_line(SsIrView *self, guint line)
{
    return g_strndup(self->text + g_array_index(self->line_starts, guint, line - 1),
                     ss_ir_view_line_length(self, line));
}

SsTextPlace ss_ir_view_cursor(SsIrView *self)
{
    return self->cursor;
}

void ss_ir_view_selection(SsIrView *self, SsTextPlace *start, SsTextPlace *end)
{
    gboolean is_forward = self->anchor.line != self->cursor.line ? self->anchor.line < self->cursor.line
                                                                 : self->anchor.index < self->cursor.index;
    *start = is_forward ? self->anchor : self->cursor;
    *end = is_forward ? self->cursor : self->anchor;
}

static void configure(GtkAdjustment *adjustment, double size, double page, double step)
{
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, fmax(size, page), step,
                             0.9 * page, page);
}

static void fit_scrollbars(SsIrView *self)
{
    if (!self->down || gtk_widget_get_height(GTK_WIDGET(self)) == 0)
        return;
    ss_ir_view_measure_font(self);
    graphene_size_t page = ss_ir_view_text_area(self).size;
    double line = self->line_height;
    configure(self->across, (self->longest_line + 2) * self->column_width, page.width, self->column_width);
    configure(self->down, ss_ir_view_line_count(self) * line + BOTTOM_PIXELS, page.height, line);
    if (self->wants_centring) {
        gtk_adjustment_set_value(self->down, round((self->cursor.line - 0.5) * line - page.height / 2));
        gtk_adjustment_set_value(self->across, 0);
    }
    self->wants_centring = FALSE;
}

void ss_ir_view_set_notes(SsIrView *self, SsLineNotesFunc notes, void *data)
{
    self->notes = notes;
    self->notes_data = data;
}

void ss_ir_view_set_margins(SsIrView *self, guint left_columns, guint right_columns)
{
    self->left_columns = left_columns;
    self->right_columns = right_columns;
    fit_scrollbars(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void index_lines(SsIrView *self)
{
    guint start = 0;
    g_array_set_size(self->line_starts, 0);
    g_array_append_val(self->line_starts, start);
    self->longest_line = 0;
    for (gboolean has_more = TRUE; has_more;) {
        guint length = strcspn(self->text + start, "\n");
        has_more = self->text[start + length] && self->text[start + length + 1];
        self->longest_line = MAX(self->longest_line, length);
        start += length + 1;
        g_array_append_val(self->line_starts, start);
    }
}

void ss_ir_view_set_text(SsIrView *self, const char *text)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    /* Most moments change only facts, and then the view should not stir. */
    if (g_strcmp0(self->text, text) == 0)
        return;
    g_free(self->text);
    self->text = g_strdup(text);
    index_lines(self);
    self->cursor = self->anchor = (SsTextPlace){1, 0};
    self->marked_line = 0;
    fit_scrollbars(self);
}

/* GTK 4.8 has no way to give a screen reader a widget's text, so it is told the cursor's line. */
static void speak_line(SsIrView *self)
{
    g_autofree char *line = ss_ir_view_line(self, self->cursor.line);
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), SPOKEN_CHARACTERS));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, start, -1);
}

void ss_ir_view_mark_line(SsIrView *self, guint line)
{
    self->marked_line = line <= ss_ir_view_line_count(self) ? line : 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!self->marked_line || self->cursor.line == line)
        return;
    self->cursor = self->anchor = (SsTextPlace){line, 0};
    self->wants_centring = TRUE;
    fit_scrollbars(self);
    speak_line(self);
}

void ss_ir_view_move_cursor(SsIrView *self, SsTextPlace place, gboolean extends)
{
    self->cursor = place;
    if (!extends)
        self->anchor = place;
    double x = ss_ir_view_x_of(self, place);
    gtk_adjustment_clamp_page(self->across, x - self->column_width, x + self->column_width);
    gtk_adjustment_clamp_page(self->down, (place.line - 1.0) * self->line_height,
                              (double)place.line * self->line_height);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    speak_line(self);
    if (!extends)
        g_signal_emit_by_name(self, "line-picked", place.line);
}

static void ss_ir_view_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width, G_GNUC_UNUSED int height,
                                     G_GNUC_UNUSED int baseline)
{
    SsIrView *self = SS_IR_VIEW(widget);
    fit_scrollbars(self);
    if (self->menu)
        gtk_popover_present(GTK_POPOVER(self->menu));
}

static void take_adjustment(SsIrView *self, GtkAdjustment **kept, GtkAdjustment *adjustment)
{
    if (*kept)
        g_signal_handlers_disconnect_by_data(*kept, self);
    g_clear_object(kept);
    *kept = g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(*kept, "value-changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
}

static void ss_ir_view_set_property(GObject *object, guint id, const GValue *value,
                                    G_GNUC_UNUSED GParamSpec *spec)
{
    SsIrView *self = SS_IR_VIEW(object);
    if (id == PROP_HADJUSTMENT)
        take_adjustment(self, &self->across, g_value_get_object(value));
    else if (id == PROP_VADJUSTMENT)
        take_adjustment(self, &self->down, g_value_get_object(value));
}

static void ss_ir_view_get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    SsIrView *self = SS_IR_VIEW(object);
    if (id == PROP_HADJUSTMENT)
        g_value_set_object(value, self->across);
    else if (id == PROP_VADJUSTMENT)
        g_value_set_object(value, self->down);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void ss_ir_view_dispose(GObject *object)
{
    g_clear_pointer(&SS_IR_VIEW(object)->menu, gtk_widget_unparent);
    G_OBJECT_CLASS(ss_ir_view_parent_class)->dispose(object);
}

static void ss_ir_view_finalize(GObject *object)
{
    SsIrView *self = SS_IR_VIEW(object);
    g_free(self->text);
    g_array_unref(self->line_starts);
    g_clear_pointer(&self->shaped, g_hash_table_unref);
    g_clear_object(&self->across);
    g_clear_object(&self->down);
    G_OBJECT_CLASS(ss_ir_view_parent_class)->finalize(object);
}

static void ss_ir_view_class_init(SsIrViewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->set_property = ss_ir_view_set_property;
    object_class->get_property = ss_ir_view_get_property;
    object_class->dispose = ss_ir_view_dispose;
    object_class->finalize = ss_ir_view_finalize;
    widget_class->size_allocate = ss_ir_view_size_allocate;
    widget_class->snapshot = ss_ir_view_paint;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_css_name(widget_class, "irview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_DOCUMENT);
    g_signal_new("line-picked", SS_TYPE_IR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
    ss_ir_view_add_actions(widget_class);
}

static void ss_ir_view_init(SsIrView *self)
{
    self->line_starts = g_array_new(FALSE, FALSE, sizeof(guint));
    g_object_set(self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "view");
    gtk_widget_add_css_class(GTK_WIDGET(self), "code");
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "text");
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    ss_ir_view_set_text(self, "");
    ss_ir_view_add_controllers(self);
}
