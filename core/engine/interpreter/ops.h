/* How the interpreter executes each op. model/op-table.h names the handlers, which are in ops-*.c. */
#pragma once

#include "engine/interpreter/machine.h"
#include "engine/ir/channels.h"

/* One lane of an elementwise op. */
typedef struct {
    SsMachine *machine;
    const SsInstruction *instruction;
    guint index;
    guint bits;    /* of the first operand */
    guint8 taints; /* of the operands, to become the result's */
} SsLane;

/* `b` is the last operand. The result is wrapped to its type. */
typedef gint64 SsLaneFunc(SsLane *lane, gint64 a, gint64 b);
/* Decodes attributes and tests what the signature cannot say. FALSE if the op cannot be executed. */
typedef gboolean SsPrepareFunc(SsMachine *machine, SsInstruction *instruction);
typedef void SsExecuteFunc(SsMachine *machine, SsInstruction *instruction);

struct SsOpRule {
    /* A letter for each operand, `>`, and one for each result: i integer, f float, p pointer, n any of those,
     * w block pointer or descriptor. A `*` after a letter repeats it any number of times. NULL allows
     * anything. */
    const char *signature;
    SsPrepareFunc *prepare; /* may be NULL */
    SsExecuteFunc *execute;
    union {
        SsLaneFunc *lane;
        double (*unary)(double);
        double (*binary)(double, double);
        double (*ternary)(double, double, double);
    } function;
    gboolean is_stand_in; /* for an op that has no rule, or does not fit it */
};

// clang-format off
/* The rule for each form of cell in the interpreter's column. */
#define SS_RULE_NONE                       {0}
#define SS_RULE_EXECUTE(types, f)          {types, .execute = f}
#define SS_RULE_PREPARE(types, first, f)   {types, first, .execute = f}
#define SS_RULE_CHOOSE(types, choose)      {types, .prepare = choose}
#define SS_RULE_LANES(types, f)            {types, ss_prepare_elementwise, ss_execute_lanes, .function.lane = f}
#define SS_RULE_ROUNDS(types, f)           {types, ss_prepare_rounding, ss_execute_lanes, .function.lane = f}
#define SS_RULE_UNARY(f)                   {"f>f", ss_prepare_floats, ss_execute_floats, .function.unary = f}
#define SS_RULE_TEST(f)                    {"f>i", ss_prepare_floats, ss_execute_floats, .function.unary = f}
#define SS_RULE_BINARY(f)                  {"fn>f", ss_prepare_floats, ss_execute_floats, .function.binary = f}
#define SS_RULE_TERNARY(f)                 {"fff>f", ss_prepare_floats, ss_execute_floats, .function.ternary = f}

/* The table declares the handlers that it names. */
#define SS_DECLARE_NONE
#define SS_DECLARE_EXECUTE(types, f)          SsExecuteFunc f;
#define SS_DECLARE_PREPARE(types, first, f)   SsPrepareFunc first; SsExecuteFunc f;
#define SS_DECLARE_CHOOSE(types, choose)      SsPrepareFunc choose;
#define SS_DECLARE_LANES(types, f)            SsLaneFunc f;
#define SS_DECLARE_ROUNDS(types, f)           SsLaneFunc f;
#define SS_DECLARE_UNARY(f)                   double f(double);
#define SS_DECLARE_TEST(f)                    double f(double);
#define SS_DECLARE_BINARY(f)                  double f(double, double);
#define SS_DECLARE_TERNARY(f)                 double f(double, double, double);
#define SS_OP(kind, name, role, traits, verifier, transfer, interpreter, ...) SS_DECLARE_##interpreter
#include "model/op-table.h"
// clang-format on

SsPrepareFunc ss_prepare_floats, ss_prepare_rounding;
SsExecuteFunc ss_execute_floats;
/* What tt.load and tt.store adopt for a block pointer. */
extern const SsOpRule ss_block_pointer_load, ss_block_pointer_store;

/* NULL if there is none. */
const SsOpRule *ss_op_rule(SsOpKind kind);
/* Makes `rule`, which may be NULL, the instruction's. FALSE if it does not fit. */
gboolean ss_instruction_adopt(SsMachine *machine, SsInstruction *instruction, const SsOpRule *rule);

/* The word in an attribute like #vector.kind<add> or #gpu<dim x>; empty if there is none. */
char *ss_op_keyword(const SsIrOp *op, const char *attribute);

