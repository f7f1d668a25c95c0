#include "engine/lower/library.h"

typedef struct {
    const char *name;
    const char *op;
    guint operands;
} Function;

#define SAME(name, operands)                                                                                 \
    {                                                                                                        \
        name, "math." name, operands                                                                         \
    }

static const Function FUNCTIONS[] = {
    SAME("acos", 1),
    SAME("acosh", 1),
    SAME("asin", 1),
    SAME("asinh", 1),
    SAME("atan", 1),
    SAME("atanh", 1),
    SAME("cbrt", 1),
    SAME("ceil", 1),
    SAME("cos", 1),
    SAME("cosh", 1),
    SAME("erf", 1),
    SAME("erfc", 1),
    SAME("exp", 1),
    SAME("exp2", 1),
    SAME("expm1", 1),
    SAME("floor", 1),
    SAME("log", 1),
    SAME("log10", 1),
    SAME("log1p", 1),
    SAME("log2", 1),
    SAME("round", 1),
    SAME("rsqrt", 1),
    SAME("sin", 1),
    SAME("sinh", 1),
    SAME("sqrt", 1),
    SAME("tan", 1),
    SAME("tanh", 1),
    SAME("trunc", 1),
    SAME("atan2", 2),
    SAME("copysign", 2),
    SAME("fma", 3),
    {"fabs", "math.absf", 1},
    {"pow", "math.powf", 2},
    {"rint", "math.roundeven", 1},
    {"nearbyint", "math.roundeven", 1},
    {"fmod", "arith.remf", 2},
};

static gboolean is_symbol_of(const char *symbol, const Function *function, guint bits)
{
    const char *suffix = bits == 32 ? "f" : "";
    g_autofree char *nvidia = g_strconcat("__nv_", function->name, suffix, NULL);
    g_autofree char *intel = g_strconcat("__imf_", function->name, suffix, NULL);
    g_autofree char *amd = g_strdup_printf("__ocml_%s_f%u", function->name, bits);
    return g_strv_contains((const char *[]){nvidia, intel, amd, NULL}, symbol);
}

const char *ss_library_op(const SsIrOp *call)
{
    const char *symbol = ss_op_string(call, "symbol");
    const SsType *type = call->results.length == 1 ? ss_op_result(call)->type : NULL;
    if (!symbol || !type || type->kind != SS_TYPE_FLOAT || type->bits < 32)
        return NULL;
    guint operands = ss_op_operand_count(call);
    for (guint i = 0; i < operands; i++)
        if (ss_op_operand(call, i)->type != type)
            return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
        if (FUNCTIONS[i].operands == operands && is_symbol_of(symbol, &FUNCTIONS[i], type->bits))
            return FUNCTIONS[i].op;
    return NULL;
}
