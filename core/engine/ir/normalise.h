/* Writes tokens out for MLIR. Its opaque types and attributes compare as text, so each gets one spelling:
 * aliases expanded, spaces evened, `!tt.ptr<f32, 1>` without the 1, and descriptors in their long form. */
#pragma once

#include "engine/ir/statements.h"

/* Where a token was written in the output. */
typedef struct {
    guint offset;
    const SsToken *token;
} SsTokenOffset;

typedef struct {
    SsArena *arena;
    SsFault *fault;
    GHashTable *aliases; /* name -> expansion */
    gboolean saw_short_descriptor;
    gboolean saw_named_address_space;
    const SsToken *scope; /* the brace of a region whose values must not clash with outer ones, or NULL */
} SsNormaliser;

gboolean ss_normaliser_add_alias(SsNormaliser *normaliser, const SsStatement *alias);

/* Leaves out every loc(...). If `anchors` is not NULL, it gets an SsTokenOffset for each token written. */
void ss_normalise(SsNormaliser *normaliser, SsTokenRange range, GString *out, GArray *anchors);

/* Writes the type whose name is `prefix` and whose body opens at `bracket`. */
void ss_normalise_dialect_type(SsNormaliser *normaliser, const char *prefix, const SsToken *bracket,
                               GString *out);
