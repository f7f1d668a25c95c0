#include "engine/ir/checkpoint.h"

#include "engine/ir/edit.h"
#include "engine/ir/strings.h"

/* An op as it was. */
typedef struct {
    const SsIrOp *op;
    MlirIdentifier name; /* MLIR's, which is not always ours */
    gsize digest;
    SsIrValues arguments;
    gboolean is_found;
    gboolean is_unmoved; /* it was found as the same MlirOperation */
} Memory;

struct SsCheckpoint {
    SsArena *arena;
    SsModule *module;
    MlirOperation copy;
    Memory *memories; /* by op id */
    guint known_ops;
    GHashTable *arguments; /* the SsIrValues of blocks that are yet to be found */
};

static gsize mix(gsize digest, gsize part)
{
    return digest * 1000003 ^ part;
}

static gsize digest_of(const SsIrOp *op)
{
    gsize digest = 0;
    for (intptr_t i = mlirOperationGetNumAttributes(op->handle); i-- > 0;)
        digest = mix(digest, (gsize)mlirOperationGetAttribute(op->handle, i).attribute.ptr);
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        digest = mix(digest, ss_op_operand(op, i)->id);
    SS_EACH (result, op->results)
        digest = mix(digest, (gsize)(*result)->type);
    return digest;
}

SsCheckpoint *ss_checkpoint_new(SsModule *module)
{
    SsArena *arena = ss_arena_new();
    SsCheckpoint *self = SS_NEW(arena, SsCheckpoint);
    *self = (SsCheckpoint){arena,
                           module,
                           mlirOperationClone(module->root->handle),
                           SS_NEW_ARRAY(arena, Memory, module->ops.length),
                           module->ops.length,
                           ss_arena_table(arena, NULL, NULL)};
    SS_EACH (each, module->ops) {
        SsIrOp *op = *each;
        if (!op || ss_op_is_erased(op))
            continue;
        Memory *memory = &self->memories[op->id];
        *memory = (Memory){op, mlirOperationGetName(op->handle), digest_of(op),
                           .arguments = ss_op_arguments(arena, op)};
        SS_EACH (argument, memory->arguments)
            g_hash_table_add(self->arguments, *argument);
    }
    return self;
}

void ss_checkpoint_free(SsCheckpoint *checkpoint)
{
    if (!mlirOperationIsNull(checkpoint->copy))
        mlirOperationDestroy(checkpoint->copy);
    ss_arena_free(checkpoint->arena);
}

SsIrOp *ss_module_op_at(const SsModule *module, MlirLocation location)
{
    void *record = g_hash_table_lookup(module->records, location.ptr);
    if (record)
        return mlirIdentifierStr(mlirLocationNameGetName(location)).data[0] == 'o'
                   ? record
                   : ((SsIrValue *)record)->op;
    if (mlirLocationIsACallSite(location))
        return ss_module_op_at(module, mlirLocationCallSiteGetCallee(location));
    if (!mlirLocationIsAFused(location) || !mlirLocationFusedGetNumLocations(location))
        return NULL;
    g_autofree MlirLocation *parts = g_new(MlirLocation, mlirLocationFusedGetNumLocations(location));
    mlirLocationFusedGetLocations(location, parts);
    return ss_module_op_at(module, parts[0]);
}

/* NULL unless `op` was there at the checkpoint. */
static Memory *memory_of(const SsCheckpoint *self, const SsIrOp *op)
{
    return op && op->id < self->known_ops && self->memories[op->id].op == op ? &self->memories[op->id] : NULL;
}

/* The record that the op may take as its own, or NULL. */
static SsIrOp *take_record(const SsCheckpoint *self, MlirOperation handle, gboolean must_be_unmoved)
{
    SsIrOp *op = g_hash_table_lookup(self->module->records, mlirOperationGetLocation(handle).ptr);
    Memory *memory = memory_of(self, op);
    if (memory && memory->is_unmoved && op->handle.ptr == handle.ptr)
        return op;
    if (!memory || memory->is_found || !mlirIdentifierEqual(memory->name, mlirOperationGetName(handle)) ||
        op->results.length != mlirOperationGetNumResults(handle) ||
        (must_be_unmoved && op->handle.ptr != handle.ptr))
        return NULL;
    memory->is_found = TRUE;
    memory->is_unmoved = must_be_unmoved;
    return op;
}

static MlirWalkResult find_unmoved(MlirOperation handle, void *data)
{
    take_record(data, handle, TRUE);
    return MlirWalkResultAdvance;
}

