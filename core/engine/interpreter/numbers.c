#include "engine/interpreter/numbers.h"

#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

struct SsFloatFormat {
    const char *name;
    guint bits;
    guint fraction_bits;
    int bias;
    gboolean has_infinity;
    guint64 largest; /* the bits of the largest finite number; an infinity comes next */
    guint64 nan;     /* where this is the sign bit alone, there is no negative zero */
};

/* Doubles and floats are the machine's own. */
static const SsFloatFormat FORMATS[] = {
    {"f32", 32, 23, 127, TRUE, 0x7f7fffff, 0x7fc00000},
    {"f16", 16, 10, 15, TRUE, 0x7bff, 0x7e00},
    {"bf16", 16, 7, 127, TRUE, 0x7f7f, 0x7fc0},
    {"f64", 64, 52, 1023, TRUE, 0x7fefffffffffffff, 0x7ff8000000000000},
    {"f8E5M2", 8, 2, 15, TRUE, 0x7b, 0x7e},
    {"f8E4M3FN", 8, 3, 7, FALSE, 0x7e, 0x7f},
    {"f8E5M2FNUZ", 8, 2, 16, FALSE, 0x7f, 0x80},
    {"f8E4M3FNUZ", 8, 3, 8, FALSE, 0x7f, 0x80},
    {"f8E4M3B11FNUZ", 8, 3, 11, FALSE, 0x7f, 0x80},
};

typedef union {
    double number;
    guint64 bits;
} Double;

typedef union {
    float number;
    gint32 bits;
} Float;

const SsFloatFormat *ss_float_format(const SsType *type)
{
    for (gsize i = 0; type->kind == SS_TYPE_FLOAT && i < G_N_ELEMENTS(FORMATS); i++)
        if (g_str_equal(type->element->text, FORMATS[i].name))
            return &FORMATS[i];
    return NULL;
}

static double power_of_two(int exponent)
{
    return (Double){.bits = (guint64)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS}.number;
}

double ss_float_decode(const SsFloatFormat *format, gint64 lane)
{
    if (format->bits == 32)
        return (Float){.bits = (gint32)lane}.number;
    if (format->bits == 64)
        return (Double){.bits = lane}.number;
    guint64 magnitude = ss_zero_extend(lane, format->bits - 1);
    double sign = lane < 0 ? -1 : 1;
    if (format->has_infinity && magnitude == format->largest + 1)
        return sign * INFINITY;
    if (magnitude > format->largest || ss_zero_extend(lane, format->bits) == format->nan)
        return NAN;
    int exponent = MAX((int)(magnitude >> format->fraction_bits), 1);
    guint64 significand = magnitude - ((guint64)(exponent - 1) << format->fraction_bits);
    return sign * (double)significand * power_of_two(exponent - format->bias - (int)format->fraction_bits);
}

static guint64 round_magnitude(const SsFloatFormat *format, double number, gboolean toward_zero)
{
    guint64 bits = (Double){fabs(number)}.bits;
    int exponent = (int)(bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
    int least = 1 - format->bias;
    int dropped = DOUBLE_FRACTION_BITS - (int)format->fraction_bits + MAX(least - exponent, 0);
    if (dropped > DOUBLE_FRACTION_BITS + 1)
        return 0;
    guint64 significand = ss_zero_extend((gint64)bits, DOUBLE_FRACTION_BITS) | 1ULL << DOUBLE_FRACTION_BITS;
    if (!toward_zero)
        significand += (1ULL << (dropped - 1)) - 1 + (significand >> dropped & 1);
    /* The leading bit of the significand carries into the exponent. */
    return ((guint64)MAX(exponent - least, 0) << format->fraction_bits) + (significand >> dropped);
}

static gint64 encode(const SsFloatFormat *format, double number, gboolean toward_zero)
{
    if (isnan(number))
        return ss_sign_extend(format->nan, format->bits);
    if (format->bits == 64)
        return (gint64)(Double){number}.bits;
    if (format->bits == 32 && !toward_zero)
        return (Float){(float)number}.bits;
    guint64 magnitude = round_magnitude(format, number, toward_zero);
    if (magnitude > format->largest)
        magnitude = format->largest + (format->has_infinity && (!toward_zero || isinf(number)));
    guint64 bits = magnitude | (guint64)(signbit(number) != 0) << (format->bits - 1);
    return bits == format->nan ? 0 : ss_sign_extend(bits, format->bits);
}

gint64 ss_float_encode(const SsFloatFormat *format, double number)
{
    return encode(format, number, FALSE);
}

gint64 ss_float_encode_toward_zero(const SsFloatFormat *format, double number)
{
    return encode(format, number, TRUE);
}

char *ss_lane_text(SsArena *arena, const SsType *type, gint64 lane)
{
    const SsFloatFormat *format = ss_float_format(type);
    if (!format)
        return ss_arena_printf(arena, "%" G_GINT64_FORMAT, type->bits == 1 ? lane != 0 : lane);
    /* The shortest of these that reads back as the same bits. */
    static const char *const PRECISIONS[] = {"%.4g", "%.9g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(PRECISIONS); i++) {
        g_ascii_formatd(text, sizeof text, PRECISIONS[i], ss_float_decode(format, lane));
        if (ss_float_encode(format, g_ascii_strtod(text, NULL)) == lane)
            break;
    }
    return ss_arena_strdup(arena, text);
}
