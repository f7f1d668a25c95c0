#include "engine/interpreter/heuristics.h"

#include "engine/interpreter/ops.h"

static gboolean is_parameter(const SsMachine *machine, const SsIrValue *value)
{
    return value->is_argument && mlirBlockEqual(ss_value_block(value), machine->entry->handle);
}

static void add_operands(SsArena *arena, SsIrValues *values, const SsIrOp *op, guint first, guint end)
{
    for (guint i = first; op && i < MIN(end, ss_op_operand_count(op)); i++)
        SS_APPEND(arena, *values, ss_op_operand(op, i));
}

static void add_sources(SsArena *arena, SsIrValues *values, const SsIrValue *value)
{
    const SsIrOp *op = value->op;
    if (!ss_op_is(op, SS_SCF_FOR)) {
        add_operands(arena, values, op, 0, G_MAXUINT);
        SS_EACH_REGION (region, op)
            SS_EACH_BLOCK (block, region)
                add_operands(arena, values, ss_block_last_op(op->module, block), 0, G_MAXUINT);
    } else if (value->is_argument && ss_value_index(value) == 0) {
        add_operands(arena, values, op, 0, SS_FOR_CONTROL_OPERANDS);
    } else {
        guint carried = ss_value_index(value) - value->is_argument;
        add_operands(arena, values, op, SS_FOR_CONTROL_OPERANDS + carried,
                     SS_FOR_CONTROL_OPERANDS + carried + 1);
        add_operands(arena, values, ss_block_last_op(op->module, ss_op_entry_block(op, 0)), carried,
                     carried + 1);
    }
}

SsIds ss_arguments_behind(SsArena *arena, const SsMachine *machine, SsIrValues values)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    GHashTable *visited = ss_arena_table(scratch, NULL, NULL);
    SsIrValues queue = {0};
    SS_EACH (value, values)
        SS_APPEND(scratch, queue, *value);
    SsIds indices = {0};
    for (guint i = 0; i < queue.length; i++) {
        SsIrValue *value = queue.items[i];
        if (!g_hash_table_add(visited, value))
            continue;
        if (is_parameter(machine, value))
            SS_APPEND(arena, indices, ss_value_index(value));
        else if (SS_OP_IS_ANY(value->op, SS_TT_GET_PROGRAM_ID, SS_GPU_BLOCK_ID))
            SS_APPEND(arena, indices, machine->entry->arguments.length);
        else
            add_sources(scratch, &queue, value);
    }
    return indices;
}

typedef struct {
    SsArena *arena;
    SsHeuristics *heuristics;
    const SsMachine *machine;
    SsArgumentRole ignored;
} Finder;

static gboolean is_wrapper(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_ARITH_EXTSI, SS_ARITH_EXTUI, SS_ARITH_TRUNCI, SS_ARITH_INDEX_CAST, SS_TT_SPLAT,
                        SS_TT_BROADCAST) &&
           !op->is_unknown;
}

/* The operand, without the casts and broadcasts around it. */
static const SsIrValue *plain_operand(const SsIrOp *op, guint index)
{
    enum { MAX_WRAPPERS = 8 };
    const SsIrValue *value = ss_op_operand(op, index);
    for (guint i = 0; i < MAX_WRAPPERS && is_wrapper(ss_value_definer(value)); i++)
        value = ss_op_operand(value->op, 0);
    return value;
}

static SsArgumentRole *role_of(Finder *finder, const SsIrOp *op, guint operand)
{
    const SsIrValue *value = plain_operand(op, operand);
    return is_parameter(finder->machine, value) ? &finder->heuristics->roles[ss_value_index(value)]
                                                : &finder->ignored;
}

static void prefer(SsArgumentRole *role, gint64 preferred)
{
    role->has_preferred = TRUE;
    role->preferred = preferred;
}

static void note_preferences(Finder *finder, const SsInstruction *instruction)
{
    enum { EQUAL = 0 };
    const SsIrOp *op = instruction->op;
    if (ss_op_is(op, SS_TT_MAKE_TENSOR_DESCRIPTOR))
        prefer(role_of(finder, op, instruction->in.length - 1), 1);
    for (guint side = 0; ss_op_is(op, SS_ARITH_CMPI) && instruction->mode == EQUAL && side < 2; side++) {
        const SsIrValue *other = plain_operand(op, 1 - side);
        if (ss_op_is(ss_value_definer(other), SS_ARITH_CONSTANT) &&
            finder->machine->tensors[other->id]->count)
            prefer(role_of(finder, op, side), finder->machine->tensors[other->id]->lanes[0]);
    }
}

