#include "engine/launches/binding.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/ir/channels.h"

/* The axes keep our symbols apart from those of the analysis, whose ranges tl.assume has tightened. */
enum { UNKNOWN_AXIS = 1 << 16, LOOK_UP_AXIS = 1 << 17, MAX_DEPTH = 32 };

#define ENDLESS_TRIPS (G_GINT64_CONSTANT(1) << 62)
#define HIGHEST_ADDRESS (G_GINT64_CONSTANT(1) << 62)

SsBinding *ss_binding_new(SsAnalysis *analysis, const SsIrOp *kernel, const SsLaunch *launch)
{
    SsArena *arena = analysis->arena;
    SsBinding *binding = SS_NEW(arena, SsBinding);
    *binding = (SsBinding){.analysis = analysis,
                           .kernel = kernel,
                           .launch = launch,
                           .bound = ss_arena_table(arena, NULL, NULL),
                           .tables = ss_arena_table(arena, NULL, NULL),
                           .exact_values = ss_arena_table(arena, NULL, NULL),
                           .sound_loads = ss_arena_table(arena, NULL, NULL),
                           .reach_by_block = ss_arena_table(arena, NULL, NULL)};
    return binding;
}

const SsLaunchArgument *ss_binding_argument(const SsBinding *binding, const SsIrValue *value)
{
    if (!value || value->op != binding->kernel || !ss_is_function_argument(value))
        return NULL;
    return &binding->launch->arguments.items[ss_value_index(value)];
}

const SsLaunchArgument *ss_binding_table(const SsBinding *binding, const SsAtom *atom)
{
    gboolean is_look_up = atom->symbol && atom->symbol->axis == LOOK_UP_AXIS;
    return is_look_up ? g_hash_table_lookup(binding->tables, atom->symbol) : NULL;
}

gboolean ss_atom_is_coordinate(const SsAtom *atom)
{
    if (!atom->symbol)
        return atom->kind == SS_ATOM_INDEX;
    return atom->symbol->kind == SS_SYMBOL_PROGRAM_ID || atom->symbol->kind == SS_SYMBOL_COUNTER;
}

static gboolean is_unknown(const SsAtom *atom, const void *binding)
{
    return atom->symbol && !ss_atom_is_coordinate(atom) && !ss_binding_table(binding, atom);
}

gboolean ss_binding_has_unknowns(const SsBinding *binding, const SsExpr *expr)
{
    return expr->is_lost || ss_find_atom(expr, is_unknown, binding);
}

static const SsExpr *coordinate(SsPool *pool, const SsSymbol *symbol, gint64 count)
{
    if (count <= 1)
        return ss_constant(pool, 0);
    SsSymbol ranged = {.kind = symbol->kind,
                       .axis = symbol->axis,
                       .join = symbol->join,
                       .range = {0, count - 1},
                       .divisor = 1};
    return ss_scalar_symbol(pool, ss_symbol(pool, ranged));
}

static const SsExpr *unknown_within(const SsAtom *atom, SsRange range)
{
    SsPool *pool = atom->alone->pool;
    const SsSymbol *symbol = atom->symbol;
    SsAxisInfo runs[SS_MAX_RANK];
    for (guint axis = 0; axis < symbol->rank; axis++)
        runs[axis] = (SsAxisInfo){1, 1, 1};
    SsSymbol bare = {.kind = symbol->kind,
                     .axis = symbol->axis | UNKNOWN_AXIS,
                     .value = symbol->value,
                     .join = symbol->join,
                     .range = range,
                     .divisor = 1,
                     .step = 1,
                     .rank = symbol->rank,
                     .runs = runs,
                     .role = symbol->role};
    /* The coefficients of one join differ in nothing that is kept here. */
    if (symbol->kind == SS_SYMBOL_CARRIED)
        bare.axis = UNKNOWN_AXIS * 4 + ss_as_atom(ss_scalar_symbol(pool, (SsSymbol *)symbol))->id;
    return ss_atom(
        pool,
        (SsAtom){.kind = SS_ATOM_SYMBOL, .symbol = ss_symbol(pool, bare), .arguments = atom->arguments});
}

static const SsExpr *unknown(const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    if (symbol->is_boolean)
        return unknown_within(atom, (SsRange){0, 1});
    gboolean is_integer = symbol->kind == SS_SYMBOL_VALUE && symbol->value->type->kind == SS_TYPE_INTEGER;
    return unknown_within(atom, is_integer ? ss_range_of_bits(symbol->value->type->bits) : SS_ANY_RANGE);
}

/* NULL if the step is not always positive. */
static const SsExpr *trip_count(SsBinding *binding, const SsJoin *loop)
{
    if (loop->kind != SS_JOIN_FOR || ss_op_has_attribute(loop->op, "unsignedCmp"))
        return NULL;
    const SsExpr *lower = ss_bind_value(binding, ss_op_operand(loop->op, 0));
    const SsExpr *upper = ss_bind_value(binding, ss_op_operand(loop->op, 1));
    const SsExpr *step = ss_bind_value(binding, ss_op_operand(loop->op, 2));
    if (ss_range(step).low < 1)
        return NULL;
    return ss_div(ss_add(ss_at_least(ss_sub(upper, lower), 0), ss_plus(step, -1)), step);
}

