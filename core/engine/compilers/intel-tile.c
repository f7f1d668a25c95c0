/* A tile starts as one element and doubles with each basis of the layout that continues it: first registers
 * that are packed into one value, then all lanes, then registers for more rows, then for the array length.
 * Source: BlockIOUtils.cpp. */
#include "engine/compilers/intel-tile.h"

enum {
    PACKED_BITS = 64,
    DWORD_BITS = 32, /* what transposing and VNNI pack into */
    ROW_BITS = 512,
    TRANSPOSED_ROW_BITS = 256,
    REGISTER_BITS = 512,
    LOAD_ROWS = 32,
    STORE_ROWS = 8,
    TRANSPOSED_QWORD_ROWS = 8,
    MAX_ARRAY_LENGTH = 4,
    DPAS_COLUMNS = 16,
    DPAS_ROWS = 8,
};

typedef struct {
    const SsIntelTileRequest *request;
    SsLinearLayout layout; /* fitted to the shape */
    SsIntelTile tile;
    gboolean is_transposed;
    gboolean is_vnni;
    gboolean has_other_axis;
    gint64 packed; /* elements in one value */
    gboolean is_taken[SS_MAX_BASES];
    SsBases taken; /* the registers, in the order in which an instruction fills them */
} Cut;

gboolean ss_intel_row_fits(gint64 width, guint element_bits)
{
    return width * element_bits >= DWORD_BITS && width * element_bits <= ROW_BITS;
}

static gint64 mask_limit(const Cut *cut, guint axis)
{
    return cut->request->mask ? ss_triton_axis(cut->request->mask, axis).constancy : G_MAXINT64;
}

/* The most elements along one of the tile's two axes. */
static gint64 limit_of(const Cut *cut, guint axis)
{
    guint bits = cut->request->element_bits;
    gint64 rows = cut->request->is_store ? STORE_ROWS : LOAD_ROWS;
    gint64 columns = (cut->is_transposed ? TRANSPOSED_ROW_BITS : ROW_BITS) / bits;
    if (cut->is_transposed && bits == 64)
        rows = TRANSPOSED_QWORD_ROWS;
    gboolean counts_columns = (axis == cut->tile.lane_axis) != cut->is_transposed;
    return MIN(counts_columns ? columns : rows, mask_limit(cut, axis));
}

/* Takes the registers that continue the tile along `axis`. Returns by how much it grew. */
static gint64 grow(Cut *cut, guint axis, gint64 limit)
{
    gint64 *size = &cut->tile.size[axis];
    gint64 before = *size;
    for (guint i = 0; i < cut->layout.registers.count && *size * 2 <= limit; i++) {
        SsBasis basis = cut->layout.registers.items[i];
        if (cut->is_taken[i] || basis.axis != axis || basis.step != *size)
            continue;
        cut->is_taken[i] = TRUE;
        cut->taken.items[cut->taken.count++] = basis;
        *size *= 2;
    }
    return *size / before;
}

static gboolean pack(Cut *cut)
{
    guint bits = cut->request->element_bits;
    guint room = cut->is_transposed ? DWORD_BITS : PACKED_BITS;
    cut->packed = grow(cut, cut->request->contiguous_axis, room / bits);
    return !cut->is_transposed || cut->packed * bits >= DWORD_BITS;
}

/* Lanes may skip rows that VNNI packs into one value. */
static gboolean pack_rows(Cut *cut, guint axis)
{
    guint bits = cut->request->element_bits;
    if (cut->packed > 1 || axis == cut->tile.lane_axis)
        return FALSE;
    cut->packed = grow(cut, axis, cut->tile.size[axis] * DWORD_BITS / bits);
    cut->is_vnni = TRUE;
    return cut->packed * bits == DWORD_BITS;
}

static gboolean take_lanes(Cut *cut)
{
    for (guint i = 0; i < cut->layout.lanes.count; i++) {
        SsBasis lane = cut->layout.lanes.items[i];
        gint64 *size = &cut->tile.size[lane.axis];
        if (!lane.step)
            return FALSE;
        if (lane.step != *size && !pack_rows(cut, lane.axis))
            return FALSE;
        if (lane.step != *size)
            return FALSE;
        *size *= 2;
    }
    return TRUE;
}

/* FALSE if what the lanes cover has a third axis, or is too much for one instruction. */
static gboolean check_lanes(Cut *cut)
{
    for (guint axis = 0; axis < cut->layout.rank; axis++) {
        if (cut->tile.size[axis] > limit_of(cut, axis))
            return FALSE;
        if (cut->tile.size[axis] == 1 || axis == cut->tile.lane_axis)
            continue;
        if (cut->has_other_axis)
            return FALSE;
        cut->has_other_axis = TRUE;
        cut->tile.other_axis = axis;
    }
    return TRUE;
}

/* Where the lanes lie in one line, the first register that leaves it gives the second axis. */
static void choose_other_axis(Cut *cut)
{
    for (guint i = 0; i < cut->layout.registers.count && !cut->has_other_axis; i++) {
        SsBasis basis = cut->layout.registers.items[i];
        cut->has_other_axis = basis.step && basis.axis != cut->tile.lane_axis;
        cut->tile.other_axis = basis.axis;
    }
    guint last = cut->layout.rank - 1;
    if (!cut->has_other_axis)
        cut->tile.other_axis = cut->tile.lane_axis == last ? last - 1 : last;
}

