#include "engine/passes/passes.h"

#include "engine/algebra/algebra.h"
#include "engine/dataflow/format.h"
#include "engine/tiles/blame.h"
#include "model/spelling.h"

static gboolean is_from_inductor(const SsAccess *access)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("^triton_(poi|red|per|tem|for|spl|unk)_", 0, 0, NULL);
    return g_regex_match(pattern, access->function, 0, NULL);
}

static SsRemark *remark_along(SsRun *run, SsAccess *access, SsRemarkCode code, SsIrOps path)
{
    SsRemark *remark = ss_run_remark(run, &access->remarks, code, path.items[path.length - 1]);
    SS_EACH (op, path)
        SS_APPEND(run->trace->arena, remark->path, (*op)->id);
    if (is_from_inductor(access))
        ss_run_remark_with(run, remark, "inductor", "true");
    return remark;
}

static const char *strides_text(const SsRun *run, const SsAccess *access)
{
    char *text = ss_format_axes(access->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    return ss_arena_adopt(run->trace->arena, text, g_free);
}

static gboolean has_some_strides(const SsAccess *access)
{
    guint known = 0;
    SS_EACH (axis, access->axes)
        known += axis->stride != NULL;
    return known && known < access->axes.length;
}

static const char *term_text(const SsRun *run, const SsAccess *access, const SsTile *tile,
                             const SsObstacle *obstacle)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    if (obstacle->code == SS_CODE_DESCRIPTOR_STRIDE)
        return strides_text(run, access);
    if (obstacle->code == SS_CODE_ELEMENT_UNSUPPORTED)
        return access->element;
    if (obstacle->code == SS_CODE_ADDRESS_SPACE)
        return tile->access.pointer->type->element->text;
    return obstacle->term ? ss_format_address(&formatter, obstacle->term, tile->element_bytes) : NULL;
}

static guint axis_of(const SsTile *tile, const SsObstacle *obstacle)
{
    if (obstacle->term && obstacle->term->axes)
        return __builtin_ctz(obstacle->term->axes);
    guint axis = 0;
    while (axis + 1 < tile->rank && tile->axes[axis].stride)
        axis++;
    return axis;
}

/* Some hints load more lanes, and are worded only with this argument. A store would overwrite those lanes.
 * An irregular address may be valid only where the mask is true, and would gain nothing. */
static void offer_wider_load(SsRun *run, SsRemark *remark, const SsAccess *access, const SsTile *tile)
{
    if (access->direction == SS_LOAD && !tile->address_obstacle.code)
        ss_run_remark_with(
            run, remark, "loaded",
            ss_arena_printf(tile->analysis->arena, "`%s`", access->name ? access->name : "tl.load"));
}

void ss_explain_obstacle(SsRun *run, SsAccess *access, const SsTile *tile, const SsObstacle *obstacle,
                         SsRemarkKind kind)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    SsIrOps path = ss_blame_obstacle(tile, obstacle);
    if (obstacle->code == tile->access.refusal)
        path.length = 1;
    SsRemark *remark = remark_along(run, access, obstacle->code, path);
    remark->kind = kind;
    ss_run_remark_with(run, remark, "term", term_text(run, access, tile, obstacle));
    ss_run_remark_with(run, remark, "op", remark->cause.name);
    ss_run_remark_with_number(run, remark, "axis", axis_of(tile, obstacle));
    offer_wider_load(run, remark, access, tile);
    const SsAtom *wrap = obstacle->term ? ss_as(obstacle->term, SS_ATOM_REM) : NULL;
    if (wrap)
        ss_run_remark_with(run, remark, "divisor", ss_format(&formatter, wrap->arguments.items[1]));
    if (obstacle->code == tile->address_obstacle.code && has_some_strides(access))
        ss_run_remark_with(run, remark, "strides", strides_text(run, access));
}

static gboolean has_remark(const SsAccess *access, SsRemarkCode code)
{
    SS_EACH (remark, access->remarks)
        if (remark->code == code)
            return TRUE;
    return FALSE;
}

/* The argument's name picks the hint. Intel's compiler tests a descriptor's fields by their spelling, and
 * sees no tl.multiple_of there. */
