/* Expressions as scalar ops. Each op is made once, and outside every loop in which it does not change.
 *
 * At a site in a loop over %k, ss_emit_integer(site, 64 * pid + k, 32) makes
 *
 *     %0 = arith.muli %pid, %c64_i32 : i32     before the loop
 *     %1 = arith.addi %0, %k : i32             at the site
 *
 * The other files of this folder build whole accesses from such scalars. */
#pragma once

#include "engine/dataflow/folding.h"
#include "engine/ir/edit.h"

/* Lives as long as the analysis. */
typedef struct {
    SsAnalysis *analysis;
    GHashTable *made;     /* a description of an op -> SsIrValues */
    GHashTable *carried;  /* SsSymbol, SsJoin for its counter, or SsAtom of a loaded lane -> its value */
    GHashTable *exported; /* a value in the test of an scf.while -> the result that it became */
    GHashTable *replaced; /* the result of an access -> the value that took its place */
    GHashTable *last_constants; /* a scope's entry block -> the last of the constants at its top */
    GHashTable *chains;         /* pointers in a long chain -> what its gathers share of them */
    guint *positions;           /* by id, of the ops that were there at the start, in the order of the text */
    guint position_count;
} SsEmitter;

/* A site is an insertion point, with those of the kernel's own values that may be used there. */
typedef struct {
    SsEmitter *emitter;
    SsBuilder at;
    const SsFolder *folder;
} SsSite;

SsEmitter *ss_emitter_new(SsAnalysis *analysis);
/* The variables of the loops around it may always be used. */
SsSite ss_site_new(SsEmitter *emitter, SsBuilder at, SsIrValues usable, SsIrValues also_usable);

/* With 32 bits the value wraps, so it is right whenever the result fits. */
SsIrValue *ss_emit_integer(SsSite site, const SsExpr *expr, guint bits);
SsIrValue *ss_emit_boolean(SsSite site, const SsExpr *condition);
SsIrValue *ss_emit_pointer(SsSite site, const SsExpr *address, const SsType *pointee);

/* A pure op with one result, named after `stem`, which may be NULL. The second has `attribute` as `text`. */
SsIrValue *ss_emit_op(SsSite site, SsOpKind kind, SsIrValues operands, const SsType *type, const char *stem);
SsIrValue *ss_emit_op_with(SsSite site, SsOpKind kind, SsIrValues operands, const SsType *type,
                           const char *stem, const char *attribute, const char *text);
SsIrValue *ss_emit_comparison(SsSite site, SsPredicate predicate, SsIrValue *x, SsIrValue *y);
SsIrValue *ss_emit_constant(SsSite site, const SsType *type, gint64 number);
/* The outermost loop around the site that defines none of `operands`; failing that, the site's own op. */
SsIrOp *ss_site_outermost(SsSite site, SsIrValues operands);

const SsType *ss_integer_type(const SsModule *module, guint bits);
/* An integer element without its sign; any other as it is. */
const SsType *ss_signless_type(const SsModule *module, const SsType *element);

/* symbols.c: the value of a symbol, in its own type. May add it to the loop or branch that it belongs to. */
SsIrValue *ss_emit_symbol(SsSite site, SsSymbol *symbol);
/* The same for an atom, which may be one lane of a loaded tensor. */
SsIrValue *ss_emit_symbol_atom(SsSite site, const SsAtom *atom);
