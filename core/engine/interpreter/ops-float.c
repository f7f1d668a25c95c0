/* Float arithmetic and libdevice. Everything is computed in double and rounded to its type, so results are
 * repeatable but not a GPU's bits. */
#include "engine/interpreter/ops.h"

#include <math.h>

enum { COST_OF_A_LANE = 2 };

static gboolean prepare_floats(SsMachine *machine, SsInstruction *instruction)
{
    instruction->cost *= COST_OF_A_LANE;
    return ss_prepare_elementwise(machine, instruction);
}

static void run_floats(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    const SsOpRule *rule = instruction->rule;
    guint arity = instruction->in.length;
    for (guint i = 0; i < result->count; i++) {
        double x[3] = {0};
        guint8 marks = 0;
        for (guint k = 0; k < arity; k++) {
            const SsTensor *operand = SS_IN(instruction, k);
            x[k] = operand->format ? ss_float_decode(operand->format, operand->lanes[i])
                                   : (double)operand->lanes[i];
            marks |= operand->marks[i];
        }
        double y = arity == 1   ? rule->function.unary(x[0])
                   : arity == 2 ? rule->function.binary(x[0], x[1])
                                : rule->function.ternary(x[0], x[1], x[2]);
        result->lanes[i] =
            result->format ? ss_float_encode(result->format, y) : ss_sign_extend(y != 0, result->type->bits);
        result->marks[i] = marks;
    }
}

static double add(double a, double b)
{
    return a + b;
}

static double subtract(double a, double b)
{
    return a - b;
}

static double multiply(double a, double b)
{
    return a * b;
}

static double divide(double a, double b)
{
    return a / b;
}

static double negate(double a)
{
    return -a;
}

/* Unlike fmin() and fmax(), these order the two zeros, so they commute. */
static double least_number(double a, double b)
{
    return a == b && signbit(b) ? b : a == b ? a : fmin(a, b);
}

static double greatest_number(double a, double b)
{
    return -least_number(-a, -b);
}

static double least(double a, double b)
{
    return isunordered(a, b) ? NAN : least_number(a, b);
}

static double greatest(double a, double b)
{
    return isunordered(a, b) ? NAN : greatest_number(a, b);
}

static double clamp_number(double x, double low, double high)
{
    return least_number(greatest_number(x, low), high);
}

static double clamp(double x, double low, double high)
{
    return least(greatest(x, low), high);
}

static double reciprocal_root(double a)
{
    return 1 / sqrt(a);
}

static double scale(double a, double exponent)
{
    return a * exp2(exponent);
}

static double is_nan(double a)
{
    return isnan(a);
}

static double is_infinite(double a)
{
    return isinf(a);
}

static double is_finite(double a)
{
    return isfinite(a);
}

static double has_sign(double a)
{
    return signbit(a);
}

static gint64 compare(SsLane *lane, gint64 a, gint64 b)
{
    enum { EQ = 1, GT = 2, LT = 4, UN = 8 };
    /* false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true */
    static const guint8 HOLDS[] = {
        0,       EQ,      GT,           GT | EQ, LT,           LT | EQ,      LT | GT, LT | GT | EQ,
        UN | EQ, UN | GT, UN | GT | EQ, UN | LT, UN | LT | EQ, UN | LT | GT, UN,      UN | LT | GT | EQ};
    const SsFloatFormat *format = SS_IN(lane->instruction, 0)->format;
    double x = ss_float_decode(format, a);
    double y = ss_float_decode(format, b);
    guint order = isunordered(x, y) ? UN : x == y ? EQ : x < y ? LT : GT;
    return (HOLDS[(guint64)lane->instruction->mode % G_N_ELEMENTS(HOLDS)] & order) != 0;
}

static gboolean prepare_clamp(SsMachine *machine, SsInstruction *instruction)
{
    gboolean keeps_nan = ss_op_integer(instruction->op, "propagateNan", 0) != 0;
    return ss_instruction_adopt(machine, instruction,
                                ss_op_rule(keeps_nan ? "math.clampf" : "libdevice.clamp"));
}

static const SsOpRule *library_rule(const char *function)
{
    static const char *const ALIASES[][2] = {
        {"fabs", "math.absf"},           {"abs", "math.absi"},
        {"llabs", "math.absi"},          {"pow", "math.powf"},
        {"powi", "math.fpowi"},          {"rint", "math.roundeven"},
        {"nearbyint", "math.roundeven"}, {"fmod", "arith.remf"},
        {"fmin", "arith.minnumf"},       {"fmax", "arith.maxnumf"},
        {"divide", "arith.divf"},        {"finite", "math.isfinite"},
        {"popc", "math.ctpop"},          {"clz", "math.ctlz"},
        {"umulhi", "tt.mulhiui"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ALIASES); i++)
        if (g_str_equal(function, ALIASES[i][0]))
            return ss_op_rule(ALIASES[i][1]);
    g_autofree char *upstream = g_strconcat("math.", function, NULL);
    g_autofree char *own = g_strconcat("libdevice.", function, NULL);
    return ss_op_rule(upstream) ? ss_op_rule(upstream) : ss_op_rule(own);
}

