#include "input/launch-file.h"

#include "model/decode.h"

GFile *ss_launch_file_beside(GFile *input)
{
    g_autoptr(GFile) folder = g_file_get_parent(input);
    if (!folder)
        return NULL;
    g_autofree char *stem = g_file_get_basename(input);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, ".launch.json", NULL);
    return g_file_get_child(folder, name);
}

SsLaunchFileOrigin ss_launch_file_origin_beside(const SsDocument *document)
{
    return document->run_results.length > 1 ? SS_LAUNCH_FILE_AMBIGUOUS : SS_LAUNCH_FILE_FOUND;
}

char *ss_launch_file_read(GFile *file, GCancellable *cancellable, GError **error)
{
    /* Nobody has asked for it, so a pipe of that name must not be waited for. */
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, cancellable) != G_FILE_TYPE_REGULAR)
        return NULL;
    return ss_input_read_file(file, cancellable, error);
}
