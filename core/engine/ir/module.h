/* A module held by MLIR, with what MLIR does not keep: names, the input's lines and spellings, and identity.
 *
 * The MLIR location of every op and block argument is a name that stands for our record of it, so identity
 * survives whatever keeps locations, MLIR's own passes included.
 *
 *     %rows = tt.expand_dims %range {axis = 1 : i32} : tensor<64xi32> -> tensor<64x1xi32>
 *
 * is an SsIrOp of kind SS_TT_EXPAND_DIMS and dialect SS_DIALECT_TT, whose `row` is the line of
 * triton-syntax.txt that read it and will print it. Its result is an SsIrValue named "%rows". MLIR holds its
 * operands and attributes; query.h reads them and edit.h changes them. */
#pragma once

#include <mlir-c/Diagnostics.h>

#include "engine/ir/context.h"
#include "engine/ir/locations.h"
#include "engine/ir/syntax.h"
#include "model/op-kind.h"

typedef struct SsModule SsModule;
typedef struct SsIrOp SsIrOp;

typedef struct {
    guint id;
    MlirValue handle;
    const SsType *type;
    const char *name;   /* "%rows_5"; in a group of results, the name that they share */
    int place_in_group; /* the 2 of %acc#2, or -1 */
    const char *label;  /* the Python variable, or NULL */
    SsIrOp *op;         /* its defining op, or the op that holds its block */
    gboolean is_argument;
    guint line;
    SsLocation location; /* of a block argument */
} SsIrValue;

typedef SS_LIST(SsIrValue *) SsIrValues;
typedef SS_LIST(SsIrOp *) SsIrOps;

typedef enum { SS_HOLE_NONE, SS_HOLE_OPERAND, SS_HOLE_ARGUMENT, SS_HOLE_REGION } SsHoleKind;

/* A stretch of an op that is printed back as it was written, and what comes after it. */
typedef struct {
    const char *text;
    SsHoleKind hole;
} SsFragment;

typedef SS_LIST(SsFragment) SsFragments;

struct SsIrOp {
    guint id;
    SsModule *module;
    MlirOperation handle; /* null once erased */
    const char *name;     /* as current Triton spells it: "tt.func", "ttg.convert_layout" */
    const char *spelling; /* as the input does */
    SsOpKind kind;
    SsDialect dialect;
    SsTraits traits;
    gboolean is_upstream;
    gboolean is_unknown;
    gboolean is_generic; /* written in generic form */
    const SsRow *row;    /* the spelling that it was read in, or NULL */
    guint8 group_sizes[SS_MAX_OPERAND_GROUPS];
    SsFragments fragments;
    SsIrValues results;
    SsLocation location;
    guint line;
    guint column;
    guint origin; /* the id of the op that it was made from, or 0 */
    guint born_step;
    guint changed_step;
    guint access; /* 1 + the index of the access that it performs, or 0 */
};

typedef struct {
    const char *name;
    const char *definition; /* the whole line, as written */
    const char *expansion;  /* NULL for a location */
    gboolean follows_ops;
} SsAliasText;

struct SsModule {
    SsArena *arena;
    SsContext *home;
    MlirContext context;
    MlirModule handle;
    const SsSyntax *syntax;
    SsTypes *types;
    SsIrOp *root;
    SsIrOps ops;       /* by id, erased ones too */
    SsIrValues values; /* by id */
    SS_LIST(SsAliasText) aliases;
    gboolean is_legacy;             /* spelled as before Triton 3.0 */
    gboolean has_short_descriptors; /* spelled as by Triton 3.8, which has no block pointers */
    gboolean has_cache_policies;    /* spelled as by Triton 3.9 */
    guint step;                     /* stamped on the ops that are made or changed */
    guint ops_added, ops_removed, ops_changed;
    /* MLIR's first error since ss_module_clear_error(). */
    const char *error;
    MlirLocation error_location;
    MlirDiagnosticHandlerID error_handler;
    GHashTable *records;      /* MlirLocation -> SsIrOp or SsIrValue */
    GHashTable *names;        /* every value name in use -> the next suffix to try */
    GHashTable *attributes;   /* text -> MlirAttribute */
    GHashTable *observations; /* SsIrOp -> what later stages made of that access; made when first needed */
};

/* Both are empty. The first releases `home` when it is freed, and the second has a context of its own. */
SsModule *ss_module_new_in(SsContext *home);
SsModule *ss_module_new(void);
void ss_module_free(SsModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsModule, ss_module_free)

void ss_module_clear_error(SsModule *module);
/* Whether MLIR has such an op. Loads its dialect. */
gboolean ss_module_knows_op(SsModule *module, const char *name);
SsTraits ss_upstream_traits(const SsIrOp *op);

/* Gives `handle` and its results new records, and takes over its location. The results have no names yet. */
SsIrOp *ss_module_record_op(SsModule *module, MlirOperation handle, const char *name);
SsIrValue *ss_module_record_value(SsModule *module, MlirValue handle, SsIrOp *owner);
/* A name like "%stem" or "%stem_7" that no value has. `stem` may be NULL. */
const char *ss_module_fresh_name(SsModule *module, const char *stem);
void ss_module_reserve_name(SsModule *module, const char *name);

/* NULL for a null handle. */
SsIrOp *ss_module_op(const SsModule *module, MlirOperation handle);
SsIrValue *ss_module_value(const SsModule *module, MlirValue handle);

/* "%rows_5", "%acc#2". */
void ss_value_append_name(const SsIrValue *value, GString *out);
char *ss_value_name(SsArena *arena, const SsIrValue *value);
SsPlace ss_op_place(const SsIrOp *op);
