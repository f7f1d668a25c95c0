#include "ui/memory/lane-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/label.h"
#include "ui/widgets/markup.h"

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

struct SsLaneChart {
    const SsProbe *probe;
    const SsLaneMap *map;
    SsCell *tile_cells;
    SsCell instruction; /* the lanes that one instruction moves; 0 if unknown */
    Grid tile, tensor;
    double height;
};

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

static SsStyle outside_style(void)
{
    return (SsStyle){.fill = rgb(SS_INK_BAD), .fill_opacity = 0.9};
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
        if (least > 0)
            *first = least - least % (reach - span);
        end = MIN(end, *first + reach);
    }
    *count = end - *first;
}

static gint64 round_up(gint64 size, gint64 unit)
{
    return (size + unit - 1) / unit * unit;
}

SsLaneChart *ss_lane_chart_new(SsArena *arena, const SsProbe *probe, const SsLaneMap *map,
                               const SsAccess *access)
{
    SsLaneChart *chart = SS_NEW(arena, SsLaneChart);
    guint lanes = probe->offsets.length;
    *chart = (SsLaneChart){probe, map, .tile_cells = SS_NEW_ARRAY(arena, SsCell, lanes)};
    gint64 across = map->tile.row > 1 ? map->tile.column : MIN(lanes, FOLDED_TILE_LANES);
    chart->tile.size = (SsCell){round_up(lanes, across) / across, across};
    for (guint lane = 0; lane < lanes; lane++)
        chart->tile_cells[lane] = (SsCell){lane / across, lane % across};
    const SsNumbers *shape = &access->instruction_shape;
    if (shape->length >= 2 && shape->length == probe->axes.length && shape->items[shape->length - 1] > 0)
        chart->instruction = (SsCell){shape->items[shape->length - 2], shape->items[shape->length - 1]};
    return chart;
}