/* The hardware fills lanes and then registers down each column before it moves to the next. */
static gboolean arrives_in_place(const Cut *cut)
{
    guint rows = cut->tile.lane_axis;
    guint packing = g_bit_storage(cut->packed) - 1;
    gint64 height = 1;
    for (guint i = 0; i < cut->layout.lanes.count + cut->taken.count - packing; i++) {
        gboolean is_lane = i < cut->layout.lanes.count;
        SsBasis basis =
            is_lane ? cut->layout.lanes.items[i] : cut->taken.items[packing + i - cut->layout.lanes.count];
        if ((basis.axis == rows) != (height < cut->tile.size[rows]))
            return FALSE;
        if (basis.axis == rows)
            height *= 2;
    }
    return TRUE;
}

static gboolean finish_transposed(Cut *cut)
{
    SsIntelTile *tile = &cut->tile;
    guint columns = cut->request->contiguous_axis;
    if (!cut->request->is_one_matrix && tile->size[columns] == cut->packed)
        grow(cut, tile->lane_axis, limit_of(cut, tile->lane_axis));
    choose_other_axis(cut);
    if (cut->has_other_axis && tile->other_axis != columns)
        return FALSE;
    grow(cut, tile->other_axis, limit_of(cut, tile->other_axis));

    tile->instruction = (SsIntelInstruction){tile->size[tile->lane_axis], tile->size[columns] / cut->packed,
                                             1, cut->packed * cut->request->element_bits, TRUE};
    if (cut->request->element_bits == 64 && tile->instruction.height != TRANSPOSED_QWORD_ROWS)
        return FALSE;
    return !cut->request->is_store && arrives_in_place(cut);
}

static gboolean finish_plain(Cut *cut)
{
    SsIntelTile *tile = &cut->tile;
    guint bits = cut->request->element_bits;
    choose_other_axis(cut);
    grow(cut, tile->other_axis, limit_of(cut, tile->other_axis));

    gint64 height = tile->size[tile->other_axis];
    gint64 width = tile->size[tile->lane_axis];
    gint64 packed = cut->is_vnni ? 1 : cut->packed;
    tile->instruction = (SsIntelInstruction){height, width / packed, 1, packed * bits, FALSE};
    if (cut->request->is_store)
        return !cut->is_vnni;
    /* Each tile of an array starts a register of its own. */
    if (height * width * bits >= REGISTER_BITS) {
        gint64 limit = MIN(limit_of(cut, tile->lane_axis), width * MAX_ARRAY_LENGTH);
        tile->instruction.array_length = grow(cut, tile->lane_axis, limit);
    }
    return TRUE;
}

static SsIntelTile largest_tile(const SsIntelTileRequest *request)
{
    Cut cut = {.request = request, .layout = ss_linear_layout_fit(request->layout, request->shape)};
    for (guint axis = 0; axis < SS_MAX_RANK; axis++)
        cut.tile.size[axis] = 1;
    cut.tile.lane_axis = cut.layout.lanes.items[0].axis;
    cut.is_transposed = cut.tile.lane_axis != request->contiguous_axis;
    if (!pack(&cut) || !take_lanes(&cut) || !check_lanes(&cut))
        return cut.tile;
    gboolean is_finished = cut.is_transposed ? finish_transposed(&cut) : finish_plain(&cut);
    const SsIntelInstruction *instruction = &cut.tile.instruction;
    cut.tile.exists = is_finished && ss_intel_row_fits(instruction->width, instruction->element_bits);
    return cut.tile;
}

/* A load into an accumulator is cut to the result of one DPAS. Source: LoadStoreOpToLLVM.cpp. */
static void cut_to_accumulator(SsIntelTile *tile)
{
    SsIntelInstruction *instruction = &tile->instruction;
    if (instruction->is_transposed || instruction->height * instruction->array_length < DPAS_ROWS)
        return;
    instruction->height = DPAS_ROWS;
    instruction->width = DPAS_COLUMNS;
    instruction->array_length = 1;
    tile->size[tile->other_axis] = DPAS_ROWS;
    tile->size[tile->lane_axis] = DPAS_COLUMNS;
}

SsIntelTile ss_intel_tile(const SsIntelTileRequest *request)
{
    SsIntelTile tile = largest_tile(request);
    if (tile.exists && request->layout->kind == SS_DOT_RESULT_LAYOUT)
        cut_to_accumulator(&tile);
    return tile;
}

/* One message for each run of a lane's first registers, whether or not they are neighbours in memory. */
static gint64 gather_cost(const SsIntelTileRequest *request)
{
    SsLinearLayout layout = ss_linear_layout_fit(request->layout, request->shape);
    gint64 run = 1;
    for (guint i = 0; i < layout.registers.count; i++) {
        SsBasis basis = layout.registers.items[i];
        if (basis.axis != layout.registers.items[0].axis || basis.step != run)
            break;
        run *= 2;
    }
    gint64 elements = 1;
    for (guint axis = 0; axis < layout.rank; axis++)
        elements *= request->shape[axis];
    return elements / run;
}

gint64 ss_intel_load_cost(const SsIntelTileRequest *request)
{
    SsIntelTile tile = largest_tile(request);
    if (!tile.exists)
        return gather_cost(request);
    const SsIntelInstruction *instruction = &tile.instruction;
    gint64 packed = instruction->element_bits / request->element_bits;
    gint64 columns = instruction->width * packed * instruction->array_length;
    return MAX(request->shape[tile.other_axis] / instruction->height, 1) *
           MAX(request->shape[tile.lane_axis] / columns, 1);
}
