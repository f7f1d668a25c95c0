#include "engine/lower/descriptors.h"

#include <mlir-c/BuiltinTypes.h>

#include "engine/ir/strings.h"

const SsType *ss_descriptor_block(const SsModule *module, const SsType *descriptor)
{
    const char *body =
        g_str_has_prefix(descriptor->text, "!xegpu.tensor_desc<") ? strchr(descriptor->text, '<') + 1 : NULL;
    return body ? ss_type_format(module->types, "vector<%.*s>", (int)strcspn(body, ",>"), body) : NULL;
}

/* The one that is `from_end` before the last in a list whose dynamic ones start at operand `*next`. */
static SsMixedNumber read_list(const SsIrOp *op, const char *name, guint from_end, guint *next)
{
    gint64 numbers[SS_MAX_RANK];
    guint count = MIN(ss_attribute_integers(ss_op_attribute(op, name), numbers, SS_MAX_RANK), SS_MAX_RANK);
    SsMixedNumber found = {0};
    for (guint i = 0; i < count; i++) {
        gboolean is_dynamic = mlirShapedTypeIsDynamicSize(numbers[i]) && *next < ss_op_operand_count(op);
        const SsIrValue *value = is_dynamic ? ss_op_operand(op, (*next)++) : NULL;
        if (i + 1 + from_end == count)
            found = (SsMixedNumber){TRUE, numbers[i], value};
    }
    return found;
}

static SsMixedNumber from_memref(gint64 number)
{
    return (SsMixedNumber){!mlirShapedTypeIsDynamicSize(number), number, NULL};
}

void ss_block_load_numbers(const SsIrOp *load, SsMixedNumber *width, SsMixedNumber *pitch, SsMixedNumber *x)
{
    *x = read_list(load, "const_offsets", 0, &(guint){1});
    *width = *pitch = (SsMixedNumber){0};
    const SsIrOp *maker = ss_value_definer(ss_op_operand(load, 0));
    if (!ss_op_is(maker, SS_XEGPU_CREATE_ND_TDESC))
        return;
    guint next = 1;
    read_list(maker, "const_offsets", 0, &next);
    *width = read_list(maker, "const_shape", 0, &next);
    *pitch = read_list(maker, "const_strides", 1, &next);
    MlirType source = ss_op_operand(maker, 0)->type->handle;
    intptr_t rank = mlirTypeIsAMemRef(source) ? mlirShapedTypeGetRank(source) : 0;
    gint64 strides[SS_MAX_RANK];
    if (width->is_known || rank < 2 || rank > SS_MAX_RANK)
        return;
    *width = from_memref(mlirShapedTypeGetDimSize(source, rank - 1));
    if (mlirLogicalResultIsSuccess(mlirMemRefTypeGetStridesAndOffset(source, strides, &(gint64){0})))
        *pitch = from_memref(strides[rank - 2]);
}

static SsIrValue *descriptor_of(const SsIrOp *access)
{
    return ss_op_operand(access, ss_op_is(access, SS_XEGPU_STORE_ND));
}

const SsType *ss_block_type(const SsIrOp *access)
{
    return ss_descriptor_block(access->module, descriptor_of(access)->type);
}

static SsIrValue *list_item(SsBuilder at, const SsIrOp *op, const char *name, guint from_end,
                            guint first_operand)
{
    SsMixedNumber number = read_list(op, name, from_end, &first_operand);
    return number.value ? (SsIrValue *)number.value
                        : ss_build_integer(at, ss_type_parse(op->module->types, "index"), number.constant);
}

SsBlockOperands ss_block_operands(SsBuilder at, const SsIrOp *access)
{
    const SsIrOp *maker = descriptor_of(access)->op;
    guint first_stride = 1;
    guint first_offset = 1 + ss_op_is(access, SS_XEGPU_STORE_ND);
    read_list(maker, "const_shape", 0, &first_stride);
    SsBlockOperands block = {.base = ss_op_operand(maker, 0)};
    block.height = list_item(at, maker, "const_shape", 1, 1);
    block.width = list_item(at, maker, "const_shape", 0, 1);
    block.pitch = list_item(at, maker, "const_strides", 1, first_stride);
    block.y = list_item(at, access, "const_offsets", 1, first_offset);
    block.x = list_item(at, access, "const_offsets", 0, first_offset);
    return block;
}

SsIrValue *ss_build_descriptor(SsBuilder at, const SsBlockOperands *block, const SsType *type)
{
    gint64 dynamic = mlirShapedTypeGetDynamicSize();
    SsIrOp *op = ss_build(at, SS_XEGPU_CREATE_ND_TDESC,
                          SS_VALUES(block->base, block->height, block->width, block->pitch), type, "desc");
    ss_op_set_integers(op, "const_shape", "i64", (gint64[]){dynamic, dynamic}, 2);
    ss_op_set_integers(op, "const_strides", "i64", (gint64[]){dynamic, 1}, 2);
    ss_op_set_integers(op, "operandSegmentSizes", "i32", (gint64[]){1, 0, 2, 1}, 4);
    return ss_op_result(op);
}

static const char *layout_in_type(SsArena *arena, const SsType *type)
{
    const char *layout =
        g_str_has_prefix(type->text, "!xegpu.") ? strstr(type->text, "#xegpu.layout<") : NULL;
    return layout ? ss_arena_strndup(arena, layout, strcspn(layout, ">") + 1) : NULL;
}

const char *ss_value_layout_text(SsArena *arena, const SsIrValue *value)
{
    const SsIrOp *op = value->op;
    if (!value->type->is_vector || (value->is_argument && !ss_op_is(op, SS_SCF_FOR)))
        return layout_in_type(arena, value->type);
    g_autofree char *own = g_strdup_printf("layout_result_%u", ss_value_index(value) - value->is_argument);
    const char *const names[] = {"layout", "layout_cd", "target_layout", own};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (op->is_upstream && ss_op_has_attribute(op, names[i]))
            return ss_attribute_text(arena, ss_op_attribute(op, names[i]));
    return ss_op_is(op, SS_XEGPU_LOAD_ND) ? layout_in_type(arena, ss_op_operand(op, 0)->type) : NULL;
}
