/* The masks that the compiler takes off loads in the body of an outermost loop, for good or in a copy of the
 * loop. It knows a few spellings only. Source: RemoveMasks.cpp. */
#include "engine/compilers/intel-private.h"

static const SsIrValue *core_of(const SsIntelModel *model, const SsIrOp *op, guint operand)
{
    return model->spellings[ss_op_operand(op, operand)->id].core;
}

static gboolean is_literal(const SsIrValue *value, gint64 number)
{
    gint64 literal;
    return ss_value_literal(value, &literal) && literal == number;
}

static gboolean is_counter_of(const SsIrValue *value, const SsIrOp *loop)
{
    return ss_value_is_loop_counter(value) && value->op == loop;
}

static gboolean is_upper_bound(SsPredicate predicate)
{
    return predicate == SS_SLT || predicate == SS_SLE || predicate == SS_ULT || predicate == SS_ULE;
}

/* `k + arange < 512`, for k in range(0, 512, 32). */
static gboolean is_always_true(const SsIntelModel *model, const SsIrOp *comparison, const SsIrOp *loop)
{
    SsPredicate predicate = ss_op_integer(comparison, "predicate", SS_EQ);
    const SsIrValue *sum = core_of(model, comparison, 0);
    gint64 bound;
    if (!is_upper_bound(predicate) || ss_value_kind(sum) != SS_ARITH_ADDI ||
        !ss_value_literal(core_of(model, comparison, 1), &bound))
        return FALSE;
    const SsIrValue *range = core_of(model, sum->op, 1);
    if (!is_counter_of(core_of(model, sum->op, 0), loop) || ss_value_kind(range) != SS_TT_MAKE_RANGE)
        return FALSE;

    gint64 controls[3];
    for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
        if (!ss_intel_constant(model, ss_op_operand(loop, i), &controls[i]) ||
            controls[i] != (gint32)controls[i])
            return FALSE;
    gint64 start = controls[0];
    gint64 step = MAX(controls[2], 1);
    gint64 last = start + (controls[1] - start - 1) / step * step + model->ranges[range->id].greatest;
    return predicate == SS_SLT || predicate == SS_ULT ? last < bound : last <= bound;
}

/* Whether `trips` is cdiv(total, block), as `tl.cdiv` spells it, or with nothing left over. */
static gboolean counts_blocks(const SsIrValue *trips, const SsIrValue *total, gint64 block)
{
    gint64 elements;
    if (ss_value_literal(total, &elements))
        return is_literal(trips, MAX(elements / block, 1));
    if (!total->is_argument || ss_value_kind(trips) != SS_ARITH_DIVSI)
        return FALSE;
    const SsIrValue *sum = ss_op_operand(trips->op, 0);
    return is_literal(ss_op_operand(trips->op, 1), block) && ss_value_kind(sum) == SS_ARITH_ADDI &&
           ss_op_operand(sum->op, 0) == total && is_literal(ss_op_operand(sum->op, 1), block - 1);
}

/* `arange(BLOCK) < K - k * BLOCK`, for k in range(cdiv(K, BLOCK)). */
static gboolean cuts_last_block(const SsIntelModel *model, const SsIrOp *comparison, const SsIrOp *loop)
{
    const SsIrValue *range = core_of(model, comparison, 0);
    const SsIrValue *rest = core_of(model, comparison, 1);
    if (ss_op_integer(comparison, "predicate", SS_EQ) != SS_SLT || ss_value_kind(range) != SS_TT_MAKE_RANGE ||
        ss_value_kind(rest) != SS_ARITH_SUBI)
        return FALSE;
    const SsIrValue *done = ss_op_operand(rest->op, 1);
    if (ss_value_kind(done) != SS_ARITH_MULI)
        return FALSE;
    gint64 block = MAX(ss_op_integer(range->op, "end", 1), 1);
    guint counter = is_counter_of(ss_op_operand(done->op, 0), loop) ? 0 : 1;
    return is_counter_of(ss_op_operand(done->op, counter), loop) &&
           is_literal(ss_op_operand(done->op, 1 - counter), block) &&
           counts_blocks(core_of(model, loop, 1), ss_op_operand(rest->op, 0), block);
}