static void name_scalars(SsRun *run, SsRemark *remark, const SsAccess *access, SsNamedScalars scalars)
{
    static const char *const ARGUMENTS[] = {[SS_ORIGIN_ARGUMENT] = "argument",
                                            [SS_ORIGIN_WIDE_ARGUMENT] = "wide_argument",
                                            [SS_ORIGIN_POINTER_ARGUMENT] = "pointer",
                                            [SS_ORIGIN_RESULT] = "result",
                                            [SS_ORIGIN_OTHER] = "scalar"};
    if (!scalars.length)
        return;
    SsScalarOrigin origin = scalars.items[0].origin;
    gboolean is_field = remark->code == SS_CODE_WIDTH_ALIGNMENT || remark->code == SS_CODE_X_ALIGNMENT;
    if (origin == SS_ORIGIN_RESULT && is_field && access->form == SS_FORM_DESCRIPTOR)
        origin = SS_ORIGIN_OTHER;
    ss_run_remark_with(run, remark, ARGUMENTS[origin], scalars.items[0].name);
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 1; i < scalars.length; i++)
        g_string_append_printf(others, "%s`%s`", i > 1 ? ", " : "", scalars.items[i].name);
    ss_run_remark_with(run, remark, "others", others->len ? others->str : NULL);
}

static gboolean is_violated(const SsJudgement *judgement, SsRemarkCode code)
{
    const SsRuleFinding *finding = ss_judgement_finding(judgement, code);
    return finding && finding->condition.state == SS_VIOLATED;
}

static gboolean is_pitch_too_large(const SsJudgement *judgement)
{
    return is_violated(judgement, SS_CODE_PITCH_RANGE) &&
           ss_judgement_finding(judgement, SS_CODE_PITCH_RANGE)->is_too_large;
}

void ss_explain_finding(SsRun *run, SsAccess *access, const SsTile *tile, const SsRuleFinding *finding)
{
    const SsCondition *condition = &finding->condition;
    const SsSuspect *suspect = &finding->quantity.suspect;
    SsIrOps path = suspect->bound ? ss_blame_bound(tile, suspect->axis, suspect->bound == SS_UPPER_BOUND)
                                  : ss_blame_scalar(tile, suspect->scalar, FALSE);
    SsRemark *remark = remark_along(run, access, condition->code, path);
    ss_run_remark_with_phrase(run, remark, "found", condition->found);
    ss_run_remark_with_phrase(run, remark, "needed", condition->needed);
    ss_run_remark_with_phrase(run, remark, "witness", condition->witness);
    ss_run_remark_with_number(run, remark, "modulus", finding->modulus);
    gboolean is_for_descriptor = run->trace->route == SS_ROUTE_DESCRIPTORS;
    ss_run_remark_with_number(run, remark, "step",
                              is_for_descriptor ? SS_DESCRIPTOR_ALIGNMENT : finding->modulus);
    /* The hint to move rows apart is worded only with this argument. */
    if (!finding->is_too_large)
        ss_run_remark_with_number(run, remark, "least_pitch", finding->rule->range.low);
    ss_run_remark_with(run, remark, "unknown", condition->state == SS_UNKNOWN ? "true" : NULL);
    /* Those hints are about Triton's Python. */
    if (!ss_op_is_xegpu_block(tile->access.op))
        name_scalars(run, remark, access, finding->scalars);
    offer_wider_load(run, remark, access, tile);
    remark->assumption = ss_run_keep(run, condition->assumption);
}

/* Every condition is listed with the verdict. A remark is for one that does not follow from another. */
static gboolean is_news(const SsTile *tile, const SsJudgement *judgement, const SsCondition *condition)
{
    gboolean is_told_by_obstacle =
        !ss_codes[condition->code].message || (condition->state == SS_UNKNOWN && tile->address_obstacle.code);
    if (condition->state < SS_UNKNOWN || is_told_by_obstacle)
        return FALSE;
    if (is_violated(judgement, SS_CODE_UNIT_STRIDE))
        return SS_CODE_IS_ANY(condition->code, SS_CODE_ELEMENT_SIZE, SS_CODE_UNIT_STRIDE);
    if (condition->code == SS_CODE_PITCH_ALIGNMENT)
        return !is_pitch_too_large(judgement);
    if (condition->code == SS_CODE_COMPENSATED_WIDTH)
        return !is_violated(judgement, SS_CODE_PITCH_RANGE) &&
               !is_violated(judgement, SS_CODE_PITCH_COVERS_WIDTH);
    return TRUE;
}

