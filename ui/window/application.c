#include "config.h"

#include "ui/window/application.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "data/resources.h"
#include "ui/panes/pane.h"
#include "ui/widgets/action.h"
#include "ui/widgets/settings.h"
#include "ui/window/welcome.h"
#include "ui/window/window.h"

/* data/ui/help-overlay.ui and docs/window.md list these for the user. */
static const struct {
    const char *action;
    const char *keys[3];
} shortcuts[] = {
    {"win.open", {"<Control>o"}},
    {"win.open-folder", {"<Control><Shift>o"}},
    {"win.save-review", {"<Control>s"}},
    {"win.note", {"<Control>n"}},
    {"win.paste", {"<Control><Shift>v"}},
    {"win.compare", {"<Control>d"}},
    {"win.reload", {"<Control>r"}},
    {"win.cancel", {"<Shift>Escape"}},
    {"win.export::svg", {"<Control>e"}},
    {"win.copy-graph", {"<Control><Shift>c"}},
    {"window.close", {"<Control>w"}},
    {"app.quit", {"<Control>q"}},
    {"win.forward", {"<Alt>Right"}},
    {"win.back", {"<Alt>Left"}},
    {"win.into", {"<Alt>Down"}},
    {"win.out", {"<Alt>Up"}},
    {"win.first", {"<Alt>Home"}},
    {"win.last", {"<Alt>End"}},
    {"win.run-to-missed(1)", {"<Control>m"}},
    {"win.run-to-missed(-1)", {"<Control><Shift>m"}},
    {"win.select-neighbour(1)", {"<Control>Down"}},
    {"win.select-neighbour(-1)", {"<Control>Up"}},
    {"win.toggle-breakpoint", {"F9"}},
    {"win.run-to-breakpoint(1)", {"F5"}},
    {"win.run-to-breakpoint(-1)", {"<Shift>F5"}},
    {"win.show-main-cause", {"<Control>j"}},
    {"win.select-access", {"<Control><Shift>j"}},
    {"win.try-hint", {"<Control>t"}},
    {"win.show-code::ir", {"<Alt>1"}},
    {"win.show-code::diff", {"<Alt>2"}},
    {"win.show-code::python", {"<Alt>3"}},
    {"win.view::graph", {"<Alt>4"}},
    {"win.view::memory", {"<Alt>5"}},
    {"win.check", {"<Control>k"}},
    {"graph.scope::slice", {"<Control>1"}},
    {"graph.scope::address", {"<Control>2"}},
    {"graph.scope::mask", {"<Control>3"}},
    {"graph.scope::whole", {"<Control>4"}},
    {"graph.scope::path", {"<Control>5"}},
    {"graph.widen(1)", {"<Control>bracketright"}},
    {"graph.widen(-1)", {"<Control>bracketleft"}},
    {"graph.fold", {"<Control>l"}},
    {"graph.search", {"<Control>f"}},
    {"graph.zoom(1)", {"<Control>plus", "<Control>equal"}},
    {"graph.zoom(-1)", {"<Control>minus"}},
    {"graph.fit", {"<Control>0"}},
};

SS_ACTION(quit, application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

SS_ACTION(about, application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          _("Stridescope"), "application-icon", SS_APPLICATION_ID, "version", SS_VERSION,
                          "license-type", GTK_LICENSE_MIT_X11, "translator-credits", _("translator-credits"),
                          "comments", _("See why a Triton load or store is, or is not, a 2D block op."),
                          NULL);
}

static void apply_style(GSettings *settings)
{
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_settings_get_enum(settings, "style"));
}

static void offer_targets(GtkApplication *application)
{
    g_autoptr(GMenu) targets = g_menu_new();
#define SS_TARGET(id, name, title, hardware) g_menu_append(targets, _(title), "win.target::" name);
#include "model/target-table.h"
#undef SS_TARGET
    g_menu_prepend_section(gtk_application_get_menu_by_id(application, "options"), _("Target"),
                           G_MENU_MODEL(targets));
}

static void start_up(GtkApplication *application)
{
    static const GActionEntry entries[] = {{"quit", .activate = quit}, {"about", .activate = about}};
    static const char *const toggles[] = {"style", "skip-idle-steps", "facts-beside-ir"};
    offer_targets(application);
    gtk_source_init();
    gtk_source_language_manager_append_search_path(gtk_source_language_manager_get_default(),
                                                   "resource://" SS_RESOURCE("languages/"));
    gtk_window_set_default_icon_name(SS_APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries), application);
    for (gsize i = 0; i < G_N_ELEMENTS(toggles); i++) {
        g_autoptr(GAction) action = g_settings_create_action(ss_settings(), toggles[i]);
        g_action_map_add_action(G_ACTION_MAP(application), action);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
    g_signal_connect(ss_settings(), "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(ss_settings());
}

static void activate(GtkApplication *application, const gboolean *wants_example)
{
    g_autoptr(GFile) example = ss_first_example();
    if (*wants_example)
        ss_open_in_window(application, example);
    else
        gtk_window_present(GTK_WINDOW(ss_window_new(application)));
}

static void open_files(GtkApplication *application, GFile **files, int count)
{
    for (int i = 0; i < count; i++)
        ss_open_in_window(application, files[i]);
}

static int handle_options(G_GNUC_UNUSED GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("stridescope %s\n", SS_VERSION);
    return 0;
}

GtkApplication *ss_application_new(void)
{
    static gboolean wants_example;
    static const GOptionEntry options[] = {
        {"example", 0, 0, G_OPTION_ARG_NONE, &wants_example, N_("Open a bundled example"), NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Print the version"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    ss_register_resource();
    /* Each start is a process of its own, so that it has the environment of its terminal. */
    GApplication *application = G_APPLICATION(
        adw_application_new(SS_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE));
    g_application_add_main_option_entries(application, options);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_signal_connect(application, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), &wants_example);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return GTK_APPLICATION(application);
}
