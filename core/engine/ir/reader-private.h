/* Reading has four parts: translate.c writes text that MLIR can parse, repair.c mends wrong guesses in it,
 * bind.c ties what MLIR parsed back to the input, and reader.c runs them. */
#pragma once

#include "engine/ir/custom-op.h"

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
} SsOpSpelling;

typedef struct {
    const SsStatement *statement;
    const SsOpSpelling *kind;
    SsReadBy read_by;
    SsCustomOp custom; /* unless read by MLIR */
} SsOpText;

typedef struct {
    SsOpReader reader;
    SsStatements statements;
    GHashTable *kinds;     /* spelling -> SsOpSpelling */
    GHashTable *op_texts;  /* name token -> SsOpText */
    GHashTable *corrected; /* the guessed types that have been corrected once */
    GHashTable *isolated;  /* the braces of regions that have names of their own */
    GString *translation;  /* one line, so that MLIR's columns are offsets */
    /* The line before it, which gives each type an alias. MLIR compiles a regular expression whenever it
     * parses a type or a layout of Triton's. */
    GString *prelude;
    GHashTable *type_aliases; /* SsType -> its alias */
    GArray *anchors;          /* of SsTokenOffset, in order */
} SsReading;

/* May be called again, after a repair. */
gboolean ss_reading_translate(SsReading *reading);
/* The token that MLIR's location in the translation stands for, or NULL. */
const SsToken *ss_reading_token_at(const SsReading *reading, MlirLocation location);
/* Changes a guess that would explain MLIR's complaint. FALSE if there is none. */
gboolean ss_reading_repair(SsReading *reading, const SsToken *at, const char *complaint);
/* Records every op and value, and attaches the operands of the ops that were parsed without them. */
gboolean ss_reading_bind(SsReading *reading);
/* Checks what Triton's own verifier would of the ops that the analysis relies on. */
gboolean ss_check_triton_ops(SsModule *module, SsFault *fault);
