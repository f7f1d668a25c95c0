/* Arithmetic that C has no operator for. */
#pragma once

#include <glib.h>

static inline gint64 ss_gcd(gint64 a, gint64 b)
{
    while (b) {
        gint64 rest = a % b;
        a = b;
        b = rest;
    }
    return ABS(a);
}

/* From 0 to `modulus` - 1. */
static inline gint64 ss_residue(gint64 number, gint64 modulus)
{
    gint64 rest = number % modulus;
    return rest < 0 ? rest + modulus : rest;
}
