#include "engine/lower/lanes.h"

#include "engine/ir/strings.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

void ss_drop_stale_layouts(SsModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops) {
        if (SS_OP_IS_ANY(*op, SS_XEGPU_DPAS, SS_VECTOR_TRANSPOSE, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND,
                         SS_XEGPU_PREFETCH_ND))
            continue;
        ss_op_drop_attributes(*op, "layout_");
        if (mlirOperationRemoveAttributeByName((*op)->handle, ss_ref("layout")))
            ss_op_mark_changed(*op);
    }
}

/* A lane holds a column whatever the layout packs: `down` rows, or `across` columns, as one. */
static const char *column_layout(SsArena *arena, guint rank, guint down, guint across)
{
    return rank == 1 ? "#xegpu.layout<lane_layout = [16], lane_data = [1]>"
                     : ss_arena_printf(arena, "#xegpu.layout<lane_layout = [1, 16], lane_data = [%u, %u]>",
                                       down, across);
}

static gboolean has_lanes(const char *text, guint rank)
{
    const char *lanes = strstr(text, "lane_layout = [");
    return lanes && !strstr(text, "slice") && (lanes[strcspn(lanes, ",]")] == ',') == (rank > 1);
}

static void fill(SsArena *arena, SsIrOp *op, const char *name, guint rank, const char *layout)
{
    MlirAttribute own = ss_op_attribute(op, name);
    if (mlirAttributeIsNull(own) || !has_lanes(ss_attribute_text(arena, own), rank))
        ss_op_set_attribute(op, name, "%s", layout);
}

/* Which operand of a dot the value, or a part of it, is; -1 for none. */
static int dot_operand(const SsIrValue *value)
{
    SS_EACH_USE (use, value) {
        const SsIrOp *user = ss_use_owner(value->op->module, use);
        gboolean takes_part = SS_OP_IS_ANY(user, SS_VECTOR_EXTRACT, SS_VECTOR_EXTRACT_STRIDED_SLICE) &&
                              ss_op_result(user)->type->rank > 1;
        if (ss_op_is(user, SS_XEGPU_DPAS))
            return (int)mlirOpOperandGetOperandNumber(use);
        int operand = takes_part ? dot_operand(ss_op_result(user)) : -1;
        if (operand >= 0)
            return operand;
    }
    return -1;
}

static const char *layout_for(SsArena *arena, const SsType *type, int operand)
{
    gboolean is_packed = operand == 1 && type->bits < SS_CHANNEL_BITS;
    return column_layout(arena, type->rank, is_packed ? SS_CHANNEL_BITS / type->bits : 1,
                         operand == 0 && type->bits == 8 ? 2 : 1);
}

/* A descriptor has its layout in its type, and may serve accesses that want different ones. */
static void fill_descriptor(SsArena *arena, SsIrOp *op, guint index, const char *layout)
{
    SsIrValue *old = ss_op_operand(op, index);
    const char *text = old->type->text;
    if (strstr(text, "#xegpu.layout") || !ss_op_is(ss_value_definer(old), SS_XEGPU_CREATE_ND_TDESC))
        return;
    const SsType *type = ss_type_format(op->module->types, "%.*s, %s>", (int)strlen(text) - 1, text, layout);
    SsIrValue *made =
        ss_build_like((SsBuilder){old->op, old->op}, old->op, ss_op_operands(arena, old->op), type);
    mlirOperationSetOperand(op->handle, index, made->handle);
    ss_op_set_attribute(op, "layout", "%s", layout);
    if (!ss_value_is_used(old))
        ss_op_erase(old->op);
}

static void fill_op(SsArena *arena, SsIrOp *op)
{
    gboolean is_dot = ss_op_is(op, SS_XEGPU_DPAS);
    const char *anchor = NULL;
    if (is_dot)
        anchor = "layout_cd";
    else if (ss_op_has_role(op, SS_ROLE_XEGPU_LOAD))
        anchor = "layout";
    const char *layout = column_layout(arena, 2, 1, 1);
    for (guint i = 0; i < op->results.length; i++) {
        const SsIrValue *result = op->results.items[i];
        if (!result->type->is_vector)
            continue;
        layout = layout_for(arena, result->type, dot_operand(result));
        fill(arena, op, anchor ? anchor : ss_arena_printf(arena, "layout_result_%u", i), result->type->rank,
             layout);
    }
    for (int i = 0; is_dot && i < 2; i++)
        fill(arena, op, i ? "layout_b" : "layout_a", 2, layout_for(arena, ss_op_operand(op, i)->type, i));
    if (ss_op_is(op, SS_XEGPU_STORE))
        fill(arena, op, "layout", ss_op_operand(op, 0)->type->rank,
             layout_for(arena, ss_op_operand(op, 0)->type, -1));
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND, SS_XEGPU_PREFETCH_ND))
        fill_descriptor(arena, op, ss_op_is(op, SS_XEGPU_STORE_ND), layout);
}

void ss_fill_lane_layouts(SsModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops)
        if (!ss_op_is_erased(*op))
            fill_op(arena, *op);
}
