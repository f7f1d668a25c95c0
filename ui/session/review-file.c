#include "ui/session/review-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>

#include "base/error.h"
#include "base/paths.h"
#include "base/sharing.h"
#include "input/document.h"
#include "input/excerpts.h"
#include "input/source.h"
#include "model/decode.h"
#include "ui/session/files.h"

typedef struct {
    const char *input_path;
    gboolean uses_current_folder;
} Locations;

/* The review may be saved anywhere, so a location is made to name the Python where it was found. */
static char *share_location(const char *file, void *data)
{
    Locations *locations = data;
    g_autofree char *found = ss_source_find(locations->input_path, file);
    if (!found && !g_path_is_absolute(file))
        return g_strdup(file);
    char *shared = ss_path_for_sharing(found ? found : file);
    locations->uses_current_folder |= !g_path_is_absolute(shared) && !g_str_has_prefix(shared, "~/");
    return shared;
}

/* The way up to the current folder from a file under it, or NULL. */
static char *way_up_from(GFile *file)
{
    const char *path = file ? g_file_peek_path(file) : NULL;
    g_autofree char *below = path ? ss_path_relative(path) : NULL;
    if (!below || g_path_is_absolute(below))
        return NULL;
    GString *way = g_string_new(NULL);
    for (const char *slash = strchr(below, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_append(way, "../");
    if (way->len == 0)
        g_string_append(way, ".");
    return g_string_free(way, FALSE);
}

/* A path from the home folder is best, since it still holds when the review is moved. */
static char *name_current_folder(GFile *destination)
{
    char *name = ss_path_from_home(".");
    if (!name)
        name = way_up_from(destination);
    return name ? name : g_get_current_dir();
}

static const char *share_text(SsArena *arena, const char *text)
{
    return ss_arena_adopt(arena, ss_text_for_sharing(text), g_free);
}

/* Files are renamed as in the input's locations. */
static SsExcerpts python_for_sharing(SsArena *arena, const SsReviewSave *save, Locations *locations)
{
    SsJob job = {.path = save->input_path, .text = save->review.job.text};
    SsExcerpts python = ss_source_excerpts(arena, &job, save->opened);
    SS_EACH (excerpt, python) {
        g_autofree char *file = share_location(excerpt->file, locations);
        SsStrings lines = {0};
        SS_EACH (line, excerpt->lines)
            SS_APPEND(arena, lines, share_text(arena, *line));
        excerpt->file = share_text(arena, file);
        excerpt->lines = lines;
    }
    return python;
}

static char *text_for_sharing(const SsReviewSave *save, GFile *destination)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsReview review = save->review;
    Locations locations = {save->input_path, FALSE};
    review.python = python_for_sharing(arena, save, &locations);
    g_autofree char *located = ss_ir_rename_files(review.job.text, share_location, &locations);
    g_autofree char *input = ss_ir_for_sharing(located);
    g_autofree char *name = g_path_get_basename(review.job.path);
    g_autofree char *folder = locations.uses_current_folder ? name_current_folder(destination) : NULL;
    g_autofree char *launch = review.launch_text ? ss_text_for_sharing(review.launch_text) : NULL;
    review.job.text = input;
    review.job.path = name;
    review.folder = folder;
    review.launch_text = launch;
    review.notes = ss_notes_for_sharing(arena, ss_notebook_notes(save->notebook, arena));
    review.removed_notes = save->notebook->removed;
    return ss_review_to_json(&review);
}

static gboolean holds_data(GFile *file)
{
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info && g_file_info_get_size(info) > 0;
}

/* A kernel that was renamed is known by its notes. */
static gboolean is_same_kernel(const SsReviewSave *save, const SsDocument *earlier)
{
    SS_EACH (note, earlier->review->notes)
        if (g_hash_table_contains(save->notebook->saved, note->id))
            return TRUE;
    return g_strcmp0(ss_document_main_section(earlier)->function, save->function) == 0;
}

static gboolean take_notes_of(GFile *file, const SsReviewSave *save, GError **error)
{
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    g_autofree char *text = ss_input_read_file(file, NULL, NULL);
    if (!text || !ss_is_review(text)) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("%s is not a review, and would be lost"), name);
        return FALSE;
    }
    g_autoptr(SsDocument) earlier = ss_document_new(name, g_steal_pointer(&text), error);
    if (!earlier) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    if (!is_same_kernel(save, earlier)) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("%s is the review of another kernel"), name);
        return FALSE;
    }
    ss_notebook_merge(save->notebook, earlier->review);
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(SsWorker) engine = ss_engine_new();
    const SsJob *job = &save->review.job;
    const SsReadings *readings = ss_notebook_read_versions(save->notebook, job, engine, NULL, arena);
    ss_notebook_place(save->notebook, job, readings);
    return TRUE;
}

static gboolean merge_and_write(GFile *file, const SsReviewSave *save, GError **error)
{
    if (holds_data(file) && !take_notes_of(file, save, error))
        return FALSE;
    g_autofree char *text = text_for_sharing(save, file);
    return ss_save_bytes(file, text, strlen(text), error);
}

gboolean ss_review_file_save(GFile *file, const SsReviewSave *save, GError **error)
{
    /* No other window may save between our reading and our writing. The lock is not beside the review, where
     * a sandbox cannot reach. */
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "stridescope", NULL);
    g_mkdir_with_parents(folder, S_IRWXU);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    gboolean is_saved = merge_and_write(file, save, error);
    if (lock >= 0)
        close(lock);
    return is_saved;
}
