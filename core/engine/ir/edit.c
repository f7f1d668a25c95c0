#include "engine/ir/edit.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/strings.h"

static MlirValue *handles_of(SsIrValues values)
{
    MlirValue *handles = g_new(MlirValue, values.length + 1);
    for (guint i = 0; i < values.length; i++)
        handles[i] = values.items[i]->handle;
    return handles;
}

static void name_results(SsIrOp *op, const char *name)
{
    for (guint i = 0; i < op->results.length; i++) {
        op->results.items[i]->name = name;
        op->results.items[i]->place_in_group = op->results.length > 1 ? (int)i : -1;
    }
}

static void inherit_place(SsIrOp *op, const SsIrOp *origin)
{
    op->origin = origin->id;
    op->line = origin->line;
    op->column = origin->column;
    op->location = origin->location;
    SS_EACH (result, op->results)
        (*result)->line = op->line;
}

SsIrOp *ss_op_adopt(MlirOperation handle, const char *name, const SsIrOp *origin, const char *stem)
{
    SsIrOp *op = ss_module_record_op(origin->module, handle, name);
    inherit_place(op, origin);
    if (op->results.length)
        name_results(op, ss_module_fresh_name(op->module, stem));
    return op;
}

static SsIrOp *create(const SsIrOp *origin, SsOpKind kind, SsIrValues operands, const SsType *type,
                      guint regions, const char *stem)
{
    SsModule *module = origin->module;
    const char *name = ss_op_kind_name(kind);
    ss_module_knows_op(module, name); /* loads its dialect */
    MlirOperationState state = mlirOperationStateGet(ss_ref(name), mlirLocationUnknownGet(module->context));
    g_autofree MlirValue *handles = handles_of(operands);
    if (operands.length)
        mlirOperationStateAddOperands(&state, operands.length, handles);
    if (type)
        mlirOperationStateAddResults(&state, 1, &type->handle);
    for (guint i = 0; i < regions; i++) {
        MlirRegion region = mlirRegionCreate();
        mlirOperationStateAddOwnedRegions(&state, 1, &region);
    }
    return ss_op_adopt(mlirOperationCreate(&state), name, origin, stem);
}

static SsIrOp *insert(SsBuilder at, SsIrOp *op)
{
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(at.before->handle), at.before->handle,
                                        op->handle);
    return op;
}

SsIrOp *ss_build(SsBuilder at, SsOpKind kind, SsIrValues operands, const SsType *type, const char *stem)
{
    return insert(at, create(at.origin, kind, operands, type, 0, stem));
}

SsIrValue *ss_build_value(SsBuilder at, SsOpKind kind, SsIrValues operands, const SsType *type,
                          const char *stem)
{
    return ss_op_result(ss_build(at, kind, operands, type, stem));
}

/* `literal` is an attribute without its type: "0", "0.0". */
static SsIrValue *build_constant(SsBuilder at, const SsType *type, const char *literal)
{
    gboolean is_plain_integer = type->kind == SS_TYPE_INTEGER && !type->is_shaped;
    g_autofree char *stem =
        is_plain_integer ? g_strdup_printf("c%s_%s", literal, type->text) : g_strdup("cst");
    SsIrOp *op = ss_build(at, SS_ARITH_CONSTANT, SS_NO_VALUES, type, stem);
    ss_op_set_attribute(op, "value", type->is_shaped ? "dense<%s> : %s" : "%s : %s", literal, type->text);
    return ss_op_result(op);
}

SsIrValue *ss_build_integer(SsBuilder at, const SsType *type, gint64 number)
{
    g_autofree char *literal = g_strdup_printf("%" G_GINT64_FORMAT, number);
    return build_constant(at, type, literal);
}

SsIrValue *ss_build_zero(SsBuilder at, const SsType *type)
{
    return build_constant(at, type, type->kind == SS_TYPE_FLOAT ? "0.0" : "0");
}

