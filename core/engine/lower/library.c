#include "engine/lower/rules.h"

// clang-format off
#define FUNCTION_NONE {0}
#define FUNCTION_LOWER(...) {0}
#define FUNCTION_LIBM(operands, ...) {operands, {__VA_ARGS__}}
#define SS_OP(kind, name, role, traits, verifier, transfer, interpreter, lowering) [SS_##kind] = FUNCTION_##lowering,
// clang-format on

static const struct {
    guint operands;
    const char *names[3]; /* ends with NULL */
} FUNCTIONS[SS_OP_KIND_COUNT] = {
#include "model/op-table.h"
};

static gboolean is_symbol_of(const char *symbol, const char *function, guint bits)
{
    const char *suffix = bits == 32 ? "f" : "";
    g_autofree char *nvidia = g_strconcat("__nv_", function, suffix, NULL);
    g_autofree char *intel = g_strconcat("__imf_", function, suffix, NULL);
    g_autofree char *amd = g_strdup_printf("__ocml_%s_f%u", function, bits);
    return g_strv_contains((const char *[]){nvidia, intel, amd, NULL}, symbol);
}

SsOpKind ss_library_op(const SsIrOp *call)
{
    const char *symbol = ss_op_string(call, "symbol");
    const SsType *type = call->results.length == 1 ? ss_op_result(call)->type : NULL;
    if (!symbol || !type || type->kind != SS_TYPE_FLOAT || type->bits < 32)
        return SS_OTHER_OP;
    guint operands = ss_op_operand_count(call);
    for (guint i = 0; i < operands; i++)
        if (ss_op_operand(call, i)->type != type)
            return SS_OTHER_OP;
    for (SsOpKind kind = 0; kind < SS_OP_KIND_COUNT; kind++)
        for (const char *const *name = FUNCTIONS[kind].names; *name; name++)
            if (FUNCTIONS[kind].operands == operands && is_symbol_of(symbol, *name, type->bits))
                return kind;
    return SS_OTHER_OP;
}
