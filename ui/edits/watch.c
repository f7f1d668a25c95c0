#include "ui/edits/watch.h"

#include <gio/gio.h>

/* An editor may save by several writes and a rename. */
enum { QUIET_MILLISECONDS = 300 };

struct SsWatch {
    GPtrArray *monitors;
    guint timer;
    void (*saved)(void *data);
    void *data;
};

static gboolean tell(void *data)
{
    SsWatch *watch = data;
    watch->timer = 0;
    watch->saved(watch->data);
    return G_SOURCE_REMOVE;
}

static void changed(G_GNUC_UNUSED GFileMonitor *monitor, G_GNUC_UNUSED GFile *file,
                    G_GNUC_UNUSED GFile *other, GFileMonitorEvent event, SsWatch *watch)
{
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        return;
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(QUIET_MILLISECONDS, tell, watch);
}

SsWatch *ss_watch_new(SsStrings paths, void (*saved)(void *data), void *data)
{
    SsWatch *watch = g_new(SsWatch, 1);
    *watch = (SsWatch){g_ptr_array_new_with_free_func(g_object_unref), 0, saved, data};
    SS_EACH (path, paths) {
        g_autofree char *real = *path ? realpath(*path, NULL) : NULL;
        g_autoptr(GFile) file = real ? g_file_new_for_path(real) : NULL;
        GFileMonitor *monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
        if (!monitor)
            continue;
        g_signal_connect(monitor, "changed", G_CALLBACK(changed), watch);
        g_ptr_array_add(watch->monitors, monitor);
    }
    return watch;
}

void ss_watch_free(SsWatch *watch)
{
    for (guint i = 0; i < watch->monitors->len; i++)
        g_signal_handlers_disconnect_by_data(watch->monitors->pdata[i], watch);
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_ptr_array_unref(watch->monitors);
    g_free(watch);
}
