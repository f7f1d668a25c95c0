/* Changing a module, with its records kept true. */
#pragma once

#include "engine/ir/query.h"

/* Where new ops go, and what they are made from. */
typedef struct {
    SsIrOp *before;
    const SsIrOp *origin; /* gives them its place in the input and in Python */
} SsBuilder;

#define SS_VALUES(...)                                                                                       \
    ((SsIrValues){(SsIrValue *[]){__VA_ARGS__}, sizeof((SsIrValue *[]){__VA_ARGS__}) / sizeof(SsIrValue *)})
#define SS_NO_VALUES ((SsIrValues){NULL, 0})

/* Records an op that was made elsewhere. Its results are named after `stem`, which may be NULL. */
SsIrOp *ss_op_adopt(MlirOperation handle, const char *name, const SsIrOp *origin, const char *stem);

/* An op with one result, or none if `type` is NULL. The result is named after `stem`, which may be NULL. */
SsIrOp *ss_build(SsBuilder at, SsOpKind kind, SsIrValues operands, const SsType *type, const char *stem);
SsIrValue *ss_build_value(SsBuilder at, SsOpKind kind, SsIrValues operands, const SsType *type,
                          const char *stem);
/* A tensor or vector gets the number in every element. */
SsIrValue *ss_build_integer(SsBuilder at, const SsType *type, gint64 number);
SsIrValue *ss_build_zero(SsBuilder at, const SsType *type);
/* An scf.if whose branches end in an empty scf.yield, given in `yields`. `yields[1]` is NULL without an else.
 */
SsIrOp *ss_build_if(SsBuilder at, SsIrValue *condition, const SsType *type, gboolean has_else,
                    SsIrOp *yields[2]);

/* An op with one region of one block. If `terminator` is not SS_OTHER_OP, the block ends in such an op with
 * no operands, given in `last`. */
SsIrOp *ss_build_with_body(SsBuilder at, SsOpKind kind, SsIrValues operands, SsOpKind terminator,
                           SsIrOp **last);

/* Makes it an upstream op of another kind, with the same operands, results and regions and no attributes. */
void ss_op_become(SsIrOp *op, SsOpKind kind);
void ss_value_set_type(SsIrValue *value, const SsType *type);
void ss_op_set_attribute(SsIrOp *op, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ss_op_set_integers(SsIrOp *op, const char *name, const char *element, const gint64 *numbers,
                        guint count);
void ss_op_copy_attribute(SsIrOp *to, const SsIrOp *from, const char *name);
void ss_op_set_operands(SsIrOp *op, SsIrValues operands);
void ss_op_insert_operand(SsIrOp *op, guint index, SsIrValue *operand);
void ss_op_remove_operand(SsIrOp *op, guint index);
void ss_op_mark_changed(SsIrOp *op);
void ss_op_move_before(SsIrOp *op, const SsIrOp *place);

/* The op must have no users left. */
void ss_op_erase(SsIrOp *op);
/* Gives the uses of `old` to `replacement`. */
void ss_value_replace(SsIrValue *old, SsIrValue *replacement);
/* The two trade names, so that a replacement reads as the original did. Both must be lone results. */
void ss_value_take_name(SsIrValue *replacement, SsIrValue *old);

/* A copy at `at`, with the operands looked up in `mapping` (SsIrValue -> SsIrValue), which gets the new
 * values. */
SsIrOp *ss_op_clone(SsBuilder at, const SsIrOp *op, GHashTable *mapping);

SsIrValue *ss_block_add_argument(SsIrOp *owner, MlirBlock block, const SsType *type, const char *stem);
/* For ops with regions. The op and its other results keep their records. */
SsIrValue *ss_op_add_result(SsIrOp *op, const SsType *type, const char *stem);
/* It must be unused. */
void ss_op_drop_result(SsIrOp *op, guint index);
