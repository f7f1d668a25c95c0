/* What the names in a kernel's expressions stand for, and who uses each value. */
#pragma once

#include "compare/side.h"

typedef SS_LIST(const SsValue *) SsValueList;

typedef struct {
    const SsSide *side;
    const SsSnapshot *snapshot;
    SsValueList arguments;    /* of its kernels, in order, each name once */
    const SsOp **access_ops;  /* for each access; NULL if it is not in the snapshot */
    const SsOp **first_users; /* for each value; NULL if it has none */
    const SsOp **functions;   /* for each op, the one that holds it */
    guint *loop_depths;       /* for each op, not counting itself */
    GHashTable *names;
} SsKernelIndex;

SsKernelIndex *ss_kernel_index_new(SsArena *arena, const SsSide *side);

/* The value that `name` stands for in an expression at `op`, or NULL. */
const SsValue *ss_kernel_index_look_up(const SsKernelIndex *index, const SsOp *op, const char *name);

gboolean ss_kernel_index_is_argument(const SsKernelIndex *index, const SsValue *value);
/* As expressions show it. */
const char *ss_argument_name(const SsValue *argument);

/* Whether it only passes its operand on, in another shape or type. */
gboolean ss_op_passes_on(const SsOp *op);