void ss_lane_chart_arrange(SsLaneChart *chart, SsPoint size)
{
    const SsLaneMap *map = chart->map;
    double width = size.x - MARGIN - 2 * RULER_WIDTH - MARGIN;
    double height = fmax(size.y - TITLE_HEIGHT - LEGEND_HEIGHT - MARGIN, 1);
    chart->height = size.y;
    /* Room for the last tile to hang over the edge keeps the picture still from one program to the next. */
    SsCell tile = map->is_transposed ? (SsCell){map->tile.column, map->tile.row} : map->tile;
    gint64 rows = map->shape.row ? map->shape.row : round_up(MAX(map->most.row, 0) + 1, 3 * tile.row);
    choose_range(map->least.row, map->most.row, round_up(rows, tile.row), &chart->tensor.first.row,
                 &chart->tensor.size.row);
    choose_range(map->least.column, map->most.column,
                 MAX(map->pitch, round_up(map->shape.column, tile.column)), &chart->tensor.first.column,
                 &chart->tensor.size.column);
    fit(&chart->tile, (SsRect){RULER_WIDTH, TITLE_HEIGHT, TILE_SHARE * width, height});
    fit(&chart->tensor, (SsRect){round(2 * RULER_WIDTH + MARGIN + TILE_SHARE * width), TITLE_HEIGHT,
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

static gboolean continues_run(const SsLaneChart *chart, const SsCell *cells, guint first, guint lane)
{
    gint64 distance = lane - first;
    gint64 across = cells[lane].column - cells[first].column;
    gint64 down = cells[lane].row - cells[first].row;
    return chart->probe->active.items[lane] == chart->probe->active.items[first] &&
           ss_probe_is_outside(chart->probe, lane) == ss_probe_is_outside(chart->probe, first) &&
           chart->map->pieces[lane] == chart->map->pieces[first] &&
           ((across == distance && down == 0) || (down == distance && across == 0));
}

static void paint_lanes(const SsLaneChart *chart, SsPainter *painter, const Grid *grid, const SsCell *cells)
{
    guint count = chart->probe->offsets.length;
    for (guint first = 0, next = 1; first < count; first = next++) {
        while (next < count && continues_run(chart, cells, first, next))
            next++;
        SsStyle style = lane_style(chart->probe->active.items[first], chart->map->pieces[first]);
        if (ss_probe_is_outside(chart->probe, first))
            style = outside_style();
        painter->rectangle(painter, rect_of(grid, cells[first], cells[next - 1]), 0, &style);
    }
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

static void paint_heading(SsPainter *painter, SsArena *arena, const Grid *grid, const char *title,
                          gboolean has_rows)
{
    const SsRect *rect = &grid->rect;
    write_text(painter, (SsPoint){rect->x, rect->y - 21}, 0, title, TRUE);
    write_text(painter, (SsPoint){rect->x, rect->y - 5}, 0, ss_number_text(arena, grid->first.column), FALSE);
    if (rect->width > 40)
        write_text(painter, (SsPoint){rect->x + rect->width, rect->y - 5}, 1,
                   ss_number_text(arena, grid->first.column + grid->size.column - 1), FALSE);
    if (has_rows)
        write_text(painter, (SsPoint){rect->x - 4, rect->y + 8}, 1, ss_number_text(arena, grid->first.row),
                   FALSE);
    if (has_rows && rect->height > 20)
        write_text(painter, (SsPoint){rect->x - 4, rect->y + rect->height}, 1,
                   ss_number_text(arena, grid->first.row + grid->size.row - 1), FALSE);
}

static void paint_tile(const SsLaneChart *chart, SsPainter *painter, SsArena *arena)
{
    const Grid *grid = &chart->tile;
    SsCell each = chart->instruction;
    paint_heading(painter, arena, grid, _("tile"), chart->map->tile.row > 1);
    paint_lanes(chart, painter, grid, chart->tile_cells);
    for (gint64 row = 0; each.row > 0 && row < grid->size.row; row += each.row)
        for (gint64 column = 0; column < grid->size.column; column += each.column)
            outline(
                painter,
                rect_of(grid, (SsCell){row, column}, (SsCell){row + each.row - 1, column + each.column - 1}),
                SS_INK_TEXT);
    outline(painter, grid->rect, SS_INK_EDGE);
}

/* They hold the numbers of the heading together where the tensor does not reach. */
static void paint_rulers(SsPainter *painter, SsRect rect)
{
    SsStyle line = {.fill = rgb(SS_INK_BORDER), .fill_opacity = 1};
    painter->rectangle(painter, (SsRect){rect.x - 1, rect.y - 1, rect.width + 1, 1}, 0, &line);
    painter->rectangle(painter, (SsRect){rect.x - 1, rect.y - 1, 1, rect.height + 1}, 0, &line);
}

/* Of the tensor's rows with their padding, and no further than its buffer goes. */
static SsCell last_cell(const SsLaneChart *chart)
{
    const SsLaneMap *map = chart->map;
    const Grid *grid = &chart->tensor;
    gint64 elements = chart->probe->buffer_end;
    SsCell last = {map->shape.row ? map->shape.row - 1 : grid->first.row + grid->size.row, map->pitch - 1};
    if (!chart->probe->has_ends)
        return last;
    return (SsCell){MIN(last.row, (elements - 1) / map->pitch), MIN(last.column, elements - 1)};
}

static gboolean is_tensor_in_view(const Grid *grid, SsCell last)
{
    return grid->first.row <= last.row && grid->first.row + grid->size.row > 0 &&
           grid->first.column <= last.column;
}

static void paint_tensor(const SsLaneChart *chart, SsPainter *painter, SsArena *arena)
{
    const SsLaneMap *map = chart->map;
    const Grid *grid = &chart->tensor;
    SsCell last = last_cell(chart);
    gboolean is_in_view = is_tensor_in_view(grid, last);
    SsRect rows = rect_of(grid, (SsCell){0, 0}, last);
    if (map->shape.column)
        last.column = MIN(last.column, map->shape.column - 1);
    SsRect tensor = rect_of(grid, (SsCell){0, 0}, last);
    const char *title = chart->probe->buffer ? chart->probe->buffer : _("memory");
    if (map->shape.row && map->shape.column)
        title = ss_arena_printf(arena, "%s %s×%s", title, ss_number_text(arena, map->shape.row),
                                ss_number_text(arena, map->shape.column));
    paint_heading(painter, arena, grid, title, TRUE);
    paint_rulers(painter, grid->rect);
    if (is_in_view) {
        painter->rectangle(painter, rows, 0, &(SsStyle){.fill = rgb(SS_INK_EDGE), .fill_opacity = 0.25});
        painter->rectangle(painter, tensor, 0, &(SsStyle){.fill = rgb(SS_INK_CARD), .fill_opacity = 1});
    }
    paint_lanes(chart, painter, grid, map->cells);
    if (is_in_view)
        outline(painter, tensor, SS_INK_EDGE);
}

static void paint_legend(const SsLaneChart *chart, SsPainter *painter, SsArena *arena)
{
    const SsLaneMap *map = chart->map;
    const struct {
        gboolean is_used;
        SsStyle style;
        const char *meaning;
    } keys[] = {
        {TRUE, lane_style(TRUE, 0), _("active")},
        {ss_probe_count_outside(chart->probe) > 0, outside_style(), _("outside the buffer")},
        {map->jumps > 0, lane_style(TRUE, 1), _("after a jump")},
        {map->active_lanes < chart->probe->offsets.length, lane_style(FALSE, 0), _("masked off")},
        {map->shape.column > 0 && map->shape.column < map->pitch,
         {.fill = rgb(SS_INK_EDGE), .fill_opacity = 0.25},
         _("padding")},
        {chart->instruction.row > 0,
         {.line = rgb(SS_INK_TEXT), .line_width = 1},
         ss_arena_printf(arena, _("one instruction, %s×%s"), ss_number_text(arena, chart->instruction.row),
                         ss_number_text(arena, chart->instruction.column))},
    };
    SsPoint at = {MARGIN + 0.5, chart->height - MARGIN + 0.5};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!keys[i].is_used)
            continue;
        painter->rectangle(painter, (SsRect){at.x, at.y - 9, 10, 10}, 0, &keys[i].style);
        at.x += round(27 + write_text(painter, (SsPoint){at.x + 15, at.y}, 0, keys[i].meaning, FALSE));
    }
}

void ss_lane_chart_paint(const SsLaneChart *chart, SsPainter *painter, int marked_lane)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    paint_tile(chart, painter, arena);
    paint_tensor(chart, painter, arena);
    paint_legend(chart, painter, arena);
    if (marked_lane < 0)
        return;
    SsStyle mark = {.line = rgb(SS_INK_TEXT), .line_width = 2};
    SsCell in_tile = chart->tile_cells[marked_lane];
    SsCell in_tensor = chart->map->cells[marked_lane];
    painter->rectangle(painter, rect_of(&chart->tile, in_tile, in_tile), 0, &mark);
    painter->rectangle(painter, rect_of(&chart->tensor, in_tensor, in_tensor), 0, &mark);
}

int ss_lane_chart_lane_at(const SsLaneChart *chart, SsPoint point)
{
    gboolean is_on_tile = point.x < chart->tensor.rect.x;
    const SsCell *cells = is_on_tile ? chart->tile_cells : chart->map->cells;
    for (guint lane = 0; lane < chart->probe->offsets.length; lane++) {
        SsRect rect = rect_of(is_on_tile ? &chart->tile : &chart->tensor, cells[lane], cells[lane]);
        if (point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
            point.y < rect.y + rect.height)
            return (int)lane;
    }
    return -1;
}
