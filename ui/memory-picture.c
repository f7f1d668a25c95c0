#include "config.h"

#include "memory-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/label.h"
#include "graph/painter.h"
#include "markup.h"

enum {
    MARGIN = 12,
    RULER_WIDTH = 46,
    TITLE_HEIGHT = 40,
    LEGEND_HEIGHT = 28,
    LARGEST_CELL = 14,
    MOST_STRETCH = 4,
    MOST_TILES_IN_VIEW = 12,
    FOLDED_TILE_LANES = 32,
};

#define TILE_SHARE 0.32

/* A range of cells, and where it is on screen. */
typedef struct {
    SsCell first, size;
    SsRect rect;
} Grid;

struct _SsMemoryPicture {
    GtkWidget parent_instance;
    SsCairoPainter *painter;
    SsArena *arena; /* holds the rest; NULL while nothing is drawn */
    const SsProbe *probe;
    const SsLaneMap *map;
    SsCell *tile_cells;
    SsCell instruction; /* the lanes that one instruction moves; 0 if unknown */
    const char *summary;
    Grid tile, tensor;
    int hovered_lane; /* or -1 */
};

G_DEFINE_FINAL_TYPE(SsMemoryPicture, ss_memory_picture, GTK_TYPE_WIDGET)

static guint32 rgb(SsInk ink)
{
    return ss_ink_rgb(ink, ss_current_theme());
}

static SsStyle lane_style(gboolean is_active, guint piece)
{
    if (!is_active)
        return (SsStyle){.fill = rgb(SS_INK_MASK), .fill_opacity = 0.3};
    return (SsStyle){.fill = rgb(SS_INK_STRIDE), .fill_opacity = piece % 2 ? 0.42 : 0.72};
}

static void fit(Grid *grid, SsRect room)
{
    double across = fmin(room.width / (double)grid->size.column, LARGEST_CELL);
    double down = fmin(room.height / (double)grid->size.row, LARGEST_CELL);
    double square = fmin(across, down);
    /* Square cells, unless that would leave a sliver. */
    double stretch = square * (double)MIN(grid->size.row, grid->size.column) < 80 ? MOST_STRETCH : 1;
    grid->rect =
        (SsRect){room.x, room.y, fmax(round(fmin(across, stretch * square) * (double)grid->size.column), 8),
                 fmax(round(fmin(down, stretch * square) * (double)grid->size.row), 8)};
}

/* All of one side of the tensor, or the stretch around the lanes if they would be lost in it. */
static void choose_range(gint64 least, gint64 most, gint64 size, gint64 *first, gint64 *count)
{
    gint64 span = most - least + 1;
    gint64 reach = MOST_TILES_IN_VIEW * MAX(span, 8);
    gint64 end = MAX(most + 1, size);
    *first = MIN(least, 0);
    if (end - *first > reach) {
        *first = MAX(*first, least - least % (reach - span));
        end = MIN(end, *first + reach);
    }
    *count = end - *first;
}

static gint64 round_up(gint64 size, gint64 unit)
{
    return (size + unit - 1) / unit * unit;
}

static void arrange(SsMemoryPicture *self)
{
    const SsLaneMap *map = self->map;
    double width = gtk_widget_get_width(GTK_WIDGET(self)) - MARGIN - 2 * RULER_WIDTH - MARGIN;
    double height = fmax(gtk_widget_get_height(GTK_WIDGET(self)) - TITLE_HEIGHT - LEGEND_HEIGHT - MARGIN, 1);
    /* Room for the last tile to hang over the edge keeps the picture still while programs are gone through.
     */
    SsCell tile = map->is_transposed ? (SsCell){map->tile.column, map->tile.row} : map->tile;
    gint64 rows = map->shape.row ? map->shape.row : round_up(MAX(map->most.row, 0) + 1, 3 * tile.row);
    choose_range(map->least.row, map->most.row, round_up(rows, tile.row), &self->tensor.first.row,
                 &self->tensor.size.row);
    choose_range(map->least.column, map->most.column,
                 MAX(map->pitch, round_up(map->shape.column, tile.column)), &self->tensor.first.column,
                 &self->tensor.size.column);
    fit(&self->tile, (SsRect){RULER_WIDTH, TITLE_HEIGHT, TILE_SHARE * width, height});
    fit(&self->tensor, (SsRect){round(2 * RULER_WIDTH + MARGIN + TILE_SHARE * width), TITLE_HEIGHT,
                                (1 - TILE_SHARE) * width, height});
}

