#include "input/source.h"

#include "trace/input.h"

static char *read_if_regular(const char *path)
{
    /* The name comes from the input, and a pipe or a device would never end. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return ss_input_read_file(file, NULL, NULL);
}

char *ss_source_read(const char *ir_path, const char *source_file)
{
    if (!g_str_has_suffix(source_file, ".py"))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(ir_path);
    g_autofree char *absolute_folder = g_canonicalize_filename(folder, NULL);
    g_autofree char *as_named = g_canonicalize_filename(source_file, absolute_folder);
    char *text = read_if_regular(as_named);
    if (text)
        return text;
    g_autofree char *name = g_path_get_basename(source_file);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return read_if_regular(beside);
}
