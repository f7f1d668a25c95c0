/* What a loc(...) says. Locations are kept as text outside MLIR, whose own locations carry our ids. */
#pragma once

#include "engine/ir/statements.h"

typedef struct SsCallSite SsCallSite;
struct SsCallSite {
    SsSource source;
    const SsCallSite *caller;
};

typedef struct {
    const char *text; /* between the parentheses, as written; NULL if there is no location */
    const char *name; /* the Python variable, or NULL */
    SsSource source;  /* its column counts from 0 */
    const SsCallSite *caller;
    gboolean is_from_triton_3_8; /* or later; in `text`, columns then count from 1 */
} SsLocation;

typedef struct SsLocationReader SsLocationReader;

/* Takes the aliases from `statements`. The locations read live in `arena`. */
SsLocationReader *ss_location_reader_new(SsArena *arena, SsStatements statements, SsFault *fault);
gboolean ss_location_read(SsLocationReader *reader, const SsToken *loc, SsLocation *location);

/* `callee` as it is seen when called from `caller`. */
SsLocation ss_location_called_from(SsArena *arena, const SsLocation *callee, const SsLocation *caller);

/* The innermost place that is the user's own code, not Triton's library. `callers` gets the calls around it.
 */
SsSource ss_location_user_source(const SsLocation *location, const SsCallSite **callers);