static void explain_broadcast(SsRun *run, SsAccess *access, const SsTile *tile)
{
    if (access->raise != SS_RAISED && access->raise != SS_GUARDED)
        return;
    for (guint axis = 0; axis < tile->rank; axis++)
        if (ss_tile_repeats_along(tile, axis))
            ss_run_remark_with_number(run, ss_run_remark(run, &access->remarks, SS_CODE_ROW_BROADCAST, NULL),
                                      "axis", axis);
}

static void explain_row_gather(SsRun *run, SsAccess *access, const SsTile *tile)
{
    if (tile->address_obstacle.code != SS_CODE_INDEX_GATHERED)
        return;
    gint64 columns = 1;
    gboolean is_indexed = FALSE;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        if (!axis->stride && !ss_tile_index(tile, i))
            return;
        is_indexed |= !axis->stride;
        if (axis->stride && ss_equals(axis->stride, 1))
            columns = MAX(columns, axis->size);
    }
    if (!is_indexed || columns == 1)
        return;
    SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_ROW_GATHER, NULL);
    ss_run_remark_with_number(run, remark, "rows", ss_type_element_count(tile->access.data) / columns);
    ss_run_remark_with_number(run, remark, "bytes", columns * tile->element_bytes);
}

void ss_explain_judgement(SsRun *run, SsAccess *access, const SsTile *tile, const SsJudgement *judgement)
{
    explain_broadcast(run, access, tile);
    if (access->verdict != SS_CONDITIONAL && access->verdict != SS_INELIGIBLE)
        return;
    const SsObstacle *obstacle = ss_tile_obstacle(tile);
    if (obstacle && !has_remark(access, obstacle->code))
        ss_explain_obstacle(run, access, tile, obstacle, SS_REMARK_MISSED);
    explain_row_gather(run, access, tile);
    SS_EACH (finding, judgement->findings)
        if (is_news(tile, judgement, &finding->condition))
            ss_explain_finding(run, access, tile, finding);
}

void ss_explain_hints(SsRun *run, SsAccess *access, const SsTile *tile, const SsHints *hints)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    SS_EACH (wrong, hints->contradicted) {
        const SsType *pointee = wrong->value->type->pointee;
        SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_HINT_CONTRADICTED, wrong->value->op);
        ss_run_remark_with(run, remark, "hint", wrong->hint);
        ss_run_remark_with(run, remark, "term",
                           ss_format_address(&formatter, ss_fact(tile->analysis, wrong->value),
                                             pointee ? ss_type_element_bytes(pointee) : 1));
    }
}

static const char *order_text(SsArena *arena, const gint64 *order, guint count, gint64 first)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "(%" G_GINT64_FORMAT, first);
    for (guint i = 0; i < count; i++)
        if (order[i] != first)
            g_string_append_printf(text, ", %" G_GINT64_FORMAT, order[i]);
    return ss_arena_printf(arena, "%s)", text->str);
}

void ss_explain_order(SsRun *run, SsAccess *access, const SsTile *tile)
{
    SsArena *arena = tile->analysis->arena;
    SS_EACH (value, tile->mask_slice) {
        const SsIrOp *maker = ss_value_definer(*value);
        gint64 order[SS_MAX_RANK];
        if (!ss_op_is(maker, SS_TT_MAKE_TENSOR_PTR) || tile->address_obstacle.code ||
            ss_attribute_integers(ss_op_attribute(maker, "order"), order, SS_MAX_RANK) != tile->rank ||
            order[0] < 0 || order[0] >= tile->rank || ss_equals(tile->axes[order[0]].stride, 1))
            continue;
        for (guint axis = 0; axis < tile->rank; axis++)
            if (ss_equals(tile->axes[axis].stride, 1)) {
                SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_ORDER_CONTRADICTED, maker);
                ss_run_remark_with(run, remark, "order", order_text(arena, order, tile->rank, order[0]));
                ss_run_remark_with(run, remark, "found", strides_text(run, access));
                ss_run_remark_with(run, remark, "needed", order_text(arena, order, tile->rank, axis));
                return;
            }
    }
}
