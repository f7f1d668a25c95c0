#include "engine/interpreter/memory.h"

#include <math.h>

enum { LINE_BYTES = 64, MAX_LINES = 1 << 21 };

/* Each mask has a bit for each byte. */
typedef struct {
    guint64 start;
    guint64 read;
    guint64 written;
    guint64 held; /* in `bytes`: written at any time */
    guint64 undefined;
    guint64 written_by_store;
    guint store;
    guint8 *bytes;
} Line;

struct SsMemory {
    SsArena *arena;
    const SsLaunch *launch;
    GHashTable *lines;
    GPtrArray *touched; /* the lines with a byte read or written */
    Line *recent;
    guint store;
};

static guint hash_line(const void *start)
{
    return (guint)ss_scramble(0, *(const guint64 *)start);
}

SsMemory *ss_memory_new(const SsLaunch *launch)
{
    SsArena *arena = ss_arena_new();
    SsMemory *memory = SS_NEW(arena, SsMemory);
    memory->arena = arena;
    memory->launch = launch;
    memory->lines = ss_arena_table(arena, hash_line, g_int64_equal);
    memory->touched = ss_arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    return memory;
}

void ss_memory_free(SsMemory *memory)
{
    ss_arena_free(memory->arena);
}

gboolean ss_memory_in_bounds(const SsMemory *memory, guint64 address, guint bytes)
{
    if (memory->launch->is_made_up || memory->launch->is_recorded)
        return TRUE;
    const SsLaunchArgument *buffer = ss_launch_buffer_at(memory->launch, address);
    return buffer && ss_launch_buffer_holds(memory->launch, buffer, address, bytes);
}

gboolean ss_memory_is_full(const SsMemory *memory)
{
    return g_hash_table_size(memory->lines) > MAX_LINES;
}

static Line *line_at(SsMemory *memory, guint64 address)
{
    guint64 start = address - address % LINE_BYTES;
    if (memory->recent && memory->recent->start == start)
        return memory->recent;
    Line *line = g_hash_table_lookup(memory->lines, &start);
    if (!line) {
        line = SS_NEW(memory->arena, Line);
        line->start = start;
        g_hash_table_add(memory->lines, line);
    }
    return memory->recent = line;
}

static guint64 byte_mask(guint64 address, guint bytes)
{
    return ((1ULL << bytes) - 1) << address % LINE_BYTES;
}

static gboolean crosses_lines(guint64 address, guint bytes)
{
    return address % LINE_BYTES + bytes > LINE_BYTES;
}

static Line *touch(SsMemory *memory, guint64 address)
{
    Line *line = line_at(memory, address);
    if (!line->read && !line->written)
        g_ptr_array_add(memory->touched, line);
    return line;
}

static guint element_bytes(const SsLaunchArgument *buffer)
{
    return buffer ? MIN(ss_type_element_bytes(buffer->element), sizeof(guint64)) : 1;
}

static guint64 initial_element(const SsLaunch *launch, const SsLaunchArgument *buffer, guint64 address)
{
    /* Every other byte is small, so that floats of any width are finite. */
    if (!buffer)
        return ss_scramble(launch->seed, address) & (address % 2 ? 0xbb : 0xff);
    if (buffer->data.length) {
        guint64 index = (address - ss_launch_buffer_start(launch, buffer)) / element_bytes(buffer);
        if (index < buffer->data.length)
            return ss_zero_extend(buffer->data.items[index], buffer->element->bits);
    }
    return ss_launch_seeded_lane(launch, buffer, buffer->element, address);
}

SsMemoryCell ss_memory_peek(SsMemory *memory, guint64 address, guint bytes)
{
    const SsLaunchArgument *buffer = ss_launch_buffer_at(memory->launch, address);
    guint unit = element_bytes(buffer);
    if (bytes == unit && (address & (unit - 1)) == 0 &&
        !(line_at(memory, address)->held & byte_mask(address, bytes)))
        return (SsMemoryCell){
            ss_zero_extend((gint64)initial_element(memory->launch, buffer, address), 8 * bytes), FALSE};
    SsMemoryCell cell = {0};
    for (guint i = 0; i < bytes; i++) {
        guint64 at = address + i;
        const Line *line = line_at(memory, at);
        guint8 byte = line->held & byte_mask(at, 1)
                          ? line->bytes[at % LINE_BYTES]
                          : initial_element(memory->launch, buffer, at - at % unit) >> 8 * (at % unit);
        cell.bits |= (guint64)byte << 8 * i;
        cell.is_undefined |= (line->undefined & byte_mask(at, 1)) != 0;
    }
    return cell;
}

static SsMemoryCell read_recorded(const SsLaunch *launch, guint64 address, guint bytes)
{
    const SsLaunchArgument *buffer = ss_launch_buffer_at(launch, address);
    if (!buffer || bytes != element_bytes(buffer) || address % bytes != 0 ||
        !ss_launch_buffer_holds(launch, buffer, address, bytes) || !buffer->data.length)
        return (SsMemoryCell){.is_undefined = TRUE};
    return (SsMemoryCell){initial_element(launch, buffer, address), FALSE};
}

