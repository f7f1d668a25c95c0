/* A value's elements, coloured and numbered by the subgroup, and then by the lane, that holds them. */
#include "ui/inspector/details.h"

#include <glib/gi18n.h>

#include "model/layout.h"

enum { HEIGHT = 176, LARGEST_CELL = 22, MOST_PIECES = 64, FONT_SIZE = 10, HUES = 16, HUE_STEP = 7 };

typedef struct {
    SsLayout layout;
    gboolean shows_lanes;
    gint64 rows, columns;             /* that are shown */
    gint64 piece_rows, piece_columns; /* that one subgroup or lane takes at a time */
} Picture;

static gint64 piece_of(SsSharing sharing, gint64 size)
{
    return sharing.count > 1 ? MIN(sharing.size, size) : size;
}

/* Lanes repeat from one instruction to the next, so one is enough. */
static Picture picture_of(const SsLayout *layout, gboolean shows_lanes)
{
    Picture picture = {*layout, shows_lanes, 0, 0, 0, 0};
    const SsLayoutAxis *axes[] = {&layout->rows, &layout->columns};
    gint64 *shown[] = {&picture.rows, &picture.columns};
    gint64 *pieces[] = {&picture.piece_rows, &picture.piece_columns};
    for (int i = 0; i < 2; i++) {
        gint64 size =
            shows_lanes && axes[i]->instruction ? MIN(axes[i]->instruction, axes[i]->size) : axes[i]->size;
        *pieces[i] = piece_of(shows_lanes ? axes[i]->lanes : axes[i]->subgroups, size);
        *shown[i] = MIN(size, *pieces[i] * MOST_PIECES);
    }
    return picture;
}

typedef struct {
    double width, height;
} Cell;

static Cell cell_of(const Picture *picture, int width)
{
    double across = MIN((width - 1.0) / picture->columns, LARGEST_CELL);
    return (Cell){across, MIN((HEIGHT - 1.0) / picture->rows, LARGEST_CELL)};
}

static gint64 holder(const Picture *picture, gint64 row, gint64 column)
{
    return (picture->shows_lanes ? ss_layout_lane : ss_layout_subgroup)(&picture->layout, row, column);
}

static void set_ink(cairo_t *cairo, SsInk ink, float opacity)
{
    GdkRGBA colour = ss_ink_rgba(ink, opacity);
    gdk_cairo_set_source_rgba(cairo, &colour);
}

static void draw_piece(cairo_t *cairo, PangoLayout *label, gint64 number, const cairo_rectangle_t *box)
{
    float red = 0, green = 0, blue = 0;
    gtk_hsv_to_rgb((float)(number * HUE_STEP % HUES) / HUES, 0.7F, 0.9F, &red, &green, &blue);
    cairo_set_source_rgba(cairo, red, green, blue, 0.35);
    cairo_rectangle(cairo, box->x, box->y, box->width, box->height);
    cairo_fill_preserve(cairo);
    set_ink(cairo, SS_INK_DIM, 1);
    cairo_stroke(cairo);
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);
    int width = 0, height = 0;
    pango_layout_set_text(label, text, -1);
    pango_layout_get_pixel_size(label, &width, &height);
    if (width > box->width || FONT_SIZE > box->height)
        return;
    set_ink(cairo, SS_INK_TEXT, 1);
    cairo_move_to(cairo, box->x + (box->width - width) / 2, box->y + (box->height - height) / 2);
    pango_cairo_show_layout(cairo, label);
}

/* Between instructions; in the picture of lanes, between elements. */
static void draw_cuts(cairo_t *cairo, const Picture *picture, Cell cell)
{
    gint64 down = picture->shows_lanes ? 1 : picture->layout.rows.instruction;
    gint64 across = picture->shows_lanes ? 1 : picture->layout.columns.instruction;
    for (gint64 row = down; down * cell.height > 3 && row < picture->rows; row += down) {
        cairo_move_to(cairo, 0, row * cell.height);
        cairo_line_to(cairo, picture->columns * cell.width, row * cell.height);
    }
    for (gint64 column = across; across * cell.width > 3 && column < picture->columns; column += across) {
        cairo_move_to(cairo, column * cell.width, 0);
        cairo_line_to(cairo, column * cell.width, picture->rows * cell.height);
    }
    set_ink(cairo, SS_INK_DIM, 0.25F);
    cairo_stroke(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height, void *data)
{
    const Picture *picture = data;
    Cell cell = cell_of(picture, width);
    g_autoptr(PangoLayout) label = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    g_autoptr(PangoAttrList) size = pango_attr_list_new();
    pango_attr_list_insert(size, pango_attr_size_new_absolute(FONT_SIZE * PANGO_SCALE));
    pango_layout_set_attributes(label, size);
    cairo_translate(cairo, 0.5, 0.5);
    cairo_set_line_width(cairo, 1);
    draw_cuts(cairo, picture, cell);
    for (gint64 row = 0; row < picture->rows; row += picture->piece_rows)
        for (gint64 column = 0; column < picture->columns; column += picture->piece_columns)
            draw_piece(cairo, label, holder(picture, row, column),
                       &(cairo_rectangle_t){column * cell.width, row * cell.height,
                                            picture->piece_columns * cell.width,
                                            picture->piece_rows * cell.height});
}

static gboolean tell_holder(GtkWidget *area, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                            GtkTooltip *tooltip, const Picture *picture)
{
    Cell cell = cell_of(picture, gtk_widget_get_width(area));
    int row = (int)(y / cell.height);
    int column = (int)(x / cell.width);
    if (x < 0 || y < 0 || row >= picture->rows || column >= picture->columns)
        return FALSE;
    g_autofree char *text = g_strdup_printf(picture->shows_lanes ? _("Row %d, column %d: lane %d")
                                                                 : _("Row %d, column %d: subgroup %d"),
                                            row, column, (int)holder(picture, row, column));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void add_picture(const SsDetails *details, const SsLayout *layout, gboolean shows_lanes)
{
    Picture made = picture_of(layout, shows_lanes);
    Picture *picture = g_memdup2(&made, sizeof made);
    const char *caption = ss_arena_printf(
        details->arena, shows_lanes ? _("Lanes, on %d × %d elements") : _("Subgroups, on %d × %d elements"),
        (int)made.rows, (int)made.columns);
    ss_details_paragraph(details, ss_markup_ink(details->arena, SS_INK_DIM, caption), "caption");
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height",
                                   (int)(cell_of(picture, 1).height * made.rows) + 2, "has-tooltip", TRUE,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL, caption, -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, picture, g_free);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(tell_holder), picture);
    gtk_box_append(details->box, area);
}

void ss_details_layout(const SsDetails *details, const SsValue *value)
{
    if (!value || !value->layout)
        return;
    ss_details_heading(details, _("Layout"));
    ss_details_paragraph(details, ss_markup_ink(details->arena, SS_INK_TEXT, value->layout),
                         "monospace caption");
    SsLayout layout;
    if (!ss_value_read_layout(value, &layout))
        return;
    if (layout.subgroup_count)
        add_picture(details, &layout, FALSE);
    if (layout.lane_count)
        add_picture(details, &layout, TRUE);
}
