/* The second gate's tests, which need the layout of an access.
 * Sources: LowerTo2DBlockLoad.cpp, BlockIOUtils.cpp and the store patterns of LoadStoreOpToLLVM.cpp. */
#include "engine/compilers/intel-private.h"

/* Those of one operand or result of a DPAS, and the most that a store has. */
enum { FULL_ROWS = 8 };

SsIntelTileRequest ss_intel_tile_request(const SsIntelAccess *access, const SsLinearLayout *layout)
{
    return (SsIntelTileRequest){
        .layout = layout,
        .shape = access->shape,
        .element_bits = access->bytes * 8,
        .contiguous_axis = access->contiguous_axis,
        .is_store = access->is_store,
        .is_one_matrix = access->model->layouts[access->op->id].is_one_matrix,
    };
}

static const SsLinearLayout *layout_of(const SsIntelAccess *access)
{
    return access->flat_layout ? access->flat_layout : access->model->layouts[access->op->id].final;
}

static SsIntelTile tile_under(const SsIntelAccess *access, const SsTritonInfo *mask)
{
    SsIntelTileRequest request = ss_intel_tile_request(access, layout_of(access));
    request.mask = mask;
    return ss_intel_tile(&request);
}

static gboolean is_masked(const SsIntelAccess *access)
{
    return access->mask || access->added_mask.constancy;
}

static gint64 mask_constancy(const SsIntelAccess *access, guint axis)
{
    if (!access->mask)
        return access->shape[axis];
    const SsTritonInfo *mask = ss_triton_info(access->model->axes, access->mask);
    if (!access->flat_layout)
        return ss_triton_axis(mask, axis).constancy;
    gint64 lanes = ss_triton_axis(mask, 0).constancy;
    return axis == 1 ? MIN(lanes, access->shape[1]) : MAX(lanes / access->shape[1], 1);
}

/* The tile that is left if the mask counts along the axes whose bits are set in `axes`. */
static SsIntelTile masked_tile(const SsIntelAccess *access, guint axes)
{
    SsTritonAxis runs[SS_MAX_RANK];
    for (guint axis = 0; axis < access->rank; axis++) {
        gint64 constancy = axes & (1U << axis) ? mask_constancy(access, axis) : access->shape[axis];
        if (access->added_mask.constancy && access->added_mask.axis == axis)
            constancy = MIN(constancy, access->added_mask.constancy);
        runs[axis] = (SsTritonAxis){1, 1, constancy};
    }
    return tile_under(access, &(SsTritonInfo){.rank = access->rank, .axes = runs});
}

static gint64 elements_in(SsIntelTile tile)
{
    const SsIntelInstruction *instruction = &tile.instruction;
    return tile.exists ? (gint64)instruction->height * instruction->width * instruction->array_length : 0;
}

/* Blames the axis of the mask that costs most. */
static gboolean blame_mask(SsIntelAccess *access)
{
    if (!access->mask)
        return FALSE;
    SsIntelTile whole = tile_under(access, NULL);
    gint64 along_lanes = elements_in(masked_tile(access, 1U << whole.lane_axis));
    gint64 along_other = elements_in(masked_tile(access, 1U << whole.other_axis));
    guint axis = along_lanes <= along_other ? whole.lane_axis : whole.other_axis;
    access->prediction.found = mask_constancy(access, axis);
    access->prediction.needed = whole.size[axis];
    ss_intel_blame(access, SS_LACKS_CONSTANCY, access->mask, access->flat_layout ? 0 : axis,
                   whole.size[axis]);
    return FALSE;
}

gboolean ss_intel_store_has_two_axes(SsIntelAccess *access)
{
    return ss_intel_compare(access, !access->is_store || access->rank == 2, access->rank, 2);
}

gboolean ss_intel_layout_has_tile(SsIntelAccess *access)
{
    access->tile = tile_under(access, NULL);
    if (!access->tile.exists)
        access->prediction.culprit = layout_of(access)->origin;
    return access->tile.exists;
}

gboolean ss_intel_mask_allows_tile(SsIntelAccess *access)
{
    if (is_masked(access))
        access->tile = masked_tile(access, G_MAXUINT);
    return access->tile.exists || blame_mask(access);
}