static SsPoint corner_of(const Grid *grid, SsCell cell)
{
    double across = (double)(cell.column - grid->first.column) / (double)grid->size.column;
    double down = (double)(cell.row - grid->first.row) / (double)grid->size.row;
    return (SsPoint){grid->rect.x + round(CLAMP(across, 0, 1) * grid->rect.width),
                     grid->rect.y + round(CLAMP(down, 0, 1) * grid->rect.height)};
}

/* On whole pixels, so that neighbours leave no seam, and never less than one. Both corners are included. */
static SsRect rect_of(const Grid *grid, SsCell one, SsCell other)
{
    SsPoint from = corner_of(grid, (SsCell){MIN(one.row, other.row), MIN(one.column, other.column)});
    SsPoint to = corner_of(grid, (SsCell){MAX(one.row, other.row) + 1, MAX(one.column, other.column) + 1});
    return (SsRect){from.x, from.y, fmax(to.x - from.x, 1), fmax(to.y - from.y, 1)};
}

static gboolean continues_run(const SsMemoryPicture *self, const SsCell *cells, guint first, guint lane)
{
    gint64 distance = lane - first;
    gint64 across = cells[lane].column - cells[first].column;
    gint64 down = cells[lane].row - cells[first].row;
    return self->probe->active.items[lane] == self->probe->active.items[first] &&
           self->map->pieces[lane] == self->map->pieces[first] &&
           ((across == distance && down == 0) || (down == distance && across == 0));
}

static void paint_lanes(SsMemoryPicture *self, SsPainter *painter, const Grid *grid, const SsCell *cells)
{
    guint count = self->probe->offsets.length;
    for (guint first = 0, next = 1; first < count; first = next++) {
        while (next < count && continues_run(self, cells, first, next))
            next++;
        SsStyle style = lane_style(self->probe->active.items[first], self->map->pieces[first]);
        painter->rectangle(painter, rect_of(grid, cells[first], cells[next - 1]), 0, &style);
    }
    if (self->hovered_lane >= 0)
        painter->rectangle(painter, rect_of(grid, cells[self->hovered_lane], cells[self->hovered_lane]), 0,
                           &(SsStyle){.line = rgb(SS_INK_TEXT), .line_width = 2});
}

static void outline(SsPainter *painter, SsRect rect, SsInk ink)
{
    painter->rectangle(painter, (SsRect){rect.x - 0.5, rect.y - 0.5, rect.width + 1, rect.height + 1}, 0,
                       &(SsStyle){.line = rgb(ink), .line_width = 1});
}

/* `alignment` is 0 to start at `at`, and 1 to end there. Returns the width. */
static double write_text(SsPainter *painter, SsPoint at, double alignment, const char *text,
                         gboolean is_title)
{
    double size = is_title ? SS_FONT_SIZE : SS_FONT_SIZE - 2;
    double width = ss_text_columns(text) * SS_COLUMN_WIDTH * size / SS_FONT_SIZE;
    painter->text(painter, (SsPoint){at.x - alignment * width, at.y}, text,
                  &(SsFont){rgb(is_title ? SS_INK_TEXT : SS_INK_DIM), size, is_title});
    return width;
}

static const char *number(SsArena *arena, gint64 value)
{
    return ss_arena_printf(arena, "%" G_GINT64_FORMAT, value);
}

static void paint_heading(SsPainter *painter, SsArena *arena, const Grid *grid, const char *title,
                          gboolean has_rows)
{
    const SsRect *rect = &grid->rect;
    write_text(painter, (SsPoint){rect->x, rect->y - 21}, 0, title, TRUE);
    write_text(painter, (SsPoint){rect->x, rect->y - 5}, 0, number(arena, grid->first.column), FALSE);
    if (rect->width > 40)
        write_text(painter, (SsPoint){rect->x + rect->width, rect->y - 5}, 1,
                   number(arena, grid->first.column + grid->size.column - 1), FALSE);
    if (has_rows)
        write_text(painter, (SsPoint){rect->x - 4, rect->y + 8}, 1, number(arena, grid->first.row), FALSE);
    if (has_rows && rect->height > 20)
        write_text(painter, (SsPoint){rect->x - 4, rect->y + rect->height}, 1,
                   number(arena, grid->first.row + grid->size.row - 1), FALSE);
}

