/* Choosing a launch, and what the panes then show. */
#include "driver.h"

#include "ui/memory/lane-chart.h"

#define OVERRUN STORED "/../launches/kernels/overrun.ttir"

static void choose_launch(guint launch)
{
    gtk_drop_down_set_selected(GTK_DROP_DOWN(driver_find("launches")), launch);
    DRIVER_AWAIT(driver_scene()->run->trace->chosen_launch == launch);
}

static void test_verdicts_follow_the_launch(void)
{
    driver_open(OVERRUN);
    driver_expect("launches", "All Launches");
    driver_click("SsAccessList", "load grad");
    driver_expect("SsInspector", "expanded: outside its buffer at grad_ptr + 1");
    driver_expect("SsInspector", "overflow: overflows");
    choose_launch(1);
    driver_expect("SsInspector", "fine: inside its buffer, eligible");
    driver_expect("SsInspector", "grid (2048, 1024, 1), M=65536, N=32768");
    driver_expect_not("SsAccessList", "fault");
    gboolean has_real_pitch = FALSE;
    SS_EACH (condition, ss_scene_access(driver_scene())->conditions)
        has_real_pitch |=
            condition->code == SS_CODE_PITCH_RANGE && g_str_equal(condition->found.english, "65536 bytes");
    g_assert_true(has_real_pitch);
    driver_close();
}

/* Lanes that were scrolled out of the picture would all lie on its edge, one pixel high. */
static void test_lanes_far_before_the_buffer(void)
{
    enum { WIDTH = 540, HEIGHT = 400, PITCH = 32768, SIDE = 32 };
    g_autoptr(SsArena) arena = ss_arena_new();
    SsProbe probe = {0};
    for (int axis = 0; axis < 2; axis++)
        SS_APPEND(arena, probe.axes, ((SsProbeAxis){.size = SIDE}));
    for (gint64 lane = 0; lane < (gint64)SIDE * SIDE; lane++) {
        SS_APPEND(arena, probe.offsets, G_MININT32 + lane / SIDE * PITCH + lane % SIDE);
        SS_APPEND(arena, probe.active, 1);
    }
    const SsAccess access = {0};
    SsLaneChart *chart = ss_lane_chart_new(arena, &probe, ss_lane_map_new(arena, &probe, &access), &access);
    ss_lane_chart_arrange(chart, (SsPoint){WIDTH, HEIGHT});
    guint hits = 0;
    for (int y = 0; y < HEIGHT; y++)
        hits += ss_lane_chart_lane_at(chart, (SsPoint){245, y}) >= 0;
    g_assert_cmpuint(hits, >, SIDE / 2);
}

static void test_memory_jumps_to_the_fault(void)
{
    driver_open(OVERRUN);
    driver_click("SsAccessList", "store");
    driver_press("alt+5");
    driver_expect("SsMemoryPane", "1024 of 1024 lanes active · 32 outside the buffer");
    g_assert_cmpfloat(gtk_range_get_value(GTK_RANGE(driver_find_in("SsMemoryControls", "pid_x"))), ==, 2047);
    driver_click("SsAccessList", "load grad");
    driver_expect("SsMemoryPane", "1023 outside the buffer");
    choose_launch(4);
    driver_expect("SsMemoryPane", "1024 outside the buffer");
    choose_launch(1);
    driver_expect_not("SsMemoryPane", "outside the buffer");
    driver_close();
}

static void test_choosing_by_keyboard(void)
{
    driver_open(OVERRUN);
    driver_click("SsAccessList", "store");
    driver_press("ctrl+period");
    driver_expect("launches", "fine  (2048, 1024, 1)\n✗ expanded");
    driver_press("Down Down Down Return");
    DRIVER_AWAIT(driver_scene()->run->trace->chosen_launch == 3);
    /* The compiler's objection is neither red nor the cause of the fault. */
    driver_expect("SsInspector", "▲ Intel's compiler needs a constant pitch");
    driver_expect("SsCanvas", "cause In the launch last_rows");
    driver_press("ctrl+period");
    driver_expect("launches", "✗ expanded");
    driver_press("Escape");
    driver_close();
}

static void test_without_a_launch(void)
{
    g_autofree char *text = driver_read(OVERRUN);
    driver_open(driver_write("alone.ttir", text));
    driver_click("SsAccessList", "load grad");
    driver_expect("SsInspector", "at 2^31 elements (4 GiB), in the 32-bit offset (32*pid_x + i0)*N");
    driver_close();
}

static void test_launch_file_that_does_not_fit(void)
{
    g_autofree char *text = driver_read(OVERRUN);
    const char *input = driver_write("stale.ttir", text);
    driver_write_beside(input, "stale.launch.json", "{\"launches\": [{\"grid\": [1], \"args\": []}]}");
    driver_open(input);
    driver_expect("SsWindow", "No launch is checked.");
    driver_expect("SsWindow", "stale.launch.json:1:");
    driver_expect("SsAccessList", "load grad");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/launches/verdicts-follow-the-launch", test_verdicts_follow_the_launch);
    g_test_add_func("/launches/memory-jumps-to-the-fault", test_memory_jumps_to_the_fault);
    g_test_add_func("/launches/choosing-by-keyboard", test_choosing_by_keyboard);
    g_test_add_func("/launches/lanes-far-before-the-buffer", test_lanes_far_before_the_buffer);
    g_test_add_func("/launches/without-a-launch", test_without_a_launch);
    g_test_add_func("/launches/file-that-does-not-fit", test_launch_file_that_does_not_fit);
    return g_test_run();
}
