/* Runs a harness on its seeds and on what fuzzing has found, as an ordinary test. */
#include "harness.h"

static void test_file(const void *path)
{
    g_autofree char *bytes = NULL;
    g_assert_true(g_file_get_contents(path, &bytes, NULL, NULL));
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    try_input(text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GDir) listing = g_dir_open(g_test_get_dir(G_TEST_DIST), 0, NULL);
    g_assert_nonnull(listing);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *test_path = g_strconcat("/replay/", name, NULL);
        g_test_add_data_func_full(test_path, g_test_build_filename(G_TEST_DIST, name, NULL), test_file,
                                  g_free);
    }
    return g_test_run();
}
