/* The fields of a surface that rules are about. */
#include "engine/targets/rules.h"

static SsQuantity in_elements(const SsExpr *elements)
{
    return (SsQuantity){.value = elements, .unit = SS_IN_ELEMENTS, .suspect.scalar = elements};
}

static SsQuantity in_bytes(const SsSubject *subject, SsQuantity quantity)
{
    quantity.value = quantity.value ? ss_times(quantity.value, subject->tile->element_bytes) : NULL;
    quantity.unit = SS_IN_BYTES;
    return quantity;
}

SsQuantity ss_base_address(SsSubject *subject, G_GNUC_UNUSED guint axis)
{
    const SsExpr *base = subject->surface.base;
    return (SsQuantity){.value = base, .unit = SS_AS_ADDRESS, .suspect.scalar = base};
}

SsQuantity ss_stride_elements(SsSubject *subject, guint axis)
{
    return in_elements(subject->surface.axes[axis].stride);
}

SsQuantity ss_stride_bytes(SsSubject *subject, guint axis)
{
    return in_bytes(subject, ss_stride_elements(subject, axis));
}

SsQuantity ss_shape_elements(SsSubject *subject, guint axis)
{
    SsQuantity shape = in_elements(subject->surface.axes[axis].shape);
    if (!subject->plane)
        return shape;
    guint of_tile = axis ? subject->plane->column_axis : subject->plane->row_axis;
    gboolean is_bounded = subject->tile->axes[of_tile].upper != NULL;
    shape.suspect = (SsSuspect){ss_plane_shape(subject->plane, of_tile),
                                is_bounded ? SS_UPPER_BOUND : SS_NO_BOUND, of_tile};
    return shape;
}

SsQuantity ss_shape_bytes(SsSubject *subject, guint axis)
{
    SsQuantity shape = in_bytes(subject, ss_shape_elements(subject, axis));
    shape.least_modulus = subject->tile->element_bytes;
    return shape;
}

SsQuantity ss_offset_elements(SsSubject *subject, guint axis)
{
    return in_elements(subject->surface.axes[axis].offset);
}

SsQuantity ss_offset_bytes(SsSubject *subject, guint axis)
{
    return in_bytes(subject, ss_offset_elements(subject, axis));
}

SsQuantity ss_block_bytes(SsSubject *subject, guint axis)
{
    const SsExpr *size = ss_constant(subject->tile->analysis->pool, subject->surface.axes[axis].size);
    return in_bytes(subject, in_elements(size));
}

SsQuantity ss_room_in_pitch(SsSubject *subject, const SsExpr *width, gint64 extra)
{
    SsQuantity row = in_bytes(subject, in_elements(width));
    SsQuantity room = ss_stride_bytes(subject, subject->surface.rank - 2);
    room.found = ss_phrase_of(ss_subject_arena(subject), "width %s, pitch %s",
                              ss_quantity_text(subject, &row), ss_quantity_text(subject, &room));
    room.value = room.value && row.value ? ss_plus(ss_sub(room.value, row.value), -extra) : NULL;
    return room;
}
