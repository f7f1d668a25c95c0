/* A log that ends between tritonintelgpu-lower-to-2d-block-load and the LLVM dialect shows only loads,
 * without sizes. TMA copies have no sizes either. */
#include "input/block-calls.h"

#include "input/positions.h"
#include "model/decode.h"

/* Where a call has the size of its block. */
typedef enum {
    NO_SIZE,
    SPIRV_OPERANDS,  /* element bytes, width, height, array length, ... */
    GENISA_OPERANDS, /* six of the surface, element bits, width, height, array length, transpose, pack, ... */
    OPENCL_NAME,     /* ..._16b_8r16x2c */
    ATTRIBUTES,
} Sizes;

typedef struct {
    const char *name;
    SsCallKind kind;
    Sizes sizes;
} Callee;

/* As SPIR-V, GenISA, OpenCL and IGC's builtins name them. The first row that fits wins. */
static const Callee INTEL_CALLEES[] = {
    {"Subgroup2DBlockLoad", SS_CALL_LOAD, SPIRV_OPERANDS},
    {"Subgroup2DBlockStore", SS_CALL_STORE, SPIRV_OPERANDS},
    {"Subgroup2DBlockPrefetch", SS_CALL_PREFETCH, SPIRV_OPERANDS},
    {"LSC2DBlockRead.", SS_CALL_LOAD, GENISA_OPERANDS},
    {"LSC2DBlockWrite.", SS_CALL_STORE, GENISA_OPERANDS},
    {"LSC2DBlockPrefetch.", SS_CALL_PREFETCH, GENISA_OPERANDS},
    {"2DBlockRead", SS_CALL_LOAD, NO_SIZE},
    {"2DBlockWrite", SS_CALL_STORE, NO_SIZE},
    {"2DBlockPrefetch", SS_CALL_PREFETCH, NO_SIZE},
    {"2d_block_read", SS_CALL_LOAD, OPENCL_NAME},
    {"2d_block_write", SS_CALL_STORE, OPENCL_NAME},
    {"2d_block_prefetch", SS_CALL_PREFETCH, OPENCL_NAME},
    {"subgroup_block_read_prefetch", SS_CALL_PREFETCH, NO_SIZE},
    {"subgroup_block_read_ap", SS_CALL_LOAD, NO_SIZE},
    {"subgroup_block_read_flat", SS_CALL_LOAD, NO_SIZE},
    {"subgroup_block_write_flat", SS_CALL_STORE, NO_SIZE},
    {0},
};

static const Callee INTEL_OPS[] = {
    {"ttig.2d_block_load", SS_CALL_LOAD, NO_SIZE},
    {"triton_gen.2Dblockload ", SS_CALL_LOAD, ATTRIBUTES},
    {"triton_gen.2Dblockstore ", SS_CALL_STORE, ATTRIBUTES},
    {"triton_gen.2Dblockprefetch ", SS_CALL_PREFETCH, ATTRIBUTES},
    {0},
};

/* As inline PTX, which has the destination's state space before the source's, and as LLVM's intrinsics. */
static const Callee TMA_COPIES[] = {
    {"cp.reduce.async.bulk.tensor", SS_CALL_REDUCE, NO_SIZE},
    {"cp.async.bulk.prefetch.tensor", SS_CALL_PREFETCH, NO_SIZE},
    {".global.shared::", SS_CALL_STORE, NO_SIZE},
    {"cp.async.bulk.tensor.reduce", SS_CALL_REDUCE, NO_SIZE},
    {"cp.async.bulk.tensor.prefetch", SS_CALL_PREFETCH, NO_SIZE},
    {"cp.async.bulk.tensor.s2g", SS_CALL_STORE, NO_SIZE},
    {"cp.async.bulk.tensor", SS_CALL_LOAD, NO_SIZE},
    {0},
};

enum { MAX_OPERANDS = 12 };

typedef struct {
    SsLine text;
    SsArena *arena;
    SsArena *scratch;
    SsPositions *positions; /* made when first needed */
    GHashTable *constants;  /* in MLIR: "%7" -> its definition's SsLine */
    SsLine function;        /* the name of the one at hand */
    SsBlockCalls found;
} Scanner;

static const Callee *callee_in(SsLine text, const Callee *callees)
{
    while (callees->name && !ss_line_find(text, callees->name))
        callees++;
    return callees->name ? callees : NULL;
}

/* LLVM writes `i32 16` or `i1 true`; MLIR names a constant. 0 if it is neither. */
static guint operand_value(const Scanner *scanner, SsLine operand)
{
    const char *space = memrchr(operand.start, ' ', operand.end - operand.start);
    const char *start = space ? space + 1 : operand.start;
    g_autofree char *word = g_strndup(start, operand.end - start);
    const SsLine *constant = g_hash_table_lookup(scanner->constants, word);
    const char *value = constant ? ss_line_after(*constant, "(") : word;
    if (value && g_ascii_isdigit(*value))
        return MIN(g_ascii_strtoull(value, NULL, 10), G_MAXUINT16);
    return value && g_str_has_prefix(value, "true");
}

/* `call` starts before the bracket of its operands. */
static void read_operands(const Scanner *scanner, SsLine call, guint values[MAX_OPERANDS])
{
    const char *start = ss_line_after(call, "(");
    int depth = 0;
    guint count = 0;
    for (const char *at = start; at && at < call.end && depth >= 0 && count < MAX_OPERANDS; at++) {
        depth += (strchr("(<[{", *at) != NULL) - (strchr(")>]}", *at) != NULL);
        if (depth < 0 || (depth == 0 && *at == ',')) {
            values[count++] = operand_value(scanner, (SsLine){start, at});
            start = at + 1;
        }
    }
}