/* What `value` is on the lane that `atom` stands for. */
static const SsExpr *on_lane_of(SsBinding *binding, const SsAtom *atom, const SsIrValue *value)
{
    const SsExpr *bound = ss_bind_value(binding, value);
    return atom->arguments.length ? ss_reindex(bound, atom->arguments.items) : bound;
}

static const SsExpr *look_up(SsBinding *binding, const SsAtom *atom, const SsLaunchArgument *buffer,
                             const SsExpr *index)
{
    SsPool *pool = index->pool;
    SsSymbol table = {.kind = SS_SYMBOL_VALUE,
                      .axis = LOOK_UP_AXIS,
                      .value = atom->symbol->value,
                      .range = {G_MAXINT64, G_MININT64}};
    SS_EACH (element, buffer->data) {
        if (*element == G_MININT64)
            return NULL;
        table.range = ss_range_union(table.range, (SsRange){*element, *element});
        table.divisor = ss_gcd(table.divisor, *element);
    }
    if (ss_is_constant(index) && index->constant >= 0 && index->constant < buffer->data.length)
        return ss_constant(pool, buffer->data.items[index->constant]);
    SsSymbol *symbol = ss_symbol(pool, table);
    g_hash_table_insert(binding->tables, symbol, (void *)buffer);
    return ss_atom(pool, (SsAtom){.kind = SS_ATOM_SYMBOL, .symbol = symbol, .arguments = SS_EXPRS(index)});
}

/* What an active lane of a load reads; NULL if that was not recorded. */
static const SsExpr *contents(SsBinding *binding, const SsAtom *atom, const SsIrAccess *load)
{
    const SsExpr *fact = ss_fact(binding->analysis, load->pointer);
    const SsAtom *pointer = fact ? ss_pointer_atom(fact) : NULL;
    const SsLaunchArgument *buffer =
        pointer && pointer->symbol ? ss_binding_argument(binding, pointer->symbol->value) : NULL;
    const SsType *element = load->data->element;
    if (!buffer || buffer->element != element || element->kind != SS_TYPE_INTEGER || element->bits == 1)
        return NULL;
    const SsExpr *address = on_lane_of(binding, atom, load->pointer);
    const SsExpr *offset = ss_plus(address, -(gint64)ss_launch_buffer_start(binding->launch, buffer));
    const SsExpr *index = ss_divide_content(offset, ss_type_element_bytes(element));
    if (!index || index->is_lost)
        return NULL;
    if (buffer->data.length)
        return look_up(binding, atom, buffer, index);
    SsRange range = {buffer->low, buffer->high - 1};
    if (!buffer->has_range || !ss_range_contains(ss_range_of_bits(element->bits), range))
        return NULL;
    return range.low == range.high ? ss_constant(index->pool, range.low) : unknown_within(atom, range);
}

static const SsExpr *loaded(SsBinding *binding, const SsAtom *atom)
{
    SsIrOp *op = atom->symbol->value->op;
    SsIrAccess load;
    if (!g_hash_table_contains(binding->sound_loads, op) || !ss_op_as_access(op, &load) ||
        ss_type_is_view(load.pointer->type))
        return NULL;
    const SsExpr *read = contents(binding, atom, &load);
    if (!read || !load.mask)
        return read;
    const SsExpr *other = load.other ? on_lane_of(binding, atom, load.other) : unknown(atom);
    return ss_select(on_lane_of(binding, atom, load.mask), read, other);
}

/* A result of an scf.if, or one of its coefficients. */
static const SsExpr *chosen(SsBinding *binding, const SsAtom *atom, const SsIrOp *branch)
{
    const SsSymbol *symbol = atom->symbol;
    const SsExpr *condition = ss_bind_value(binding, ss_op_operand(branch, 0));
    if (symbol->kind == SS_SYMBOL_CARRIED && symbol->incoming.length == 2)
        return ss_select(condition, ss_bind(binding, symbol->incoming.items[0]),
                         ss_bind(binding, symbol->incoming.items[1]));
    if (symbol->kind != SS_SYMBOL_VALUE || ss_type_is_view(symbol->value->type))
        return NULL;
    SsIrValues yielded = ss_value_incoming(binding->analysis->arena, binding->analysis, symbol->value);
    if (yielded.length != 2)
        return NULL;
    return ss_select(condition, on_lane_of(binding, atom, yielded.items[0]),
                     on_lane_of(binding, atom, yielded.items[1]));
}

/* Only the low bits of a launch's addresses are the real ones. They are all that a test of alignment needs.
 */
