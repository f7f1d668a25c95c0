#include "engine/compilers/axis-info.h"
#include "round-trip.h"

static const char EXPECTATION[] = " // axes: ";

static char *describe(const SsTritonInfo *info)
{
    GString *text = g_string_new(NULL);
    for (guint axis = 0; axis < info->rank; axis++)
        g_string_append_printf(text, " %" G_GINT64_FORMAT ",%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT,
                               info->axes[axis].contiguity, info->axes[axis].divisibility,
                               info->axes[axis].constancy);
    return g_strchug(g_string_free(text, FALSE));
}

static void test_rules(void)
{
    g_autofree char *text = NULL;
    g_autofree char *fault = NULL;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "axis-info.ttir", NULL), &text, NULL, NULL));
    g_autoptr(SsModule) module = read_module(text, 0, NULL, &fault);
    g_assert_cmpstr(fault, ==, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    const SsValueGraph *graph = ss_value_graph_new(module->arena, module);
    const SsAxisAnalysis *analysis = ss_axis_analysis_new(graph);
    SS_EACH (op, graph->ops) {
        if ((*op)->results.length != 1 || ss_op_is_loop(*op))
            continue;
        const char *line = lines[(*op)->line - 1];
        const char *expected = strstr(line, EXPECTATION);
        g_autofree char *found = describe(ss_triton_info(analysis, ss_op_result(*op)));
        if (!expected || !g_str_equal(found, expected + strlen(EXPECTATION)))
            g_test_fail_printf("%s has %s", line, found);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/axis-info/rules", test_rules);
    return g_test_run();
}
