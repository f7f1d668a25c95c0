/* Integer arithmetic and comparisons. */
#include "engine/interpreter/ops.h"

/* Narrower integers are meant to wrap. */
static gint64 checked(SsLane *lane, gboolean overflowed, gint64 result)
{
    if (lane->bits >= 32 && (overflowed || result != ss_sign_extend(result, lane->bits)))
        lane->marks |= SS_MARK_OVERFLOW;
    return result;
}

static gint64 add(SsLane *lane, gint64 a, gint64 b)
{
    gboolean overflowed = __builtin_add_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

static gint64 subtract(SsLane *lane, gint64 a, gint64 b)
{
    gboolean overflowed = __builtin_sub_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

/* A defined operand that decides the result alone hides an undefined one, as in `in_range & (loaded > 0)`. */
static void absorb(SsLane *lane, gint64 deciding)
{
    SS_EACH (operand, lane->instruction->in)
        if ((*operand)->lanes[lane->index] == deciding && !(*operand)->marks[lane->index])
            lane->marks &= SS_MARK_OVERFLOW;
}

static gint64 multiply(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->marks)
        absorb(lane, 0);
    gboolean overflowed = __builtin_mul_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

static gint64 multiply_high(SsLane *lane, gint64 a, gint64 b)
{
    return (gint64)((unsigned __int128)ss_zero_extend(a, lane->bits) * ss_zero_extend(b, lane->bits) >>
                    lane->bits);
}

static gint64 absolute(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a < 0 ? subtract(lane, 0, a) : a;
}

static gboolean can_divide(SsLane *lane, gint64 divisor)
{
    if (divisor == 0) {
        lane->marks |= SS_MARK_DIVISION;
        ss_machine_report(lane->machine, lane->instruction->op, SS_BREACH_DIVISION, 0);
    }
    return divisor != 0;
}

static gint64 divide(SsLane *lane, gint64 a, gint64 b)
{
    return !can_divide(lane, b) ? 0 : b == -1 ? subtract(lane, 0, a) : a / b;
}

static gint64 signed_remainder(SsLane *lane, gint64 a, gint64 b)
{
    return !can_divide(lane, b) || b == -1 ? 0 : a % b;
}

static gint64 divide_down(SsLane *lane, gint64 a, gint64 b)
{
    return divide(lane, a, b) - (signed_remainder(lane, a, b) != 0 && (a < 0) != (b < 0));
}

static gint64 divide_up(SsLane *lane, gint64 a, gint64 b)
{
    return divide(lane, a, b) + (signed_remainder(lane, a, b) != 0 && (a < 0) == (b < 0));
}

static gint64 unsigned_divide(SsLane *lane, gint64 a, gint64 b)
{
    return can_divide(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) / ss_zero_extend(b, lane->bits)) : 0;
}

static gint64 unsigned_remainder(SsLane *lane, gint64 a, gint64 b)
{
    return can_divide(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) % ss_zero_extend(b, lane->bits)) : 0;
}

static gint64 unsigned_divide_up(SsLane *lane, gint64 a, gint64 b)
{
    return (gint64)((guint64)unsigned_divide(lane, a, b) + (unsigned_remainder(lane, a, b) != 0));
}

static gboolean can_shift(SsLane *lane, gint64 distance)
{
    gboolean fits = ss_zero_extend(distance, lane->bits) < lane->bits;
    if (!fits)
        lane->marks |= SS_MARK_UNDEFINED;
    return fits;
}

static gint64 shift_left(SsLane *lane, gint64 a, gint64 b)
{
    if (!can_shift(lane, b))
        return 0;
    gint64 shifted = (gint64)((guint64)a << b);
    return checked(lane, shifted >> b != a, shifted);
}

static gint64 shift_right(SsLane *lane, gint64 a, gint64 b)
{
    return can_shift(lane, b) ? a >> b : 0;
}

static gint64 unsigned_shift_right(SsLane *lane, gint64 a, gint64 b)
{
    return can_shift(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) >> b) : 0;
}

