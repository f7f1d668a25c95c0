#include "engine/emit/block-plan.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/targets/rules.h"

typedef struct {
    const SsPlane *plane;
    const SsHardware *hardware;
    SsFormatter formatter;
} Planner;

/* Where a plane lies in its parent tensor, which may be empty, misaligned or of any height. */
enum { BASE, WIDTH, HEIGHT, PITCH, X, Y, LIVE, FIELDS };

typedef struct {
    const SsExpr *of[FIELDS];
} Place;

static gboolean is_batch_axis(const SsPlane *plane, guint axis)
{
    return axis != plane->row_axis && axis != plane->column_axis;
}

static void place_rows(const SsTile *tile, const SsTileAxis *rows, Place *place)
{
    const SsExpr *origin = rows->lower;
    /* With no lower bound, rows before 0 are real. */
    if (!origin && !ss_prove_nonnegative(&tile->knowledge, rows->offset))
        origin = rows->offset;
    if (!origin)
        origin = ss_constant(tile->analysis->pool, 0);
    place->of[BASE] = ss_tile_move(tile, place->of[BASE], origin, rows->stride);
    place->of[PITCH] = rows->stride;
    place->of[Y] = ss_sub(rows->offset, origin);
    place->of[HEIGHT] =
        rows->upper ? ss_sub(rows->upper, origin) : ss_covering_shape(tile, rows, place->of[Y]);
}

/* A batch axis moves into the base, and its bounds into whether the plane is live. */
static Place place_at(const Planner *self, const gint64 *position)
{
    const SsTile *tile = self->plane->tile;
    const SsTileAxis *columns = &tile->axes[self->plane->column_axis];
    Place place = {{[BASE] = tile->base, [LIVE] = tile->live}};
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        if (!is_batch_axis(self->plane, i))
            continue;
        const SsExpr *at = ss_plus(axis->offset, position[i]);
        place.of[BASE] = ss_tile_move(tile, place.of[BASE], at, axis->stride);
        if (axis->lower)
            place.of[LIVE] = ss_and(place.of[LIVE], ss_less_or_equal(axis->lower, at));
        if (axis->upper)
            place.of[LIVE] = ss_and(place.of[LIVE], ss_less(at, axis->upper));
    }
    place_rows(tile, &tile->axes[self->plane->row_axis], &place);
    SsSurfaceAxis placed = ss_place_axis(tile, columns, &place.of[BASE], SS_SURFACE_CHECKS_ALL);
    place.of[X] = placed.offset;
    place.of[WIDTH] =
        columns->upper ? placed.shape : ss_unbounded_width(self->plane, self->hardware, placed.shape);
    return place;
}

/* The instruction needs a base that Triton does not promise, so the row starts that much earlier. */
static void compensate(const Planner *self, SsBlockView *view)
{
    const SsTile *tile = self->plane->tile;
    gint64 alignment = self->hardware->base_alignment;
    /* Without its aligned terms, it seldom changes in a loop. */
    const SsExpr *unaligned = ss_plus(ss_unaligned_terms(&tile->knowledge, view->base, alignment),
                                      ss_residue(view->base->constant, alignment));
    if (ss_known_divisor(&tile->knowledge, view->base) % alignment == 0)
        unaligned = ss_constant(view->base->pool, 0);
    view->compensation = ss_is_constant(unaligned) ? unaligned : ss_misalignment(unaligned, alignment);
    /* Counted in units, which the guard makes exact, it plainly keeps the width and x aligned. */
    gint64 unit = MAX(self->hardware->unit_bytes, tile->element_bytes);
    const SsExpr *columns = ss_times(ss_div_by(view->compensation, unit), unit / tile->element_bytes);
    view->base = ss_sub(view->base, view->compensation);
    view->width = ss_add(view->width, columns);
    view->x = ss_add(view->x, columns);
}

/* How many rows a base must move by to stay aligned, whatever the pitch. */
static gint64 rows_that_keep_alignment(const SsHardware *hardware)
{
    for (const SsRule *rule = hardware->rules; rule->field || rule->test; rule++)
        if (rule->code == SS_CODE_PITCH_ALIGNMENT)
            return MAX(hardware->base_alignment / rule->modulus, 1);
    return hardware->base_alignment;
}

