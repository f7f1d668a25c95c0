/* Reading has three parts: translate.c writes text that MLIR can parse, bind.c ties what it parsed back to
 * the input, and reader.c runs the two. */
#pragma once

#include "ir/custom-op.h"

typedef enum {
    SS_READ_BY_MLIR, /* upstream's syntax, or the generic form */
    SS_READ_BY_TABLE,
    SS_READ_AS_OPAQUE,
} SsReadBy;

/* How the ops of one name are read. */
typedef struct {
    const char *spelling;
    const char *name;
    const char *held_as; /* its name in MLIR */
    gboolean is_upstream;
    const SsRow *rows;
} SsOpKind;

typedef struct {
    const SsStatement *statement;
    const SsOpKind *kind;
    SsReadBy read_by;
    SsCustomOp custom; /* unless read by MLIR */
} SsOpText;

typedef struct {
    SsOpReader reader;
    SsStatements statements;
    GHashTable *kinds;    /* spelling -> SsOpKind */
    GHashTable *op_texts; /* name token -> SsOpText */
    GString *translation; /* one line, so that MLIR's columns are offsets */
    GArray *anchors;
} SsReading;

/* May be called again, after a guessed type has been corrected. */
gboolean ss_reading_translate(SsReading *reading);
/* The token that MLIR's location in the translation stands for, or NULL. */
const SsToken *ss_reading_token_at(const SsReading *reading, MlirLocation location);
/* Records every op and value, and attaches the operands of the ops that were parsed without them. */
gboolean ss_reading_bind(SsReading *reading);
/* Checks what Triton's own verifier would of the ops that the analysis relies on. */
gboolean ss_check_triton_ops(SsModule *module, SsFault *fault);
