/* Random kernels: index arithmetic, masks, shape ops, calls and nested control flow. */
#pragma once

#include <glib.h>

/* Kernels of one `seed` do the same, and differ in spelling alone. Spelling 0 is the plainest. */
char *generate_kernel(guint seed, guint spelling);
