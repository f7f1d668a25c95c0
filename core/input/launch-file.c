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

SsLaunchFile ss_launch_file_of(const SsDocument *document, const char *path, SsArena *arena)
{
    const SsReview *review = document->review;
    if (review && review->launch_text)
        return (SsLaunchFile){review->launch_name, review->launch_text, NULL};
    if (g_str_equal(path, "-"))
        return (SsLaunchFile){0};
    g_autoptr(GFile) input = g_file_new_for_path(path);
    g_autoptr(GFile) beside = ss_launch_file_beside(input);
    g_autoptr(GError) error = NULL;
    char *text = beside ? ss_launch_file_read(beside, NULL, &error) : NULL;
    if (!text && !error)
        return (SsLaunchFile){0};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_file_get_basename(beside);
    char *found = strchr(path, '/') ? g_build_filename(folder, name, NULL) : g_strdup(name);
    return (SsLaunchFile){ss_arena_adopt(arena, found, g_free),
                          text ? ss_arena_adopt(arena, text, g_free) : NULL,
                          error ? ss_arena_strdup(arena, error->message) : NULL};
}

void ss_job_use_launch_file(SsJob *job, const SsDocument *document, SsLaunchFile file, SsArena *arena)
{
    job->launch_text = file.text;
    job->launch_origin = ss_launch_file_origin_beside(document);
    job->launch_path = file.path ? ss_arena_adopt(arena, g_utf8_make_valid(file.path, -1), g_free) : NULL;
}