/* NVIDIA's, Intel's and AMD's names: __nv_fast_expf, __imf_erff, __ocml_exp_f32. */
static gboolean prepare_library_call(SsMachine *machine, SsInstruction *instruction)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^__(?:nv|imf|ocml)_(?:fast_f(?=divide)|fast_)?([a-z0-9]+)(?:_rn|_f\\d+)?$", 0, 0, NULL);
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

#define FLOAT_RULE(name, signature, arity, function)                                                         \
    {                                                                                                        \
        name, signature, prepare_floats, run_floats,                                                         \
        {                                                                                                    \
            .arity = (function)                                                                              \
        }                                                                                                    \
    }
#define UNARY(name, function) FLOAT_RULE(name, "f>f", unary, function)
#define TEST(name, function) FLOAT_RULE(name, "f>i", unary, function)
#define BINARY(name, function) FLOAT_RULE(name, "fn>f", binary, function)
#define TERNARY(name, function) FLOAT_RULE(name, "fff>f", ternary, function)

const SsOpRule ss_float_ops[] = {
    BINARY("arith.addf", add),
    BINARY("arith.subf", subtract),
    BINARY("arith.mulf", multiply),
    BINARY("arith.divf", divide),
    BINARY("arith.remf", fmod),
    UNARY("arith.negf", negate),
    BINARY("arith.minnumf", least_number),
    BINARY("arith.maxnumf", greatest_number),
    BINARY("arith.minimumf", least),
    BINARY("arith.maximumf", greatest),
    SS_LANE_RULE("arith.cmpf", "ff>i", compare),
    UNARY("math.acos", acos),
    UNARY("math.acosh", acosh),
    UNARY("math.asin", asin),
    UNARY("math.asinh", asinh),
    UNARY("math.atan", atan),
    UNARY("math.atanh", atanh),
    UNARY("math.cbrt", cbrt),
    UNARY("math.ceil", ceil),
    UNARY("math.cos", cos),
    UNARY("math.cosh", cosh),
    UNARY("math.erf", erf),
    UNARY("math.erfc", erfc),
    UNARY("math.exp", exp),
    UNARY("math.exp2", exp2),
    UNARY("math.expm1", expm1),
    UNARY("math.floor", floor),
    UNARY("math.log", log),
    UNARY("math.log10", log10),
    UNARY("math.log1p", log1p),
    UNARY("math.log2", log2),
    UNARY("math.round", round),
    UNARY("math.sin", sin),
    UNARY("math.sinh", sinh),
    UNARY("math.sqrt", sqrt),
    UNARY("math.tan", tan),
    UNARY("math.tanh", tanh),
    UNARY("math.trunc", trunc),
    UNARY("math.absf", fabs),
    UNARY("math.roundeven", nearbyint),
    UNARY("math.rsqrt", reciprocal_root),
    BINARY("math.atan2", atan2),
    BINARY("math.copysign", copysign),
    BINARY("math.powf", pow),
    BINARY("math.fpowi", pow),
    TERNARY("math.fma", fma),
    TERNARY("vector.fma", fma),
    TERNARY("math.clampf", clamp),
    TEST("math.isnan", is_nan),
    TEST("math.isinf", is_infinite),
    TEST("math.isfinite", is_finite),
    UNARY("tt.precise_sqrt", sqrt),
    BINARY("tt.precise_divf", divide),
    {"tt.clampf", "fff>f", prepare_clamp, NULL, {0}},
    {"tt.extern_elementwise", "n*>n", prepare_library_call, NULL, {0}},
    /* No op has these names. */
    UNARY("libdevice.exp10", exp10),
    UNARY("libdevice.lgamma", lgamma),
    UNARY("libdevice.tgamma", tgamma),
    UNARY("libdevice.j0", j0),
    UNARY("libdevice.j1", j1),
    UNARY("libdevice.y0", y0),
    UNARY("libdevice.y1", y1),
    BINARY("libdevice.hypot", hypot),
    BINARY("libdevice.remainder", remainder),
    BINARY("libdevice.fdim", fdim),
    BINARY("libdevice.ldexp", scale),
    TERNARY("libdevice.clamp", clamp_number),
    TEST("libdevice.signbit", has_sign),
    {0},
};
