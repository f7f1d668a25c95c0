#include "fixtures.h"

#include "engine/ir/reader.h"

char *read_fixture(const char *name)
{
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, name, NULL);
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

SsModule *read_changed_module(const char *name, const char *old, const char *replacement)
{
    g_autofree char *original = read_fixture(name);
    g_autoptr(GString) text = g_string_new(original);
    if (old)
        g_assert_cmpuint(g_string_replace(text, old, replacement, 1), ==, 1);
    SsModule *module = ss_module_new();
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(module, text->str, 0, &diagnostic))
        g_error("%s:%u:%u: %s", name, diagnostic.line, diagnostic.column, diagnostic.message);
    return module;
}
