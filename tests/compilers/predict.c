/* Usage: predict WARPS FILE...
 * Prints what the model of Intel's compiler says of each load and store, to hold it against the real one:
 * file, line, op, mark, block, tile, the failed test, the culprit's line, the scalar, found and needed. */
#include "engine/compilers/intel.h"
#include "engine/ir/query.h"
#include "round-trip.h"

static const char *const MARKS[] = {"-", "row_major", "column_major"};

static void print_prediction(SsArena *arena, SsIntelPrediction prediction)
{
    const SsIntelInstruction *tile = &prediction.instruction;
    g_print("%s\t", MARKS[prediction.mark]);
    if (prediction.is_block)
        g_print("yes\t%ux%ux%u\t", tile->height, tile->width, tile->array_length);
    else
        g_print("%s\t-\t", prediction.is_known ? "no" : "unknown");
    if (!prediction.failed) {
        g_print("-\n");
        return;
    }
    const char *scalar = prediction.scalar ? ss_value_name(arena, prediction.scalar) : "-";
    g_print("%s\t%u\t%s\t%" G_GINT64_FORMAT "\t%" G_GINT64_FORMAT "\n", ss_intel_test_name(prediction.failed),
            prediction.culprit->line, scalar, prediction.found, prediction.needed);
}

static gboolean print_file(const char *path, guint warps)
{
    g_autofree char *text = NULL;
    g_autofree char *fault = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return FALSE;
    g_autoptr(SsModule) module = read_module(text, 0, NULL, &fault);
    if (!module)
        return FALSE;

    g_autoptr(SsArena) arena = ss_arena_new();
    const SsIntelModel *model = ss_intel_model_new(arena, module, (SsIntelOptions){.num_warps = warps});
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops) {
        if (!ss_op_is(*op, SS_TT_LOAD) && !ss_op_is(*op, SS_TT_STORE) &&
            !ss_op_is(*op, SS_TT_DESCRIPTOR_LOAD) && !ss_op_is(*op, SS_TT_DESCRIPTOR_STORE))
            continue;
        g_print("%s\t%u\t%s\t", path, (*op)->line, (*op)->name);
        print_prediction(arena, ss_intel_predict(model, *op));
    }
    return TRUE;
}

int main(int argc, char **argv)
{
    int status = 0;
    for (int i = 2; i < argc; i++) {
        if (print_file(argv[i], g_ascii_strtoull(argv[1], NULL, 10)))
            continue;
        g_printerr("%s cannot be read\n", argv[i]);
        status = 1;
    }
    return status;
}