SsIrOp *ss_build_if(SsBuilder at, SsIrValue *condition, const SsType *type, gboolean has_else,
                    SsIrOp *yields[2])
{
    SsIrOp *op = insert(at, create(at.origin, SS_SCF_IF, SS_VALUES(condition), type, 2, NULL));
    yields[1] = NULL;
    for (int i = 0; i < (has_else ? 2 : 1); i++) {
        MlirBlock block = mlirBlockCreate(0, NULL, NULL);
        mlirRegionAppendOwnedBlock(mlirOperationGetRegion(op->handle, i), block);
        yields[i] = create(at.origin, SS_SCF_YIELD, SS_NO_VALUES, NULL, 0, NULL);
        mlirBlockAppendOwnedOperation(block, yields[i]->handle);
    }
    return op;
}

SsIrOp *ss_build_with_body(SsBuilder at, SsOpKind kind, SsIrValues operands, SsOpKind terminator,
                           SsIrOp **last)
{
    SsIrOp *op = insert(at, create(at.origin, kind, operands, NULL, 1, NULL));
    MlirBlock block = mlirBlockCreate(0, NULL, NULL);
    mlirRegionAppendOwnedBlock(mlirOperationGetRegion(op->handle, 0), block);
    if (terminator) {
        *last = create(at.origin, terminator, SS_NO_VALUES, NULL, 0, NULL);
        mlirBlockAppendOwnedOperation(block, (*last)->handle);
    }
    return op;
}

void ss_value_set_type(SsIrValue *value, const SsType *type)
{
    if (value->type != type)
        ss_op_mark_changed(value->op);
    value->type = type;
    mlirValueSetType(value->handle, type->handle);
}

void ss_op_mark_changed(SsIrOp *op)
{
    SsModule *module = op->module;
    if (op->born_step != module->step && op->changed_step != module->step) {
        op->changed_step = module->step;
        module->ops_changed++;
    }
}

void ss_op_set_attribute(SsIrOp *op, const char *name, const char *format, ...)
{
    SsModule *module = op->module;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    MlirAttribute attribute = {g_hash_table_lookup(module->attributes, text)};
    if (mlirAttributeIsNull(attribute)) {
        attribute = mlirAttributeParseGet(module->context, ss_ref(text));
        g_return_if_fail(!mlirAttributeIsNull(attribute));
        g_hash_table_insert(module->attributes, ss_arena_strdup(module->arena, text), (void *)attribute.ptr);
    }
    mlirOperationSetAttributeByName(op->handle, ss_ref(name), attribute);
    ss_op_mark_changed(op);
}

void ss_op_set_integers(SsIrOp *op, const char *name, const char *element, const gint64 *numbers, guint count)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(items, "%s%" G_GINT64_FORMAT, i ? ", " : ": ", numbers[i]);
    ss_op_set_attribute(op, name, "array<%s%s>", element, items->str);
}

void ss_op_copy_attribute(SsIrOp *to, const SsIrOp *from, const char *name)
{
    if (ss_op_has_attribute(from, name))
        mlirOperationSetAttributeByName(to->handle, ss_ref(name), ss_op_attribute(from, name));
}

void ss_op_set_operands(SsIrOp *op, SsIrValues operands)
{
    g_autofree MlirValue *handles = handles_of(operands);
    mlirOperationSetOperands(op->handle, operands.length, handles);
    ss_op_mark_changed(op);
}

static void splice_operands(SsIrOp *op, guint index, guint removed, const SsIrValue *added)
{
    g_autoptr(GArray) handles = g_array_new(FALSE, FALSE, sizeof(MlirValue));
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        g_array_append_vals(handles, (MlirValue[]){mlirOperationGetOperand(op->handle, i)}, 1);
    g_array_remove_range(handles, index, removed);
    if (added)
        g_array_insert_val(handles, index, added->handle);
    mlirOperationSetOperands(op->handle, handles->len, (const MlirValue *)(void *)handles->data);
    ss_op_mark_changed(op);
}

