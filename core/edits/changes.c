#include "edits/changes.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/write.h"

/* With ".." as often as it takes. */
static char *path_from(const char *folder, const char *path)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) ancestor = g_file_new_for_path(real ? real : folder);
    GString *relative = g_string_new(NULL);
    while (!g_file_has_prefix(file, ancestor) && g_file_has_parent(ancestor, NULL)) {
        g_autoptr(GFile) child = g_steal_pointer(&ancestor);
        ancestor = g_file_get_parent(child);
        g_string_append(relative, "../");
    }
    g_autofree char *rest = g_file_get_relative_path(ancestor, file);
    return g_string_free(g_string_append(relative, rest ? rest : path), FALSE);
}

GString *ss_changes_diff(SsFileChanges changes, const char *folder)
{
    GString *diff = g_string_new(NULL);
    SS_EACH (change, changes) {
        g_autofree char *path = path_from(folder, change->path);
        /* `patch` ends a name at a space, unless a tab follows it. */
        const char *end = strchr(path, ' ') ? "\t" : "";
        g_string_append_printf(diff, "--- a/%s%s\n+++ b/%s%s\n", path, end, path, end);
        gsize size = 0;
        const char *hunks = g_bytes_get_data(change->hunks, &size);
        g_string_append_len(diff, hunks, (gssize)size);
    }
    return diff;
}

gboolean ss_changes_leave_folder(SsFileChanges changes, const char *folder)
{
    SS_EACH (change, changes) {
        g_autofree char *path = path_from(folder, change->path);
        if (g_str_has_prefix(path, "../"))
            return TRUE;
    }
    return FALSE;
}

guint ss_changes_diff_line(SsFileChanges changes, const char *path, guint line)
{
    enum { HEADER_LINES = 2 };
    g_autofree char *real = realpath(path, NULL);
    guint diff_line = 0;
    SS_EACH (change, changes) {
        gsize size = 0;
        const char *hunks = g_bytes_get_data(change->hunks, &size);
        g_autofree char *text = g_strndup(hunks, size);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        guint old_line = 0;
        diff_line += HEADER_LINES;
        for (char **each = lines; *each && **each; each++) {
            diff_line++;
            if (g_str_has_prefix(*each, "@@ -"))
                old_line = strtoul(*each + strlen("@@ -"), NULL, 10);
            else if (strchr(" -", **each) && old_line++ == line && g_strcmp0(real, change->path) == 0)
                return diff_line;
        }
    }
    return 0;
}

static gboolean may_write(const SsFileChange *change, GError **error)
{
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (!g_file_get_contents(change->path, &contents, &size, error))
        return FALSE;
    g_autofree char *sha256 = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)contents, size);
    if (!change->is_as_captured || !g_str_equal(sha256, change->sha256)) {
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT,
                    _("%s has changed since the capture, so nothing was written; capture it again"),
                    change->path);
        return FALSE;
    }
    if (access(change->path, W_OK) == 0)
        return TRUE;
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("%s is read-only, so nothing was written"), change->path);
    return FALSE;
}

gboolean ss_changes_write(SsFileChanges changes, GError **error)
{
    SS_EACH (change, changes)
        if (!may_write(change, error))
            return FALSE;
    SS_EACH (change, changes) {
        gsize size = 0;
        const void *contents = g_bytes_get_data(change->contents, &size);
        if (!ss_write_file(change->path, contents, size, error))
            return FALSE;
    }
    return TRUE;
}
