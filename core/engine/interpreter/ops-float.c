/* Float arithmetic and libdevice. Everything is computed in double and rounded to its type, so results are
 * repeatable but not a GPU's bits. */
#include "engine/interpreter/ops.h"

#include <math.h>

enum { COST_OF_A_LANE = 2 };

gboolean ss_prepare_floats(SsMachine *machine, SsInstruction *instruction)
{
    instruction->cost *= COST_OF_A_LANE;
    return ss_prepare_elementwise(machine, instruction);
}

void ss_execute_floats(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    const SsOpRule *rule = instruction->rule;
    guint arity = instruction->in.length;
    for (guint i = 0; i < result->count; i++) {
        double x[3] = {0};
        guint8 taints = 0;
        for (guint k = 0; k < arity; k++) {
            const SsTensor *operand = SS_IN(instruction, k);
            x[k] = operand->format ? ss_float_decode(operand->format, operand->lanes[i])
                                   : (double)operand->lanes[i];
            taints |= operand->taints[i];
        }
        double y;
        if (arity == 1)
            y = rule->function.unary(x[0]);
        else if (arity == 2)
            y = rule->function.binary(x[0], x[1]);
        else
            y = rule->function.ternary(x[0], x[1], x[2]);
        result->lanes[i] =
            result->format ? ss_float_encode(result->format, y) : ss_sign_extend(y != 0, result->type->bits);
        result->taints[i] = taints;
    }
}

double ss_float_add(double a, double b)
{
    return a + b;
}

double ss_float_subtract(double a, double b)
{
    return a - b;
}

double ss_float_multiply(double a, double b)
{
    return a * b;
}

double ss_float_divide(double a, double b)
{
    return a / b;
}

double ss_float_negate(double a)
{
    return -a;
}

/* Unlike fmin() and fmax(), these order the two zeros, so they commute. */
double ss_float_least_number(double a, double b)
{
    if (a == b)
        return signbit(b) ? b : a;
    return fmin(a, b);
}

double ss_float_greatest_number(double a, double b)
{
    return -ss_float_least_number(-a, -b);
}

double ss_float_least(double a, double b)
{
    return isunordered(a, b) ? NAN : ss_float_least_number(a, b);
}

double ss_float_greatest(double a, double b)
{
    return isunordered(a, b) ? NAN : ss_float_greatest_number(a, b);
}

static double clamp_number(double x, double low, double high)
{
    return ss_float_least_number(ss_float_greatest_number(x, low), high);
}

double ss_float_clamp(double x, double low, double high)
{
    return ss_float_least(ss_float_greatest(x, low), high);
}

double ss_float_reciprocal_root(double a)
{
    return 1 / sqrt(a);
}

static double scale(double a, double exponent)
{
    return a * exp2(exponent);
}

double ss_float_is_nan(double a)
{
    return isnan(a);
}

double ss_float_is_infinite(double a)
{
    return isinf(a);
}

double ss_float_is_finite(double a)
{
    return isfinite(a);
}

static double has_sign(double a)
{
    return signbit(a);
}

gint64 ss_lane_float_compare(SsLane *lane, gint64 a, gint64 b)
{
    enum { EQ = 1, GT = 2, LT = 4, UN = 8 };
    /* false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true */
    static const guint8 HOLDS[] = {
        0,       EQ,      GT,           GT | EQ, LT,           LT | EQ,      LT | GT, LT | GT | EQ,
        UN | EQ, UN | GT, UN | GT | EQ, UN | LT, UN | LT | EQ, UN | LT | GT, UN,      UN | LT | GT | EQ};
    const SsFloatFormat *format = SS_IN(lane->instruction, 0)->format;
    double x = ss_float_decode(format, a);
    double y = ss_float_decode(format, b);
    guint order = UN * isunordered(x, y) | EQ * (x == y) | LT * (x < y) | GT * (x > y);
    return (HOLDS[(guint64)lane->instruction->mode % G_N_ELEMENTS(HOLDS)] & order) != 0;
}

