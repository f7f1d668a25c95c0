/* What the interpreter adds: the memory view and the check. */
#include "driver.h"

#define GEMM EXAMPLES "/gemm_aligned.ttir"

static void set_argument(const char *name, const char *value)
{
    gtk_widget_grab_focus(driver_find_in("SsMemoryControls", name));
    driver_type(value);
}

static void test_memory_view(void)
{
    driver_open(GEMM);
    driver_click("SsGraphPane", "Memory");
    driver_expect("SsMemoryPane", "gemm_aligned.launch.json");
    driver_expect("SsMemoryPane", "load a · 2048 of 2048 lanes active · rows 64 apart");
    set_argument("M", "70");
    gtk_widget_grab_focus(driver_find_in("SsMemoryControls", "pid_x"));
    driver_press("Right");
    driver_expect("SsMemoryPane", "192 of 2048 lanes active");
    set_argument("K", "48");
    gtk_widget_grab_focus(driver_find_in("SsMemoryControls", "iteration"));
    driver_press("Right");
    driver_expect("SsMemoryPane", "96 of 2048 lanes active");

    driver_click("SsAccessList", "store");
    driver_expect("SsMemoryPane", "384 of 4096 lanes active");
    set_argument("M", "many");
    driver_expect("SsMemoryPane", "'many' is not a valid value for 'M'");
    driver_close();
}

static void test_wrap_is_a_jump(void)
{
    driver_open(EXAMPLES "/matmul_grouped.ttir");
    driver_click("SsAccessList", "load a");
    driver_press("alt+5");
    set_argument("M", "40");
    driver_expect("SsMemoryPane", "1 jump");
    driver_close();
}

static void test_made_up_arguments(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    driver_open(driver_write("alone.ttir", text));
    driver_expect("SsAccessList", "load a");
    driver_press("alt+5");
    driver_expect("SsMemoryPane", "Made-up arguments");
    driver_expect("SsMemoryPane", "of 2048 lanes active");
    gtk_widget_activate_action(driver_find("SsMemoryPane"), "win.choose-launch", NULL);
    driver_answer_file_chooser(driver_write("bad.json", "{\"launches\": 3}"));
    driver_expect("SsMemoryPane", "error: ");
    driver_close();
}

static void test_check(void)
{
    driver_open(GEMM);
    driver_click("SsCheckPane", "Run Check");
    driver_expect("SsCheckPane", "✓ same");
    driver_expect("SsCheckPane", "3 of 3 launches, from gemm_aligned.launch.json");
    gtk_widget_activate_action(driver_find("SsCheckPane"), "win.target", "s", "bmg");
    driver_expect_not("SsCheckPane", "same");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/running/memory-view", test_memory_view);
    g_test_add_func("/running/wrap-is-a-jump", test_wrap_is_a_jump);
    g_test_add_func("/running/made-up-arguments", test_made_up_arguments);
    g_test_add_func("/running/check", test_check);
    return g_test_run();
}
