/* Integer arithmetic and comparisons. */
#include "engine/interpreter/ops.h"

/* Narrower integers are meant to wrap. */
static gint64 checked(SsLane *lane, gboolean overflowed, gint64 result)
{
    if (lane->bits >= 32 && (overflowed || result != ss_sign_extend(result, lane->bits)))
        lane->taints |= SS_TAINT_OVERFLOW;
    return result;
}

gint64 ss_lane_add(SsLane *lane, gint64 a, gint64 b)
{
    gboolean overflowed = __builtin_add_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

gint64 ss_lane_subtract(SsLane *lane, gint64 a, gint64 b)
{
    gboolean overflowed = __builtin_sub_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

/* A defined operand that decides the result alone hides an undefined one, as in `in_range & (loaded > 0)`. */
static void absorb(SsLane *lane, gint64 deciding)
{
    SS_EACH (operand, lane->instruction->in)
        if ((*operand)->lanes[lane->index] == deciding && !(*operand)->taints[lane->index])
            lane->taints &= SS_TAINT_OVERFLOW;
}

gint64 ss_lane_multiply(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->taints)
        absorb(lane, 0);
    gboolean overflowed = __builtin_mul_overflow(a, b, &a);
    return checked(lane, overflowed, a);
}

gint64 ss_lane_multiply_high(SsLane *lane, gint64 a, gint64 b)
{
    return (gint64)((unsigned __int128)ss_zero_extend(a, lane->bits) * ss_zero_extend(b, lane->bits) >>
                    lane->bits);
}

gint64 ss_lane_absolute(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a < 0 ? ss_lane_subtract(lane, 0, a) : a;
}

static gboolean can_divide(SsLane *lane, gint64 divisor)
{
    if (divisor == 0) {
        lane->taints |= SS_TAINT_DIVISION;
        ss_machine_report(lane->machine, lane->instruction->op, SS_BREACH_DIVISION, 0);
    }
    return divisor != 0;
}

gint64 ss_lane_divide(SsLane *lane, gint64 a, gint64 b)
{
    if (!can_divide(lane, b))
        return 0;
    return b == -1 ? ss_lane_subtract(lane, 0, a) : a / b;
}

gint64 ss_lane_signed_remainder(SsLane *lane, gint64 a, gint64 b)
{
    return !can_divide(lane, b) || b == -1 ? 0 : a % b;
}

gint64 ss_lane_divide_down(SsLane *lane, gint64 a, gint64 b)
{
    return ss_lane_divide(lane, a, b) - (ss_lane_signed_remainder(lane, a, b) != 0 && (a < 0) != (b < 0));
}

gint64 ss_lane_divide_up(SsLane *lane, gint64 a, gint64 b)
{
    return ss_lane_divide(lane, a, b) + (ss_lane_signed_remainder(lane, a, b) != 0 && (a < 0) == (b < 0));
}

gint64 ss_lane_unsigned_divide(SsLane *lane, gint64 a, gint64 b)
{
    return can_divide(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) / ss_zero_extend(b, lane->bits)) : 0;
}

gint64 ss_lane_unsigned_remainder(SsLane *lane, gint64 a, gint64 b)
{
    return can_divide(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) % ss_zero_extend(b, lane->bits)) : 0;
}

gint64 ss_lane_unsigned_divide_up(SsLane *lane, gint64 a, gint64 b)
{
    return (gint64)((guint64)ss_lane_unsigned_divide(lane, a, b) +
                    (ss_lane_unsigned_remainder(lane, a, b) != 0));
}

static gboolean can_shift(SsLane *lane, gint64 distance)
{
    gboolean fits = ss_zero_extend(distance, lane->bits) < lane->bits;
    if (!fits)
        lane->taints |= SS_TAINT_UNDEFINED;
    return fits;
}

gint64 ss_lane_shift_left(SsLane *lane, gint64 a, gint64 b)
{
    if (!can_shift(lane, b))
        return 0;
    gint64 shifted = (gint64)((guint64)a << b);
    return checked(lane, shifted >> b != a, shifted);
}

gint64 ss_lane_shift_right(SsLane *lane, gint64 a, gint64 b)
{
    return can_shift(lane, b) ? a >> b : 0;
}

gint64 ss_lane_unsigned_shift_right(SsLane *lane, gint64 a, gint64 b)
{
    return can_shift(lane, b) ? (gint64)(ss_zero_extend(a, lane->bits) >> b) : 0;
}

gint64 ss_lane_bitwise_and(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->taints)
        absorb(lane, 0);
    return a & b;
}

gint64 ss_lane_bitwise_or(SsLane *lane, gint64 a, gint64 b)
{
    if (lane->taints)
        absorb(lane, -1);
    return a | b;
}

gint64 ss_lane_bitwise_xor(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return a ^ b;
}

gint64 ss_lane_minimum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return MIN(a, b);
}

gint64 ss_lane_maximum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return MAX(a, b);
}

/* Sign extension keeps the unsigned order. */
gint64 ss_lane_unsigned_minimum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return (guint64)a < (guint64)b ? a : b;
}

gint64 ss_lane_unsigned_maximum(G_GNUC_UNUSED SsLane *lane, gint64 a, gint64 b)
{
    return (guint64)a > (guint64)b ? a : b;
}

gint64 ss_lane_compare(SsLane *lane, gint64 a, gint64 b)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4, FIRST_UNSIGNED = 6 };
    /* eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge */
    static const guint8 HOLDS[] = {EQUAL, LESS | GREATER, LESS,    LESS | EQUAL,   GREATER, GREATER | EQUAL,
                                   LESS,  LESS | EQUAL,   GREATER, GREATER | EQUAL};
    guint64 predicate = (guint64)lane->instruction->mode % G_N_ELEMENTS(HOLDS);
    gboolean is_less = predicate >= FIRST_UNSIGNED ? (guint64)a < (guint64)b : a < b;
    guint inequality = is_less ? LESS : GREATER;
    return (HOLDS[predicate] & (a == b ? EQUAL : inequality)) != 0;
}

gint64 ss_lane_count_ones(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return __builtin_popcountll(ss_zero_extend(a, lane->bits));
}

gint64 ss_lane_count_leading_zeros(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a ? __builtin_clzll(ss_zero_extend(a, lane->bits)) - (64 - lane->bits) : lane->bits;
}

gint64 ss_lane_count_trailing_zeros(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a ? (guint)__builtin_ctzll(a) : lane->bits;
}
