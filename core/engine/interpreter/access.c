/* Loads, stores and atomics, whatever kind of pointer gave their addresses. */
#include "engine/interpreter/ops.h"

#include <math.h>

enum { COST_OF_A_LANE = 4 };

void ss_prepare_footprint(SsMachine *machine, SsInstruction *instruction, SsDirection direction,
                          const SsTensor *tile)
{
    instruction->footprint = SS_NEW(machine->arena, SsFootprint);
    *instruction->footprint = (SsFootprint){.direction = direction,
                                            .tile = tile->type,
                                            .count = tile->count,
                                            .bytes = ss_type_element_bytes(tile->type),
                                            .addresses = SS_NEW_ARRAY(machine->arena, guint64, tile->count),
                                            .active = SS_NEW_ARRAY(machine->arena, guint8, tile->count)};
    instruction->cost += (gint64)tile->count * COST_OF_A_LANE;
}

void ss_footprint_of_view(SsFootprint *footprint, const SsView *view, guint rank, const gint64 *shape,
                          guint checked)
{
    gint64 index[SS_MAX_RANK] = {0};
    for (guint i = 0; i < footprint->count; i++, ss_index_advance(index, shape, rank)) {
        guint64 offset = 0;
        gboolean is_inside = TRUE;
        for (guint axis = 0; axis < rank; axis++) {
            gint64 position = (gint64)((guint64)view->offsets[axis] + index[axis]);
            offset += (guint64)position * view->strides[axis];
            is_inside &= !(checked >> axis & 1) || (position >= 0 && position < view->shape[axis]);
        }
        footprint->addresses[i] = view->base + offset * footprint->bytes;
        footprint->active[i] = is_inside;
    }
}

/* FALSE if the machine stops at this access. */
static gboolean begin(SsMachine *machine, SsInstruction *instruction)
{
    const SsFootprint *footprint = instruction->footprint;
    ss_machine_steer(machine, instruction, footprint->taints);
    guint active = 0;
    for (guint i = 0; i < footprint->count; i++) {
        if (!footprint->active[i])
            continue;
        active++;
        if (footprint->addresses[i] & (footprint->bytes - 1))
            ss_machine_report(machine, instruction->op, SS_BREACH_MISALIGNED,
                              (gint64)footprint->addresses[i]);
        if (!ss_memory_in_bounds(machine->memory, footprint->addresses[i], footprint->bytes))
            ss_machine_report(machine, instruction->op, SS_FAULT_BOUNDS, (gint64)footprint->addresses[i]);
    }
    if (ss_memory_is_full(machine->memory))
        ss_machine_report(machine, instruction->op, SS_LIMIT_MEMORY, 0);
    if (machine->stop.kind)
        return FALSE;
    machine->active_lanes += active;
    SsSeen extent = active == footprint->count ? SS_SEEN_FULL : SS_SEEN_RAGGED;
    instruction->seen |= active ? SS_SEEN_TRUE | extent : SS_SEEN_FALSE;
    return TRUE;
}

/* An i1 takes a byte. */
static gint64 lane_of_cell(const SsTensor *tile, SsMemoryCell cell)
{
    return tile->type->bits == 1 ? -(cell.bits != 0) : ss_sign_extend(cell.bits, tile->type->bits);
}

static SsMemoryCell cell_of_lane(const SsTensor *tile, gint64 lane, guint8 taints)
{
    return (SsMemoryCell){ss_zero_extend(lane, tile->type->bits), (taints & ~SS_TAINT_OVERFLOW) != 0};
}

