/* tl.multiple_of and tl.max_contiguous, where the compiler acts on them: on a scalar, and along the axis on
 * which an access is contiguous. A hint that is false only of lanes that are masked off does no harm. */
#include "engine/launches/settle-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/operators.h"
#include "engine/launches/sources.h"

typedef struct {
    const SsSettler *settler;
    const SsSourceLane *source;
    guint axis;      /* of the hinted value */
    gint64 run;      /* the lanes that are said to count up; 1 if none are */
    gint64 multiple; /* that each run is said to start at */
    gboolean is_about_run;
    gint64 lane; /* at which the closed form expects it to fail, in row-major order */
    gint64 lanes_per_step;
    gboolean is_false;
    gint64 program[SS_GRID_AXES];
} Hint;

static gboolean is_hinted(const SsIrValue *value)
{
    return !value->is_argument && value->op->results.length == 1 && !ss_type_is_view(value->type) &&
           !ss_type_is_boolean(value->type) &&
           (ss_op_has_attribute(value->op, "tt.divisibility") ||
            ss_op_has_attribute(value->op, "tt.contiguity"));
}

static gboolean watch(G_GNUC_UNUSED const SsMachine *machine, const SsInstruction *instruction,
                      G_GNUC_UNUSED guint execution, void *data)
{
    Hint *hint = data;
    const SsTensor *value = instruction->out.items[0];
    gint64 before = hint->is_about_run ? hint->lane - hint->lanes_per_step : hint->lane;
    if (before < 0 || hint->lane >= value->count || value->taints[hint->lane] || value->taints[before])
        return TRUE;
    gint64 number = value->lanes[hint->lane];
    if (hint->is_about_run)
        hint->is_false = (guint64)number - value->lanes[before] != ss_contiguous_step(value->type);
    else
        hint->is_false = number % hint->multiple != 0;
    return !hint->is_false;
}

static gboolean confirm(const SsBox *box, void *data)
{
    Hint *hint = data;
    const SsIrValue *value = hint->source->value;
    hint->lane = 0;
    hint->lanes_per_step = 1;
    for (guint axis = 0; axis < value->type->rank; axis++) {
        gint64 size = value->type->shape[axis];
        hint->lane = hint->lane * size + ss_box_at_corner(box, hint->source->lane[axis], TRUE)->constant;
        hint->lanes_per_step *= axis > hint->axis ? size : 1;
    }
    ss_box_program(box, hint->program);
    ss_replay_program(hint->settler->replayer, value->op, hint->program, watch, hint);
    return hint->is_false;
}

static const SsExpr *one_lane_back(const SsExpr *expr, const SsAtom *index)
{
    return ss_substitute(expr, index, ss_plus(index->alone, -1));
}

static gboolean is_contiguous_along(const SsSettler *settler, const SsLanes *lanes, const SsAtom *index)
{
    const SsExpr *step = ss_sub(lanes->address, one_lane_back(lanes->address, index));
    const SsExpr *is_unit = ss_equal(step, ss_constant(step->pool, lanes->bytes));
    const SsExpr *is_second = ss_equal(index->alone, ss_constant(step->pool, 1));
    return !ss_binding_has_unknowns(settler->binding, step) &&
           ss_search(settler->binding, is_unit, is_second, NULL, NULL) == SS_FOUND;
}

static gboolean refute(Hint *hint, const SsExpr *is_false, const SsExpr *where)
{
    const SsBinding *binding = hint->settler->binding;
    const SsExpr *given = ss_and(hint->source->context, where);
    return !ss_binding_has_unknowns(binding, is_false) && !ss_binding_has_unknowns(binding, given) &&
           ss_search(binding, is_false, given, confirm, hint) == SS_FOUND;
}

/* `index` is the access's along the hinted axis, or NULL for a scalar. */
static gboolean is_false_along(Hint *hint, const SsAtom *index)
{
    const SsExpr *number = ss_source_number(hint->settler->binding, hint->source);
    const SsType *type = hint->source->value->type;
    const SsExpr *starts_run = ss_constant(number->pool, TRUE);
    if (index) {
        /* Where no run is stated, the compiler's own may be as long as the axis. */
        starts_run = ss_multiple_of(index->alone, hint->run > 1 ? hint->run : index->number);
        const SsExpr *step = ss_sub(number, one_lane_back(number, index));
        const SsExpr *breaks = ss_not(ss_equal(step, ss_constant(step->pool, ss_contiguous_step(type))));
        hint->is_about_run = TRUE;
        if (hint->run > 1 && refute(hint, breaks, ss_not(starts_run)))
            return TRUE;
    }
    hint->is_about_run = FALSE;
    return hint->multiple > 1 && refute(hint, ss_not(ss_multiple_of(number, hint->multiple)), starts_run);
}

static gboolean settle_hint(const SsSettler *settler, SsSettlement *access, const SsLanes *lanes,
                            const SsSourceLane *source)
{
    const SsIrOp *op = source->value->op;
    const SsType *type = source->value->type;
    for (guint axis = 0; axis < MAX(type->rank, 1); axis++) {
        const SsAtom *index = type->rank ? ss_as(source->lane[axis], SS_ATOM_INDEX) : NULL;
        if (type->rank && (!index || source->is_detached || !source->is_address || !lanes->address ||
                           !is_contiguous_along(settler, lanes, index)))
            continue;
        gint64 stated = ss_stated_along(ss_op_attribute(op, "tt.divisibility"), type, axis);
        Hint hint = {.settler = settler, .source = source, .axis = axis, .multiple = stated};
        hint.run =
            index ? MIN(ss_stated_along(ss_op_attribute(op, "tt.contiguity"), type, axis), index->number) : 1;
        if (type->kind == SS_TYPE_POINTER)
            hint.multiple = ss_gcd(stated, ss_launch_known_modulus(settler->launch));
        if (!is_false_along(&hint, index))
            continue;
        SsLaunchFault *fault = ss_add_fault(settler, access, SS_CODE_FALSE_HINT, op, hint.program);
        ss_fault_with(settler, fault, "claim",
                      ss_arena_printf(settler->arena, "tl.%s(..., %" G_GINT64_FORMAT ")",
                                      hint.is_about_run ? "max_contiguous" : "multiple_of",
                                      hint.is_about_run ? hint.run : stated));
        return TRUE;
    }
    return FALSE;
}

static gboolean has_hint(SsIrValues slice)
{
    SS_EACH (value, slice)
        if (is_hinted(*value))
            return TRUE;
    return FALSE;
}

void ss_settle_hints(const SsSettler *settler, SsSettlement *access, GHashTable *refuted)
{
    const SsTile *tile = access->tile;
    SsBinding *binding = settler->binding;
    if (!binding->has_true_facts || ss_op_function(tile->access.op) != binding->kernel ||
        access->result.overflow != SS_WRAP_NEVER ||
        !(has_hint(tile->address_slice) || has_hint(tile->mask_slice)))
        return;
    SsLanes lanes = ss_bind_lanes(binding, &tile->access);
    SsSourceLanes sources = ss_access_sources(binding, &tile->access, &lanes, TRUE);
    SS_EACH (source, sources.lanes) {
        if (!is_hinted(source->value) || g_hash_table_contains(refuted, source->value))
            continue;
        source->context = ss_both(source->context, ss_reach(binding, source->value->op)->condition);
        if (settle_hint(settler, access, &lanes, source))
            g_hash_table_add(refuted, source->value);
    }
}
