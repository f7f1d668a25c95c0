#include "engine/dataflow/names.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"

enum { MAX_CONVERSIONS = 8 };

struct SsNames {
    SsAnalysis *analysis;
    SsIrValues values;
    GHashTable *variables; /* label -> SsIrValues: the scalars that a statement leaves in it */
    SsFolder *folder;
};

static gboolean is_scalar(const SsIrValue *value)
{
    return !value->type->is_shaped &&
           (value->type->kind == SS_TYPE_INTEGER || value->type->kind == SS_TYPE_POINTER);
}

/* The op of the same statement that goes on with `value`, or NULL. */
static const SsIrOp *next_in_statement(const SsIrValue *value)
{
    if (value->is_argument)
        return NULL;
    SS_EACH_USE (use, value) {
        const SsIrOp *user = ss_use_owner(value->op->module, use);
        if (!mlirOperationGetNumRegions(user->handle) && g_strcmp0(user->location.name, value->label) == 0 &&
            user->location.source.line == value->op->location.source.line)
            return user;
    }
    return NULL;
}

/* Triton names every op of a statement after its variable, which holds only the last. */
static gboolean is_intermediate(const SsIrValue *value)
{
    return next_in_statement(value) != NULL;
}

gboolean ss_value_fills_variable(const SsIrValue *value)
{
    /* Counted, since ops in the region of an unknown op may use each other in a circle. */
    for (guint i = 0; i < MAX_CONVERSIONS; i++) {
        const SsIrOp *user = next_in_statement(value);
        if (!user || ss_op_operand_count(user) != 1 || user->results.length != 1)
            return !user;
        value = ss_op_result(user);
    }
    return FALSE;
}

static void add_value(SsNames *names, SsIrValue *value)
{
    SsArena *arena = names->analysis->arena;
    if (!is_scalar(value))
        return;
    SS_APPEND(arena, names->values, value);
    if (!value->label || is_intermediate(value) || ss_op_is(ss_value_definer(value), SS_ARITH_CONSTANT))
        return;
    SsIrValues *holders = g_hash_table_lookup(names->variables, value->label);
    if (!holders)
        g_hash_table_insert(names->variables, (char *)value->label, holders = SS_NEW(arena, SsIrValues));
    /* A kernel's argument keeps its name, whatever is assigned to it later. */
    if (!holders->length || !ss_op_is_function(holders->items[0]->op))
        SS_APPEND(arena, *holders, value);
}

static void add_values_of(SsNames *names, const SsIrOp *op)
{
    SsIrValues arguments = ss_op_arguments(names->analysis->arena, op);
    SS_EACH (argument, arguments)
        add_value(names, *argument);
    SS_EACH (result, op->results)
        add_value(names, *result);
}

SsNames *ss_names_of(SsAnalysis *analysis, const SsIrOp *function)
{
    SsNames *names = g_hash_table_lookup(analysis->names, function);
    if (names)
        return names;
    names = SS_NEW(analysis->arena, SsNames);
    *names = (SsNames){.analysis = analysis,
                       .variables = ss_arena_table(analysis->arena, g_str_hash, g_str_equal)};
    g_hash_table_insert(analysis->names, (void *)function, names);
    if (function) {
        add_values_of(names, function);
        SsIrOps ops = ss_op_descendants(analysis->arena, function);
        SS_EACH (op, ops)
            add_values_of(names, *op);
    }
    return names;
}

static gboolean is_induction_variable(const SsIrValue *value)
{
    return value->is_argument && ss_op_is(value->op, SS_SCF_FOR) && ss_value_index(value) == 0;
}

static gboolean owns_label(const SsNames *names, const SsIrValue *value)
{
    const SsIrValues *holders = value->label ? g_hash_table_lookup(names->variables, value->label) : NULL;
    if (!holders)
        return FALSE;
    /* Loops one after another may all count in `k`: inside each there is no doubt which is meant. */
    gboolean only_loops = is_induction_variable(value);
    SS_EACH (holder, *holders)
        only_loops &= *holder == value ||
                      (is_induction_variable(*holder) && !ss_op_is_inside(value->op, (*holder)->op));
    return only_loops || (holders->length == 1 && holders->items[0] == value);
}

const char *ss_value_display_name(const SsNames *names, const SsIrValue *value)
{
    if (owns_label(names, value) || (value->label && !is_scalar(value)))
        return value->label;
    const char *name = ss_value_name(names->analysis->arena, value);
    return name +
           (value->is_argument && ss_op_is_function(value->op) && !value->label && !g_ascii_isdigit(name[1]));
}

SsIrValues ss_names_look_up(const SsNames *names, const char *name)
{
    const SsIrValues *holders = g_hash_table_lookup(names->variables, name);
    if (holders)
        return *holders;
    SsIrValues found = {0};
    SS_EACH (value, names->values)
        if (g_str_equal(ss_value_name(names->analysis->arena, *value) + 1, name + (name[0] == '%')))
            SS_APPEND(names->analysis->arena, found, *value);
    return found;
}

static gboolean reads_badly(const SsAtom *atom, const void *folder)
{
    const SsJoin *join = atom->symbol ? atom->symbol->join : NULL;
    return atom->kind != SS_ATOM_SYMBOL || ss_folder_avoids(folder, atom) ||
           (join && join->kind != SS_JOIN_FOR);
}

const SsFolder *ss_names_folder(SsNames *names)
{
    if (names->folder)
        return names->folder;
    names->folder = ss_folder_new(names->analysis);
    SS_EACH (value, names->values)
        if (!owns_label(names, *value) && !ss_op_is_function((*value)->op))
            ss_folder_avoid(names->folder, *value);
    /* A variable that is a plain polynomial reads no better than the polynomial. */
    SS_EACH (each, names->values) {
        SsIrValue *value = *each;
        const SsExpr *fact = ss_fact(names->analysis, value);
        if (fact && ((is_induction_variable(value) && g_strcmp0(value->label, "_") != 0) ||
                     (owns_label(names, value) && !ss_type_is_boolean(value->type) &&
                      ss_find_atom(fact, reads_badly, names->folder))))
            ss_folder_add(names->folder, value);
    }
    return names->folder;
}
