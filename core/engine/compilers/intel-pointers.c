/* The first gate's tests of a tensor of pointers. Source: MaterializeBlockPointer.cpp. */
#include "engine/compilers/intel-private.h"

static SsTritonAxis axis_of(const SsIntelAccess *access, guint axis)
{
    return ss_triton_axis(ss_triton_info(access->model->pointer_axes, access->address), axis);
}

static SsIntelStride row_stride(const SsIntelAccess *access)
{
    return ss_intel_stride(access->model, access->address, access->row_axis);
}

gboolean ss_intel_has_two_axes(SsIntelAccess *access)
{
    return ss_intel_compare(access, access->rank >= 2, access->rank, 2);
}

gboolean ss_intel_rows_are_contiguous(SsIntelAccess *access)
{
    guint axis = access->contiguous_axis;
    gint64 found = axis_of(access, axis).contiguity;
    if (ss_intel_compare(access, found == access->shape[axis], found, access->shape[axis]))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_CONTIGUITY, access->address, axis, access->shape[axis]);
    return FALSE;
}

/* In place of a constant stride the gate takes pointers that are all multiples of 16 bytes down a column.
 * Only one column of a tile can be that, so a run-time pitch fails however it is aligned. */
static gboolean has_stride_or_alignment(SsIntelAccess *access)
{
    SsIntelStride stride = row_stride(access);
    if (stride.elements != SS_UNKNOWN_STRIDE ||
        axis_of(access, access->row_axis).divisibility % SS_INTEL_PITCH_BYTES == 0)
        return TRUE;
    access->prediction.culprit = stride.cause;
    access->prediction.scalar = stride.factor;
    access->prediction.axis = access->row_axis;
    return FALSE;
}

gboolean ss_intel_rows_are_spaced(SsIntelAccess *access)
{
    return row_stride(access).factor || has_stride_or_alignment(access);
}

gboolean ss_intel_pitch_is_constant(SsIntelAccess *access)
{
    return has_stride_or_alignment(access);
}

gboolean ss_intel_pitch_is_aligned(SsIntelAccess *access)
{
    gint64 pitch = MAX(row_stride(access).elements, 0) * access->bytes;
    if (ss_intel_compare(access, pitch % SS_INTEL_PITCH_BYTES == 0, pitch, SS_INTEL_PITCH_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_GOOD_STRIDE, access->address, access->row_axis, 0);
    return FALSE;
}

gboolean ss_intel_base_is_aligned(SsIntelAccess *access)
{
    gint64 found = axis_of(access, access->contiguous_axis).divisibility;
    if (ss_intel_compare(access, found % SS_INTEL_BASE_BYTES == 0, found, SS_INTEL_BASE_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_ALIGNMENT, access->address, access->contiguous_axis, SS_INTEL_BASE_BYTES);
    return FALSE;
}