static void paint_tile(SsMemoryPicture *self, SsPainter *painter, SsArena *arena)
{
    const Grid *grid = &self->tile;
    SsCell each = self->instruction;
    paint_heading(painter, arena, grid, _("tile"), self->map->tile.row > 1);
    paint_lanes(self, painter, grid, self->tile_cells);
    for (gint64 row = 0; each.row > 0 && row < grid->size.row; row += each.row)
        for (gint64 column = 0; column < grid->size.column; column += each.column)
            outline(
                painter,
                rect_of(grid, (SsCell){row, column}, (SsCell){row + each.row - 1, column + each.column - 1}),
                SS_INK_TEXT);
    outline(painter, grid->rect, SS_INK_EDGE);
}

static void paint_tensor(SsMemoryPicture *self, SsPainter *painter, SsArena *arena)
{
    const SsLaneMap *map = self->map;
    const Grid *grid = &self->tensor;
    SsCell last = {map->shape.row ? map->shape.row - 1 : grid->first.row + grid->size.row, map->pitch - 1};
    SsRect rows = rect_of(grid, (SsCell){0, 0}, last);
    last.column = map->shape.column ? map->shape.column - 1 : last.column;
    SsRect tensor = rect_of(grid, (SsCell){0, 0}, last);
    const char *title = self->probe->buffer ? self->probe->buffer : _("memory");
    if (map->shape.row && map->shape.column)
        title = ss_arena_printf(arena, "%s %s×%s", title, number(arena, map->shape.row),
                                number(arena, map->shape.column));
    paint_heading(painter, arena, grid, title, TRUE);
    painter->rectangle(painter, rows, 0, &(SsStyle){.fill = rgb(SS_INK_EDGE), .fill_opacity = 0.25});
    painter->rectangle(painter, tensor, 0, &(SsStyle){.fill = rgb(SS_INK_CARD), .fill_opacity = 1});
    paint_lanes(self, painter, grid, map->cells);
    outline(painter, tensor, SS_INK_EDGE);
}

static void paint_legend(SsMemoryPicture *self, SsPainter *painter, SsArena *arena)
{
    const SsLaneMap *map = self->map;
    const struct {
        gboolean is_used;
        SsStyle style;
        const char *meaning;
    } keys[] = {
        {TRUE, lane_style(TRUE, 0), _("active")},
        {map->jumps > 0, lane_style(TRUE, 1), _("after a jump")},
        {map->active_lanes < self->probe->offsets.length, lane_style(FALSE, 0), _("masked off")},
        {map->shape.column > 0 && map->shape.column < map->pitch,
         {.fill = rgb(SS_INK_EDGE), .fill_opacity = 0.25},
         _("padding")},
        {self->instruction.row > 0,
         {.line = rgb(SS_INK_TEXT), .line_width = 1},
         ss_arena_printf(arena, _("one instruction, %s×%s"), number(arena, self->instruction.row),
                         number(arena, self->instruction.column))},
    };
    SsPoint at = {MARGIN + 0.5, gtk_widget_get_height(GTK_WIDGET(self)) - MARGIN + 0.5};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!keys[i].is_used)
            continue;
        painter->rectangle(painter, (SsRect){at.x, at.y - 9, 10, 10}, 0, &keys[i].style);
        at.x += round(27 + write_text(painter, (SsPoint){at.x + 15, at.y}, 0, keys[i].meaning, FALSE));
    }
}

static void ss_memory_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SsMemoryPicture *self = SS_MEMORY_PICTURE(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    GdkRGBA paper = ss_ink_rgba(SS_INK_PAPER, 1);
    gtk_snapshot_append_color(snapshot, &paper, &bounds);
    if (!self->arena)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    SsPainter *painter = ss_cairo_painter_begin(self->painter, cr);
    arrange(self);
    paint_tile(self, painter, arena);
    paint_tensor(self, painter, arena);
    paint_legend(self, painter, arena);
    cairo_destroy(cr);
}

static int lane_at(SsMemoryPicture *self, double x, double y)
{
    const Grid *grid = x < self->tensor.rect.x ? &self->tile : &self->tensor;
    for (guint lane = 0; self->arena && lane < self->probe->offsets.length; lane++) {
        SsCell cell = (grid == &self->tile ? self->tile_cells : self->map->cells)[lane];
        SsRect rect = rect_of(grid, cell, cell);
        if (x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height)
            return (int)lane;
    }
    return -1;
}

