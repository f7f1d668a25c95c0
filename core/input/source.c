#include "input/source.h"

#include "trace/input.h"

char *ss_source_find(const char *ir_path, const char *source_file)
{
    /* The name comes from the input, which should not bring other files into a report, or name a pipe. */
    if (!g_str_has_suffix(source_file, ".py"))
        return NULL;
    g_autofree char *relative_folder = g_path_get_dirname(ir_path);
    g_autofree char *folder = g_canonicalize_filename(relative_folder, NULL);
    g_autofree char *as_named = g_canonicalize_filename(source_file, folder);
    if (g_file_test(as_named, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&as_named);
    g_autofree char *name = g_path_get_basename(source_file);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    return g_file_test(beside, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&beside) : NULL;
}

char *ss_source_read(const char *ir_path, const char *source_file)
{
    g_autofree char *path = ss_source_find(ir_path, source_file);
    return path ? ss_input_read_path(path, NULL) : NULL;
}