void ss_op_insert_operand(SsIrOp *op, guint index, SsIrValue *operand)
{
    splice_operands(op, index, 0, operand);
}

void ss_op_remove_operand(SsIrOp *op, guint index)
{
    splice_operands(op, index, 1, NULL);
}

void ss_op_move_before(SsIrOp *op, const SsIrOp *place)
{
    mlirOperationMoveBefore(op->handle, place->handle);
    ss_op_mark_changed(op);
}

static void forget(SsIrOp *op)
{
    SS_EACH_REGION (region, op)
        SS_EACH_BLOCK (block, region)
            for (MlirOperation inner = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(inner);
                 inner = mlirOperationGetNextInBlock(inner))
                forget(ss_module_op(op->module, inner));
    op->handle = (MlirOperation){NULL};
    op->module->ops_changed -= op->changed_step == op->module->step && op->born_step != op->module->step;
    if (op->born_step == op->module->step)
        op->module->ops_added--;
    else
        op->module->ops_removed++;
}

void ss_op_erase(SsIrOp *op)
{
    MlirOperation handle = op->handle;
    forget(op);
    mlirOperationDestroy(handle);
}

void ss_value_replace(SsIrValue *old, SsIrValue *replacement)
{
    mlirValueReplaceAllUsesOfWith(old->handle, replacement->handle);
}

void ss_value_take_name(SsIrValue *replacement, SsIrValue *old)
{
    const char *spare = replacement->name;
    replacement->name = old->name;
    replacement->label = old->label;
    old->name = spare;
}

static void copy_value_record(SsIrValue *copy, const SsIrValue *original, const SsIrValue *previous_copy,
                              GHashTable *mapping)
{
    copy->place_in_group = original->place_in_group;
    const char *stem = original->label ? original->label : original->name + 1;
    gboolean shares_name = original->place_in_group > 0 && previous_copy;
    copy->name = shares_name ? previous_copy->name : ss_module_fresh_name(copy->op->module, stem);
    copy->label = original->label;
    copy->line = original->line;
    copy->location = original->location;
    g_hash_table_insert(mapping, (void *)original, copy);
}

/* A clone has the locations of its original, which lead to the records to copy. */
static SsIrOp *record_clone(SsModule *module, MlirOperation handle, GHashTable *mapping, SsIrOps *clones)
{
    const SsIrOp *original = ss_module_op(module, handle);
    SsIrOp *op = ss_module_record_op(module, handle, original->name);
    SsIrOp fresh = *op;
    *op = *original;
    op->id = fresh.id;
    op->handle = handle;
    op->results = fresh.results;
    op->origin = original->id;
    op->born_step = module->step;
    op->changed_step = 0;
    SS_APPEND(module->arena, *clones, op);
    for (guint i = 0; i < op->results.length; i++)
        copy_value_record(op->results.items[i], original->results.items[i],
                          i ? op->results.items[i - 1] : NULL, mapping);
    SS_EACH_REGION (region, op)
        SS_EACH_BLOCK (block, region) {
            for (guint i = 0; i < mlirBlockGetNumArguments(block); i++) {
                const SsIrValue *argument = ss_block_argument(module, block, i);
                copy_value_record(ss_module_record_value(module, mlirBlockGetArgument(block, i), op),
                                  argument, NULL, mapping);
            }
            for (MlirOperation inner = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(inner);
                 inner = mlirOperationGetNextInBlock(inner))
                record_clone(module, inner, mapping, clones);
        }
    return op;
}

SsIrOp *ss_op_clone(SsBuilder at, const SsIrOp *op, GHashTable *mapping)
{
    SsIrOps clones = {0};
    SsIrOp *clone = insert(at, record_clone(op->module, mlirOperationClone(op->handle), mapping, &clones));
    SS_EACH (each, clones)
        for (guint i = 0; i < ss_op_operand_count(*each); i++) {
            const SsIrValue *mapped = g_hash_table_lookup(mapping, ss_op_operand(*each, i));
            if (mapped)
                mlirOperationSetOperand((*each)->handle, i, mapped->handle);
        }
    return clone;
}

