/* The signed divisions that the compiler makes unsigned, since their spelling shows that nothing is negative.
 * The new op has none of the old one's hints. Source: SimplifySignedArithmetic.cpp. */
#include "engine/compilers/intel-private.h"

static SsIntelSign sign_of_input(const SsIntelModel *model, const SsIrValue *value, guint index)
{
    SsIrValues inputs = ss_value_node(model->graph, value)->inputs;
    return index < inputs.length ? model->signs[inputs.items[index]->id] : SS_ANY_SIGN;
}

static SsIntelSign sign_of_constant(const SsIrValue *value)
{
    gint64 number;
    if (!ss_value_literal(value, &number) || number < 0)
        return SS_ANY_SIGN;
    return number ? SS_POSITIVE : SS_NOT_NEGATIVE;
}

static SsIntelSign sign_of(const SsIntelModel *model, const SsIrValue *value)
{
    SsIntelSign left = sign_of_input(model, value, 0);
    SsIntelSign right = sign_of_input(model, value, 1);
    switch (ss_value_kind(value)) {
    case SS_ARITH_CONSTANT:
        return sign_of_constant(value);
    case SS_TT_GET_NUM_PROGRAMS:
        return SS_POSITIVE;
    case SS_TT_GET_PROGRAM_ID:
    case SS_TT_MAKE_RANGE:
    case SS_ARITH_REMUI:
    case SS_ARITH_DIVUI:
    case SS_ARITH_EXTUI:
        return SS_NOT_NEGATIVE;
    case SS_TT_SPLAT:
        return left;
    case SS_ARITH_MAXSI:
        return MAX(left, right);
    case SS_ARITH_ANDI:
        return MIN(MAX(left, right), SS_NOT_NEGATIVE);
    case SS_ARITH_ADDI:
    case SS_ARITH_MULI:
    case SS_ARITH_DIVSI:
    case SS_ARITH_MINSI:
        return MIN(MIN(left, right), SS_NOT_NEGATIVE);
    case SS_ARITH_SELECT:
        return MIN(MIN(right, sign_of_input(model, value, 2)), SS_NOT_NEGATIVE);
    case SS_ARITH_REMSI:
    case SS_ARITH_SHRSI:
    case SS_ARITH_EXTSI:
    case SS_TT_EXPAND_DIMS:
    case SS_TT_BROADCAST:
        return MIN(left, SS_NOT_NEGATIVE);
    default:
        return SS_ANY_SIGN;
    }
}

void ss_intel_find_signs(SsIntelModel *model)
{
    model->signs = SS_NEW_ARRAY(model->arena, SsIntelSign, model->graph->module->values.length);
    SS_EACH (value, model->graph->values)
        model->signs[(*value)->id] = sign_of(model, *value);
}

gboolean ss_intel_becomes_unsigned(const SsIntelModel *model, const SsIrValue *value)
{
    if (ss_value_kind(value) != SS_ARITH_DIVSI && ss_value_kind(value) != SS_ARITH_REMSI)
        return FALSE;
    return sign_of_input(model, value, 0) != SS_ANY_SIGN && sign_of_input(model, value, 1) == SS_POSITIVE;
}