static void move_pointer(SsMemoryPicture *self, double x, double y)
{
    self->hovered_lane = lane_at(self, x, y);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(SsMemoryPicture *self)
{
    move_pointer(self, -1, -1);
}

static gboolean ss_memory_picture_query_tooltip(GtkWidget *widget, int x, int y,
                                                G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    SsMemoryPicture *self = SS_MEMORY_PICTURE(widget);
    int lane = lane_at(self, x, y);
    if (lane < 0)
        return FALSE;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsProbe *probe = self->probe;
    const char *indices = "";
    gint64 rest = lane;
    for (guint axis = probe->axes.length; axis-- > 0; rest /= probe->axes.items[axis].size)
        indices = ss_arena_printf(arena, "%s%s%s", axis ? ", " : "",
                                  number(arena, rest % probe->axes.items[axis].size), indices);
    SsCell cell = self->map->cells[lane];
    const char *where = self->map->is_folded
                            ? ""
                            : ss_arena_printf(arena, _(" (row %s, column %s)"), number(arena, cell.row),
                                              number(arena, cell.column));
    gtk_tooltip_set_text(tooltip, ss_arena_printf(arena, "[%s] → %s + %s%s%s", indices,
                                                  probe->buffer ? probe->buffer : _("base"),
                                                  number(arena, probe->offsets.items[lane]), where,
                                                  probe->active.items[lane] ? "" : _(", masked off")));
    return TRUE;
}

static const char *summarise(SsArena *arena, const SsLaneMap *map, guint lanes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, ngettext("%u of %u lane active", "%u of %u lanes active", lanes), map->active_lanes,
                    lanes);
    if (!map->is_folded)
        g_string_append_printf(g_string_append(text, " · "), _("rows %s apart"), number(arena, map->pitch));
    else if (lanes > 1)
        g_string_append_printf(g_string_append(text, " · "), _("memory cut into rows of %s"),
                               number(arena, map->pitch));
    if (map->is_transposed)
        g_string_append(g_string_append(text, " · "), _("transposed"));
    if (map->jumps > 0)
        g_string_append_printf(g_string_append(text, " · "), ngettext("%u jump", "%u jumps", map->jumps),
                               map->jumps);
    return ss_arena_strdup(arena, text->str);
}

void ss_memory_picture_show(SsMemoryPicture *self, SsProbe *probe, const SsAccess *access)
{
    g_clear_pointer(&self->arena, ss_arena_free);
    self->hovered_lane = -1;
    self->summary = NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!probe || probe->offsets.length == 0)
        return;
    guint lanes = probe->offsets.length;
    self->arena = ss_arena_new();
    self->probe = ss_arena_adopt(self->arena, ss_probe_ref(probe), (GDestroyNotify)ss_probe_unref);
    self->map = ss_lane_map_new(self->arena, probe, access);
    self->summary = summarise(self->arena, self->map, lanes);
    gint64 across = self->map->tile.row > 1 ? self->map->tile.column : MIN(lanes, FOLDED_TILE_LANES);
    self->tile.size = (SsCell){round_up(lanes, across) / across, across};
    self->tile_cells = SS_NEW_ARRAY(self->arena, SsCell, lanes);
    for (guint lane = 0; lane < lanes; lane++)
        self->tile_cells[lane] = (SsCell){lane / across, lane % across};
    const SsNumbers *shape = &access->instruction_shape;
    self->instruction = (SsCell){0};
    if (shape->length >= 2 && shape->length == probe->axes.length)
        self->instruction = (SsCell){shape->items[shape->length - 2], shape->items[shape->length - 1]};
    if (self->instruction.column == 0)
        self->instruction.row = 0;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, self->summary,
                                   -1);
}

const char *ss_memory_picture_summary(SsMemoryPicture *self)
{
    return self->summary;
}

static void ss_memory_picture_finalize(GObject *object)
{
    g_clear_pointer(&SS_MEMORY_PICTURE(object)->arena, ss_arena_free);
    ss_cairo_painter_free(SS_MEMORY_PICTURE(object)->painter);
    G_OBJECT_CLASS(ss_memory_picture_parent_class)->finalize(object);
}

static void ss_memory_picture_class_init(SsMemoryPictureClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_memory_picture_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = ss_memory_picture_snapshot;
    GTK_WIDGET_CLASS(class)->query_tooltip = ss_memory_picture_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ss_memory_picture_init(SsMemoryPicture *self)
{
    self->painter = ss_cairo_painter_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(move_pointer), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Lanes of the access in memory"), -1);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
