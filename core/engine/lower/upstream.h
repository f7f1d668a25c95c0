/* MLIR's own passes, one at a time. */
#pragma once

#include "engine/ir/query.h"

typedef struct {
    const char *name;     /* "xegpu-propagate-layout" */
    const char *pipeline; /* "builtin.module(gpu.module(xegpu-propagate-layout{layout-kind=lane}))" */
    gboolean is_bare;     /* it was not nested under any op */
} SsListedPass;

typedef SS_LIST(SsListedPass) SsListedPasses;

/* Takes a pipeline in mlir-opt's syntax apart; the outer builtin.module may be left out. It does not look the
 * names up. Fails with SS_ERROR_USAGE. */
gboolean ss_split_pipeline(SsArena *arena, const char *text, SsListedPasses *passes, GError **error);
/* NULL if MLIR accepts the pass, which is nested under the op that it runs on if it was bare; else why not.
 */
const char *ss_resolve_pass(SsModule *module, SsArena *arena, SsListedPass *pass);

/* On failure the module is as it was, and its `error` says why. A pass may also crash or hang. */
gboolean ss_run_upstream(SsModule *module, const char *pipeline);