static void note_view(Finder *finder, const SsIrOp *op)
{
    guint rank = ss_op_result(op)->type->pointee->rank;
    gint64 fastest = (gint64)rank - 1;
    ss_attribute_integers(ss_op_attribute(op, "order"), &fastest, 1);
    for (guint axis = 0; axis < rank; axis++) {
        role_of(finder, op, 1 + axis)->is_size = TRUE;
        role_of(finder, op, 1 + rank + axis)->is_stride = TRUE;
        role_of(finder, op, 1 + rank + axis)->is_unit |= axis == fastest;
    }
}

static void note_roles(Finder *finder, const SsInstruction *instruction)
{
    const SsIrOp *op = instruction->op;
    if (SS_OP_IS_ANY(op, SS_TT_MAKE_TENSOR_PTR, SS_TT_MAKE_TENSOR_DESCRIPTOR))
        note_view(finder, op);
    /* What a scalar is compared with is mostly an assumption, which says nothing of its role. */
    gboolean is_bounding =
        SS_OP_IS_ANY(op, SS_ARITH_CMPI, SS_ARITH_REMSI, SS_ARITH_DIVSI, SS_ARITH_MINSI, SS_SCF_FOR) &&
        !(ss_op_is(op, SS_ARITH_CMPI) && SS_OUT(instruction)->count == 1);
    for (guint side = 0; side < 2 && (is_bounding || ss_op_is(op, SS_ARITH_MULI)); side++) {
        SsArgumentRole *role = role_of(finder, op, side);
        const SsType *type = SS_IN(instruction, side)->type;
        role->is_size |= is_bounding;
        role->is_stride |= !is_bounding;
        role->is_unit |=
            !is_bounding && type->rank >= 2 && type->shape[type->rank - 1] == ss_type_element_count(type);
    }
}

static void note_numbers(Finder *finder, const SsInstruction *instruction)
{
    SsHeuristics *heuristics = finder->heuristics;
    const SsIrOp *op = instruction->op;
    const SsType *tile = instruction->footprint ? instruction->footprint->tile : NULL;
    for (guint axis = 0; tile && axis < tile->rank; axis++) {
        SS_APPEND(finder->arena, heuristics->tile_sizes, tile->shape[axis]);
        heuristics->largest_tile_size = MAX(heuristics->largest_tile_size, tile->shape[axis]);
    }
    if (ss_op_is(op, SS_ARITH_CONSTANT) && !SS_OUT(instruction)->format && SS_OUT(instruction)->count)
        SS_APPEND(finder->arena, heuristics->constants,
                  CLAMP(SS_OUT(instruction)->lanes[0], G_MININT32, G_MAXINT32));
    if (SS_OP_IS_ANY(op, SS_TT_GET_PROGRAM_ID, SS_TT_GET_NUM_PROGRAMS, SS_GPU_BLOCK_ID, SS_GPU_GRID_DIM))
        heuristics->uses_axis[instruction->mode] = TRUE;
}

SsHeuristics ss_find_heuristics(SsArena *arena, const SsMachine *before, const SsMachine *after)
{
    guint count = before->entry->arguments.length;
    SsHeuristics heuristics = {.roles = SS_NEW_ARRAY(arena, SsArgumentRole, count + 1),
                               .largest_tile_size = 1};
    Finder finder = {.arena = arena, .heuristics = &heuristics, .machine = before};
    SsIrValues loop_tests = {0};
    SS_EACH (item, before->instructions) {
        const SsIrOp *op = (*item)->op;
        if ((*item)->rule->is_stand_in)
            continue;
        note_preferences(&finder, *item);
        note_roles(&finder, *item);
        note_numbers(&finder, *item);
        if (SS_OP_IS_ANY(op, SS_SCF_FOR, SS_SCF_CONDITION, SS_CF_COND_BR))
            add_operands(arena, &loop_tests, op, 0, ss_op_is(op, SS_SCF_FOR) ? 2 : 1);
    }
    SsIds bounding = ss_arguments_behind(arena, before, loop_tests);
    SS_EACH (index, bounding)
        heuristics.roles[*index].bounds_loop = TRUE;
    finder.machine = after;
    for (guint i = 0; after && i < after->instructions.length; i++) {
        note_preferences(&finder, after->instructions.items[i]);
        note_numbers(&finder, after->instructions.items[i]);
    }
    SS_APPEND(arena, heuristics.tile_sizes, heuristics.largest_tile_size);
    SS_APPEND(arena, heuristics.constants, 1);
    return heuristics;
}
