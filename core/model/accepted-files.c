#include "model/accepted-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"
#include "base/write.h"

static const char *keep(SsArena *arena, char *text)
{
    return ss_arena_adopt(arena, text, g_free);
}

/* `*text` is what it holds, and empty if it does not exist. */
static SsAcceptedFile *read_file(SsArena *arena, const char *path, const char **text)
{
    char *contents = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    *text = g_file_get_contents(path, &contents, &size, &error) ? keep(arena, contents) : "";
    SsAcceptedFile *file = ss_accepted_parse(arena, path, *text, size);
    if (error && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        file->error.message = ss_arena_strdup(arena, error->message);
    return file;
}

static SsAcceptedFile *add_file(SsAcceptedFiles *files, const char *path)
{
    const char *text = NULL;
    SsAcceptedFile *file = read_file(files->arena, path, &text);
    SS_APPEND(files->arena, files->all, file);
    return file;
}

static gboolean is_repository(const char *folder)
{
    g_autofree char *git = g_build_filename(folder, ".git", NULL);
    return g_file_test(git, G_FILE_TEST_EXISTS);
}

/* Without links, so that one file is not read under two names. */
static char *real_folder(const char *folder)
{
    char *real = realpath(folder, NULL);
    return real ? real : g_canonicalize_filename(folder, NULL);
}

static SsAcceptedFile *nearest_file(SsAcceptedFiles *files, const char *folder)
{
    SsAcceptedFile *file = NULL;
    if (g_hash_table_lookup_extended(files->nearest, folder, NULL, (void **)&file))
        return file;
    g_autofree char *real = real_folder(folder);
    g_autofree char *path = g_build_filename(real, SS_ACCEPTED_NAME, NULL);
    g_autofree char *parent = g_path_get_dirname(real);
    if (!g_str_equal(real, folder))
        file = nearest_file(files, real);
    else if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        file = add_file(files, path);
    else if (!g_str_equal(parent, real) && !is_repository(real))
        file = nearest_file(files, parent);
    g_hash_table_insert(files->nearest, ss_arena_strdup(files->arena, folder), file);
    return file;
}

SsAcceptedFiles *ss_accepted_files_new(SsArena *arena, const char *given)
{
    SsAcceptedFiles *files = SS_NEW(arena, SsAcceptedFiles);
    files->arena = arena;
    files->nearest = ss_arena_table(arena, g_str_hash, g_str_equal);
    files->is_given = given != NULL;
    if (given)
        files->common = add_file(files, keep(arena, g_canonicalize_filename(given, NULL)));
    else
        files->common = nearest_file(files, ".");
    return files;
}

static SsAcceptedFile *file_near(SsAcceptedFiles *files, const char *python)
{
    if (!python || files->is_given)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(python);
    return nearest_file(files, folder);
}

SsAcceptances ss_accepted_files_for_kernel(SsAcceptedFiles *files, SsArena *arena, const char *python,
                                           const SsAccessName *access)
{
    const SsAcceptedFile *near = file_near(files, python);
    SsAcceptances found = near ? ss_accepted_for_kernel(arena, near, access) : (SsAcceptances){0};
    if (files->common && files->common != near) {
        SsAcceptances more = ss_accepted_for_kernel(arena, files->common, access);
        SS_EACH (entry, more)
            SS_APPEND(arena, found, *entry);
    }
    return found;
}

/* The top of the Git repository that holds `folder`, or NULL. */
static const char *repository_of(SsArena *arena, const char *folder)
{
    const char *at = keep(arena, real_folder(folder));
    while (!is_repository(at) && !g_str_equal(at, "/"))
        at = keep(arena, g_path_get_dirname(at));
    return is_repository(at) ? at : NULL;
}

const char *ss_accepted_files_home(SsAcceptedFiles *files, const char *python)
{
    const SsAcceptedFile *near = file_near(files, python);
    if (near || files->common)
        return near ? near->path : files->common->path;
    SsArena *arena = files->arena;
    const char *folder = repository_of(arena, ".");
    if (!folder && python)
        folder = repository_of(arena, keep(arena, g_path_get_dirname(python)));
    if (!folder)
        folder = keep(arena, real_folder("."));
    return keep(arena, g_build_filename(folder, SS_ACCEPTED_NAME, NULL));
}

/* A run of a few kernels meets few of a library's entries, so the others share one notice. */
static void add_notices(SsArena *arena, const SsAcceptedFile *file, SsStrings *notices)
{
    enum { MOST_LINES = 10 };
    g_autoptr(GString) lines = g_string_new(NULL);
    guint absent = 0;
    g_autofree char *shared = ss_path_for_sharing(file->path);
    g_autofree char *path = g_utf8_make_valid(shared, -1);
    SS_EACH (each, file->entries) {
        const SsAcceptance *entry = *each;
        const char *format = NULL;
        if (entry->has_fault)
            format = _("'%s' names an access with a fault, and a fault cannot be accepted");
        else if (entry->has_kernel && !entry->has_miss)
            format = _("'%s' matches nothing: its kernel has no such miss");
        else if (!entry->has_kernel && ++absent <= MOST_LINES)
            g_string_append_printf(lines, "%s%u", lines->len ? ", " : "", entry->line);
        if (!format)
            continue;
        const char *message = ss_arena_printf(arena, format, ss_acceptance_subject(arena, entry));
        SS_APPEND(arena, *notices, ss_arena_printf(arena, "%s:%u: %s", path, entry->line, message));
    }
    g_string_append(lines, absent > MOST_LINES ? ", …" : "");
    const char *format =
        ngettext("%u entry matches nothing, since its kernel is not in this run: line %s",
                 "%u entries match nothing, since their kernels are not in this run: lines %s", absent);
    if (absent)
        SS_APPEND(arena, *notices,
                  ss_arena_printf(arena, "%s: %s", path, ss_arena_printf(arena, format, absent, lines->str)));
}

SsStrings ss_accepted_files_notices(const SsAcceptedFiles *files, SsArena *arena)
{
    SsStrings notices = {0};
    SS_EACH (file, files->all)
        add_notices(arena, *file, &notices);
    return notices;
}

static gboolean change_locked(const char *path, SsAcceptances added, SsAcceptances removed, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *text = NULL;
    const SsAcceptedFile *file = read_file(arena, path, &text);
    if (file->error.line) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, "%s:%u: %s", path, file->error.line,
                    file->error.message);
        return FALSE;
    }
    if (file->error.message) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE, file->error.message);
        return FALSE;
    }
    g_autofree char *changed = ss_accepted_edit(file, text, added, removed);
    return g_str_equal(changed, text) || ss_write_file(path, changed, strlen(changed), error);
}

