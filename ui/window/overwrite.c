#include "ui/window/overwrite.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/json.h"
#include "model/decode.h"
#include "ui/compare/compare-window.h"
#include "ui/window/window.h"

static gboolean is_open(GFile *file)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (GList *each = gtk_application_get_windows(application); each; each = each->next) {
        if (SS_IS_WINDOW(each->data) && ss_session_reads(ss_window_session(each->data), file))
            return TRUE;
        if (SS_IS_COMPARE_WINDOW(each->data) && ss_compare_window_reads(each->data, file))
            return TRUE;
    }
    return FALSE;
}

/* Triton keeps it in KERNEL.json, which is also the name that is suggested for a report. */
static gboolean is_cache_metadata(const char *path)
{
    g_autofree char *text = g_str_has_suffix(path, ".json") ? ss_input_read_path(path, NULL) : NULL;
    g_autoptr(JsonNode) root = text ? ss_input_parse_json(text, NULL) : NULL;
    return ss_json_member(root, "num_warps") != NULL;
}

/* A link is written through, so its target counts. */
static gboolean is_of_a_kind_that_is_read(GFile *file)
{
    g_autofree char *target = g_file_peek_path(file) ? realpath(g_file_peek_path(file), NULL) : NULL;
    if (!target || !g_file_test(target, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    return g_regex_match_simple("\\.(py|ttir|ttgir|stridescope|launch\\.json)$", target, G_REGEX_RAW, 0) ||
           is_cache_metadata(target);
}

gboolean ss_check_export_target(GFile *file, GError **error)
{
    if (!is_open(file) && !is_of_a_kind_that_is_read(file))
        return TRUE;
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("%s is an input, and would be lost"), name);
    return FALSE;
}
