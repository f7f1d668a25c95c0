/* The lanes that the memory view shows. */
#include "base/error.h"
#include "engine/interpreter/check.h"
#include "fixtures.h"

/* Probes the load of copy.ttir. */
static SsProbe *probe_load(SsProbeRequest request, GError **error)
{
    g_autoptr(SsModule) module = read_changed_module("copy.ttir", NULL, NULL);
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    SS_EACH (op, ops)
        (*op)->access = g_str_equal((*op)->name, "tt.load");
    request.access = 1;
    return ss_probe_module(module, (SsPremises){0}, &request, error);
}

static guint count_active(const SsProbe *probe)
{
    guint count = 0;
    SS_EACH (active, probe->active)
        count += *active;
    return count;
}

static void test_launch_file(void)
{
    g_autofree char *launches = read_fixture("copy.launch.json");
    g_autoptr(SsProbe) probe =
        probe_load((SsProbeRequest){.launch_text = launches, .program = {(gint64[]){1}, 1}}, NULL);
    g_assert_cmpstr(probe->finding.code, ==, NULL);
    g_assert_cmpuint(probe->launches.length, ==, 2);
    g_assert_cmpstr(probe->buffer, ==, "src");
    g_assert_cmpuint(probe->executions, ==, 1);
    g_assert_cmpint(probe->offsets.items[0], ==, 16L * 32);
    g_assert_cmpint(probe->axes.items[0].stride, ==, 32);
    g_assert_cmpint(probe->axes.items[1].stride, ==, 1);
    g_assert_cmpuint(count_active(probe), ==, 4L * 25);
}

static void test_changed_arguments(void)
{
    SsArgument changes[] = {{"M", "40"}, {"N", "3"}, {"pitch", "-48"}};
    g_autoptr(SsProbe) probe =
        probe_load((SsProbeRequest){.arguments = {changes, G_N_ELEMENTS(changes)}}, NULL);
    g_assert_cmpint(probe->grid.items[0], ==, 3);
    g_assert_cmpint(probe->axes.items[0].stride, ==, -48);
    g_assert_cmpuint(count_active(probe), ==, 16L * 3);
}

static void test_execution_that_never_comes(void)
{
    g_autoptr(SsProbe) probe = probe_load((SsProbeRequest){.execution = 1}, NULL);
    g_assert_cmpstr(probe->finding.code, ==, "not-reached");
    g_assert_cmpuint(probe->offsets.length, ==, 0);
}

static void test_bad_arguments(void)
{
    SsArgument changes[] = {{"K", "1"}, {"M", "many"}, {"M", "99999999999"}};
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(probe_load((SsProbeRequest){.arguments = {&changes[i], 1}}, &error));
        g_assert_error(error, SS_ERROR, SS_ERROR_USAGE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/probe/launch-file", test_launch_file);
    g_test_add_func("/probe/changed-arguments", test_changed_arguments);
    g_test_add_func("/probe/not-reached", test_execution_that_never_comes);
    g_test_add_func("/probe/bad-arguments", test_bad_arguments);
    return g_test_run();
}
