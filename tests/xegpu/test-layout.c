/* Who holds which element. */
#include "model/layout.h"

static SsLayout read_layout(const char *type, const char *text)
{
    SsLayout layout;
    g_assert_true(ss_value_read_layout(&(SsValue){.type = type, .layout = text}, &layout));
    return layout;
}

static void test_subgroups_follow_the_order(void)
{
    SsLayout rows = read_layout("vector<32x64xf16>", "#xegpu.layout<sg_layout = [2, 4], sg_data = [16, 16]>");
    g_assert_cmpint(ss_layout_subgroup(&rows, 16, 17), ==, 5);
    g_assert_cmpint(ss_layout_lane(&rows, 0, 0), ==, -1);
    SsLayout columns = read_layout("vector<32x64xf16>",
                                   "#xegpu.layout<sg_layout = [2, 4], sg_data = [16, 16], order = [0, 1]>");
    g_assert_cmpint(ss_layout_subgroup(&columns, 16, 17), ==, 3);
}

static void test_lanes_take_packs_in_turn(void)
{
    SsLayout layout =
        read_layout("vector<8x32xi8>", "#xegpu.layout<lane_layout = [2, 8], lane_data = [1, 2]>");
    g_assert_cmpint(ss_layout_lane(&layout, 0, 3), ==, 1);
    g_assert_cmpint(ss_layout_lane(&layout, 3, 18), ==, 9);
}

static void test_a_slice_keeps_the_other_axis(void)
{
    SsLayout layout = read_layout(
        "vector<64xi32>", "#xegpu.slice<#xegpu.layout<sg_layout = [4, 2], sg_data = [16, 1]>, dims = [1]>");
    g_assert_cmpint(ss_layout_subgroup(&layout, 0, 40), ==, 4);
}

static void test_one_lanes_part_has_no_picture(void)
{
    SsValue value = {.type = "vector<8x1xf32>",
                     .layout = "#xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>"};
    g_assert_false(ss_value_read_layout(&value, &(SsLayout){0}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layout/subgroups-follow-the-order", test_subgroups_follow_the_order);
    g_test_add_func("/layout/lanes-take-packs-in-turn", test_lanes_take_packs_in_turn);
    g_test_add_func("/layout/a-slice-keeps-the-other-axis", test_a_slice_keeps_the_other_axis);
    g_test_add_func("/layout/one-lanes-part-has-no-picture", test_one_lanes_part_has_no_picture);
    return g_test_run();
}
