/* What the compiler reads off the spelling of a value, with no analysis: `getFinalValue` and `isDivisible`.
 * `K * 2` is even to it, and `max(K * 2, 2)` is not. */
#include "engine/compilers/intel-private.h"

static gboolean is_number(const SsIntelModel *model, const SsIrValue *value, gint64 number)
{
    gint64 constant;
    return ss_intel_constant(model, value, &constant) && constant == number;
}

/* The operand that the canonicalizer puts in the place of `value`, or NULL. */
static const SsIrValue *folded(const SsIntelModel *model, const SsIrValue *value)
{
    SsIrValue **inputs = ss_value_node(model->graph, value)->inputs.items;
    SsOpKind kind = ss_value_kind(value);
    gint64 neutral = kind == SS_ARITH_MULI || kind == SS_ARITH_DIVSI || kind == SS_ARITH_DIVUI;
    gboolean commutes = kind == SS_ARITH_ADDI || kind == SS_ARITH_MULI;
    gint64 condition;
    if (kind == SS_ARITH_SELECT && ss_intel_constant(model, inputs[0], &condition))
        return condition ? inputs[1] : inputs[2];
    if (commutes && is_number(model, inputs[0], neutral))
        return inputs[1];
    if ((commutes || neutral || kind == SS_ARITH_SUBI) && is_number(model, inputs[1], neutral))
        return inputs[0];
    return NULL;
}

/* The input that a test looks at in the place of `value`, or NULL. */
static const SsIrValue *looked_through(const SsIntelModel *model, const SsIrValue *value)
{
    const SsValueNode *node = ss_value_node(model->graph, value);
    SsOpKind kind = ss_value_kind(value);
    gboolean is_carried = value->is_argument && node->is_merge && ss_op_is(value->op, SS_SCF_FOR);
    gboolean is_cast = kind == SS_ARITH_EXTSI || kind == SS_ARITH_EXTUI || kind == SS_ARITH_INDEX_CAST;
    if (is_carried || is_cast || ss_op_kind_role(kind) == SS_ROLE_SPREADS)
        return node->inputs.length ? node->inputs.items[0] : NULL;
    return NULL;
}

static gint64 multiple_of_input(const SsIntelModel *model, const SsIrValue *value, guint index)
{
    const SsIrValue *input = ss_op_operand(value->op, index);
    return MAX(model->spellings[input->id].multiple, 1);
}

static gint64 multiple_of(const SsIntelModel *model, const SsIrValue *value)
{
    gint64 constant;
    if (ss_intel_constant(model, value, &constant))
        return ss_power_of_two_in(constant);
    if (ss_value_is_parameter(value))
        return ss_power_of_two_in(ss_triton_axis(ss_triton_info(model->axes, value), 0).divisibility);
    if (ss_value_is_loop_counter(value) && !ss_op_outermost(value->op, SS_SCF_FOR))
        return MIN(multiple_of_input(model, value, 0), multiple_of_input(model, value, 2));

    switch (ss_value_kind(value)) {
    case SS_ARITH_MULI:
        return MAX(multiple_of_input(model, value, 0), multiple_of_input(model, value, 1));
    case SS_ARITH_ADDI:
        return MIN(multiple_of_input(model, value, 0), multiple_of_input(model, value, 1));
    case SS_ARITH_EXTSI:
    case SS_ARITH_TRUNCI:
        return multiple_of_input(model, value, 0);
    default:
        return 1;
    }
}

static SsIntelSpelling spelling_of(const SsIntelModel *model, const SsIrValue *value)
{
    const SsIrValue *same = folded(model, value);
    if (same && model->spellings[same->id].core)
        return model->spellings[same->id];
    SsIntelSpelling spelling = {value, multiple_of(model, value)};
    const SsIrValue *beneath = looked_through(model, value);
    if (beneath && model->spellings[beneath->id].core)
        spelling.core = model->spellings[beneath->id].core;
    return spelling;
}

void ss_intel_find_spellings(SsIntelModel *model)
{
    model->spellings = SS_NEW_ARRAY(model->arena, SsIntelSpelling, model->graph->module->values.length);
    SS_EACH (value, model->graph->values)
        model->spellings[(*value)->id] = spelling_of(model, *value);
}