gboolean ss_intel_tile_avoids_batch(SsIntelAccess *access)
{
    guint outermost = MIN(access->tile.lane_axis, access->tile.other_axis);
    if (outermost + 2 >= access->rank)
        return TRUE;
    access->prediction.axis = outermost;
    return FALSE;
}

static gboolean field_fits(SsIntelAccess *access, const SsIrValue *field)
{
    gint64 elements;
    if (!ss_intel_constant(access->model, field, &elements))
        return TRUE;
    gint64 bytes = CLAMP(elements, 0, G_MAXINT64 / 8) * access->bytes;
    if (ss_intel_compare(access, bytes <= SS_INTEL_SURFACE_LIMIT, bytes, SS_INTEL_SURFACE_LIMIT))
        return TRUE;
    access->prediction.culprit = access->model->origins[access->address->id].source->op;
    return FALSE;
}

/* There is no test of the least pitch or width of a descriptor. */
gboolean ss_intel_surface_fits(SsIntelAccess *access)
{
    return field_fits(access, access->surface.width) && field_fits(access, access->surface.pitch);
}

static SsIntelStride stride_along(const SsIntelAccess *access, guint axis)
{
    if (access->flat_layout)
        return (SsIntelStride){.elements = access->flat_stride};
    return ss_intel_stride(access->model, access->address, axis);
}

static guint pitch_axis(const SsIntelAccess *access)
{
    return access->tile.instruction.is_transposed ? access->tile.lane_axis : access->tile.other_axis;
}

/* Such an access gets a surface of one row, with a pitch that the compiler makes up. */
static gboolean has_one_row(const SsIntelAccess *access)
{
    return stride_along(access, access->tile.other_axis).elements == 0;
}

/* A load can pass a scalar on as its pitch, if its rows are long enough to show that the pitch is too. */
gboolean ss_intel_pitch_has_value(SsIntelAccess *access)
{
    SsIntelStride stride = stride_along(access, pitch_axis(access));
    gboolean is_wide = access->shape[access->contiguous_axis] * access->bytes >= SS_INTEL_LEAST_PITCH;
    if (stride.elements != SS_UNKNOWN_STRIDE || (!access->is_store && stride.is_factor && is_wide))
        return TRUE;
    access->prediction.culprit = stride.cause;
    access->prediction.scalar = stride.factor;
    access->prediction.axis = pitch_axis(access);
    return FALSE;
}

gboolean ss_intel_pitch_is_in_range(SsIntelAccess *access)
{
    SsIntelStride stride = stride_along(access, pitch_axis(access));
    if (stride.elements == SS_UNKNOWN_STRIDE || has_one_row(access))
        return TRUE;
    gint64 pitch = stride.elements * access->bytes;
    gint64 nearest = CLAMP(pitch, SS_INTEL_LEAST_PITCH, SS_INTEL_SURFACE_LIMIT);
    if (ss_intel_compare(access, pitch == nearest, pitch, nearest))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_GOOD_STRIDE, access->address, pitch_axis(access), 0);
    return FALSE;
}

/* A load copies its one row to the others, if that row spans at least half of the lanes. */
gboolean ss_intel_rows_can_repeat(SsIntelAccess *access)
{
    const SsIntelInstruction *instruction = &access->tile.instruction;
    if (!has_one_row(access) || instruction->height == 1)
        return TRUE;
    return !access->is_store && instruction->width * 2 >= access->model->threads.lanes;
}

gboolean ss_intel_mask_keeps_tile(SsIntelAccess *access)
{
    if (!is_masked(access) || elements_in(access->tile) >= elements_in(tile_under(access, NULL)))
        return TRUE;
    return blame_mask(access);
}

gboolean ss_intel_tile_has_rows(SsIntelAccess *access)
{
    gint64 needed = MIN(access->shape[pitch_axis(access)], FULL_ROWS);
    gint64 found = access->tile.instruction.height;
    if (ss_intel_compare(access, found >= needed, found, needed))
        return TRUE;
    access->prediction.culprit = layout_of(access)->origin;
    access->prediction.axis = pitch_axis(access);
    return FALSE;
}