static SsBlockCall sized(guint element_bits, const guint *sizes, gboolean is_transposed, gboolean is_packed)
{
    return (SsBlockCall){.element_bits = element_bits,
                         .width = sizes[0],
                         .height = sizes[1],
                         .array_length = sizes[2],
                         .is_transposed = is_transposed,
                         .is_packed = is_packed};
}

static SsBlockCall sized_by_name(SsLine name)
{
    g_autofree char *text = g_strndup(name.start, name.end - name.start);
    g_auto(GStrv) parts = g_regex_split_simple("_(\\d{1,2})b_(\\d{1,2})r(\\d{1,2})x(\\d)c", text, 0, 0);
    if (g_strv_length(parts) < 5)
        return (SsBlockCall){0};
    guint numbers[4];
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = g_ascii_strtoull(parts[i + 1], NULL, 10);
    return sized(numbers[0], (guint[]){numbers[2], numbers[1], numbers[3]},
                 strstr(text, "_transpose") != NULL, strstr(text, "_transform") != NULL);
}

static SsBlockCall read_sizes(const Scanner *scanner, Sizes sizes, SsLine line, SsLine name)
{
    guint values[MAX_OPERANDS] = {0};
    read_operands(scanner, (SsLine){name.end, line.end}, values);
    switch (sizes) {
    case SPIRV_OPERANDS:
        return sized(8 * values[0], values + 1, ss_line_find(name, "Transpose") != NULL,
                     ss_line_find(name, "Transform") != NULL);
    case GENISA_OPERANDS:
        return sized(values[6], values + 7, values[10] != 0, values[11] != 0);
    case OPENCL_NAME:
        return sized_by_name(name);
    case ATTRIBUTES:
        return sized(ss_line_number_after(line, "elem_size_in_bits = "),
                     (guint[]){ss_line_number_after(line, "tile_width = "),
                               ss_line_number_after(line, "tile_height = "),
                               ss_line_number_after(line, "v_blocks = ")},
                     ss_line_find(line, "transpose = true") != NULL,
                     ss_line_find(line, "vnni_transform = true") != NULL);
    default:
        return (SsBlockCall){0};
    }
}

static void scan_call(Scanner *scanner, SsLine line)
{
    const char *call = ss_line_find(line, "call ");
    gboolean is_tma = call && ss_line_find(line, ".async.bulk.") && ss_line_find(line, ".tensor.");
    SsLine name = call && !is_tma ? ss_line_symbol((SsLine){call, line.end}) : line;
    const Callee *callees = call ? INTEL_CALLEES : INTEL_OPS;
    const Callee *callee = callee_in(name, is_tma ? TMA_COPIES : callees);
    if (!callee)
        return;
    if (!scanner->positions)
        scanner->positions = ss_positions_new(scanner->scratch, scanner->text);
    SsBlockCall found = read_sizes(scanner, callee->sizes, line, name);
    found.kind = callee->kind;
    found.position = ss_position_of(scanner->positions, line, scanner->arena);
    SS_APPEND(scanner->arena, scanner->found.calls, found);
    scanner->found.vendor = is_tma ? SS_VENDOR_NVIDIA : SS_VENDOR_INTEL;
}

static void scan_vendor(Scanner *scanner, SsLine line)
{
    if (ss_line_find(line, "\"spir") || ss_line_find(line, " spir_kernel "))
        scanner->found.vendor = SS_VENDOR_INTEL;
    else if (ss_line_find(line, "\"nvptx") || ss_line_find(line, " ptx_kernel "))
        scanner->found.vendor = SS_VENDOR_NVIDIA;
}

static void scan_line(Scanner *scanner, SsLine line)
{
    if (ss_line_starts_with(line, "define ") || ss_line_starts_with(line, "llvm.func ") ||
        ss_line_starts_with(line, "tt.func ")) {
        scanner->function = ss_line_symbol(line);
        scan_vendor(scanner, line);
    } else if (ss_line_starts_with(line, "target triple")) {
        scan_vendor(scanner, line);
    } else if (ss_line_starts_with(line, "}") && scanner->function.start) {
        SsLine name = scanner->function;
        SS_APPEND(
            scanner->arena, scanner->found.functions,
            ss_arena_adopt(scanner->arena, g_utf8_make_valid(name.start, name.end - name.start), g_free));
        scanner->function = (SsLine){0};
    } else if (ss_line_find(line, " = llvm.mlir.constant(")) {
        g_hash_table_insert(scanner->constants,
                            ss_arena_strndup(scanner->scratch, line.start, strcspn(line.start, " ")),
                            ss_arena_copy(scanner->scratch, &line, sizeof line));
    } else if (!strchr(";/!#@", *line.start) && !ss_line_starts_with(line, "declare ") &&
               (ss_line_find(line, "lock") || ss_line_find(line, ".bulk."))) {
        scan_call(scanner, line);
    }
}

SsBlockCalls ss_block_calls_in(SsLine text, SsArena *arena)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    Scanner scanner = {.text = text,
                       .arena = arena,
                       .scratch = scratch,
                       .constants = ss_arena_table(scratch, g_str_hash, g_str_equal)};
    for (const char *at = text.start; at < text.end;) {
        SsLine line;
        at = ss_line_read(at, &line);
        scan_line(&scanner, line);
    }
    return scanner.found;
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
    SsBlockCalls calls = ss_block_calls_in((SsLine){text, text + strlen(text)}, arena);
    calls.file = ss_arena_adopt(arena, g_filename_display_name(sibling), g_free);
    return calls;
}