static gboolean is_range(const SsIrValue *value)
{
    if (ss_value_kind(value) == SS_ARITH_EXTSI)
        value = ss_op_operand(value->op, 0);
    return ss_value_kind(value) == SS_TT_MAKE_RANGE;
}

/* `offset + arange` against a constant. */
static gboolean checks_constant_bound(const SsIrOp *comparison)
{
    const SsIrValue *sum = ss_op_operand(comparison, 0);
    while (ss_value_kind(sum) == SS_TT_EXPAND_DIMS)
        sum = ss_op_operand(sum->op, 0);
    gint64 bound;
    if (ss_value_kind(sum) != SS_ARITH_ADDI || !ss_value_literal(ss_op_operand(comparison, 1), &bound))
        return FALSE;
    guint offset = ss_value_kind(ss_op_operand(sum->op, 0)) == SS_TT_SPLAT ? 0 : 1;
    return ss_value_kind(ss_op_operand(sum->op, offset)) == SS_TT_SPLAT &&
           is_range(ss_op_operand(sum->op, 1 - offset));
}

/* That, or `arange < N` with N an argument. */
static gboolean can_test_before_loop(const SsIntelModel *model, const SsIrOp *comparison)
{
    SsPredicate predicate = ss_op_integer(comparison, "predicate", SS_EQ);
    if (predicate != SS_EQ && predicate != SS_NE && checks_constant_bound(comparison))
        return TRUE;
    const SsIrValue *left = core_of(model, comparison, 0);
    const SsIrValue *right = core_of(model, comparison, 1);
    if (!is_upper_bound(predicate))
        return FALSE;
    if (left->is_argument)
        return right->is_argument || is_range(right);
    return right->is_argument && is_range(left);
}

static SsIntelMaskForm form_of(const SsIntelModel *model, const SsIrValue *mask, const SsIrOp *loop,
                               gboolean varies)
{
    const SsIrValue *core = model->spellings[mask->id].core;
    if (core != mask)
        return model->mask_forms[core->id];
    if (ss_value_kind(mask) == SS_ARITH_ANDI) {
        SsIntelMaskForm left = model->mask_forms[ss_op_operand(mask->op, 0)->id];
        SsIntelMaskForm right = model->mask_forms[ss_op_operand(mask->op, 1)->id];
        return left & right & ~SS_MASK_LAST_BLOCK;
    }
    if (ss_value_kind(mask) != SS_ARITH_CMPI)
        return 0;
    if (!loop || !varies)
        return can_test_before_loop(model, mask->op) ? SS_MASK_INVARIANT : 0;
    if (is_always_true(model, mask->op, loop))
        return SS_MASK_ALWAYS_TRUE;
    return cuts_last_block(model, mask->op, loop) ? SS_MASK_LAST_BLOCK : 0;
}

void ss_intel_find_mask_forms(SsIntelModel *model)
{
    guint count = model->graph->module->values.length;
    /* Whether it stays in its outermost loop when all that is invariant has been hoisted. */
    g_autofree gboolean *varies = g_new0(gboolean, count);
    model->mask_forms = SS_NEW_ARRAY(model->arena, SsIntelMaskForm, count);
    SS_EACH (each, model->graph->values) {
        const SsIrValue *value = *each;
        const SsIrOp *loop = ss_op_outermost(value->op, SS_SCF_FOR);
        if (!loop && value->is_argument && ss_op_is(value->op, SS_SCF_FOR))
            loop = value->op;
        if (loop) {
            varies[value->id] = value->is_argument || !(value->op->traits & SS_TRAIT_PURE);
            SS_EACH (input, ss_value_node(model->graph, value)->inputs)
                varies[value->id] |= varies[(*input)->id];
        }
        if (ss_type_is_boolean(value->type))
            model->mask_forms[value->id] = form_of(model, value, loop, varies[value->id]);
    }
}

SsIntelMaskForm ss_intel_mask_removal(const SsIntelModel *model, const SsIrOp *load)
{
    if (!ss_op_is(load, SS_TT_LOAD) || ss_op_parent(load) != ss_op_outermost(load, SS_SCF_FOR))
        return 0;
    const SsIrValue *mask = ss_op_named_operand(load, "mask");
    return mask ? model->mask_forms[mask->id] : 0;
}
