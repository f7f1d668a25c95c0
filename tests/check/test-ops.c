/* The interpreter computes what ops.mlir says it should. */
#include "engine/interpreter/machine.h"
#include "fixtures.h"

static void test_function(const void *function)
{
    g_autoptr(SsMachine) machine = ss_machine_new(function, SS_MACHINE_ORIGINAL);
    SsLaunch *launch = ss_launch_new(machine->arena, function);
    launch->is_made_up = TRUE;
    ss_machine_start(machine, launch, G_MAXINT32);
    if (!ss_machine_run(machine, launch->program))
        g_error("line %u: %s", machine->stop.op->line,
                ss_incident_describe(machine->arena, &machine->stop, launch).message);
    g_assert_cmpuint(machine->returned.length, >=, 2);
    for (guint pair = 0; pair < machine->returned.length; pair += 2) {
        const SsTensor *computed = machine->returned.items[pair];
        const SsTensor *expected = machine->returned.items[pair + 1];
        g_test_message("result %u", pair);
        for (guint i = 0; i < expected->count; i++) {
            g_assert_cmpint(computed->lanes[i], ==, expected->lanes[i]);
            g_assert_cmpuint(computed->taints[i], ==, 0);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(SsModule) module = read_changed_module("ops.mlir", NULL, NULL);
    SsIrOps functions = ss_module_kernels(module->arena, module);
    SS_EACH (function, functions)
        g_test_add_data_func(ss_arena_printf(module->arena, "/ops/%s", ss_function_name(*function)),
                             *function, test_function);
    return g_test_run();
}
