/* Between assign.c, which keeps each value's layouts, and assign-ops.c, which knows what each op needs. */
#pragma once

#include "engine/lower/assign.h"

/* An op that has its layout, and whose operands have yet to get theirs. */
typedef struct {
    SsIrOp *op;
    SsVectorLayout layout;
} SsLayoutTask;

typedef struct {
    SsArena *arena;
    SsSubgroupGrid grid;
    gboolean is_trial;    /* nothing is changed */
    GHashTable *versions; /* a value of the input -> Versions */
    GHashTable *original; /* a repeated or converted value -> that of the input */
    GHashTable *channels; /* SsIrValue -> SsChannel */
    SS_LIST(SsLayoutTask) tasks;
    const SsIrOp *obstacle;
} SsAssigner;

static inline gboolean ss_assigner_is_shared(const SsAssigner *self)
{
    return self->grid.rows * self->grid.columns > 1;
}

/* Where it does not hold, the grid does not fit. One subgroup alone can do anything. */
static inline void ss_assigner_require(SsAssigner *self, gboolean holds, const SsIrOp *op)
{
    if (!holds && ss_assigner_is_shared(self) && !self->obstacle)
        self->obstacle = op;
}

static inline SsVectorLayout ss_assigner_plain(const SsAssigner *self, const SsType *type)
{
    return ss_layout_plain(self->grid, type);
}

/* assign.c */

void ss_assigner_set(const SsAssigner *self, SsIrOp *op, const char *name, const SsVectorLayout *layout);
/* The operand as it was before any value was repeated or converted. */
SsIrValue *ss_assigner_operand(const SsAssigner *self, const SsIrOp *op, guint index);
/* `value` in that layout: itself, a copy of its op, or a conversion. */
SsIrValue *ss_assigner_provide(SsAssigner *self, SsIrValue *value, SsVectorLayout wanted);
void ss_assigner_want(SsAssigner *self, SsIrOp *op, guint index, SsVectorLayout wanted);

/* assign-ops.c */

/* The layout that `op` computes in, if its result is wanted in `wanted`. */
SsVectorLayout ss_own_layout(const SsAssigner *self, const SsIrOp *op, SsVectorLayout wanted);
void ss_lay_out_operands(SsAssigner *self, SsLayoutTask task);
/* Starts the flow, if `op` takes vectors and gives none. */
void ss_lay_out_root(SsAssigner *self, SsIrOp *op);
