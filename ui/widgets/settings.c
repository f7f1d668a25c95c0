#include "config.h"

#include "ui/widgets/settings.h"

enum { MOST_RECENT_FILES = 6 };

/* Like the workers, the schema is beside the program in a build tree. An installed one may be under a prefix
 * that GLib does not search. */
static GSettingsSchema *find_schema(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = g_path_get_dirname(program ? program : "/");
    const char *folders[] = {beside, SS_SCHEMA_DIR};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GSettingsSchemaSource) source =
            g_settings_schema_source_new_from_directory(folders[i], NULL, TRUE, NULL);
        GSettingsSchema *schema =
            source ? g_settings_schema_source_lookup(source, SS_APPLICATION_ID, FALSE) : NULL;
        if (schema)
            return schema;
    }
    return NULL;
}

GSettings *ss_settings(void)
{
    static GSettings *settings;
    if (!settings) {
        g_autoptr(GSettingsSchema) schema = find_schema();
        settings = schema ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(SS_APPLICATION_ID);
    }
    return settings;
}

void ss_settings_add_recent_file(GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);
    g_auto(GStrv) old = g_settings_get_strv(ss_settings(), "recent-files");
    const char *recent[MOST_RECENT_FILES + 1] = {uri};
    for (guint i = 0, count = 1; old[i] && count < MOST_RECENT_FILES; i++)
        if (!g_str_equal(old[i], uri))
            recent[count++] = old[i];
    g_settings_set_strv(ss_settings(), "recent-files", recent);
}
