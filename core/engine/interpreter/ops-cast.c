/* Conversions from one element type to another. */
#include "engine/interpreter/ops.h"

#include <math.h>

gint64 ss_lane_keep_sign(G_GNUC_UNUSED SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return a;
}

gint64 ss_lane_extend_with_zeros(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return (gint64)ss_zero_extend(a, lane->bits);
}

static double operand_number(const SsLane *lane, gint64 a)
{
    return ss_float_decode(SS_IN(lane->instruction, 0)->format, a);
}

/* The analysis does not look through floats, so overflow before one breaks no assumption. */
static gint64 float_of(SsLane *lane, double number)
{
    lane->taints &= ~SS_TAINT_OVERFLOW;
    return ss_float_encode(SS_OUT(lane->instruction)->format, number);
}

gint64 ss_lane_signed_to_float(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return float_of(lane, (double)a);
}

gint64 ss_lane_unsigned_to_float(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return float_of(lane, (double)ss_zero_extend(a, lane->bits));
}

/* A number that does not fit gives an undefined lane. */
static gint64 integer_of(SsLane *lane, gint64 a, gboolean is_signed)
{
    double number = trunc(operand_number(lane, a));
    double limit = ldexp(1, (int)SS_OUT(lane->instruction)->type->bits - is_signed);
    if (number < limit && number >= (is_signed ? -limit : 0))
        return is_signed ? (gint64)number : (gint64)(guint64)number;
    lane->taints |= SS_TAINT_UNDEFINED;
    return 0;
}

gint64 ss_lane_float_to_signed(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return integer_of(lane, a, TRUE);
}

gint64 ss_lane_float_to_unsigned(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    return integer_of(lane, a, FALSE);
}

gint64 ss_lane_float_to_float(SsLane *lane, gint64 a, G_GNUC_UNUSED gint64 b)
{
    const SsFloatFormat *format = SS_OUT(lane->instruction)->format;
    return lane->instruction->mode ? ss_float_encode_toward_zero(format, operand_number(lane, a))
                                   : ss_float_encode(format, operand_number(lane, a));
}

/* Sets the mode to whether it rounds toward zero. */
gboolean ss_prepare_rounding(SsMachine *machine, SsInstruction *instruction)
{
    enum { ARITH_NEAREST_EVEN = 0, ARITH_TOWARD_ZERO = 3, TRITON_TOWARD_ZERO = 0 };
    gboolean fits = ss_prepare_elementwise(machine, instruction);
    gint64 rounding = ss_op_integer(instruction->op, "roundingmode", ARITH_NEAREST_EVEN);
    instruction->mode =
        rounding == ARITH_TOWARD_ZERO || ss_op_integer(instruction->op, "rounding", -1) == TRITON_TOWARD_ZERO;
    return fits && (rounding == ARITH_NEAREST_EVEN || rounding == ARITH_TOWARD_ZERO);
}

gboolean ss_prepare_bitcast(SsMachine *machine, SsInstruction *instruction)
{
    return SS_IN(instruction, 0)->type->bits == SS_OUT(instruction)->type->bits &&
           ss_prepare_elementwise(machine, instruction);
}
