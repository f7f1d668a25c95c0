/* How each of Triton's ops is lowered. */
#pragma once

#include "engine/lower/vectors.h"

/* By the time that a rule runs, every value of the function has its lowered type. */
typedef struct {
    SsBuilder at;
    SsIrOp *op;
    SsModule *module;
    const SsType *type;      /* of the first result, or NULL */
    const SsType *was;       /* the same before the lowering */
    SsOpKind target;         /* of the rule */
    SsIrValues replacements; /* one for each result, unless the op itself becomes another */
} SsLowering;

typedef struct {
    gboolean (*is_exact)(const SsIrOp *op); /* NULL if it always is */
    void (*lower)(SsLowering *lowering);
    SsOpKind target; /* the op that it makes, if `lower` serves several */
} SsLoweringRule;

/* NULL if there is none. */
const SsLoweringRule *ss_lowering_rule(const SsIrOp *op);

static inline void ss_lowering_give(SsLowering *lowering, SsIrValue *replacement)
{
    SS_APPEND(lowering->module->arena, lowering->replacements, replacement);
}

/* library.c: calls of libdevice, of Intel's IMF and of AMD's OCML that MLIR has an op for. */
/* The op that a tt.extern_elementwise can become, or SS_OTHER_OP. */
SsOpKind ss_library_op(const SsIrOp *call);

/* folds.c: tt.reduce and tt.scan. One that combines with a single op has an op of the vector dialect; any
 * other becomes a loop over the slices of its axis. */
gboolean ss_fold_is_exact(const SsIrOp *op);
void ss_lower_fold(SsLowering *lowering);

/* The op of arith that a reduction of the vector dialect combines with, or SS_OTHER_OP. */
SsOpKind ss_reduction_combiner(const SsIrOp *reduction);
