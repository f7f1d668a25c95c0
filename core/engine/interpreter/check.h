/* Whether two modules behave alike, and what one access touches. docs/check.md says what counts as alike.
 *
 * Both kernels are decoded (machine.h), executed on the same launches (invent.h) and compared (compare.h).
 * Say that a rewrite drops the mask `offsets < n` of a store. With n = 128 and tiles of 64 the two agree;
 * with n = 100 the second writes 28 elements more, and the outcome reports that launch as different. */
#pragma once

#include "engine/interpreter/premise.h"

typedef struct {
    const char *launch_text; /* NULL for made-up launches */
    gboolean is_rewrite;     /* the second module is what our passes made of the first */
    SsPremises premises;     /* about the first module */
    guint most_programs;     /* as in SsCheckRequest */
    guint seed;
    guint launches; /* how many made-up ones should agree; 0 for the usual number */
} SsCheckOptions;

/* The outcome does not depend on the modules. */
SsOutcome *ss_check_modules(const SsModule *before, const SsModule *after, const SsCheckOptions *options);

/* `module` has its accesses numbered. Fails with SS_ERROR_USAGE. */
SsProbe *ss_probe_module(const SsModule *module, SsPremises premises, const SsProbeRequest *request,
                         GError **error);