static gboolean has_legal_rows(const Planner *self, const SsBlockView *view)
{
    const SsTile *tile = self->plane->tile;
    const SsExpr *most = ss_constant(view->y->pool, self->hardware->most_rows);
    return ss_prove(&tile->knowledge, ss_less_or_equal(view->height, most)) &&
           (tile->access.form != SS_FORM_POINTERS || ss_fits_32_bits(tile, view->y, TRUE));
}

/* Starts the surface at the tile's own rows, so that no parent is too tall. */
static void rebase_rows(const Planner *self, SsBlockView *view, gboolean is_bounded)
{
    const SsTile *tile = self->plane->tile;
    gint64 size = tile->axes[self->plane->row_axis].size;
    gint64 group = rows_that_keep_alignment(self->hardware);
    gboolean starts_inside = ss_prove_nonnegative(&tile->knowledge, view->y);
    const SsExpr *first = starts_inside ? view->y : ss_at_least(view->y, 0);
    gboolean is_whole = ss_known_divisor(&tile->knowledge, first) % group == 0;
    const SsExpr *skipped = is_whole ? first : ss_times(ss_div_by(first, group), group);
    gint64 covering = is_whole ? size : size + group - 1;
    view->base = ss_tile_move(tile, view->base, skipped, view->pitch);
    view->y = ss_sub(view->y, skipped);
    if (!starts_inside)
        view->y = ss_at_least(view->y, -size);
    view->height =
        is_bounded ? ss_at_most(ss_sub(view->height, skipped), covering) : ss_constant(first->pool, covering);
}

/* A surface cannot be empty. A plane with no active row stands above a surface of one row instead. */
static void switch_off_unless(const Planner *self, SsBlockView *view, const SsExpr *live)
{
    const SsTile *tile = self->plane->tile;
    const SsExpr *has_rows = ss_nonnegative(ss_plus(view->height, -1));
    if (!ss_prove(&tile->knowledge, has_rows)) {
        live = ss_and(live, has_rows);
        view->height = ss_at_least(view->height, 1);
    }
    const SsExpr *above = ss_constant(live->pool, -tile->axes[self->plane->row_axis].size);
    view->y = ss_select(ss_unproved_part(&tile->knowledge, live), view->y, above);
}

/* `is_bounded` is FALSE if the height is sure to cover the tile. */
static SsBlockView view_of(const Planner *self, const Place *place, gboolean is_bounded)
{
    const SsExpr *const *of = place->of;
    SsBlockView view = {of[BASE], of[WIDTH], of[HEIGHT], of[PITCH], of[X], of[Y], NULL};
    compensate(self, &view);
    if (!has_legal_rows(self, &view))
        rebase_rows(self, &view, is_bounded);
    switch_off_unless(self, &view, of[LIVE]);
    return view;
}

/* Adds the rules that are open for `view` to the guard of `tile`. Returns what is in the way, if anything. */
static SsRemarkCode guard_view(const Planner *self, SsTile *tile, const SsBlockView *view)
{
    const SsTileAxis *rows = &tile->axes[self->plane->row_axis];
    const SsTileAxis *columns = &tile->axes[self->plane->column_axis];
    if (view->base->is_lost || view->width->is_lost || view->height->is_lost || view->x->is_lost ||
        view->y->is_lost)
        return SS_CODE_TOO_COMPLEX;
    SsSubject subject = {.tile = tile,
                         .surface = {view->base,
                                     2,
                                     {{rows->size, view->height, view->pitch, view->y, TRUE},
                                      {columns->size, view->width, columns->stride, view->x, TRUE}}},
                         .plane = self->plane,
                         .formatter = self->formatter,
                         .compensation = view->compensation};
    return ss_guard_every_rule(&subject, self->hardware->rules);
}

static gboolean is_counter_of(const SsAtom *atom, const void *loop)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_COUNTER && atom->symbol->join->op == loop;
}

/* Where the next iteration of the loop around the access has its place, and under which condition that is
 * memory of the kernel's. NULL if it is the same place, or is not known yet. */
