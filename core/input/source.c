#include "input/source.h"

#include "model/decode.h"

/* A project may have moved with its caches inside, as it seems to when a sandbox is given its folder. */
static void add_in_moved_project(GPtrArray *candidates, GFile *folder, const char *source_file)
{
    g_autoptr(GFile) parent = g_file_get_parent(folder);
    if (!parent)
        return;
    g_autofree char *name = g_file_get_basename(parent);
    g_autofree char *component = g_strconcat("/", name, "/", NULL);
    const char *shared = strstr(source_file, component);
    if (shared)
        g_ptr_array_add(candidates, g_file_resolve_relative_path(parent, shared + strlen(component)));
    add_in_moved_project(candidates, parent, source_file);
}

GPtrArray *ss_source_candidates(GFile *folder, const char *source_file)
{
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_object_unref);
    if (g_str_has_prefix(source_file, "~/"))
        g_ptr_array_add(candidates, g_file_new_build_filename(g_get_home_dir(), source_file + 1, NULL));
    else
        g_ptr_array_add(candidates, g_file_resolve_relative_path(folder, source_file));
    for (const char *slash = strchr(source_file, '/'); slash; slash = strchr(slash + 1, '/'))
        g_ptr_array_add(candidates, g_file_resolve_relative_path(folder, slash + 1));
    add_in_moved_project(candidates, folder, source_file);
    return candidates;
}

char *ss_source_find(const char *ir_path, const char *source_file)
{
    /* The name comes from the input, which should not bring other files into a report, or name a pipe. */
    if (!g_str_has_suffix(source_file, ".py"))
        return NULL;
    g_autofree char *folder_path = g_path_get_dirname(ir_path);
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    g_autoptr(GPtrArray) candidates = ss_source_candidates(folder, source_file);
    for (guint i = 0; i < candidates->len; i++)
        if (g_file_test(g_file_peek_path(candidates->pdata[i]), G_FILE_TEST_IS_REGULAR))
            return g_file_get_path(candidates->pdata[i]);
    return NULL;
}

char *ss_source_read(const char *ir_path, const char *source_file)
{
    g_autofree char *path = ss_source_find(ir_path, source_file);
    return path ? ss_input_read_path(path, NULL) : NULL;
}