gboolean ss_prepare_clamp(SsMachine *machine, SsInstruction *instruction)
{
    static const SsOpRule IGNORING_NAN = SS_RULE_TERNARY(clamp_number);
    gboolean keeps_nan = ss_op_integer(instruction->op, "propagateNan", 0) != 0;
    const SsOpRule *rule = keeps_nan ? ss_op_rule(SS_MATH_CLAMPF) : &IGNORING_NAN;
    return ss_instruction_adopt(machine, instruction, rule);
}

/* The library's functions that no op stands for. */
static const struct {
    const char *function;
    SsOpRule rule;
} LIBRARY_RULES[] = {
    {"exp10", SS_RULE_UNARY(exp10)},
    {"lgamma", SS_RULE_UNARY(lgamma)},
    {"tgamma", SS_RULE_UNARY(tgamma)},
    {"j0", SS_RULE_UNARY(j0)},
    {"j1", SS_RULE_UNARY(j1)},
    {"y0", SS_RULE_UNARY(y0)},
    {"y1", SS_RULE_UNARY(y1)},
    {"hypot", SS_RULE_BINARY(hypot)},
    {"remainder", SS_RULE_BINARY(remainder)},
    {"fdim", SS_RULE_BINARY(fdim)},
    {"ldexp", SS_RULE_BINARY(scale)},
    {"clamp", SS_RULE_TERNARY(clamp_number)},
    {"signbit", SS_RULE_TEST(has_sign)},
};

static const SsOpRule *library_rule(const char *function)
{
    static const struct {
        const char *function;
        SsOpKind kind;
    } ALIASES[] = {
        {"fabs", SS_MATH_ABSF},           {"abs", SS_MATH_ABSI},
        {"llabs", SS_MATH_ABSI},          {"pow", SS_MATH_POWF},
        {"powi", SS_MATH_FPOWI},          {"rint", SS_MATH_ROUNDEVEN},
        {"nearbyint", SS_MATH_ROUNDEVEN}, {"fmod", SS_ARITH_REMF},
        {"fmin", SS_ARITH_MINNUMF},       {"fmax", SS_ARITH_MAXNUMF},
        {"divide", SS_ARITH_DIVF},        {"finite", SS_MATH_ISFINITE},
        {"popc", SS_MATH_CTPOP},          {"clz", SS_MATH_CTLZ},
        {"umulhi", SS_TT_MULHIUI},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ALIASES); i++)
        if (g_str_equal(function, ALIASES[i].function))
            return ss_op_rule(ALIASES[i].kind);
    for (gsize i = 0; i < G_N_ELEMENTS(LIBRARY_RULES); i++)
        if (g_str_equal(function, LIBRARY_RULES[i].function))
            return &LIBRARY_RULES[i].rule;
    g_autofree char *name = g_strconcat("math.", function, NULL);
    return ss_op_rule(ss_op_kind_named(name));
}

/* NVIDIA's, Intel's and AMD's names: __nv_fast_expf, __imf_erff, __ocml_exp_f32. */
gboolean ss_prepare_library_call(SsMachine *machine, SsInstruction *instruction)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("^__(?:nv|imf|ocml)_(?:fast_f(?=divide)|fast_)?([a-z0-9]+)(?:_rn|_f\\d+)?$", 0,
                              0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *symbol = ss_op_string(instruction->op, "symbol");
    if (!symbol || !g_utf8_validate(symbol, -1, NULL) || !g_regex_match(pattern, symbol, 0, &match))
        return FALSE;
    g_autofree char *function = g_match_info_fetch(match, 1);
    if (ss_instruction_adopt(machine, instruction, library_rule(function)))
        return TRUE;
    char *suffix = function + strlen(function) - 1;
    if (*suffix != 'f' && *suffix != 'd')
        return FALSE;
    *suffix = '\0';
    return ss_instruction_adopt(machine, instruction, library_rule(function));
}