SsMemoryCell ss_memory_read(SsMemory *memory, guint64 address, guint bytes)
{
    if (memory->launch->is_recorded)
        return read_recorded(memory->launch, address, bytes);
    guint piece = crosses_lines(address, bytes) ? 1 : bytes;
    for (guint i = 0; i < bytes; i += piece)
        touch(memory, address + i)->read |= byte_mask(address + i, piece);
    return ss_memory_peek(memory, address, bytes);
}

void ss_memory_begin_store(SsMemory *memory)
{
    memory->store++;
}

gboolean ss_memory_write(SsMemory *memory, guint64 address, guint bytes, SsMemoryCell cell)
{
    gboolean is_alone = TRUE;
    if (memory->launch->is_recorded)
        return is_alone;
    if (crosses_lines(address, bytes)) {
        for (guint i = 0; i < bytes; i++)
            is_alone &= ss_memory_write(memory, address + i, 1,
                                        (SsMemoryCell){cell.bits >> 8 * i & 0xff, cell.is_undefined});
        return is_alone;
    }
    Line *line = touch(memory, address);
    guint64 mask = byte_mask(address, bytes);
    if (line->store != memory->store)
        line->written_by_store = 0;
    if (line->written_by_store & mask) {
        SsMemoryCell rival = ss_memory_peek(memory, address, bytes);
        is_alone = cell.bits == rival.bits;
        cell = (SsMemoryCell){MAX(cell.bits, rival.bits), cell.is_undefined || rival.is_undefined};
    }
    if (!line->bytes)
        line->bytes = ss_arena_alloc(memory->arena, LINE_BYTES);
    for (guint i = 0; i < bytes; i++)
        line->bytes[address % LINE_BYTES + i] = cell.bits >> 8 * i;
    line->store = memory->store;
    line->written_by_store |= mask;
    line->written |= mask;
    line->held |= mask;
    line->undefined = cell.is_undefined ? line->undefined | mask : line->undefined & ~mask;
    return is_alone;
}

static gboolean holds_nan(SsMemory *memory, guint64 address)
{
    const SsLaunchArgument *buffer = ss_launch_buffer_at(memory->launch, address);
    if (!buffer || !buffer->format)
        return FALSE;
    guint bytes = element_bytes(buffer);
    SsMemoryCell cell = ss_memory_peek(memory, address - address % bytes, bytes);
    return isnan(ss_float_decode(buffer->format, ss_sign_extend(cell.bits, 8 * bytes)));
}

/* The bytes of `line` that show `mismatch`. `own` holds the line, and `other` is the memory compared with. */
static guint64 mismatched_bytes(SsMismatch mismatch, SsMemory *own, const Line *line, SsMemory *other)
{
    const Line *twin = line_at(other, line->start);
    if (mismatch == SS_MISMATCH_EXTRA_READ || mismatch == SS_MISMATCH_MISSING_READ)
        return line->read & ~twin->read;
    if (mismatch == SS_MISMATCH_EXTRA_WRITE || mismatch == SS_MISMATCH_MISSING_WRITE)
        return line->written & ~twin->written;
    if (mismatch == SS_MISMATCH_UNDEFINED)
        return line->written & line->undefined & ~twin->undefined;
    for (guint i = 0; i < LINE_BYTES && line->written >> i; i++)
        if (line->written >> i & 1 && line->bytes[i] != twin->bytes[i] &&
            !(holds_nan(own, line->start + i) && holds_nan(other, line->start + i)))
            return 1ULL << i;
    return 0;
}

SsMismatch ss_memory_compare(SsMemory *before, SsMemory *after, gboolean needs_every_read, guint64 *address)
{
    for (SsMismatch mismatch = SS_MISMATCH_EXTRA_WRITE; mismatch <= SS_MISMATCH_UNDEFINED; mismatch++) {
        if (mismatch == SS_MISMATCH_MISSING_READ && !needs_every_read)
            continue;
        gboolean is_missing = mismatch == SS_MISMATCH_MISSING_READ || mismatch == SS_MISMATCH_MISSING_WRITE;
        SsMemory *own = is_missing ? before : after;
        for (guint i = 0; i < own->touched->len; i++) {
            const Line *line = own->touched->pdata[i];
            guint64 bytes = mismatched_bytes(mismatch, own, line, is_missing ? after : before);
            if (bytes) {
                *address = line->start + __builtin_ctzll(bytes);
                return mismatch;
            }
        }
    }
    return SS_MISMATCH_NONE;
}

void ss_memory_forget_accesses(SsMemory *memory)
{
    for (guint i = 0; i < memory->touched->len; i++) {
        Line *line = memory->touched->pdata[i];
        line->read = line->written = 0;
    }
    g_ptr_array_set_size(memory->touched, 0);
}
