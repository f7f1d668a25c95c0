/* The pointer is built outside the loops and advanced at the access. It is never carried: Triton lowers
 * carried block pointers wrongly, or not at all. */
#include "engine/emit/replace.h"

#include "engine/tiles/surface.h"

static const char *memory_order(SsArena *arena, const SsSurface *surface)
{
    g_autoptr(GString) text = g_string_new("array<i32");
    const char *separator = ": ";
    for (int contiguous = TRUE; contiguous >= FALSE; contiguous--)
        for (guint axis = surface->rank; axis-- > 0;)
            if (ss_equals(surface->axes[axis].stride, 1) == contiguous) {
                g_string_append_printf(text, "%s%u", separator, axis);
                separator = ", ";
            }
    return ss_arena_printf(arena, "%s>", text->str);
}

static SsIrValue *build_pointer(SsSites sites, const SsTile *tile, const SsSurface *surface)
{
    SsArena *arena = tile->analysis->arena;
    const SsType *block = ss_tile_type(tile);
    const SsType *type = ss_type_format(tile->analysis->module->types, "!tt.ptr<%s>", block->text);
    SsIrValues fields = {0};
    SS_APPEND(arena, fields, ss_emit_pointer(sites.address, surface->base, block->element));
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(arena, fields,
                  ss_emit_integer(surface->axes[i].is_checked ? sites.mask : sites.address,
                                  surface->axes[i].shape, 64));
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(arena, fields, ss_emit_integer(sites.address, surface->axes[i].stride, 64));
    const SsIrOp *place = ss_site_outermost(sites.mask, fields);
    SsIrValue *moves[1 + SS_MAX_RANK];
    gboolean advances = FALSE;
    for (guint i = 0; i < surface->rank; i++) {
        const SsSurfaceAxis *axis = &surface->axes[i];
        SsIrValue *offset = ss_emit_integer(axis->is_checked ? sites.mask : sites.address, axis->offset, 32);
        SsIrValue *zero = ss_emit_constant(sites.mask, offset->type, 0);
        gboolean is_moving = ss_value_is_inside(offset, place);
        SS_APPEND(arena, fields, is_moving ? zero : offset);
        moves[1 + i] = is_moving ? offset : zero;
        advances |= is_moving;
    }
    moves[0] = ss_emit_op_with(sites.mask, SS_TT_MAKE_TENSOR_PTR, fields, type, ss_tile_stem(tile, "block"),
                               "order", memory_order(arena, surface));
    return advances ? ss_emit_op(sites.mask, SS_TT_ADVANCE, (SsIrValues){moves, 1 + surface->rank}, type,
                                 ss_tile_stem(tile, "block"))
                    : moves[0];
}

SsIrOp *ss_build_block_pointer_access(SsSites sites, const SsTile *tile, G_GNUC_UNUSED const void *unused,
                                      SsIrValue **loaded)
{
    SsSurface surface = ss_surface_of(tile, tile->live, SS_SURFACE_PLAIN);
    SsIrValue *pointer = build_pointer(sites, tile, &surface);
    const SsIrOp *old = tile->access.op;
    SsBuilder at = sites.mask.at;
    SsIrOp *access = NULL;
    if (tile->access.direction == SS_LOAD) {
        access = ss_build(at, SS_TT_LOAD, SS_VALUES(pointer), ss_tile_type(tile), ss_op_result(old)->label);
        *loaded = ss_op_result(access);
    } else {
        SsIrValue *stored = ss_build_reshaped(at, ss_op_named_operand(old, "value"), ss_tile_type(tile));
        access = ss_build(at, SS_TT_STORE, SS_VALUES(pointer, stored), NULL, NULL);
    }
    ss_copy_access_attributes(access, old);
    gint64 checked[SS_MAX_RANK];
    guint count = 0;
    for (guint axis = 0; axis < surface.rank; axis++)
        if (surface.axes[axis].is_checked)
            checked[count++] = axis;
    if (count)
        ss_op_set_integers(access, "boundaryCheck", "i32", checked, count);
    if (count && *loaded)
        ss_op_set_attribute(access, "padding", "%d : i32", tile->padding);
    return access;
}
