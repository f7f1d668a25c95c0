/* Where an op goes, and whether it is there already. */
#include "engine/emit/emit.h"

#include "engine/algebra/algebra.h"

SsEmitter *ss_emitter_new(SsAnalysis *analysis)
{
    SsArena *arena = analysis->arena;
    const SsModule *module = analysis->module;
    SsEmitter *emitter = SS_NEW(arena, SsEmitter);
    *emitter = (SsEmitter){.analysis = analysis,
                           .made = ss_arena_table(arena, g_str_hash, g_str_equal),
                           .carried = ss_arena_table(arena, NULL, NULL),
                           .exported = ss_arena_table(arena, NULL, NULL),
                           .replaced = ss_arena_table(arena, NULL, NULL),
                           .last_constants = ss_arena_table(arena, NULL, NULL),
                           .chains = ss_arena_table(arena, NULL, NULL),
                           .positions = SS_NEW_ARRAY(arena, guint, module->ops.length),
                           .position_count = module->ops.length};
    SsIrOps ops = ss_op_descendants(arena, module->root);
    for (guint i = 0; i < ops.length; i++)
        emitter->positions[ops.items[i]->id] = i;
    return emitter;
}

/* The first op from `op` on that has a position; or `stop`, or NULL, if that comes sooner. */
static const SsIrOp *next_positioned(const SsEmitter *emitter, const SsIrOp *op, const SsIrOp *stop)
{
    while (op && op != stop && op->id >= emitter->position_count)
        op = ss_op_next(op);
    return op;
}

/* MLIR would number the whole block again after every few insertions. */
static gboolean is_in_reach(const SsEmitter *emitter, const SsIrValue *value, const SsIrOp *user)
{
    const SsIrOp *beside = user;
    while (beside && !mlirBlockEqual(mlirOperationGetBlock(beside->handle), ss_value_block(value)))
        beside = ss_op_parent(beside);
    if (!beside || value->is_argument)
        return ss_value_dominates(value, user);
    const SsIrOp *first = next_positioned(emitter, value->op, beside);
    if (first == beside || !first)
        return first && value->op != beside;
    const SsIrOp *second = next_positioned(emitter, beside, NULL);
    return !second || emitter->positions[first->id] < emitter->positions[second->id];
}

const SsType *ss_integer_type(const SsModule *module, guint bits)
{
    return ss_type_format(module->types, "i%u", bits);
}

const SsType *ss_signless_type(const SsModule *module, const SsType *element)
{
    return element->kind == SS_TYPE_INTEGER ? ss_integer_type(module, element->bits) : element;
}

/* The nearest op around `op` whose regions may not see outside. */
static SsIrOp *scope_of(const SsIrOp *op)
{
    SsIrOp *outer = ss_op_parent(op);
    while (ss_op_is_structured(outer))
        outer = ss_op_parent(outer);
    return outer;
}

static gboolean is_replaced(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && atom->symbol->value && ss_op_is_erased(atom->symbol->value->op);
}

/* A value that a loop computes anew each time would keep its users inside that loop. */
static gboolean is_worth_using(const SsEmitter *emitter, const SsIrValue *value, const SsIrOp *user)
{
    const SsExpr *fact = ss_fact(emitter->analysis, value);
    if (!fact || ss_op_is_erased(value->op) || value->type->is_shaped || ss_type_is_view(value->type) ||
        !is_in_reach(emitter, value, user))
        return FALSE;
    const SsIrOp *loop = value->is_argument ? value->op : ss_op_parent(value->op);
    while (loop && !ss_op_is_loop(loop))
        loop = ss_op_parent(loop);
    return !loop || (!ss_find_atom(fact, is_replaced, NULL) && !ss_is_invariant_in(fact, loop));
}

SsSite ss_site_new(SsEmitter *emitter, SsBuilder at, SsIrValues usable, SsIrValues also_usable)
{
    const SsAnalysis *analysis = emitter->analysis;
    SsFolder *folder = ss_folder_new(analysis);
    for (const SsIrOp *outer = ss_op_parent(at.before); ss_op_is_structured(outer);
         outer = ss_op_parent(outer)) {
        SsIrValue *variable = ss_op_is(outer, SS_SCF_FOR)
                                  ? ss_block_argument(outer->module, ss_op_entry_block(outer, 0), 0)
                                  : NULL;
        if (variable && ss_fact(analysis, variable))
            ss_folder_add(folder, variable);
    }
    for (guint i = 0; i < usable.length + also_usable.length; i++) {
        SsIrValue *value = i < usable.length ? usable.items[i] : also_usable.items[i - usable.length];
        if (is_worth_using(emitter, value, at.before))
            ss_folder_add(folder, value);
    }
    return (SsSite){emitter, at, folder};
}

