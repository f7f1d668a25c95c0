/* Shapes and paints the lines that are in view, and finds places in them. */
#include "ui/widgets/ir-view-private.h"

#include <math.h>

#include "graph/lines.h"
#include "ui/widgets/markup.h"

enum { REMEMBERED_TEXTS = 1024, PADDING = 4, LINE_SPACING = 2, COLUMNS_AT_A_TIME = 32 };

/* Pango's coordinates overflow some way beyond it. */
enum { MOST_COLUMNS = 50000 };

typedef struct {
    PangoLayout *layout;
    GskRenderNode *picture; /* NULL if there is no ink */
} Shaped;

static void free_shaped(void *data)
{
    Shaped *shaped = data;
    g_object_unref(shaped->layout);
    g_clear_pointer(&shaped->picture, gsk_render_node_unref);
    g_free(shaped);
}

/* It holds until the next call. */
static const Shaped *shape(SsIrView *self, const char *markup)
{
    Shaped *shaped = g_hash_table_lookup(self->shaped, markup);
    if (shaped)
        return shaped;
    if (g_hash_table_size(self->shaped) >= REMEMBERED_TEXTS)
        g_hash_table_remove_all(self->shaped);
    shaped = g_new(Shaped, 1);
    shaped->layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    pango_layout_set_single_paragraph_mode(shaped->layout, TRUE);
    pango_layout_set_markup(shaped->layout, markup, -1);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GdkRGBA ink = ss_ink_rgba(SS_INK_TEXT, 1);
    gtk_snapshot_append_layout(snapshot, shaped->layout, &ink);
    shaped->picture = gtk_snapshot_free_to_node(snapshot);
    g_hash_table_insert(self->shaped, g_strdup(markup), shaped);
    return shaped;
}

void ss_ir_view_measure_font(SsIrView *self)
{
    static const char sample[] = "0123456789";
    guint serial = pango_context_get_serial(gtk_widget_get_pango_context(GTK_WIDGET(self)));
    if (self->shaped && self->font_serial == serial && self->theme == ss_current_theme())
        return;
    g_clear_pointer(&self->shaped, g_hash_table_unref);
    self->shaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_shaped);
    self->font_serial = serial;
    self->theme = ss_current_theme();
    PangoLayout *layout = shape(self, sample)->layout;
    int width = 0;
    int height = 0;
    pango_layout_get_size(layout, &width, &height);
    self->column_width = pango_units_to_double(width) / (double)strlen(sample);
    self->line_height = PANGO_PIXELS_CEIL(height) + LINE_SPACING;
    self->baseline = PANGO_PIXELS(pango_layout_get_baseline(layout)) + LINE_SPACING / 2;
}

static double margin_width(SsIrView *self, guint columns)
{
    return columns ? ceil(columns * self->column_width) + 2 * PADDING : 0;
}

guint ss_ir_view_right_columns(SsIrView *self)
{
    guint third = (guint)(gtk_widget_get_width(GTK_WIDGET(self)) / self->column_width / 3);
    return self->right_columns ? MAX(self->right_columns, third) : 0;
}

graphene_rect_t ss_ir_view_text_area(SsIrView *self)
{
    double left = margin_width(self, self->left_columns);
    double width =
        gtk_widget_get_width(GTK_WIDGET(self)) - left - margin_width(self, ss_ir_view_right_columns(self));
    return GRAPHENE_RECT_INIT(left, 0, fmax(width, 0), gtk_widget_get_height(GTK_WIDGET(self)));
}

/* A function's head can be many screens wide, so only as much of a line is shaped as is asked for. */
static const Shaped *shape_line(SsIrView *self, guint line, double columns)
{
    const char *start = self->text + g_array_index(self->line_starts, guint, line - 1);
    const char *line_end = start + ss_ir_view_line_length(self, line);
    const char *end = start;
    for (guint left = ((guint)fmin(columns, MOST_COLUMNS) / COLUMNS_AT_A_TIME + 1) * COLUMNS_AT_A_TIME;
         left > 0 && end < line_end; left--)
        end = g_utf8_next_char(end);
    g_autoptr(SsArena) arena = ss_arena_new();
    return shape(self, ss_markup_ir(arena, ss_arena_strndup(arena, start, end - start)));
}

static const Shaped *shape_line_in_view(SsIrView *self, guint line)
{
    double right = gtk_adjustment_get_value(self->across) + ss_ir_view_text_area(self).size.width;
    return shape_line(self, line, right / self->column_width);
}

static double x_in(const Shaped *shaped, gsize index)
{
    PangoRectangle box;
    index = MIN(index, strlen(pango_layout_get_text(shaped->layout)));
    pango_layout_index_to_pos(shaped->layout, (int)index, &box);
    return pango_units_to_double(box.x);
}

double ss_ir_view_x_of(SsIrView *self, SsTextPlace place)
{
    return x_in(shape_line(self, place.line, place.index), place.index);
}