static const SsExpr *address_bits(SsBinding *binding, const SsAtom *atom, const SsIrOp *cast)
{
    const SsExpr *pointer = on_lane_of(binding, atom, ss_op_operand(cast, 0));
    gint64 modulus = ss_launch_known_modulus(binding->launch);
    if (atom->symbol->value->type->bits < 64)
        return NULL;
    const SsExpr *high = unknown_within(atom, (SsRange){0, HIGHEST_ADDRESS / modulus});
    return ss_add(ss_times(high, modulus), ss_wrap(pointer, __builtin_ctzll(modulus), FALSE));
}

static const SsExpr *passed(const SsBinding *binding, const SsAtom *atom, const SsLaunchArgument *argument)
{
    SsPool *pool = atom->alone->pool;
    const SsType *type = argument->parameter->type;
    if (type->is_shaped || ss_type_is_view(type))
        return NULL;
    if (argument->element)
        return ss_constant(pool, (gint64)ss_launch_pointer(binding->launch, argument));
    if (argument->value == G_MININT64)
        return NULL;
    return ss_constant(pool, atom->symbol->is_boolean ? argument->value != 0 : argument->value);
}

/* NULL if the launch does not tell. */
static const SsExpr *meaning(SsBinding *binding, const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    SsPool *pool = atom->alone->pool;
    switch (symbol->kind) {
    case SS_SYMBOL_PROGRAM_ID:
        return coordinate(pool, symbol, binding->launch->grid[symbol->axis]);
    case SS_SYMBOL_PROGRAM_COUNT:
        return ss_constant(pool, binding->launch->grid[symbol->axis]);
    case SS_SYMBOL_COUNTER: {
        const SsExpr *trips = trip_count(binding, symbol->join);
        return coordinate(pool, symbol, trips ? MIN(ss_range(trips).high, ENDLESS_TRIPS) : ENDLESS_TRIPS);
    }
    case SS_SYMBOL_TRIPS:
        return trip_count(binding, symbol->join);
    case SS_SYMBOL_CARRIED:
        return symbol->join->kind == SS_JOIN_IF ? chosen(binding, atom, symbol->join->op) : NULL;
    case SS_SYMBOL_VALUE: {
        const SsLaunchArgument *argument = ss_binding_argument(binding, symbol->value);
        const SsIrOp *definer = ss_value_definer(symbol->value);
        if (argument)
            return passed(binding, atom, argument);
        if (ss_op_is(definer, SS_SCF_IF))
            return chosen(binding, atom, definer);
        if (ss_op_is(definer, SS_TT_PTR_TO_INT))
            return address_bits(binding, atom, definer);
        return ss_op_is(definer, SS_TT_LOAD) ? loaded(binding, atom) : NULL;
    }
    default:
        return NULL;
    }
}

static const SsExpr *bind_atom(const SsAtom *atom, void *data)
{
    SsBinding *binding = data;
    if (atom->kind != SS_ATOM_SYMBOL)
        return NULL;
    const SsExpr *known = g_hash_table_lookup(binding->bound, atom->alone);
    if (known)
        return known;
    binding->depth++;
    known = binding->depth < MAX_DEPTH || ss_atom_is_coordinate(atom) ? meaning(binding, atom) : NULL;
    binding->depth--;
    if (!known || known->is_lost)
        known = unknown(atom);
    g_hash_table_insert(binding->bound, (void *)atom->alone, (void *)known);
    return known;
}

const SsExpr *ss_bind(SsBinding *binding, const SsExpr *fact)
{
    if (!fact)
        return NULL;
    const SsExpr *bound = g_hash_table_lookup(binding->bound, fact);
    if (!bound) {
        bound = ss_rewrite(fact, bind_atom, binding);
        g_hash_table_insert(binding->bound, (void *)fact, (void *)bound);
    }
    return bound;
}

const SsExpr *ss_bind_value(SsBinding *binding, const SsIrValue *value)
{
    const SsExpr *fact = ss_fact(binding->analysis, value);
    return fact ? ss_bind(binding, fact) : ss_lost(binding->analysis->pool);
}

SsAnalysis *ss_binding_with_loop_bounds(SsBinding *binding)
{
    const SsAnalysis *analysis = binding->analysis;
    if (binding->with_loop_bounds)
        return binding->with_loop_bounds;
    SsAnalysis *view = binding->with_loop_bounds = ss_arena_copy(analysis->arena, analysis, sizeof *analysis);
    view->facts = ss_arena_copy(analysis->arena, (const void *)analysis->facts,
                                analysis->value_count * sizeof(SsExpr *));
    SS_EACH (op, analysis->module->ops)
        for (guint i = 0; ss_op_is(*op, SS_SCF_FOR) && !ss_op_is_erased(*op) && i < SS_FOR_CONTROL_OPERANDS;
             i++)
            view->facts[ss_op_operand(*op, i)->id] = ss_bind_value(binding, ss_op_operand(*op, i));
    return view;
}