#define SS_IN(instruction, index) ((instruction)->in.items[index])
#define SS_OUT(instruction) ((instruction)->out.items[0])

static inline SsTensors ss_tensors_slice(SsTensors tensors, guint first, guint count)
{
    return (SsTensors){count ? tensors.items + first : NULL, count};
}

static inline SsTensors ss_tensors_from(SsTensors tensors, guint first)
{
    return ss_tensors_slice(tensors, first, tensors.length - first);
}

static inline SsView *ss_view(const SsTensor *tensor)
{
    return (SsView *)tensor->lanes;
}

static inline void ss_lane_copy(SsTensor *to, guint to_index, const SsTensor *from, guint from_index)
{
    to->lanes[to_index] = from->lanes[from_index];
    to->taints[to_index] = from->taints[from_index];
}

/* Steps `index` through `shape` in row-major order. */
static inline void ss_index_advance(gint64 *index, const gint64 *shape, guint rank)
{
    for (guint axis = rank; axis-- > 0 && ++index[axis] == shape[axis];)
        index[axis] = 0;
}

/* machine.c */

/* Runs from `entry` to a terminator that leaves the region, and returns that; NULL if the machine stopped. */
const SsInstruction *ss_machine_execute_region(SsMachine *machine, SsBlock *entry);
void ss_tensor_copy(SsTensor *to, const SsTensor *from);
/* Copies all at once. Stops the machine if they do not match. */
void ss_machine_pass(SsMachine *machine, const SsInstruction *instruction, SsTensors to, SsTensors from);
/* For lanes with `taints` that decide an address, a mask or a branch. */
void ss_machine_steer(SsMachine *machine, const SsInstruction *instruction, guint8 taints);

/* elementwise.c */

/* Tests that every operand has as many lanes as the result. The mode gets the predicate, if any. */
gboolean ss_prepare_elementwise(SsMachine *machine, SsInstruction *instruction);
void ss_execute_lanes(SsMachine *machine, SsInstruction *instruction);

/* moves.c */

/* Lane i of the results, one after another, is lane plan[i] of the operands. */
guint *ss_plan_moves(SsMachine *machine, SsInstruction *instruction);
/* Plans that the result's lane at `index` is the operand's lane `first` + sum(index * steps). */
void ss_plan_strided(SsMachine *machine, SsInstruction *instruction, gint64 first, const gint64 *steps);
/* How many lanes apart neighbours are, on each axis. */
void ss_type_steps(const SsType *type, gint64 steps[SS_MAX_RANK]);

/* carried-pointers.c */

/* Whether Triton 3.6 mishandles a block pointer that the op carries. */
gboolean ss_op_mishandles_block_pointer(const SsIrOp *op);

/* access.c: a rule fills in its footprint, and these do the rest. */

typedef enum { SS_FILL_UNDEFINED, SS_FILL_ZERO, SS_FILL_NAN } SsFilling;

/* The numbers of tt.atomic_rmw, then the others. */
typedef enum {
    SS_UPDATE_AND = 1,
    SS_UPDATE_OR,
    SS_UPDATE_XOR,
    SS_UPDATE_ADD,
    SS_UPDATE_FLOAT_ADD,
    SS_UPDATE_MAX,
    SS_UPDATE_MIN,
    SS_UPDATE_UNSIGNED_MAX,
    SS_UPDATE_UNSIGNED_MIN,
    SS_UPDATE_EXCHANGE,
    SS_UPDATE_COMPARE_EXCHANGE,
} SsUpdate;

void ss_prepare_footprint(SsMachine *machine, SsInstruction *instruction, SsDirection direction,
                          const SsTensor *tile);
/* The block of `view` in `shape`. `checked` has a bit for each axis whose bounds hold lanes back. */
void ss_footprint_of_view(SsFootprint *footprint, const SsView *view, guint rank, const gint64 *shape,
                          guint checked);
/* Inactive lanes come from `other`, or if that is NULL from `padding`. */
void ss_access_load(SsMachine *machine, SsInstruction *instruction, const SsTensor *other, SsFilling padding);
void ss_access_store(SsMachine *machine, SsInstruction *instruction, const SsTensor *value);
/* `expected` is for SS_UPDATE_COMPARE_EXCHANGE. The result, if there is one, gets the old contents. */
void ss_access_update(SsMachine *machine, SsInstruction *instruction, SsUpdate update, const SsTensor *value,
                      const SsTensor *expected);