gboolean ss_ir_view_place_at(SsIrView *self, double x, double y, SsTextPlace *place)
{
    ss_ir_view_measure_font(self);
    graphene_rect_t area = ss_ir_view_text_area(self);
    double row = floor((y + round(gtk_adjustment_get_value(self->down))) / self->line_height) + 1;
    double along = x - area.origin.x + round(gtk_adjustment_get_value(self->across));
    place->line = (guint)CLAMP(row, 1, ss_ir_view_line_count(self));
    PangoLayout *layout = shape_line_in_view(self, place->line)->layout;
    int index = 0;
    int trailing = 0;
    gboolean is_on_line =
        pango_layout_xy_to_index(layout, pango_units_from_double(along), 0, &index, &trailing);
    const char *text = pango_layout_get_text(layout);
    place->index = MIN((guint)(g_utf8_offset_to_pointer(text + index, trailing) - text),
                       ss_ir_view_line_length(self, place->line));
    return is_on_line && row == place->line &&
           graphene_rect_contains_point(&area, &GRAPHENE_POINT_INIT(x, y));
}

static void paint_text(SsIrView *self, GtkSnapshot *snapshot, const Shaped *shaped, double x)
{
    if (!shaped->picture)
        return;
    /* A symbol from another font must not move its line. */
    int down = self->baseline - PANGO_PIXELS(pango_layout_get_baseline(shaped->layout));
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, down));
    gtk_snapshot_append_node(snapshot, shaped->picture);
    gtk_snapshot_restore(snapshot);
}

static void paint_band(SsIrView *self, GtkSnapshot *snapshot, double left, double right, GdkRGBA colour)
{
    gtk_snapshot_append_color(
        snapshot, &colour,
        &GRAPHENE_RECT_INIT(round(left), 0, round(right) - round(left), self->line_height));
}

static void paint_uses(SsIrView *self, GtkSnapshot *snapshot, const Shaped *shaped, const char *name)
{
    const char *text = pango_layout_get_text(shaped->layout);
    for (const char *at = text; (at = strstr(at, name)); at++)
        if (ss_value_name_length(at) == strlen(name))
            paint_band(self, snapshot, x_in(shaped, at - text), x_in(shaped, at - text + strlen(name)),
                       ss_ink_rgba(SS_INK_SELECTION, 0.25F));
}

static void paint_code(SsIrView *self, GtkSnapshot *snapshot, guint line, const SsLineNotes *notes)
{
    const Shaped *shaped = shape_line_in_view(self, line);
    SsTextPlace start;
    SsTextPlace end;
    ss_ir_view_selection(self, &start, &end);
    if (notes->value_name)
        paint_uses(self, snapshot, shaped, notes->value_name);
    if (start.line <= line && line <= end.line)
        paint_band(self, snapshot, x_in(shaped, line == start.line ? start.index : 0),
                   x_in(shaped, line == end.line ? end.index : G_MAXINT),
                   ss_ink_rgba(SS_INK_SELECTION, 0.4F));
    paint_text(self, snapshot, shaped, 0);
    if (line == self->cursor.line && gtk_widget_has_focus(GTK_WIDGET(self))) {
        double x = x_in(shaped, self->cursor.index);
        paint_band(self, snapshot, x, x + 1, ss_ink_rgba(SS_INK_TEXT, 1));
    }
}

static void paint_line(SsIrView *self, GtkSnapshot *snapshot, guint line, const SsLineNotes *notes)
{
    graphene_rect_t area = ss_ir_view_text_area(self);
    double left = area.origin.x;
    double right = left + area.size.width;
    if (line == self->marked_line)
        paint_band(self, snapshot, left, right, ss_ink_rgba(SS_INK_SELECTION, 0.22F));
    else if (notes->tint != SS_INK_TEXT)
        paint_band(self, snapshot, left, right, ss_ink_rgba(notes->tint, 0.14F));
    if (notes->left_markup)
        paint_text(self, snapshot, shape(self, notes->left_markup), PADDING);
    if (notes->right_markup && self->right_columns)
        paint_text(self, snapshot, shape(self, notes->right_markup), right + PADDING + 1);
    gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(left, 0, area.size.width, self->line_height));
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(left - round(gtk_adjustment_get_value(self->across)), 0));
    paint_code(self, snapshot, line, notes);
    gtk_snapshot_pop(snapshot);
}

void ss_ir_view_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SsIrView *self = SS_IR_VIEW(widget);
    g_autoptr(SsArena) arena = ss_arena_new();
    ss_ir_view_measure_font(self);
    graphene_rect_t area = ss_ir_view_text_area(self);
    double top = round(gtk_adjustment_get_value(self->down));
    guint last = MIN((guint)ceil((top + area.size.height) / self->line_height), ss_ir_view_line_count(self));
    for (guint line = (guint)(top / self->line_height) + 1; line <= last; line++) {
        SsLineNotes notes = self->notes(self->notes_data, arena, line);
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(0, (line - 1.0) * self->line_height - top));
        paint_line(self, snapshot, line, &notes);
        gtk_snapshot_restore(snapshot);
    }
    GdkRGBA border = ss_ink_rgba(SS_INK_BORDER, 1);
    if (self->right_columns)
        gtk_snapshot_append_color(
            snapshot, &border, &GRAPHENE_RECT_INIT(area.origin.x + area.size.width, 0, 1, area.size.height));
}
