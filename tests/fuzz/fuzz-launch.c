/* A launch file is rejected with a message, or gives every argument in every launch. */
#include "engine/interpreter/launch.h"
#include "harness.h"
#include "round-trip.h"

void try_input(const char *text)
{
    static SsModule *module;
    g_autofree char *fault = NULL;
    module = module ? module : read_module(HARNESS_KERNEL, 0, NULL, &fault);
    const SsIrOp *kernel =
        ss_module_op(module, mlirBlockGetFirstOperation(ss_op_entry_block(module->root, 0)));
    g_autoptr(SsArena) arena = ss_arena_new();
    SsLaunches launches = {0};
    SsDiagnostic diagnostic = {0};
    if (!ss_launches_read(arena, kernel, text, &launches, &diagnostic)) {
        g_assert_nonnull(diagnostic.message);
        return;
    }
    SS_EACH (launch, launches)
        g_assert_cmpuint(ss_launch_describe(arena, *launch).length, ==, 6);
}
