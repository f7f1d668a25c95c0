#include "graph/lane-map.h"

#include "base/integers.h"

enum { FOLDED_ROW_ELEMENTS = 64 };

/* Masked-off lanes may hold any address. Farther than this, they are left out of sums that could overflow. */
#define FARTHEST_OFFSET (G_GINT64_CONSTANT(1) << 48)

typedef struct {
    guint size;
    guint lanes_apart; /* between neighbours on this axis */
    gint64 step;       /* the shortest between neighbours, in elements; 0 if they never differ */
    gint64 unit;       /* what all steps are multiples of */
} Axis;

static gint64 offset_of(const SsProbe *probe, guint lane)
{
    return CLAMP(probe->offsets.items[lane], -FARTHEST_OFFSET, FARTHEST_OFFSET);
}

static guint index_on(const Axis *axis, guint lane)
{
    return lane / axis->lanes_apart % axis->size;
}

static gboolean follows_active_lane(const SsProbe *probe, const Axis *axis, guint lane)
{
    return index_on(axis, lane) > 0 && probe->active.items[lane] &&
           probe->active.items[lane - axis->lanes_apart];
}

static gint64 step_to(const SsProbe *probe, const Axis *axis, guint lane)
{
    return offset_of(probe, lane) - offset_of(probe, lane - axis->lanes_apart);
}

static void measure(const SsProbe *probe, Axis *axis, gboolean active_only)
{
    for (guint lane = 0; lane < probe->offsets.length; lane++) {
        if (active_only ? !follows_active_lane(probe, axis, lane) : index_on(axis, lane) == 0)
            continue;
        gint64 step = step_to(probe, axis, lane);
        axis->unit = ss_gcd(axis->unit, step);
        if (step != 0 && (axis->step == 0 || ABS(step) < ABS(axis->step) || step == ABS(axis->step)))
            axis->step = step;
    }
}

/* Ends with an axis of one lane, which stands in where a tile has no better. */
static Axis *measure_axes(SsArena *arena, const SsProbe *probe)
{
    Axis *axes = SS_NEW_ARRAY(arena, Axis, probe->axes.length + 1);
    axes[probe->axes.length] = (Axis){.size = 1, .lanes_apart = 1};
    for (guint i = probe->axes.length; i-- > 0;) {
        axes[i] = (Axis){.size = probe->axes.items[i].size,
                         .lanes_apart = axes[i + 1].lanes_apart * axes[i + 1].size};
        measure(probe, &axes[i], TRUE);
        if (axes[i].step == 0)
            measure(probe, &axes[i], FALSE);
    }
    return axes;
}

static const Axis *fastest_axis(const Axis *axes, guint count)
{
    const Axis *fastest = &axes[count];
    for (const Axis *axis = axes; axis < axes + count; axis++)
        if (axis->step != 0 && (fastest->step == 0 || ABS(axis->step) <= ABS(fastest->step)))
            fastest = axis;
    return fastest;
}

static void count_jumps(SsArena *arena, SsLaneMap *map, const SsProbe *probe, const Axis *axis)
{
    guint *jumps = SS_NEW_ARRAY(arena, guint, axis->size);
    for (guint lane = 0; lane < probe->offsets.length; lane++)
        if (follows_active_lane(probe, axis, lane) && step_to(probe, axis, lane) != axis->step)
            jumps[index_on(axis, lane)] = 1;
    for (guint i = 1; i < axis->size; i++)
        jumps[i] += jumps[i - 1];
    for (guint lane = 0; lane < probe->offsets.length; lane++)
        map->pieces[lane] += jumps[index_on(axis, lane)];
    map->jumps += jumps[axis->size - 1];
}

static SsCell cell_at(gint64 offset, gint64 pitch)
{
    gint64 column = ss_residue(offset, pitch);
    return (SsCell){(offset - column) / pitch, column};
}

