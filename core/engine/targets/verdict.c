#include "engine/targets/conditions.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"
#include "engine/tiles/descriptor.h"

static const SsRange NOT_NEGATIVE = {0, G_MAXINT64};

typedef struct {
    SsJudge judge;
    SsPlane plane;
    const SsHardware *hardware;
    SsArena *arena;
    SsQuantity base, pitch, width, height, x;
    SsQuantity used_width; /* less than the width, where we chose that */
} Case;

static const char *text_of(Case *self, const SsExpr *expr)
{
    return expr ? ss_format(&self->judge.formatter, expr) : "?";
}

static SsPhrase unseen(const Case *self)
{
    return ss_phrase(self->arena, "not known");
}

static SsQuantity in_bytes(Case *self, const SsExpr *elements)
{
    const SsExpr *bytes = elements ? ss_times(elements, self->plane.tile->element_bytes) : NULL;
    SsPhrase text = bytes ? ss_phrase(self->arena, "%s bytes", text_of(self, bytes)) : unseen(self);
    return (SsQuantity){.value = bytes, .text = text, .suspect.scalar = elements};
}

static const SsExpr *from_origin(const SsTileAxis *axis, const SsExpr *position)
{
    return position && axis->lower ? ss_sub(position, axis->lower) : position;
}

static const SsExpr *shape_of(const SsTile *tile, const SsTileAxis *axis)
{
    if (axis->upper || !axis->stride)
        return from_origin(axis, axis->upper);
    return ss_covering_shape(tile, axis, from_origin(axis, axis->offset));
}

/* The origin of each plane in turn, with every scalar offset added. */
static const SsExpr *final_base(const SsPlane *plane)
{
    const SsTile *tile = plane->tile;
    const SsExpr *base = tile->base;
    for (guint i = 0; base && i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        gboolean is_batch = i != plane->column_axis && i != plane->row_axis;
        const SsExpr *origin = is_batch && axis->offset
                                   ? ss_add(axis->offset, ss_index(base->pool, i, axis->size))
                                   : axis->lower;
        if (origin && axis->stride)
            base = ss_tile_move(tile, base, origin, axis->stride);
    }
    return base;
}

static void measure(Case *self)
{
    const SsTile *tile = self->plane.tile;
    const SsTileAxis *column = &tile->axes[self->plane.column_axis];
    const SsTileAxis *row = &tile->axes[self->plane.row_axis];
    const SsExpr *base = final_base(&self->plane);
    const SsExpr *width = shape_of(tile, column);
    const SsExpr *height = shape_of(tile, row);
    self->base = (SsQuantity){
        .value = base,
        .text = base ? ss_verbatim(ss_format_address(&self->judge.formatter, base, tile->element_bytes))
                     : unseen(self)};
    self->pitch = in_bytes(self, row->stride);
    self->pitch.limit = self->hardware->pitch_bytes.high;
    self->used_width = in_bytes(self, width);
    self->width = in_bytes(
        self, width && !column->upper ? ss_unbounded_width(&self->plane, self->hardware, width) : width);
    self->width.suspect =
        (SsSuspect){width, column->upper ? SS_UPPER_BOUND : SS_NO_BOUND, self->plane.column_axis};
    self->height =
        (SsQuantity){.value = height,
                     .text = height ? ss_phrase(self->arena, "%s rows", text_of(self, height)) : unseen(self),
                     .suspect = {height, row->upper ? SS_UPPER_BOUND : SS_NO_BOUND, self->plane.row_axis}};
    self->x = in_bytes(self, from_origin(column, column->offset));
}

static const char *strides_text(Case *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint axis = 0; axis < self->plane.tile->rank; axis++)
        g_string_append_printf(text, "%s%s", axis ? ", " : "",
                               text_of(self, self->plane.tile->axes[axis].stride));
    return ss_arena_printf(self->arena, "[%s]", text->str);
}

/* What cannot be seen into may yet be regular. */
static SsConditionState state_of(const SsObstacle *obstacle)
{
    return !obstacle->code || SS_CODE_IS_ANY(obstacle->code, SS_CODE_HOST_DESCRIPTOR, SS_CODE_WINDOW_OPAQUE)
               ? SS_PROVED
           : SS_CODE_IS_ANY(obstacle->code, SS_CODE_TOO_COMPLEX, SS_CODE_INDEX_ARGUMENT,
                            SS_CODE_INDEX_CARRIED, SS_CODE_INDEX_OPAQUE)
               ? SS_UNKNOWN
               : SS_VIOLATED;
}

