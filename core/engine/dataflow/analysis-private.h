/* What the parts of the solver ask of each other. */
#pragma once

#include "engine/dataflow/analysis.h"

/* Past this size a value becomes a symbol, so that no walk of a fact is long. */
enum { SS_MAX_FACT_SIZE = 600, SS_MAX_FACT_TERMS = 64 };

/* opaque.c */

gboolean ss_type_has_fact(const SsType *type);
/* `value` as a symbol that varies along `axes`. `runs` has an item for each axis, or is NULL if nothing is
 * known. */
const SsExpr *ss_opaque(SsAnalysis *analysis, SsIrValue *value, guint axes, const SsAxisInfo *runs);
/* `fact`, or a symbol for `value` if that is NULL or too large. */
const SsExpr *ss_fact_or_opaque(SsAnalysis *analysis, SsIrValue *value, const SsExpr *fact);
/* A symbol for what joined `pointers` have along `axes` beyond their strides. */
const SsExpr *ss_irregular_rest(SsAnalysis *analysis, SsIrValue *pointers, guint axes);
/* For a block argument that nothing is known to flow into. Divisibility on a function's arguments is trusted.
 */
const SsExpr *ss_opaque_argument(SsAnalysis *analysis, SsIrValue *argument);
/* For a result that has no expression: it still cannot vary where no operand of an elementwise op does. */
const SsExpr *ss_opaque_result(SsAnalysis *analysis, SsIrValue *result);
const SsExpr *ss_program_symbol(SsPool *pool, gboolean is_id, guint axis);
/* The symbol in a fact made by the functions above. */
SsSymbol *ss_symbol_in(const SsExpr *fact);
/* A scalar symbol as a fact: a boolean one is tested. */
const SsExpr *ss_symbol_fact(SsPool *pool, SsSymbol *symbol);

/* transfer.c and transfer-arith.c. NULL if the op is not modelled. Every operand that can have a fact has
 * one. */

const SsExpr *ss_transfer(SsAnalysis *analysis, const SsIrValue *result);
const SsExpr *ss_transfer_arith(SsAnalysis *analysis, const SsIrOp *op);

/* slots.c. A slot is one scalar part of a fact, with a key that says which: x + s * i0 + 8 has the pointer x,
 * the coefficient s of i0 and the coefficient 8 of 1. Facts are joined slot by slot. */

typedef enum {
    SS_SLOT_POINTER,
    SS_SLOT_COEFFICIENT, /* of the product of indices in `key`; of 1, the offset */
    SS_SLOT_BOUND,       /* the s of a comparison `key` + s >= 0 */
    SS_SLOT_GUARD,       /* the part of a mask that is the same on all lanes */
    SS_SLOT_CONJUNCT,    /* a part `key` of a mask that is no bound; 1 if it is there */
    SS_SLOT_FIELD,       /* argument number `key` of a view */
} SsSlotKind;

typedef struct {
    SsSlotKind kind;
    const SsExpr *key;
    const SsExpr *value;
} SsSlot;

typedef SS_LIST(SsSlot) SsSlots;

/* FALSE if the fact has no scalar parts to speak of: a gathered pointer, a host descriptor. */
gboolean ss_slots_of(const SsExpr *fact, const SsType *type, SsSlots *slots);
const SsExpr *ss_slots_compose(SsPool *pool, SsSlots slots, const SsType *type);
/* Its value in `slots`, or what its absence means. */
const SsExpr *ss_slot_value(SsSlots slots, const SsSlot *slot);
SsSlot *ss_slot_find(SsSlots slots, const SsSlot *like);
/* Adds to `all` the slots of `more` that it lacks. */
void ss_slots_unite(SsArena *arena, SsSlots *all, SsSlots more);
const char *ss_slot_role(SsArena *arena, const SsSlot *slot, const SsType *type);
/* The fact of `condition ? then : otherwise`, or NULL. */
const SsExpr *ss_select_facts(const SsExpr *condition, const SsExpr *then, const SsExpr *otherwise,
                              const SsType *type);

/* flow.c */

SsJoin *ss_join_of_op(SsAnalysis *analysis, SsIrOp *op);
typedef SS_LIST(MlirBlock) SsBlocks;
/* The blocks in reverse post-order, then the unreachable ones. Makes the joins of all but the first. */
SsBlocks ss_order_blocks(SsAnalysis *analysis, SsIrOp *owner, MlirRegion region);
/* Whether `expr` means the same on every edge into `join`, and can be evaluated there. */
gboolean ss_is_settled_before(const SsAnalysis *analysis, const SsJoin *join, const SsExpr *expr);
const SsExpr *ss_edge_fact(const SsAnalysis *analysis, const SsJoin *join, guint edge, guint index);

/* join-branches.c and join-loops.c */

const SsExpr *ss_join_branches(SsAnalysis *analysis, SsJoin *join, guint index);
/* `value` as a symbol of its own, with the runs that all of `incoming` have. */
const SsExpr *ss_join_opaque(SsAnalysis *analysis, SsIrValue *value, SsExprs incoming);
void ss_loop_update_counter(SsAnalysis *analysis, SsJoin *loop);
/* What the loop's `index`th value is supposed to be at the start of an iteration. */
const SsExpr *ss_loop_hypothesis(SsAnalysis *analysis, SsJoin *loop, guint index);
/* Takes each value's step from the last sweep. TRUE if one has changed. Sets `is_failing`. */
gboolean ss_loop_guess(SsAnalysis *analysis, SsJoin *loop);
/* Gives up on the parts of the hypotheses that the last sweep did not confirm. */
void ss_loop_weaken(SsAnalysis *analysis, SsJoin *loop);
const SsExpr *ss_loop_result(SsAnalysis *analysis, SsJoin *loop, guint index);

/* refine.c */

void ss_note_incoming(SsAnalysis *analysis, SsSymbol *symbol, SsExprs incoming);
/* Once the facts stand: tightens the ranges and divisors of symbols, by what flows into them and by
 * assumptions. */
void ss_refine_symbols(SsAnalysis *analysis, SsIrOps ops);

/* assumptions.c */

/* Reads an assumption, and fixes the value that it sets to a constant. */
gboolean ss_assumption_prepare(SsAnalysis *analysis, SsIrOps functions, const char *text, GError **error);
/* Once the facts stand: states them as conditions. */
gboolean ss_assumptions_state(SsAnalysis *analysis, SsIrOps functions, SsStrings texts, GError **error);
