/* Where lanes are drawn, for addresses whose rows are known. */
#include "graph/lane-map.h"

enum { ROWS = 4, COLUMNS = 8, PITCH = 20 };

typedef gint64 (*AddressFunc)(gint64 row, gint64 column);

/* Lanes are active in the first `width` columns. The access says that the tensor is M by 5. */
static SsLaneMap *map_of(AddressFunc address, gint64 width, const char *base)
{
    SsProbe *probe = ss_probe_new();
    g_test_queue_destroy((GDestroyNotify)ss_probe_unref, probe);
    probe->buffer = "p";
    SS_APPEND(probe->arena, probe->arguments, ((SsParameter){"M", SS_PARAMETER_INTEGER, "7"}));
    SS_APPEND(probe->arena, probe->axes, ((SsProbeAxis){.size = ROWS}));
    SS_APPEND(probe->arena, probe->axes, ((SsProbeAxis){.size = COLUMNS}));
    for (int lane = 0; lane < ROWS * COLUMNS; lane++) {
        SS_APPEND(probe->arena, probe->offsets, address(lane / COLUMNS, lane % COLUMNS));
        SS_APPEND(probe->arena, probe->active, lane % COLUMNS < width);
    }
    SsAxis axes[] = {{ROWS, .bound = &SS_NAME_NODE("M")}, {COLUMNS, .bound = &SS_NUMBER_NODE(5)}};
    SsAccess access = {.base = base ? &SS_NAME_NODE(base) : NULL, .axes = {axes, 2}};
    return ss_lane_map_new(probe->arena, probe, &access);
}

static void assert_cell(SsCell cell, gint64 row, gint64 column)
{
    g_assert_cmpint(cell.row, ==, row);
    g_assert_cmpint(cell.column, ==, column);
}

static gint64 at_right_edge(gint64 row, gint64 column)
{
    return (2 + row) * PITCH + 16 + column;
}

static void test_masked_lanes_hang_over_the_edge(void)
{
    const SsLaneMap *map = map_of(at_right_edge, 4, "p");
    g_assert_cmpint(map->pitch, ==, PITCH);
    g_assert_cmpuint(map->active_lanes, ==, 16);
    g_assert_cmpuint(map->jumps, ==, 0);
    assert_cell(map->least, 2, 16);
    assert_cell(map->most, 5, 23);
    assert_cell(map->shape, 7, 5);
    assert_cell(map_of(at_right_edge, 4, "p + 64*pid_x")->shape, 0, 0);
}

static gint64 wrapping(gint64 row, gint64 column)
{
    return (5 + row) % 7 * PITCH + column;
}

static void test_wrap(void)
{
    const SsLaneMap *map = map_of(wrapping, COLUMNS, "p");
    g_assert_cmpuint(map->jumps, ==, 1);
    assert_cell(map->cells[COLUMNS], 6, 0);
    assert_cell(map->cells[2 * COLUMNS], 0, 0);
    g_assert_cmpuint(map->pieces[COLUMNS], ==, 0);
    g_assert_cmpuint(map->pieces[2 * COLUMNS], ==, 1);
}

static gint64 gathering(gint64 row, gint64 column)
{
    return (gint64[]){9, 3, 13, 4}[row] * PITCH + column;
}

static void test_gather(void)
{
    const SsLaneMap *map = map_of(gathering, COLUMNS, "p");
    g_assert_cmpint(map->pitch, ==, PITCH);
    assert_cell(map->cells[2 * COLUMNS + 1], 13, 1);
}

static gint64 column_major(gint64 row, gint64 column)
{
    return row + column * PITCH;
}

static void test_transposed(void)
{
    const SsLaneMap *map = map_of(column_major, COLUMNS, "p");
    g_assert_true(map->is_transposed);
    assert_cell(map->most, COLUMNS - 1, ROWS - 1);
    assert_cell(map->shape, 5, 7);
}

static gint64 broadcast(G_GNUC_UNUSED gint64 row, gint64 column)
{
    return column - 3;
}

static gint64 wild(gint64 row, gint64 column)
{
    return (row + column) % 2 ? G_MAXINT64 : G_MININT64;
}

static void test_no_rows(void)
{
    const SsLaneMap *map = map_of(broadcast, COLUMNS, "p");
    g_assert_true(map->is_folded);
    assert_cell(map->cells[0], -1, map->pitch - 3);
    g_assert_true(map_of(wild, 0, "p")->is_folded);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lane-map/masked-lanes-hang-over-the-edge", test_masked_lanes_hang_over_the_edge);
    g_test_add_func("/lane-map/wrap", test_wrap);
    g_test_add_func("/lane-map/gather", test_gather);
    g_test_add_func("/lane-map/transposed", test_transposed);
    g_test_add_func("/lane-map/no-rows", test_no_rows);
    return g_test_run();
}