SsIrOp *ss_site_outermost(SsSite site, SsIrValues operands)
{
    SsIrOp *place = site.at.before;
    for (SsIrOp *outer = ss_op_parent(place); ss_op_is_structured(outer); outer = ss_op_parent(outer)) {
        SS_EACH (operand, operands)
            if (ss_value_is_inside(*operand, outer))
                return place;
        place = ss_op_is_loop(outer) ? outer : place;
    }
    return place;
}

/* The values that were made as `description` says, in the site's scope. */
static SsIrValues *made_like(SsSite site, const char *description)
{
    SsArena *arena = site.emitter->analysis->arena;
    g_autofree char *key = g_strdup_printf("%u %s", scope_of(site.at.before)->id, description);
    SsIrValues *values = g_hash_table_lookup(site.emitter->made, key);
    if (!values)
        g_hash_table_insert(site.emitter->made, ss_arena_strdup(arena, key),
                            values = SS_NEW(arena, SsIrValues));
    return values;
}

/* Only the latest are tried, since every branch before the site may have left one of its own. */
static SsIrValue *one_in_reach(SsSite site, const SsIrValues *values)
{
    enum { MOST_TRIED = 8 };
    for (guint i = values->length; i-- > 0 && values->length - i <= MOST_TRIED;)
        if (is_in_reach(site.emitter, values->items[i], site.at.before))
            return values->items[i];
    return NULL;
}

SsIrValue *ss_emit_op_with(SsSite site, SsOpKind kind, SsIrValues operands, const SsType *type,
                           const char *stem, const char *attribute, const char *text)
{
    g_autoptr(GString) description = g_string_new(NULL);
    g_string_printf(description, "%u %s %s", kind, type->text, attribute ? text : "");
    SS_EACH (operand, operands)
        g_string_append_printf(description, " %u", (*operand)->id);
    SsIrValues *made = made_like(site, description->str);
    SsIrValue *value = one_in_reach(site, made);
    if (value)
        return value;
    value = ss_build_value((SsBuilder){ss_site_outermost(site, operands), site.at.origin}, kind, operands,
                           type, stem);
    if (attribute)
        ss_op_set_attribute(value->op, attribute, "%s", text);
    SS_APPEND(site.emitter->analysis->arena, *made, value);
    return value;
}

SsIrValue *ss_emit_op(SsSite site, SsOpKind kind, SsIrValues operands, const SsType *type, const char *stem)
{
    return ss_emit_op_with(site, kind, operands, type, stem, NULL, NULL);
}

SsIrValue *ss_emit_comparison(SsSite site, SsPredicate predicate, SsIrValue *x, SsIrValue *y)
{
    const SsModule *module = site.at.before->module;
    const SsType *flags = ss_type_with_element(module->types, x->type, ss_integer_type(module, 1));
    g_autofree char *text = g_strdup_printf("%d : i64", predicate);
    return ss_emit_op_with(site, SS_ARITH_CMPI, SS_VALUES(x, y), flags, NULL, "predicate", text);
}

static SsIrValues *constants_like(SsSite site, MlirBlock entry, const SsType *type, gint64 number)
{
    g_autofree char *description = g_strdup_printf("%p %s %" G_GINT64_FORMAT, entry.ptr, type->text, number);
    return made_like(site, description);
}

static void note_constant(SsSite site, MlirBlock entry, SsIrOp *op)
{
    SsIrValue *value = ss_op_result(op);
    if (value->type->kind == SS_TYPE_INTEGER && !value->type->is_shaped) {
        SsIrValues *alike = constants_like(site, entry, value->type, ss_op_integer(op, "value", 0));
        SS_APPEND(site.emitter->analysis->arena, *alike, value);
    }
    g_hash_table_insert(site.emitter->last_constants, (void *)entry.ptr, op);
}

/* Constants stand together at the top, as Triton has them. */
SsIrValue *ss_emit_constant(SsSite site, const SsType *type, gint64 number)
{
    const SsIrOp *top = site.at.before;
    while (ss_op_is_structured(ss_op_parent(top)))
        top = ss_op_parent(top);
    MlirBlock entry = mlirRegionGetFirstBlock(mlirBlockGetParentRegion(mlirOperationGetBlock(top->handle)));
    const SsIrOp *last = g_hash_table_lookup(site.emitter->last_constants, entry.ptr);
    SsIrOp *place = last ? ss_op_next(last) : ss_module_op(top->module, mlirBlockGetFirstOperation(entry));
    for (; place != top && ss_op_is(place, SS_ARITH_CONSTANT); place = ss_op_next(place))
        note_constant(site, entry, place);
    const SsIrValues *made = constants_like(site, entry, type, number);
    if (made->length)
        return made->items[0];
    SsIrValue *value = ss_build_integer((SsBuilder){place, site.at.origin}, type, number);
    note_constant(site, entry, value->op);
    return value;
}
