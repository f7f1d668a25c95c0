/* Which generated kernels a property is tried on: $STRIDESCOPE_CASES of them, from seed $STRIDESCOPE_SEED. */
#pragma once

#include "engine/ir/module.h"

/* The number in an environment variable. */
guint setting(const char *name, guint otherwise);

/* Returns what is wrong with the kernel of `seed`, or NULL. */
typedef char *(*Property)(guint seed, void *data);

/* Fails the test for each seed that breaks the property. Returns how many were tried. */
guint try_cases(guint usual_count, Property property, void *data);
/* A test for each of `files`, which end with NULL. */
void add_file_tests(const char *prefix, char **files, GTestDataFunc test);
/* Aborts if the text is malformed. */
SsModule *read_kernel(const char *text);