/* A masked-off lane past the edge of a row has an address in the next one, but belongs beside its own. */
static SsCell place_lane(const SsLaneMap *map, const SsProbe *probe, const Axis *fastest, guint anchor_index,
                         guint lane)
{
    guint anchor = lane + (anchor_index - index_on(fastest, lane)) * fastest->lanes_apart;
    gint64 distance = offset_of(probe, lane) - offset_of(probe, anchor);
    if (probe->active.items[lane] || map->is_folded || ABS(distance) > fastest->size * ABS(fastest->step))
        return cell_at(offset_of(probe, lane), map->pitch);
    SsCell cell = cell_at(offset_of(probe, anchor), map->pitch);
    return (SsCell){cell.row, cell.column + distance};
}

static void place_lanes(SsLaneMap *map, const SsProbe *probe, const Axis *fastest)
{
    guint anchor_index = 0;
    for (guint lane = 0; lane < probe->offsets.length; lane++)
        if (probe->active.items[lane] && map->active_lanes++ == 0)
            anchor_index = index_on(fastest, lane);
    map->least = (SsCell){G_MAXINT64, G_MAXINT64};
    map->most = (SsCell){G_MININT64, G_MININT64};
    for (guint lane = 0; lane < probe->offsets.length; lane++) {
        SsCell cell = map->cells[lane] = place_lane(map, probe, fastest, anchor_index, lane);
        map->least = (SsCell){MIN(map->least.row, cell.row), MIN(map->least.column, cell.column)};
        map->most = (SsCell){MAX(map->most.row, cell.row), MAX(map->most.column, cell.column)};
    }
}

/* The value of a bound that is a number or an argument, else 0. */
static gint64 value_of_bound(const SsProbe *probe, const SsFormula *bound)
{
    gint64 value = bound && bound->kind == SS_FORMULA_NUMBER ? bound->number : 0;
    SS_EACH (argument, probe->arguments)
        if (argument->value && ss_formula_is_name(bound, argument->name))
            g_ascii_string_to_signed(argument->value, 10, 0, FARTHEST_OFFSET, &value, NULL);
    return value >= 0 && value <= FARTHEST_OFFSET ? value : 0;
}

/* Bounds count from the access's base, so they give the tensor's shape only where that is the argument. */
static void find_shape(SsLaneMap *map, const SsProbe *probe, const SsAccess *access, const Axis *axes,
                       const Axis *fastest)
{
    if (map->is_folded || !ss_formula_is_name(access->base, probe->buffer) ||
        access->axes.length != probe->axes.length)
        return;
    for (guint i = 0; i < access->axes.length; i++) {
        gint64 bound = value_of_bound(probe, access->axes.items[i].bound);
        if (&axes[i] == fastest && axes[i].step == 1)
            map->shape.column = bound;
        else if (&axes[i] != fastest && axes[i].step == map->pitch && access->axes.length == 2)
            map->shape.row = bound;
    }
}

SsLaneMap *ss_lane_map_new(SsArena *arena, const SsProbe *probe, const SsAccess *access)
{
    guint rank = probe->axes.length;
    const Axis *axes = measure_axes(arena, probe);
    const Axis *fastest = fastest_axis(axes, rank);
    const Axis *last = &axes[MAX(rank, 1) - 1];
    SsLaneMap *map = SS_NEW(arena, SsLaneMap);
    map->tile = (SsCell){probe->offsets.length / last->size, last->size};
    map->cells = SS_NEW_ARRAY(arena, SsCell, probe->offsets.length);
    map->pieces = SS_NEW_ARRAY(arena, guint, probe->offsets.length);
    for (const Axis *axis = axes; axis < axes + rank; axis++) {
        count_jumps(arena, map, probe, axis);
        if (axis != fastest)
            map->pitch = ss_gcd(map->pitch, axis->unit);
    }
    map->is_folded = map->pitch <= ABS(fastest->step);
    map->is_transposed = !map->is_folded && fastest != last;
    if (map->is_folded)
        map->pitch = FOLDED_ROW_ELEMENTS;
    place_lanes(map, probe, fastest);
    find_shape(map, probe, access, axes, fastest);
    return map;
}