static gboolean change_file(const char *path, SsAcceptances added, SsAcceptances removed, GError **error)
{
    /* The file itself is replaced in one move, so it is its folder that is locked. */
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(target ? target : path);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    gboolean is_locked = lock >= 0 && TEMP_FAILURE_RETRY(flock(lock, LOCK_EX)) == 0;
    if (!is_locked)
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("cannot lock the folder of %s: %s"), path,
                    g_strerror(errno));
    gboolean is_changed = is_locked && change_locked(path, added, removed, error);
    if (lock >= 0)
        close(lock);
    return is_changed;
}

static gboolean change_files(SsAcceptances entries, gboolean adds, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAcceptances none = {0};
    while (entries.length) {
        const char *path = entries.items[0]->path;
        SsAcceptances here = {0};
        SsAcceptances elsewhere = {0};
        SS_EACH (entry, entries) {
            SsAcceptances *list = g_str_equal((*entry)->path, path) ? &here : &elsewhere;
            SS_APPEND(arena, *list, *entry);
        }
        if (!change_file(path, adds ? here : none, adds ? none : here, error))
            return FALSE;
        entries = elsewhere;
    }
    return TRUE;
}

gboolean ss_acceptances_add(SsAcceptances entries, GError **error)
{
    return change_files(entries, TRUE, error);
}

gboolean ss_acceptances_remove(SsAcceptances entries, GError **error)
{
    return change_files(entries, FALSE, error);
}
