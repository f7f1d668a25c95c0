/* The window's side of the overview: the way back to it, its target, and accepting a miss from its kernel. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "present/overview-words.h"
#include "ui/overview/accepting.h"
#include "ui/widgets/action.h"

SS_ACTION(show_overview, window)
{
    ss_session_show_overview(SS_WINDOW(window)->session);
}

SS_ACTION(ask_about_selected, window)
{
    SsSession *session = SS_WINDOW(window)->session;
    const SsScene *scene = ss_session_scene(session);
    ss_ask_about_acceptance(window, session, scene->misses,
                            (SsCases){ss_scene_miss(scene, ss_scene_access(scene)), 1});
}

const char *ss_window_overview_subtitle(SsWindow *self, SsArena *arena)
{
    SsLibrary *library = ss_session_library(self->session);
    const SsOverview *overview = ss_library_overview(library);
    if (overview->modules == ss_library_size(library))
        return ss_overview_size(arena, overview);
    return ss_arena_printf(arena, _("Analysed %u of %u…"), overview->modules, ss_library_size(library));
}

static void library_changed(SsWindow *self)
{
    if (!ss_session_shows_overview(self->session))
        return;
    g_autofree char *target =
        g_ascii_strup(ss_target_names[ss_library_target(ss_session_library(self->session))], -1);
    if (g_strcmp0(gtk_menu_button_get_label(self->target_button), target) != 0)
        gtk_menu_button_set_label(self->target_button, target);
    ss_window_show_heading(self);
    ss_window_update_actions(self);
}

/* GTK 4.8 never frees a button's menu, so all windows share it. */
static GMenuModel *target_menu(void)
{
    static GMenu *menu;
    if (!menu) {
        menu = g_menu_new();
#define SS_TARGET(id, name, title, hardware) g_menu_append(menu, _(title), "win.target::" name);
#include "model/target-table.h"
#undef SS_TARGET
    }
    return G_MENU_MODEL(menu);
}

void ss_window_add_overview(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"overview", .activate = show_overview},
        {"accept", .activate = ask_about_selected},
        {"withdraw", .activate = ask_about_selected},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    gtk_menu_button_set_menu_model(self->target_button, target_menu());
    ss_overview_page_attach(self->overview_page, self->session);
    g_signal_connect_object(ss_session_library(self->session), "changed", G_CALLBACK(library_changed), self,
                            G_CONNECT_SWAPPED);
    /* Unlike an accelerator, this leaves Escape to a search or a popover that wants it. */
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("win.overview")));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