static gboolean padding_varies(const SsTile *tile)
{
    return tile->mask_obstacle.code == SS_CODE_PADDING_VARIES;
}

static void judge_form(Case *self)
{
    const SsTile *tile = self->plane.tile;
    SsConditionState address = state_of(&tile->address_obstacle);
    SsPhrase strides = ss_equals(tile->guard, TRUE) || address != SS_PROVED
                           ? ss_phrase(self->arena, "strides %s", strides_text(self))
                           : ss_phrase(self->arena, "strides %s, under the guard", strides_text(self));
    ss_judge_note(&self->judge, SS_CODE_REGULAR_ADDRESS, address,
                  address == SS_PROVED || !tile->address_obstacle.term
                      ? strides
                      : ss_verbatim(text_of(self, tile->address_obstacle.term)),
                  ss_phrase(self->arena, "a stride on every axis"));
    SsPhrase box = ss_phrase(self->arena, "a box");
    gboolean is_masked = tile->access.mask || tile->access.form != SS_FORM_POINTERS;
    if (tile->mask_obstacle.code && !padding_varies(tile))
        ss_judge_note(&self->judge, SS_CODE_MASK_SHAPE, state_of(&tile->mask_obstacle),
                      ss_verbatim(text_of(self, tile->mask_obstacle.term)), box);
    else
        ss_judge_note(&self->judge, SS_CODE_MASK_SHAPE, SS_PROVED,
                      is_masked ? box : ss_phrase(self->arena, "no mask"), box);
}

static void judge_element(Case *self)
{
    const SsTile *tile = self->plane.tile;
    const SsType *element = tile->access.data->element;
    g_autoptr(GString) sizes = g_string_new(NULL);
    gboolean is_allowed = FALSE;
    guint largest = 0;
    for (const guint *bits = self->hardware->element_bits; *bits; bits++) {
        is_allowed |= *bits == element->bits;
        if (bits[1])
            g_string_append_printf(sizes, "%s%u", sizes->len ? ", " : "", *bits);
        largest = *bits;
    }
    ss_judge_note(&self->judge, SS_CODE_ELEMENT_SIZE, is_allowed ? SS_PROVED : SS_VIOLATED,
                  ss_phrase(self->arena, "%u bits", element->bits),
                  ss_phrase(self->arena, "%s or %u bits", sizes->str, largest));
    gint64 row_bytes = tile->axes[self->plane.column_axis].size * tile->element_bytes;
    gint64 least = MAX(self->hardware->unit_bytes, tile->element_bytes);
    ss_judge_note(&self->judge, SS_CODE_TILE_WIDTH, row_bytes % least ? SS_VIOLATED : SS_PROVED,
                  ss_phrase(self->arena, "%lld bytes", (long long)row_bytes),
                  ss_phrase(self->arena, "a multiple of %d bytes", (int)least))
        ->modulus = least;
}

static void judge_unit_stride(Case *self)
{
    const SsTile *tile = self->plane.tile;
    const SsExpr *stride = tile->axes[self->plane.column_axis].stride;
    const SsExpr *is_unit =
        stride ? ss_unproved_part(&tile->knowledge, ss_equal(stride, ss_constant(stride->pool, 1))) : NULL;
    SsConditionState state = !is_unit ? (tile->access.form == SS_FORM_DESCRIPTOR ? SS_ASSUMED : SS_UNKNOWN)
                             : ss_is_constant(is_unit) ? (is_unit->constant ? SS_PROVED : SS_VIOLATED)
                                                       : SS_UNKNOWN;
    SsRuleFinding *finding =
        ss_judge_note(&self->judge, SS_CODE_UNIT_STRIDE, state, ss_verbatim(strides_text(self)),
                      ss_phrase(self->arena, "a stride of 1"));
    finding->suspect.scalar = stride;
    if (state == SS_UNKNOWN && stride)
        ss_judge_suggest(&self->judge, finding, ss_as_named_scalar(&self->judge.formatter, stride), "=1");
    if (state <= SS_ASSUMED)
        self->judge.judgement.order =
            self->plane.column_axis > self->plane.row_axis ? SS_ROW_MAJOR : SS_COLUMN_MAJOR;
}

