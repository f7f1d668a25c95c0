/* AxisInfo's rules for ops that combine two numbers, lane by lane. Source: AxisInfo.cpp. */
#include "engine/compilers/axis-info-private.h"

/* The two operands along one axis. */
typedef struct {
    const SsAxisStep *step;
    SsTritonAxis left;
    SsTritonAxis right;
    gint64 extent;
} Pair;

/* The result starts with no contiguity or divisibility, and the constancy that both operands have. */
typedef void (*Rule)(const Pair *pair, SsTritonAxis *result);

static gboolean is_number(const SsTritonInfo *info, gint64 number)
{
    return info->is_constant && info->constant == number;
}

static gint64 times(gint64 a, gint64 b)
{
    return a > SS_MAX_DIVISIBILITY / b ? SS_MAX_DIVISIBILITY : a * b;
}

/* The divisibility of every lane, and not only of the first of each run. */
static gint64 of_each_lane(SsTritonAxis axis)
{
    return axis.contiguity > 1 ? 1 : axis.divisibility;
}

/* How many lanes of `counting` pass between two multiples of what divides `bound`. */
static gint64 lanes_between_multiples(SsTritonAxis counting, SsTritonAxis bound)
{
    return ss_gcd3(counting.contiguity, counting.divisibility, bound.divisibility);
}

static gboolean divides_range_by_scalar(const Pair *pair)
{
    return pair->left.contiguity == pair->extent && pair->right.constancy == pair->extent;
}

static void sum(const Pair *pair, SsTritonAxis *result)
{
    gboolean subtracts = ss_op_is(pair->step->op, SS_ARITH_SUBI);
    result->contiguity = ss_gcd(pair->left.contiguity, pair->right.constancy);
    if (!subtracts)
        result->contiguity = MAX(result->contiguity, ss_gcd(pair->left.constancy, pair->right.contiguity));

    gint64 unit = ss_pointee_bytes(pair->step->value);
    gint64 common = ss_gcd(pair->left.divisibility, times(pair->right.divisibility, unit));
    int counting = (pair->left.contiguity > 1) + (pair->right.contiguity > 1);
    gboolean runs_cancel = subtracts && pair->left.contiguity == pair->right.contiguity;
    if (counting == 0 || runs_cancel)
        result->divisibility = common;
    else if (counting == 1)
        result->divisibility = ss_gcd(common, times(result->contiguity, unit));
    else
        result->divisibility = ss_gcd(common, 2);
}

static void product(const Pair *pair, SsTritonAxis *result)
{
    if (is_number(pair->step->operands[1], 1))
        *result = pair->left;
    else if (is_number(pair->step->operands[0], 1))
        *result = pair->right;
    else
        result->divisibility = times(of_each_lane(pair->left), of_each_lane(pair->right));
}

static void quotient(const Pair *pair, SsTritonAxis *result)
{
    const SsTritonInfo *divisor = pair->step->operands[1];
    if (is_number(divisor, 1)) {
        *result = pair->left;
        return;
    }
    if (divides_range_by_scalar(pair))
        result->constancy = MAX(result->constancy, lanes_between_multiples(pair->left, pair->right));

    gint64 power = ss_power_of_two_in(divisor->constant);
    if (is_number(pair->step->operands[0], 0))
        result->divisibility = pair->left.divisibility;
    else if (is_number(divisor, power) || is_number(divisor, -power))
        result->divisibility = MAX(of_each_lane(pair->left) / power, 1);
}

static void remainder_of(const Pair *pair, SsTritonAxis *result)
{
    if (divides_range_by_scalar(pair))
        result->contiguity = lanes_between_multiples(pair->left, pair->right);
    if (pair->right.constancy == 1)
        return;
    result->divisibility = ss_gcd(pair->left.divisibility, pair->right.divisibility);
    if (MAX(pair->left.contiguity, pair->right.contiguity) > result->contiguity)
        result->divisibility = ss_gcd(result->divisibility, result->contiguity);
}

static void shift(const Pair *pair, SsTritonAxis *result)
{
    const SsTritonInfo *count = pair->step->operands[1];
    gboolean goes_left = ss_op_is(pair->step->op, SS_ARITH_SHLI);
    gint64 factor = G_GINT64_CONSTANT(1) << CLAMP(count->constant, 0, 62);
    if (is_number(count, 0))
        *result = pair->left;
    else if (count->is_constant && goes_left)
        result->divisibility = times(of_each_lane(pair->left), factor);
    else if (count->is_constant)
        result->divisibility = MAX(of_each_lane(pair->left) / factor, 1);
    else if (goes_left)
        result->divisibility = pair->left.divisibility;
}

static void either(const Pair *pair, SsTritonAxis *result)
{
    *result = ss_triton_axis_join(pair->left, pair->right);
}

/* No low bits are followed, so `offset & -16` is divisible by nothing. */
static void bitwise(const Pair *pair, SsTritonAxis *result)
{
    *result = (SsTritonAxis){1, 1, ss_gcd(pair->left.constancy, pair->right.constancy)};
}

