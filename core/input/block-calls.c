#include "input/block-calls.h"

#include "input/lines.h"
#include "model/decode.h"

/* As SPIR-V, OpenCL, GenISA and IGC's builtins name them. Prefetches come first: some have "read" in them. */
static const struct {
    const char *name;
    glong count;
} CALLEES[] = {
    {"2DBlockPrefetch", G_STRUCT_OFFSET(SsBlockCalls, prefetches)},
    {"2d_block_prefetch", G_STRUCT_OFFSET(SsBlockCalls, prefetches)},
    {"subgroup_block_read_prefetch", G_STRUCT_OFFSET(SsBlockCalls, prefetches)},
    {"2DBlockLoad", G_STRUCT_OFFSET(SsBlockCalls, loads)},
    {"2DBlockRead", G_STRUCT_OFFSET(SsBlockCalls, loads)},
    {"2d_block_read", G_STRUCT_OFFSET(SsBlockCalls, loads)},
    {"subgroup_block_read_ap", G_STRUCT_OFFSET(SsBlockCalls, loads)},
    {"subgroup_block_read_flat", G_STRUCT_OFFSET(SsBlockCalls, loads)},
    {"2DBlockStore", G_STRUCT_OFFSET(SsBlockCalls, stores)},
    {"2DBlockWrite", G_STRUCT_OFFSET(SsBlockCalls, stores)},
    {"2d_block_write", G_STRUCT_OFFSET(SsBlockCalls, stores)},
    {"subgroup_block_write_flat", G_STRUCT_OFFSET(SsBlockCalls, stores)},
};

static void count_line(SsLine line, SsBlockCalls *calls)
{
    const char *comment = ss_line_find(line, ";");
    line.end = comment ? comment : line.end;
    if (ss_line_starts_with(line, "target triple"))
        calls->is_spir = ss_line_find(line, "spir") != NULL;
    const char *call = ss_line_starts_with(line, "declare") ? NULL : ss_line_find(line, "call ");
    if (!call)
        return;
    SsLine callee = ss_line_symbol((SsLine){call, line.end});
    for (gsize i = 0; callee.start < callee.end && i < G_N_ELEMENTS(CALLEES); i++)
        if (ss_line_find(callee, CALLEES[i].name)) {
            G_STRUCT_MEMBER(guint, calls, CALLEES[i].count)++;
            return;
        }
}

SsBlockCalls ss_block_calls_beside(GFile *stage, SsArena *arena, GCancellable *cancellable)
{
    g_autofree char *name = g_file_get_basename(stage);
    g_autoptr(GFile) folder = g_file_get_parent(stage);
    const char *suffix = name ? strrchr(name, '.') : NULL;
    if (!suffix || !folder)
        return (SsBlockCalls){0};
    g_autofree char *sibling = g_strdup_printf("%.*s.llir", (int)(suffix - name), name);
    g_autoptr(GFile) file = g_file_get_child(folder, sibling);
    g_autofree char *text =
        g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_REGULAR
            ? ss_input_read_file(file, cancellable, NULL)
            : NULL;
    if (!text)
        return (SsBlockCalls){0};
    SsBlockCalls calls = {.file = ss_arena_adopt(arena, g_filename_display_name(sibling), g_free)};
    for (const char *at = text; *at;) {
        SsLine line;
        at = ss_line_read(at, &line);
        count_line(line, &calls);
    }
    return calls;
}