static gint64 bitwise_and(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->marks)
        absorb(lane, 0);
    return a & b;
}

static gint64 bitwise_or(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->marks)
        absorb(lane, -1);
    return a | b;
}

static gint64 bitwise_xor(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return a ^ b;
}

static gint64 minimum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return MIN(a, b);
}

static gint64 maximum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return MAX(a, b);
}

/* Sign extension keeps the unsigned order. */
static gint64 unsigned_minimum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return (guint64)a < (guint64)b ? a : b;
}

static gint64 unsigned_maximum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return (guint64)a > (guint64)b ? a : b;
}

static gint64 compare(SsLane *lane, gint64 a, gint64 b)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4, FIRST_UNSIGNED = 6 };
    /* eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge */
    static const guint8 HOLDS[] = {EQUAL, LESS | GREATER, LESS,    LESS | EQUAL,   GREATER, GREATER | EQUAL,
                                   LESS,  LESS | EQUAL,   GREATER, GREATER | EQUAL};
    guint64 predicate = (guint64)lane->instruction->mode % G_N_ELEMENTS(HOLDS);
    gboolean is_less = predicate >= FIRST_UNSIGNED ? (guint64)a < (guint64)b : a < b;
    return (HOLDS[predicate] & (a == b ? EQUAL : is_less ? LESS : GREATER)) != 0;
}

static gint64 count_ones(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return __builtin_popcountll(ss_zero_extend(a, lane->bits));
}

static gint64 count_leading_zeros(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a ? __builtin_clzll(ss_zero_extend(a, lane->bits)) - (64 - lane->bits) : lane->bits;
}

static gint64 count_trailing_zeros(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a ? (guint)__builtin_ctzll(a) : lane->bits;
}

const SsOpRule ss_integer_ops[] = {
    SS_LANE_RULE("arith.addi", "ii>i", add),
    SS_LANE_RULE("arith.subi", "ii>i", subtract),
    SS_LANE_RULE("arith.muli", "ii>i", multiply),
    SS_LANE_RULE("arith.divsi", "ii>i", divide),
    SS_LANE_RULE("arith.remsi", "ii>i", signed_remainder),
    SS_LANE_RULE("arith.floordivsi", "ii>i", divide_down),
    SS_LANE_RULE("arith.ceildivsi", "ii>i", divide_up),
    SS_LANE_RULE("arith.divui", "ii>i", unsigned_divide),
    SS_LANE_RULE("arith.remui", "ii>i", unsigned_remainder),
    SS_LANE_RULE("arith.ceildivui", "ii>i", unsigned_divide_up),
    SS_LANE_RULE("arith.shli", "ii>i", shift_left),
    SS_LANE_RULE("arith.shrsi", "ii>i", shift_right),
    SS_LANE_RULE("arith.shrui", "ii>i", unsigned_shift_right),
    SS_LANE_RULE("arith.andi", "ii>i", bitwise_and),
    SS_LANE_RULE("arith.ori", "ii>i", bitwise_or),
    SS_LANE_RULE("arith.xori", "ii>i", bitwise_xor),
    SS_LANE_RULE("arith.minsi", "ii>i", minimum),
    SS_LANE_RULE("arith.maxsi", "ii>i", maximum),
    SS_LANE_RULE("arith.minui", "ii>i", unsigned_minimum),
    SS_LANE_RULE("arith.maxui", "ii>i", unsigned_maximum),
    SS_LANE_RULE("arith.cmpi", "ii>i", compare),
    SS_LANE_RULE("math.absi", "i>i", absolute),
    SS_LANE_RULE("math.ctpop", "i>i", count_ones),
    SS_LANE_RULE("math.ctlz", "i>i", count_leading_zeros),
    SS_LANE_RULE("math.cttz", "i>i", count_trailing_zeros),
    SS_LANE_RULE("tt.mulhiui", "ii>i", multiply_high),
    {0},
};