/* Only `range < bound` and its mirror images change at a multiple; `range <= bound` changes one later. */
static void comparison(const Pair *pair, SsTritonAxis *result)
{
    SsPredicate predicate = ss_op_integer(pair->step->op, "predicate", SS_EQ);
    gboolean bounds_left =
        predicate == SS_SLT || predicate == SS_ULT || predicate == SS_SGE || predicate == SS_UGE;
    gboolean bounds_right = !bounds_left && predicate != SS_EQ && predicate != SS_NE;
    if (bounds_left && pair->right.constancy == pair->extent)
        result->constancy = MAX(result->constancy, lanes_between_multiples(pair->left, pair->right));
    if (bounds_right && pair->left.constancy == pair->extent)
        result->constancy = MAX(result->constancy, lanes_between_multiples(pair->right, pair->left));
}

static const Rule RULES[SS_OP_KIND_COUNT] = {
    [SS_ARITH_ADDI] = sum,           [SS_ARITH_SUBI] = sum,           [SS_TT_ADDPTR] = sum,
    [SS_ARITH_MULI] = product,       [SS_ARITH_DIVSI] = quotient,     [SS_ARITH_DIVUI] = quotient,
    [SS_ARITH_REMSI] = remainder_of, [SS_ARITH_REMUI] = remainder_of, [SS_ARITH_SHLI] = shift,
    [SS_ARITH_SHRSI] = shift,        [SS_ARITH_SHRUI] = shift,        [SS_ARITH_MAXSI] = either,
    [SS_ARITH_MAXUI] = either,       [SS_ARITH_MINSI] = either,       [SS_ARITH_MINUI] = either,
    [SS_ARITH_ANDI] = bitwise,       [SS_ARITH_ORI] = bitwise,        [SS_ARITH_XORI] = bitwise,
    [SS_ARITH_CMPI] = comparison,
};

static gboolean compare(SsPredicate predicate, gint64 a, gint64 b)
{
    const gboolean outcomes[] = {
        [SS_EQ] = a == b,
        [SS_NE] = a != b,
        [SS_SLT] = (a < b),
        [SS_SLE] = a <= b,
        [SS_SGT] = (a > b),
        [SS_SGE] = a >= b,
        [SS_ULT] = ((guint64)a < (guint64)b),
        [SS_ULE] = (guint64)a <= (guint64)b,
        [SS_UGT] = ((guint64)a > (guint64)b),
        [SS_UGE] = (guint64)a >= (guint64)b,
    };
    return outcomes[predicate];
}

/* In 64 bits, whatever the type. FALSE where there is no such number. */
static gboolean evaluate(const SsIrOp *op, gint64 a, gint64 b, gint64 *number)
{
    gboolean can_divide = b != 0 && a != G_MININT64;
    switch (op->kind) {
    case SS_ARITH_ADDI:
        return !__builtin_add_overflow(a, b, number);
    case SS_ARITH_SUBI:
        return !__builtin_sub_overflow(a, b, number);
    case SS_ARITH_MULI:
        return !__builtin_mul_overflow(a, b, number);
    case SS_ARITH_DIVSI:
    case SS_ARITH_DIVUI:
        *number = can_divide ? a / b : 0;
        return can_divide;
    case SS_ARITH_REMSI:
    case SS_ARITH_REMUI:
        *number = can_divide ? a % b : 0;
        return can_divide;
    case SS_ARITH_SHLI:
        *number = (gint64)((guint64)a << (b & 63));
        return TRUE;
    case SS_ARITH_SHRSI:
    case SS_ARITH_SHRUI:
        *number = a >> (b & 63);
        return TRUE;
    case SS_ARITH_MAXSI:
    case SS_ARITH_MAXUI:
        *number = MAX(a, b);
        return TRUE;
    case SS_ARITH_MINSI:
    case SS_ARITH_MINUI:
        *number = MIN(a, b);
        return TRUE;
    case SS_ARITH_ANDI:
        *number = a & b;
        return TRUE;
    case SS_ARITH_ORI:
        *number = a | b;
        return TRUE;
    case SS_ARITH_XORI:
        *number = a ^ b;
        return TRUE;
    case SS_ARITH_CMPI:
        *number = compare(ss_op_integer(op, "predicate", SS_EQ), a, b);
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean fold(const SsAxisStep *step, gint64 *number)
{
    const SsTritonInfo *left = step->operands[0];
    const SsTritonInfo *right = step->operands[1];
    if (left->is_constant && right->is_constant)
        return evaluate(step->op, left->constant, right->constant, number);
    *number = 0;
    if (RULES[step->op->kind] == product)
        return is_number(left, 0) || is_number(right, 0);
    return RULES[step->op->kind] == remainder_of && is_number(right, 1);
}

void ss_axis_apply_arithmetic(const SsAxisStep *step)
{
    Rule rule = RULES[step->op->kind];
    if (!rule)
        return;
    gint64 number;
    if (fold(step, &number)) {
        ss_triton_info_set_constant(step->result, step->value, number);
        return;
    }
    for (guint axis = 0; axis < step->result->rank; axis++) {
        Pair pair = {step, ss_triton_axis(step->operands[0], axis), ss_triton_axis(step->operands[1], axis),
                     ss_value_extent(step->value, axis)};
        step->result->axes[axis].constancy = ss_gcd(pair.left.constancy, pair.right.constancy);
        rule(&pair, &step->result->axes[axis]);
    }
}
