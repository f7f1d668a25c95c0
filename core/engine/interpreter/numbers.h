/* Lanes as numbers. A lane holds the bits of its element, sign-extended to 64: true is -1. */
#pragma once

#include "engine/ir/types.h"

typedef struct SsFloatFormat SsFloatFormat;

/* NULL unless the elements of `type` are floats of a format that we model. */
const SsFloatFormat *ss_float_format(const SsType *type);
double ss_float_decode(const SsFloatFormat *format, gint64 lane);
/* Rounds to nearest even. A format without infinities saturates. */
gint64 ss_float_encode(const SsFloatFormat *format, double number);
gint64 ss_float_encode_toward_zero(const SsFloatFormat *format, double number);

/* An element of `type` in decimal. */
char *ss_lane_text(SsArena *arena, const SsType *type, gint64 lane);

static inline guint ss_spare_bits(guint bits)
{
    return (64 - bits) % 64;
}

static inline gint64 ss_sign_extend(guint64 number, guint bits)
{
    return (gint64)(number << ss_spare_bits(bits)) >> ss_spare_bits(bits);
}

static inline guint64 ss_zero_extend(gint64 lane, guint bits)
{
    return (guint64)lane << ss_spare_bits(bits) >> ss_spare_bits(bits);
}

/* Seeded bits for `key`: the finaliser of SplitMix64. */
static inline guint64 ss_scramble(guint64 seed, guint64 key)
{
    guint64 bits = seed + (key + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}