void ss_access_load(SsMachine *machine, SsInstruction *instruction, const SsTensor *other, SsFilling padding)
{
    const SsFootprint *footprint = instruction->footprint;
    SsTensor *result = SS_OUT(instruction);
    if (padding == SS_FILL_NAN && !result->format)
        ss_machine_report(machine, instruction->op, SS_BREACH_NAN_PADDING, 0);
    gint64 filling = padding == SS_FILL_NAN && result->format ? ss_float_encode(result->format, NAN) : 0;
    if (!begin(machine, instruction))
        return;
    for (guint i = 0; i < footprint->count; i++) {
        if (footprint->active[i]) {
            SsMemoryCell cell = ss_memory_read(machine->memory, footprint->addresses[i], footprint->bytes);
            result->lanes[i] = lane_of_cell(result, cell);
            result->taints[i] = cell.is_undefined ? SS_TAINT_UNDEFINED : 0;
        } else if (other) {
            ss_lane_copy(result, i, other, i);
        } else {
            result->lanes[i] = filling;
            result->taints[i] = padding == SS_FILL_UNDEFINED ? SS_TAINT_UNDEFINED : 0;
        }
        result->taints[i] |= footprint->taints & SS_TAINT_UNKNOWN;
    }
}

void ss_access_store(SsMachine *machine, SsInstruction *instruction, const SsTensor *value)
{
    const SsFootprint *footprint = instruction->footprint;
    if (!begin(machine, instruction))
        return;
    ss_memory_begin_store(machine->memory);
    for (guint i = 0; i < footprint->count; i++)
        if (footprint->active[i] &&
            !ss_memory_write(machine->memory, footprint->addresses[i], footprint->bytes,
                             cell_of_lane(value, value->lanes[i], value->taints[i])))
            ss_machine_report(machine, instruction->op, SS_BREACH_RACE, (gint64)footprint->addresses[i]);
}

static gint64 updated(SsUpdate update, const SsFloatFormat *format, gint64 old, gint64 given)
{
    double a = format ? ss_float_decode(format, old) : 0;
    double b = format ? ss_float_decode(format, given) : 0;
    switch (update) {
    case SS_UPDATE_AND:
        return old & given;
    case SS_UPDATE_OR:
        return old | given;
    case SS_UPDATE_XOR:
        return old ^ given;
    case SS_UPDATE_ADD:
    case SS_UPDATE_FLOAT_ADD:
        return format ? ss_float_encode(format, a + b) : (gint64)((guint64)old + given);
    case SS_UPDATE_MAX:
        return format ? ss_float_encode(format, fmax(a, b)) : MAX(old, given);
    case SS_UPDATE_MIN:
        return format ? ss_float_encode(format, fmin(a, b)) : MIN(old, given);
    case SS_UPDATE_UNSIGNED_MAX:
        return (guint64)old > (guint64)given ? old : given;
    case SS_UPDATE_UNSIGNED_MIN:
        return (guint64)old < (guint64)given ? old : given;
    default:
        return given;
    }
}

void ss_access_update(SsMachine *machine, SsInstruction *instruction, SsUpdate update, const SsTensor *value,
                      const SsTensor *expected)
{
    const SsFootprint *footprint = instruction->footprint;
    if (!begin(machine, instruction))
        return;
    for (guint i = 0; i < footprint->count; i++) {
        gint64 old = 0;
        guint8 taints = SS_TAINT_UNDEFINED;
        if (footprint->active[i]) {
            SsMemoryCell cell = ss_memory_read(machine->memory, footprint->addresses[i], footprint->bytes);
            old = lane_of_cell(value, cell);
            taints = cell.is_undefined ? SS_TAINT_UNDEFINED : 0;
            gint64 lane = expected && expected->lanes[i] != old
                              ? old
                              : updated(update, value->format, old, value->lanes[i]);
            ss_memory_begin_store(machine->memory);
            ss_memory_write(
                machine->memory, footprint->addresses[i], footprint->bytes,
                cell_of_lane(value, lane, taints | value->taints[i] | (expected ? expected->taints[i] : 0)));
        }
        if (instruction->out.length) {
            SS_OUT(instruction)->lanes[i] = old;
            SS_OUT(instruction)->taints[i] = taints;
        }
    }
}