static const char *range_text(const Case *self, SsRange range)
{
    return ss_arena_printf(self->arena, "%" G_GINT64_FORMAT "..2^%d", range.low, __builtin_ctzll(range.high));
}

static SsQuantity room_in_pitch(Case *self, SsQuantity width, gint64 extra)
{
    SsPhrase text = ss_phrase_of(self->arena, "width %s, pitch %s", width.text, self->pitch.text);
    gboolean is_known = self->pitch.value && width.value;
    return (SsQuantity){.value = is_known ? ss_plus(ss_sub(self->pitch.value, width.value), -extra) : NULL,
                        .text = text,
                        .suspect = self->pitch.suspect};
}

/* Of the base or the first column. Where a descriptor's is in doubt, its contract asks for more. */
static void judge_start(Case *self, SsRemarkCode name, SsQuantity bytes)
{
    SsRuleFinding *finding = ss_judge_multiple(&self->judge, name, bytes, self->hardware->unit_bytes);
    if (self->plane.tile->access.form == SS_FORM_DESCRIPTOR && finding->condition.state >= SS_UNKNOWN)
        ss_judge_ask_for_multiple(&self->judge, finding, SS_DESCRIPTOR_ALIGNMENT);
}

static void judge_pitch_range(Case *self)
{
    SsRange allowed = self->hardware->pitch_bytes;
    SsRuleFinding *finding = ss_judge_range(&self->judge, SS_CODE_PITCH_RANGE, self->pitch, allowed,
                                            ss_phrase(self->arena, "%s bytes", range_text(self, allowed)));
    self->judge.judgement.is_pitch_too_large =
        finding->condition.state == SS_VIOLATED &&
        ss_find_witness(self->plane.tile, self->pitch.value, ss_is_never_within,
                        &(SsRange){G_MININT32, allowed.high}, NULL);
}

static void judge_sizes(Case *self)
{
    const SsHardware *hardware = self->hardware;
    const SsTile *tile = self->plane.tile;
    SsJudge *judge = &self->judge;
    judge_start(self, SS_CODE_BASE_ALIGNMENT, self->base);
    ss_judge_multiple(judge, SS_CODE_PITCH_ALIGNMENT, self->pitch, hardware->pitch_alignment);
    judge_pitch_range(self);
    ss_judge_range(judge, SS_CODE_PITCH_COVERS_WIDTH, room_in_pitch(self, self->used_width, 0), NOT_NEGATIVE,
                   ss_phrase(self->arena, "pitch >= width"));
    ss_judge_multiple(judge, SS_CODE_WIDTH_ALIGNMENT, self->width,
                      MAX(hardware->unit_bytes, tile->element_bytes));
    ss_judge_range(judge, SS_CODE_WIDTH_RANGE, self->width, hardware->width_bytes,
                   ss_phrase(self->arena, "%s bytes", range_text(self, hardware->width_bytes)));
    ss_judge_range(judge, SS_CODE_HEIGHT_RANGE, self->height, hardware->height,
                   ss_phrase(self->arena, "%s rows", range_text(self, hardware->height)));
    judge_start(self, SS_CODE_X_ALIGNMENT, self->x);
}

/* Generated code moves the base back to an aligned one, and widens the row by as much. */
static void judge_compensation(Case *self)
{
    const SsTile *tile = self->plane.tile;
    gint64 alignment = self->hardware->base_alignment;
    const SsExpr *base = self->base.value;
    gint64 known = base ? ss_gcd(ss_known_divisor(&tile->knowledge, base), alignment) : 1;
    const SsExpr *there = base ? ss_find_witness(tile, base, ss_is_never_multiple, &alignment, NULL) : NULL;
    gint64 certain =
        there ? ss_residue(
                    there->constant,
                    ss_gcd(ss_known_divisor(&tile->knowledge, ss_plus(there, -there->constant)), alignment))
              : 0;
    SsPhrase needed = ss_phrase(self->arena, "width + base %% %d <= pitch", (int)alignment);
    SsRuleFinding *finding = ss_judge_range(&self->judge, SS_CODE_COMPENSATED_WIDTH,
                                            room_in_pitch(self, self->width, certain), NOT_NEGATIVE, needed);
    const SsExpr *worst = room_in_pitch(self, self->width, alignment - known).value;
    if (finding->condition.state == SS_PROVED && !ss_prove_nonnegative(&tile->knowledge, worst))
        finding->condition.state = SS_ASSUMED;
    /* With no lower bound, no lane that matters lies left of the origin. */
    gboolean is_safe = known == alignment || !tile->axes[self->plane.column_axis].lower;
    SsPhrase edge = ss_phrase(self->arena, "x >= 0, or a base aligned to %d bytes", (int)alignment);
    if (is_safe && self->x.value)
        ss_judge_note(&self->judge, SS_CODE_LEFT_EDGE, SS_PROVED, self->x.text, edge);
    else
        ss_judge_range(&self->judge, SS_CODE_LEFT_EDGE, self->x, NOT_NEGATIVE, edge)->suspect =
            (SsSuspect){NULL, SS_LOWER_BOUND, self->plane.column_axis};
}

