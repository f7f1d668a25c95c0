/* An op in a custom syntax that MLIR cannot parse, taken apart so that it can be written in generic form. */
#pragma once

#include "engine/ir/module.h"
#include "engine/ir/normalise.h"

typedef struct {
    const SsToken *name;
    const SsType *written_type; /* NULL if the text does not give it */
} SsUse;

typedef SS_LIST(SsUse) SsUses;
typedef SS_LIST(const SsType *) SsTypeList;

typedef struct {
    const SsRow *row; /* NULL if no row of the table describes it */
    guint group_sizes[SS_MAX_OPERAND_GROUPS];
    SsUses operands;
    SsTypeList result_types;
    SsStrings attributes; /* "name = value", or several with commas between */
    /* Without a row: */
    SsFragments fragments;
    SsUses *region_arguments; /* for each region, those that are declared before it */
} SsCustomOp;

typedef struct {
    SsModule *module;
    SsArena *scratch;
    SsNormaliser *normaliser;
    SsFault *fault;
    GHashTable *types;          /* as written -> SsType, until another alias is defined */
    GHashTable *first_mentions; /* made when first needed */
} SsOpReader;

/* Tries each row. FALSE if none fits: then there is a fault, unless a row allows the text to be kept as it
 * is. */
gboolean ss_custom_op_match(SsOpReader *reader, const SsStatement *statement, const SsRow *rows,
                            SsCustomOp *op);

/* For an op of unknown syntax: finds its operands, and guesses its result types from what its text ends with.
 */
void ss_custom_op_guess(SsOpReader *reader, const SsStatement *statement, SsCustomOp *op);

/* Reads the type at `*at` and moves past it. NULL if there is none, or MLIR rejects it. */
const SsType *ss_read_type(SsOpReader *reader, const SsToken **at);
/* Reads `(type, ...)` or a lone type. */
gboolean ss_read_type_group(SsOpReader *reader, const SsToken **at, SsTypeList *types);
