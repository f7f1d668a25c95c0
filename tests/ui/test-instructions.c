/* The inspector's XeVM instructions for the selected access. */
#include "driver.h"

static void test_each_access_has_its_own(void)
{
    driver_open(EXAMPLES "/gemm_bf16.ttir");
    driver_click("SsAccessList", "load b");
    driver_expect("SsCutView", "transpose = true");
    driver_expect("SsCutView", "each holds a row of memory");
    driver_click("SsAccessList", "store");
    driver_expect("SsCutView", "xevm.blockstore2d");
    driver_expect_not("SsCutView", "xevm.blockload2d");
    driver_close();
}

static void test_a_kernel_that_cannot_go_on_still_has_them(void)
{
    g_autofree char *text =
        driver_example("gemm_aligned.ttir", "    tt.return",
                       "    tt.print \"done\" {hex = false, isSigned = array<i32>}\n    tt.return");
    driver_open(driver_write("printing.ttir", text));
    driver_click("SsStepList", "To XeVM");
    DRIVER_AWAIT(ss_trace_failure(driver_scene()->run->trace));
    driver_click("SsAccessList", "load b");
    driver_expect("SsCutView", "pack_register = true");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/instructions/each-access-has-its-own", test_each_access_has_its_own);
    g_test_add_func("/instructions/a-kernel-that-cannot-go-on-still-has-them",
                    test_a_kernel_that_cannot_go_on_still_has_them);
    return g_test_run();
}