static SsOrder order_of_one_row(const SsTile *tile)
{
    for (guint i = 0; i < tile->rank; i++)
        if (tile->axes[i].size > 1 && tile->axes[i].stride && ss_equals(tile->axes[i].stride, 1))
            return i + 1 == tile->rank ? SS_ROW_MAJOR : SS_COLUMN_MAJOR;
    return SS_ORDER_UNKNOWN;
}

static SsPhrase block_operations(const Case *self)
{
    return ss_phrase(self->arena, "a load, a store or a prefetch");
}

SsJudgement ss_judge_tile(const SsTile *tile, const SsHints *hints, const SsHardware *hardware)
{
    Case self = {.hardware = hardware, .arena = tile->analysis->arena};
    if (tile->access.direction == SS_UNKNOWN_DIRECTION) {
        SsJudge judge = {.tile = tile};
        ss_judge_note(&judge, SS_CODE_OPERATION, SS_UNKNOWN, ss_verbatim(tile->access.op->spelling),
                      block_operations(&self));
        return judge.judgement;
    }
    if (!ss_tile_plane(tile, &self.plane))
        return (SsJudgement){.order = order_of_one_row(tile)};
    self.judge = (SsJudge){self.plane.tile, hints, ss_formatter_at(tile->analysis, tile->access.op), {0}};
    measure(&self);
    if (tile->access.direction == SS_ATOMIC)
        ss_judge_note(&self.judge, SS_CODE_OPERATION, SS_VIOLATED, ss_phrase(self.arena, "an atomic"),
                      block_operations(&self));
    judge_form(&self);
    judge_element(&self);
    judge_unit_stride(&self);
    judge_sizes(&self);
    judge_compensation(&self);
    /* The hardware pads with zero. NaN is put in by a select, which is there or not for all executions. */
    if (padding_varies(tile))
        ss_judge_note(&self.judge, SS_CODE_UNIFORM_PADDING, SS_VIOLATED,
                      ss_phrase(self.arena, "zero or NaN, by branch"), ss_phrase(self.arena, "one padding"));
    return self.judge.judgement;
}

void ss_judgement_rest_on_assumptions(SsJudgement *judgement, const SsJudgement *without_them)
{
    SS_EACH (finding, judgement->findings) {
        gboolean was_proved = FALSE;
        SS_EACH (before, without_them->findings)
            was_proved |=
                before->condition.state == SS_PROVED && before->condition.code == finding->condition.code;
        if (finding->condition.state == SS_PROVED && !was_proved)
            finding->condition.state = SS_ASSUMED;
    }
}

static SsVerdict verdict_without(const SsJudgement *judgement, SsRemarkCode ignored)
{
    SsConditionState worst = SS_PROVED;
    SS_EACH (finding, judgement->findings)
        if (finding->condition.code != ignored)
            worst = MAX(worst, finding->condition.state);
    return !judgement->findings.length ? SS_NOT_APPLICABLE
           : worst == SS_VIOLATED      ? SS_INELIGIBLE
           : worst == SS_UNKNOWN       ? SS_CONDITIONAL
                                       : SS_ELIGIBLE;
}

SsVerdict ss_judgement_verdict(const SsJudgement *judgement)
{
    return verdict_without(judgement, SS_NO_CODE);
}

SsVerdict ss_prefetch_verdict(const SsJudgement *judgement)
{
    return verdict_without(judgement, SS_CODE_UNIFORM_PADDING);
}
