/* Between the files of the distribution. */
#pragma once

#include "engine/ir/channels.h"
#include "engine/lower/distribute.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

/* Axes that must be cut alike, since ops take elements from one to the same place in another. */
typedef struct SsAxisClass SsAxisClass;
struct SsAxisClass {
    SsAxisClass *merged_into;
    gint64 size;
    gboolean is_whole; /* some op looks along it, so every subgroup needs all of it */
    gboolean has_rows; /* it is not the last axis of some tile */
    gint64 parts;
    SsIrValue *start; /* of this subgroup's part */
};

/* How a vector is spread over subgroups and lanes. One that comes from scalars alone has none. */
typedef struct {
    const SsType *type; /* as the workgroup sees it */
    SsAxisClass *axes[SS_MAX_RANK];
    gboolean is_held;
    SsIrValue *registers; /* once it is held: a flat vector, or a scalar if there is one register */
} SsSpread;

/* A subgroup's part. Lane l has row r of column 16 b + l in register b * rows + r. With fewer than 16
 * columns, several lanes hold the same. */
typedef struct {
    guint row_rank; /* the axes that count as rows; all, if there are no columns */
    gint64 rows;
    gint64 columns;
    gint64 registers;
} SsPart;

typedef enum {
    SS_SAME_IN_LANES,
    SS_OWN_COLUMN, /* a column that the lane itself holds */
    SS_ANY_PLACE,
} SsVariation;

/* The indices of an element in the whole vector, each an i32. */
typedef struct {
    SsIrValue *indices[SS_MAX_RANK];
    SsVariation variations[SS_MAX_RANK];
} SsElement;

typedef struct {
    SsArena *arena;
    SsModule *module;
    SsDistribution result;
    GHashTable *spreads; /* a value, or a store -> SsSpread */
    GHashTable *depths;  /* a vector without a spread -> the longest chain of ops that leads to it */
    SsChannels channels;
    gboolean needs_barriers;
    SsBuilder top; /* of the function */
    SsBuilder at;
    GHashTable *numbers;  /* constants at the top */
    GHashTable *elements; /* what the current loop has computed */
    SsIrValue *lane;
    SsIrValue *subgroup;
} SsDistributor;

static inline SsSpread *ss_spread_of(const SsDistributor *self, const void *value_or_store)
{
    return g_hash_table_lookup(self->spreads, value_or_store);
}

/* As the workgroup sees it, even once a loop carries it as registers. */
static inline const SsType *ss_whole_type(const SsDistributor *self, const SsIrValue *value)
{
    return ss_spread_of(self, value) ? ss_spread_of(self, value)->type : value->type;
}

static inline void ss_distributor_refuse(SsDistributor *self, const SsIrOp *op)
{
    if (!self->result.obstacle)
        self->result.obstacle = op;
}

/* spread.c */

/* Gives values and stores their spreads, and cuts axes among subgroups. */
void ss_spread_function(SsDistributor *self, SsIrOp *function, SsIrOps ops);
SsAxisClass *ss_axis_class(const SsSpread *spread, guint axis);
SsAxisClass *ss_whole_axis_new(const SsDistributor *self, gint64 size);
SsPart ss_part_of(const SsSpread *spread);
/* What a load is held as: its result after the shape ops that alone use it. */
SsIrValue *ss_held_form(const SsIrOp *load, gboolean *is_transposed);
/* The axis of `to` that a shape cast makes of `axis`; -1 if there is none. */
int ss_reshaped_axis(const SsType *from, guint axis, const SsType *to);
/* The axis that a reduction or a scan runs along. */
guint ss_folded_axis(const SsIrOp *op);

/* registers.c: all build at `self->at`. */

SsIrValue *ss_number(SsDistributor *self, gint64 number);
SsIrValue *ss_sum(SsDistributor *self, SsIrValue *x, SsIrValue *y);
SsIrValue *ss_scaled(SsDistributor *self, SsIrValue *x, gint64 factor);
/* x / step % count. */
SsIrValue *ss_digit(SsDistributor *self, SsIrValue *x, gint64 step, gint64 count);
SsIrValue *ss_test(SsDistributor *self, SsPredicate predicate, SsIrValue *x, SsIrValue *y);
SsIrValue *ss_choice(SsDistributor *self, SsIrValue *condition, SsIrValue *x, SsIrValue *y);
SsIrValue *ss_as_index(SsDistributor *self, SsIrValue *x);
/* `mode` is as gpu.shuffle spells it. */
SsIrValue *ss_shuffled(SsDistributor *self, const char *mode, SsIrValue *value, SsIrValue *offset);

typedef struct {
    SsIrOp *op; /* NULL for a single trip */
    SsBuilder outside;
    GHashTable *elements;
    SsIrValue *counter;
    SsIrValue *carried; /* NULL if it carries nothing */
} SsLaneLoop;

SsLaneLoop ss_loop_begin(SsDistributor *self, gint64 first, gint64 end, SsIrValue *initial);
/* Returns what the last trip gave as `next`. */
SsIrValue *ss_loop_end(SsDistributor *self, const SsLaneLoop *loop, SsIrValue *next);

const SsType *ss_registers_type(const SsDistributor *self, gint64 count, const SsType *element);
SsIrValue *ss_with_register(SsDistributor *self, SsIrValue *registers, SsIrValue *number, SsIrValue *value);
/* The element that the lane has in a register. */
SsElement ss_element_in(SsDistributor *self, const SsSpread *spread, SsIrValue *number);
/* From whichever lane has it. All lanes must ask together. */
SsIrValue *ss_read_element(SsDistributor *self, const SsSpread *spread, SsIrValue *registers,
                           const SsElement *element);

/* element.c */

/* One element of a vector, as a scalar. A scalar is its own. */
SsIrValue *ss_compute(SsDistributor *self, SsIrValue *value, const SsElement *element);
/* Likewise, from its op, even if the result is a scalar. */
SsIrValue *ss_compute_result(SsDistributor *self, SsIrValue *value, const SsElement *element);
/* The lane's registers for `value`, if it were spread like that. */
SsIrValue *ss_hold(SsDistributor *self, SsIrValue *value, const SsSpread *like);
SsElement ss_reshape_element(SsDistributor *self, const SsElement *element, const SsType *from,
                             const SsType *to);

/* distribute-folds.c */

/* One element of a reduction or a vector.contract. */
SsIrValue *ss_compute_reduction(SsDistributor *self, SsIrOp *op, const SsElement *element);
SsIrValue *ss_compute_contraction(SsDistributor *self, SsIrOp *op, const SsElement *element);
SsIrValue *ss_distribute_scan(SsDistributor *self, SsIrOp *op);
SsIrValue *ss_distribute_dpas(SsDistributor *self, SsIrOp *op);

/* distribute-accesses.c */

/* One element of an xegpu.load or xegpu.load_nd. */
SsIrValue *ss_compute_load(SsDistributor *self, SsIrOp *op, const SsElement *element);
void ss_distribute_load(SsDistributor *self, SsIrOp *op);
void ss_distribute_store(SsDistributor *self, SsIrOp *op);
void ss_distribute_prefetch(SsDistributor *self, SsIrOp *op);
