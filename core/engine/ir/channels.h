/* The ways in which loops and branches pass a value on: from operands to block arguments and results. */
#pragma once

#include "engine/ir/query.h"

enum { SS_FOR_CONTROL_OPERANDS = 3 }; /* the bounds and the step, before what an scf.for passes on */

typedef struct {
    SsIrOp *op;
    guint operand;
    guint successor;    /* of a cf branch */
    guint own_operands; /* how many of the op's first operands are not passed on */
} SsInlet;

/* Values that stand or fall together, with the operands that flow into them. */
typedef struct {
    SsIrValues values;
    SS_LIST(SsInlet) inlets;
} SsChannel;

typedef SS_LIST(SsChannel) SsChannels;

/* Of scf.for, scf.while, scf.if and blocks that only cf.br and cf.cond_br lead to; each op's in order. */
SsChannels ss_find_channels(SsArena *arena, SsIrOps ops);

static inline SsIrValue *ss_inlet_value(const SsInlet *inlet)
{
    return ss_op_operand(inlet->op, inlet->operand);
}

/* The two halves of removing channels. By the second, their values must be unused. */
void ss_channels_cut_inlets(SsChannels channels);
void ss_channels_drop_values(SsChannels channels);

/* Tells a cf.cond_br that it has `change` more operands for a successor. Other ops need no telling. */
void ss_branch_count_operands(SsIrOp *op, guint successor, int change);