SsIrValue *ss_block_add_argument(SsIrOp *owner, MlirBlock block, const SsType *type, const char *stem)
{
    SsModule *module = owner->module;
    MlirValue handle = mlirBlockAddArgument(block, type->handle, mlirLocationUnknownGet(module->context));
    SsIrValue *argument = ss_module_record_value(module, handle, owner);
    argument->name = ss_module_fresh_name(module, stem);
    ss_op_mark_changed(owner);
    return argument;
}

/* MLIR cannot change the number of an op's results, so this makes another with `kept` and, if given, `added`.
 * With a `name` it is another op, which takes over no attributes. */
static void rebuild(SsIrOp *op, SsIrValues kept, const SsType *added, const char *name)
{
    MlirOperation old = op->handle;
    MlirOperationState state = mlirOperationStateGet(
        name ? ss_ref(name) : mlirIdentifierStr(mlirOperationGetName(old)), mlirOperationGetLocation(old));
    SS_EACH (result, kept)
        mlirOperationStateAddResults(&state, 1, &(*result)->type->handle);
    if (added)
        mlirOperationStateAddResults(&state, 1, &added->handle);
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(old); i++)
        mlirOperationStateAddOperands(&state, 1, (MlirValue[]){mlirOperationGetOperand(old, i)});
    for (intptr_t i = 0; !name && i < mlirOperationGetNumAttributes(old); i++)
        mlirOperationStateAddAttributes(&state, 1, (MlirNamedAttribute[]){mlirOperationGetAttribute(old, i)});
    SS_EACH_REGION (region, op) {
        MlirRegion taken = mlirRegionCreate();
        mlirRegionTakeBody(taken, region);
        mlirOperationStateAddOwnedRegions(&state, 1, &taken);
    }
    op->handle = mlirOperationCreate(&state);
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(old), old, op->handle);
    for (guint i = 0; i < kept.length; i++) {
        mlirValueReplaceAllUsesOfWith(kept.items[i]->handle, mlirOperationGetResult(op->handle, i));
        kept.items[i]->handle = mlirOperationGetResult(op->handle, i);
    }
    op->results = kept;
    mlirOperationDestroy(old);
    ss_op_mark_changed(op);
}

void ss_op_become(SsIrOp *op, SsOpKind kind)
{
    const char *name = ss_op_kind_name(kind);
    ss_module_knows_op(op->module, name); /* loads its dialect */
    rebuild(op, op->results, NULL, name);
    op->name = op->spelling = name;
    op->kind = kind;
    op->dialect = ss_dialect_of(name);
    op->traits = ss_upstream_traits(op);
    op->is_upstream = TRUE;
    op->is_unknown = op->is_generic = FALSE;
    op->row = NULL;
}

SsIrValue *ss_op_add_result(SsIrOp *op, const SsType *type, const char *stem)
{
    SsModule *module = op->module;
    const char *name = op->results.length ? ss_op_result(op)->name : ss_module_fresh_name(module, stem);
    rebuild(op, op->results, type, NULL);
    SsIrValue *result =
        ss_module_record_value(module, mlirOperationGetResult(op->handle, op->results.length), op);
    SS_APPEND(module->arena, op->results, result);
    name_results(op, name);
    return result;
}

void ss_op_drop_result(SsIrOp *op, guint index)
{
    const char *name = ss_op_result(op)->name;
    SsIrValues kept = {0};
    for (guint i = 0; i < op->results.length; i++)
        if (i != index)
            SS_APPEND(op->module->arena, kept, op->results.items[i]);
    rebuild(op, kept, NULL, NULL);
    name_results(op, name);
}