static void point_at(SsModule *module, SsIrValue *value, MlirValue handle)
{
    value->handle = handle;
    value->type = ss_type_of(module->types, mlirValueGetType(handle));
}

static gboolean moves_data(const char *name)
{
    return strstr(name, "load") || strstr(name, "store");
}

static SsIrOp *record_new(const SsCheckpoint *self, MlirOperation handle, const SsIrOp *parent)
{
    SsModule *module = self->module;
    const SsIrOp *located = ss_module_op_at(module, mlirOperationGetLocation(handle));
    const SsIrOp *origin = located ? located : parent;
    const Memory *memory = memory_of(self, origin);
    gboolean is_copy = located && memory && mlirIdentifierEqual(memory->name, mlirOperationGetName(handle));
    const char *name =
        is_copy ? origin->name : ss_ref_text(module->arena, mlirIdentifierStr(mlirOperationGetName(handle)));
    gboolean stands_for_it = (is_copy || moves_data(name)) && origin->results.length == 1;
    SsIrOp *op = ss_op_adopt(handle, name, origin, stands_for_it ? ss_op_result(origin)->label : NULL);
    op->access = is_copy || moves_data(name) ? origin->access : 0;
    if (is_copy) {
        op->spelling = origin->spelling;
        op->row = origin->row;
        op->fragments = origin->fragments;
        op->is_unknown = origin->is_unknown;
        memcpy(op->group_sizes, origin->group_sizes, sizeof op->group_sizes);
    }
    return op;
}

static void bind_argument(const SsCheckpoint *self, MlirValue handle, SsIrOp *owner)
{
    SsIrValue *value = g_hash_table_lookup(self->module->records, mlirValueGetLocation(handle).ptr);
    const Memory *memory = memory_of(self, owner);
    /* A pass that rebuilds a function may drop the locations of its arguments. */
    if (!g_hash_table_contains(self->arguments, value) && memory &&
        memory->arguments.length == mlirBlockGetNumArguments(mlirBlockArgumentGetOwner(handle)))
        value = memory->arguments.items[mlirBlockArgumentGetArgNumber(handle)];
    if (g_hash_table_remove(self->arguments, value)) {
        g_autofree char *name = g_strdup_printf("v%u", value->id);
        mlirBlockArgumentSetLocation(
            handle, mlirLocationNameGet(self->module->context, ss_ref(name), (MlirLocation){NULL}));
        point_at(self->module, value, handle);
        value->op = owner;
    } else {
        ss_module_record_value(self->module, handle, owner)->name = ss_module_fresh_name(self->module, "arg");
    }
}

static void bind(const SsCheckpoint *self, MlirOperation handle, const SsIrOp *parent)
{
    SsIrOp *op = take_record(self, handle, FALSE);
    op = op ? op : record_new(self, handle, parent);
    op->handle = handle;
    for (guint i = 0; i < op->results.length; i++)
        point_at(self->module, op->results.items[i], mlirOperationGetResult(handle, i));
    SS_EACH_REGION (region, op)
        SS_EACH_BLOCK (block, region) {
            for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
                bind_argument(self, mlirBlockGetArgument(block, i), op);
            for (MlirOperation inner = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(inner);
                 inner = mlirOperationGetNextInBlock(inner))
                bind(self, inner, op);
        }
}

void ss_checkpoint_catch_up(SsCheckpoint *checkpoint)
{
    SsModule *module = checkpoint->module;
    MlirOperation root = mlirModuleGetOperation(module->handle);
    mlirOperationWalk(root, find_unmoved, checkpoint, MlirWalkPreOrder);
    bind(checkpoint, root, module->root);
    for (guint id = 1; id < checkpoint->known_ops; id++) {
        SsIrOp *op = module->ops.items[id];
        const Memory *memory = memory_of(checkpoint, op);
        if (!memory || !memory->is_found)
            op->handle = (MlirOperation){NULL};
        else if (memory->digest != digest_of(op))
            ss_op_mark_changed(op);
        module->ops_removed += memory && !memory->is_found;
    }
}

void ss_checkpoint_restore(SsCheckpoint *checkpoint)
{
    mlirModuleDestroy(checkpoint->module->handle);
    checkpoint->module->handle = mlirModuleFromOperation(checkpoint->copy);
    checkpoint->copy = (MlirOperation){NULL};
    ss_checkpoint_catch_up(checkpoint);
}
