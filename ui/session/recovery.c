#include "ui/session/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define GROUP "Unsaved notes"

static char *parent_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "stridescope", "recovery", NULL);
}

static char *file_of(const SsRecovery *self)
{
    return g_build_filename(self->folder, "notes", NULL);
}

static SsRecovery *lock_folder(const char *folder, int operation)
{
    g_autoptr(SsRecovery) self = g_new0(SsRecovery, 1);
    self->folder = g_strdup(folder);
    self->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return flock(self->lock, operation) == 0 ? g_steal_pointer(&self) : NULL;
}

SsRecovery *ss_recovery_new(GError **error)
{
    g_autofree char *parent = parent_folder();
    g_autofree char *folder = g_strdup_printf("%s/%" G_GINT64_FORMAT "-XXXXXX", parent, g_get_real_time());
    gboolean is_made = g_mkdir_with_parents(parent, S_IRWXU) == 0 && g_mkdtemp(folder);
    SsRecovery *self = is_made ? lock_folder(folder, LOCK_EX) : NULL;
    if (!self)
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno), "%s: %s", parent, g_strerror(errno));
    return self;
}

gboolean ss_recovery_write(const SsRecovery *self, GFile *input, const char *module, const char *review,
                           GError **error)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autofree char *uri = input ? g_file_get_uri(input) : NULL;
    g_autofree char *escaped_module = g_uri_escape_string(module, NULL, TRUE);
    if (uri)
        g_key_file_set_string(keys, GROUP, "input", uri);
    g_key_file_set_string(keys, GROUP, "module", escaped_module);
    g_key_file_set_string(keys, GROUP, "review", review);
    g_autofree char *text = g_key_file_to_data(keys, NULL, NULL);
    g_autofree char *file = file_of(self);
    return g_file_set_contents_full(file, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    S_IRUSR | S_IWUSR, error);
}

static int compare_newest_first(const void *first, const void *second)
{
    return strcmp(*(char *const *)second, *(char *const *)first);
}

GStrv ss_recovery_list(void)
{
    g_autofree char *parent = parent_folder();
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    GPtrArray *folders = g_ptr_array_new();
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(folders, g_build_filename(parent, name, NULL));
    g_ptr_array_sort(folders, compare_newest_first);
    g_ptr_array_add(folders, NULL);
    return (GStrv)g_ptr_array_free(folders, FALSE);
}

SsRecovery *ss_recovery_claim(const char *folder)
{
    g_autoptr(SsRecovery) self = lock_folder(folder, LOCK_EX | LOCK_NB);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autofree char *file = self ? file_of(self) : NULL;
    if (!file || !g_key_file_load_from_file(keys, file, G_KEY_FILE_NONE, NULL))
        return NULL;
    g_autofree char *escaped_module = g_key_file_get_string(keys, GROUP, "module", NULL);
    self->input = g_key_file_get_string(keys, GROUP, "input", NULL);
    self->module = g_uri_unescape_string(escaped_module, NULL);
    self->review = g_key_file_get_string(keys, GROUP, "review", NULL);
    return self->review ? g_steal_pointer(&self) : NULL;
}

void ss_recovery_delete(const SsRecovery *self)
{
    g_autofree char *file = file_of(self);
    g_unlink(file);
    g_rmdir(self->folder);
}

void ss_recovery_free(SsRecovery *self)
{
    /* A worker that is just being started shares the descriptor, so closing it might not unlock. */
    if (self->lock >= 0) {
        flock(self->lock, LOCK_UN);
        close(self->lock);
    }
    g_free(self->folder);
    g_free(self->input);
    g_free(self->module);
    g_free(self->review);
    g_free(self);
}
