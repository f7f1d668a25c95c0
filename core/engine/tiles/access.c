#include "engine/tiles/access.h"

/* The operands are found by their names in the syntax table. */
static const struct {
    SsOpKind kind;
    const char *pointer;
    SsDirection direction;
    SsRemarkCode refusal;
} ACCESSES[] = {
    {SS_TT_LOAD, "ptr", SS_LOAD, SS_NO_CODE},
    {SS_TT_STORE, "ptr", SS_STORE, SS_NO_CODE},
    {SS_TT_ATOMIC_RMW, "ptr", SS_ATOMIC, SS_CODE_ATOMIC},
    {SS_TT_ATOMIC_CAS, "ptr", SS_ATOMIC, SS_CODE_ATOMIC},
    {SS_TT_ATOMIC_LOAD, "ptr", SS_ATOMIC, SS_CODE_ATOMIC},
    {SS_TT_ATOMIC_STORE, "ptr", SS_ATOMIC, SS_CODE_ATOMIC},
    {SS_TT_ATOMIC_POLL, "ptr", SS_ATOMIC, SS_CODE_ATOMIC},
    {SS_TT_DESCRIPTOR_LOAD, "desc", SS_LOAD, SS_NO_CODE},
    {SS_TT_DESCRIPTOR_STORE, "desc", SS_STORE, SS_NO_CODE},
    {SS_TT_DESCRIPTOR_REDUCE, "desc", SS_ATOMIC, SS_CODE_DESCRIPTOR_INDEXED},
    {SS_TT_DESCRIPTOR_GATHER, "desc", SS_LOAD, SS_CODE_DESCRIPTOR_INDEXED},
    {SS_TT_DESCRIPTOR_SCATTER, "desc", SS_STORE, SS_CODE_DESCRIPTOR_INDEXED},
};

SsForm ss_form_of(const SsType *pointer)
{
    if (pointer->kind == SS_TYPE_BLOCK_POINTER)
        return SS_FORM_BLOCK_POINTER;
    if (pointer->kind == SS_TYPE_DESCRIPTOR)
        return SS_FORM_DESCRIPTOR;
    return pointer->is_shaped ? SS_FORM_POINTERS : SS_FORM_SCALAR;
}

static SsIrValues descriptor_indices(const SsIrAccess *access)
{
    SsIrValues indices = {0};
    for (guint i = access->stored ? 2 : 1;
         ss_op_named_operand(access->op, "indices") && i < ss_op_operand_count(access->op); i++)
        SS_APPEND(access->op->module->arena, indices, ss_op_operand(access->op, i));
    return indices;
}

static gboolean may_touch_memory(const SsIrOp *op)
{
    if (ss_op_is(op, SS_TT_ELEMENTWISE_INLINE_ASM) || ss_op_is(op, SS_TT_EXTERN_ELEMENTWISE))
        return TRUE;
    return op->is_unknown || (op->traits & (SS_TRAIT_LOADS | SS_TRAIT_STORES));
}

/* Whatever is given a pointer or a descriptor may use it. */
static gboolean as_unknown_access(SsIrOp *op, SsIrAccess *access)
{
    for (guint i = 0; may_touch_memory(op) && ss_op_function(op) && i < ss_op_operand_count(op); i++) {
        SsIrValue *pointer = ss_op_operand(op, i);
        const SsType *data = pointer->type->pointee ? ss_type_loaded(op->module->types, pointer->type) : NULL;
        if (!data)
            continue;
        *access = (SsIrAccess){.op = op,
                               .direction = SS_UNKNOWN_DIRECTION,
                               .form = ss_form_of(pointer->type),
                               .pointer = pointer,
                               .data = data,
                               .refusal = SS_CODE_NOT_UNDERSTOOD};
        return TRUE;
    }
    return FALSE;
}

gboolean ss_op_as_access(SsIrOp *op, SsIrAccess *access)
{
    for (gsize i = 0; i < G_N_ELEMENTS(ACCESSES) && !op->is_unknown; i++) {
        SsIrValue *pointer =
            ss_op_is(op, ACCESSES[i].kind) ? ss_op_named_operand(op, ACCESSES[i].pointer) : NULL;
        if (!pointer || !pointer->type->pointee)
            continue;
        *access = (SsIrAccess){.op = op,
                               .direction = ACCESSES[i].direction,
                               .form = ss_form_of(pointer->type),
                               .pointer = pointer,
                               .mask = ss_op_named_operand(op, "mask"),
                               .other = ss_op_named_operand(op, "other"),
                               .stored = ss_op_named_operand(op, "value"),
                               .refusal = ACCESSES[i].refusal,
                               .caching = {ss_op_integer(op, "cache", 0), ss_op_integer(op, "evict", 0)}};
        access->indices = descriptor_indices(access);
        const SsType *loaded = op->results.length ? ss_op_result(op)->type : NULL;
        access->data = access->stored ? access->stored->type : loaded;
        return access->data != NULL;
    }
    return ss_op_as_xegpu_block(op, access) || ss_op_as_intel_block_load(op, access) ||
           ss_op_as_transfer(op, access) || as_unknown_access(op, access);
}

gboolean ss_access_checks_axis(const SsIrAccess *access, guint axis)
{
    gint64 checked[SS_MAX_RANK];
    guint count = ss_attribute_integers(ss_op_attribute(access->op, "boundaryCheck"), checked, SS_MAX_RANK);
    for (guint i = 0; i < MIN(count, SS_MAX_RANK); i++)
        if (checked[i] == axis)
            return TRUE;
    return access->form == SS_FORM_DESCRIPTOR;
}

SsIrOps ss_number_accesses(SsModule *module)
{
    SsIrOps accesses = {0};
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    SS_EACH (op, ops)
        if (ss_op_as_access(*op, &(SsIrAccess){0})) {
            SS_APPEND(module->arena, accesses, *op);
            (*op)->access = accesses.length;
        }
    return accesses;
}
