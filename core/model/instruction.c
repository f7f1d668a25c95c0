#include "model/instruction.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"

const char *const ss_instruction_kind_names[] = {NULL,    "load",    "packed-load", "transposed-load",
                                                 "store", "prefetch"};
const char *const ss_compiler_choice_names[] = {NULL, "unmarked", "candidate", "block-op", "no-block-op"};

static const char *counted(const SsBlockInstruction *instruction)
{
    gulong count = instruction->count;
    switch (instruction->kind) {
    case SS_PACKED_LOAD:
        /* Translators: here and below, a number of instructions and the size of each. */
        return ngettext("%lu packed load of %s", "%lu packed loads of %s", count);
    case SS_TRANSPOSED_LOAD:
        return ngettext("%lu transposed load of %s", "%lu transposed loads of %s", count);
    case SS_BLOCK_STORE:
        return ngettext("%lu store of %s", "%lu stores of %s", count);
    case SS_BLOCK_PREFETCH:
        return ngettext("%lu prefetch of %s", "%lu prefetches of %s", count);
    default:
        return ngettext("%lu load of %s", "%lu loads of %s", count);
    }
}

const char *ss_describe_size(SsArena *arena, const SsBlockInstruction *instruction)
{
    g_autoptr(GString) size = g_string_new(NULL);
    g_string_printf(size, "%ux%uxi%u", instruction->height, instruction->width, instruction->element_bits);
    if (instruction->array_length > 1)
        g_string_append_printf(size, _(", array length %u"), instruction->array_length);
    if (instruction->is_beyond_opencl)
        g_string_append(size, _(" (a size that OpenCL lacks)"));
    return ss_arena_strdup(arena, size->str);
}

const char *ss_describe_instruction(SsArena *arena, const SsBlockInstruction *instruction)
{
    if (!instruction->kind)
        return NULL;
    return ss_arena_printf(arena, counted(instruction), (gulong)instruction->count,
                           ss_describe_size(arena, instruction));
}

const char *ss_describe_copies(SsArena *arena, const SsAccess *access)
{
    const SsBlockInstruction *copy = &access->instruction;
    if (!copy->kind)
        return NULL;
    return ss_arena_printf(arena,
                           ngettext("%u TMA copy of %ux%ux%s", "%u TMA copies of %ux%ux%s", copy->count),
                           copy->count, copy->height, copy->width, access->element);
}

const char *ss_explain_element(SsArena *arena, const SsAccess *access)
{
    guint moved_bits = access->instruction.element_bits;
    if (!access->instruction.kind || g_str_equal(access->element, ss_arena_printf(arena, "i%u", moved_bits)))
        return NULL;
    gint64 bytes = access->bytes;
    SS_EACH (axis, access->axes)
        bytes /= MAX(axis->size, 1);
    guint together = moved_bits / (8 * MAX(bytes, 1));
    if (together > 1)
        return ss_arena_printf(arena, _("the bits of %u %s: this load moves no less than %u bits at a time"),
                               together, access->element, moved_bits);
    return ss_arena_printf(arena, _("the bits of one %s: block ops know only an element's size"),
                           access->element);
}

const char *ss_describe_prefetch(SsArena *arena, const SsAccess *access)
{
    const char *verdict = ss_verdict_label(access->prefetch_verdict);
    const char *instruction = ss_describe_instruction(arena, &access->prefetch);
    if (instruction)
        return ss_arena_printf(arena, "%s, %s", verdict, instruction);
    return access->prefetch_verdict == SS_NOT_APPLICABLE ? NULL : verdict;
}

const char *ss_describe_compiler_choice(SsArena *arena, const SsAccess *access)
{
    static const char *const LABELS[] = {NULL, N_("no block access"), N_("candidate"), N_("2D block op"),
                                         N_("no 2D block op")};
    const char *label = access->compiler_choice ? _(LABELS[access->compiler_choice]) : NULL;
    if (label && access->observed.height)
        label = ss_arena_printf(arena, "%s: %s", label, ss_describe_size(arena, &access->observed));
    return label && access->block_mark ? ss_arena_printf(arena, "%s, %s", label, access->block_mark) : label;
}