static const SsExpr *look_ahead(const SsTile *tile, const Place *now, Place *next)
{
    SsPool *pool = tile->analysis->pool;
    const SsIrOp *loop = ss_op_parent(tile->access.op);
    while (loop && !ss_op_is_loop(loop))
        loop = ss_op_parent(loop);
    const SsAtom *counter = NULL;
    for (int i = 0; loop && !counter && i < LIVE; i++)
        counter = ss_find_atom(now->of[i], is_counter_of, loop);
    for (int i = 0; counter && i < FIELDS; i++) {
        next->of[i] = ss_substitute(now->of[i], counter, ss_plus(counter->alone, 1));
        if (next->of[i]->is_lost ||
            !ss_is_invariant_in(ss_substitute(now->of[i], counter, ss_constant(pool, 0)), loop))
            return NULL;
    }
    if (!counter || next->of[PITCH] != now->of[PITCH])
        return NULL;
    if (next->of[BASE] == now->of[BASE] && next->of[WIDTH] == now->of[WIDTH] &&
        next->of[HEIGHT] == now->of[HEIGHT])
        return ss_constant(pool, TRUE);
    /* Another surface exists only if the load is certain to use it. */
    const SsExpr *trips = ss_op_is(loop, SS_SCF_FOR) ? ss_trip_count(tile->analysis, loop) : NULL;
    if (!trips || ss_find_unreachable(trips) || ss_op_parent(tile->access.op) != loop ||
        !ss_is_invariant_in(tile->guard, loop))
        return NULL;
    return ss_less(ss_plus(counter->alone, 1), trips);
}

/* What only the prefetch needs does not keep the load from its block op. */
static void plan_prefetch(const Planner *self, SsBlockPlane *planned)
{
    Place now = place_at(self, planned->position);
    Place next;
    const SsExpr *exists = look_ahead(self->plane->tile, &now, &next);
    if (!exists)
        return;
    planned->next = view_of(self, &next, TRUE);
    SsTile *ahead = ss_tile_copy(self->plane->tile);
    ahead->guard = ss_constant(exists->pool, TRUE);
    if (ss_tile_require(ahead, exists) && !guard_view(self, ahead, &planned->next))
        planned->prefetch_if = ahead->guard;
}

/* One test in place of one for each plane: all planes then miss their alignment by as much. */
static void align_planes_alike(const Planner *self)
{
    SsTile *tile = self->plane->tile;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        if (is_batch_axis(self->plane, i) && axis->size > 1 && !ss_is_constant(axis->stride))
            ss_tile_require(tile, ss_multiple_of(ss_times(axis->stride, tile->element_bytes),
                                                 self->hardware->base_alignment));
    }
}

/* FALSE after the last plane. */
static gboolean step_position(const SsPlane *plane, gint64 *position)
{
    for (guint axis = plane->tile->rank; axis-- > 0;) {
        if (is_batch_axis(plane, axis) && ++position[axis] < plane->tile->axes[axis].size)
            return TRUE;
        position[axis] = 0;
    }
    return FALSE;
}

SsBlockOpPlan ss_plan_block_op(const SsPlane *plane, const SsHardware *hardware)
{
    SsTile *tile = ss_tile_copy(plane->tile);
    SsBlockOpPlan plan = {.plane = {tile, plane->column_axis, plane->row_axis}};
    Planner self = {&plan.plane, hardware, ss_formatter_at(tile->analysis, tile->access.op)};
    align_planes_alike(&self);
    SsBlockPlane planned = {0};
    do {
        Place place = place_at(&self, planned.position);
        planned.view = view_of(&self, &place, tile->axes[plane->row_axis].upper != NULL);
        plan.refusal = guard_view(&self, tile, &planned.view);
        SS_APPEND(tile->analysis->arena, plan.planes, planned);
    } while (!plan.refusal && step_position(plane, planned.position));
    if (plan.refusal)
        return plan;
    SsKnowledge outside = ss_knowledge_at(tile->analysis, tile->access.op);
    tile->guard = ss_without_implied_parts(&outside, tile->guard);
    if (tile->access.direction == SS_LOAD)
        SS_EACH (each, plan.planes)
            plan_prefetch(&self, each);
    return plan;
}
