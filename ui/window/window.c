#include "ui/window/window-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/catalogue.h"
#include "model/decode.h"
#include "ui/widgets/settings.h"
#include "ui/window/welcome.h"

G_DEFINE_FINAL_TYPE(SsWindow, ss_window, ADW_TYPE_APPLICATION_WINDOW)

static void forget_toast(SsWindow *self)
{
    self->toast = NULL;
}

void ss_window_tell(SsWindow *self, const char *text)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    self->toast = adw_toast_new(markup);
    g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(forget_toast), self, G_CONNECT_SWAPPED);
    adw_toast_overlay_add_toast(self->toasts, self->toast);
}

gboolean ss_window_shows_run(SsWindow *self)
{
    return ss_scene_has_run(ss_session_scene(self->session)) && !ss_session_shows_overview(self->session);
}

static void show_banner(SsWindow *self, const SsScene *scene)
{
    const SsRemark *failure = ss_window_shows_run(self) ? ss_trace_failure(scene->run->trace) : NULL;
    g_autofree char *markup = NULL;
    if (ss_scene_has_run(scene) && scene->problem) {
        markup = g_markup_printf_escaped(
            "<b>%s</b>\n<tt>%s</tt>", _("The file could not be read again. This is its last good version."),
            scene->problem);
    } else if (failure) {
        g_autofree char *message = ss_remark_message(failure, SS_TRANSLATED);
        markup = g_markup_printf_escaped("<b>%s</b>  %s", _("The passes stopped early."), message);
    } else if (ss_window_shows_run(self) && scene->run->trace->launch_error.message) {
        g_autofree char *message =
            ss_diagnostic_format(&scene->run->trace->launch_error, scene->run->job.launch_path, NULL);
        markup = g_markup_printf_escaped("<b>%s</b>  %s", _("No launch is checked."), g_strchomp(message));
    }
    if (markup)
        gtk_label_set_markup(self->banner_text, markup);
    gtk_revealer_set_reveal_child(self->banner, markup != NULL);
}

static const char *page_for(SsWindow *self, const SsScene *scene)
{
    if (ss_session_shows_overview(self->session))
        return "overview";
    if (ss_scene_has_run(scene))
        return "debugger";
    if (scene->problem)
        return "failure";
    return scene->name ? "waiting" : "welcome";
}

/* The kernel on show, if the input's name does not say which it is; a cache entry's is a hash. */
static const SsKernel *kernel_to_name(SsWindow *self, const SsScene *scene)
{
    const SsCollection *collection = scene->outline ? scene->outline->collection : NULL;
    if (!collection || ss_session_shows_overview(self->session))
        return NULL;
    gboolean is_unclear = collection->is_folder || collection->kernels.length > 1;
    return is_unclear ? &collection->kernels.items[scene->outline->spot.kernel] : NULL;
}

static const char *subtitle_for(SsWindow *self, const SsScene *scene, SsArena *arena)
{
    if (ss_session_shows_overview(self->session))
        return ss_window_overview_subtitle(self, arena);
    if (!ss_scene_has_run(scene))
        return "";
    const SsKernel *kernel = kernel_to_name(self, scene);
    const char *details = kernel ? kernel->details : "";
    g_autofree char *target = g_ascii_strup(ss_target_names[scene->run->job.target], -1);
    const char *route =
        scene->run->trace->route == SS_ROUTE_DESCRIPTORS ? _("descriptors") : _("block pointers");
    return ss_arena_printf(arena, "%s%s%s · %s", details, *details ? " · " : "", target, route);
}

void ss_window_show_heading(SsWindow *self)
{
    const SsScene *scene = ss_session_scene(self->session);
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsKernel *kernel = kernel_to_name(self, scene);
    const char *name = scene->name ? scene->name : _("Stridescope");
    if (kernel)
        name = kernel->name;
    GFile *file = kernel ? scene->outline->file : scene->file;
    g_autofree char *path = file && g_file_is_native(file) ? g_file_get_parse_name(file) : NULL;
    gtk_window_set_title(GTK_WINDOW(self), name);
    adw_window_title_set_title(self->heading, name);
    adw_window_title_set_subtitle(self->heading, subtitle_for(self, scene, arena));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->heading), path);
}

static void turn_to_page(SsWindow *self, const SsScene *scene)
{
    gboolean is_overview = ss_session_shows_overview(self->session);
    gtk_stack_set_visible_child_name(self->pages, page_for(self, scene));
    /* The overview has its own use for some of the graph's keys. */
    gtk_widget_insert_action_group(GTK_WIDGET(self), "graph",
                                   is_overview ? NULL : ss_graph_pane_actions(self->graph_pane));
    ss_window_show_heading(self);
    if (is_overview)
        ss_overview_page_focus(self->overview_page);
    else if (ss_scene_has_run(scene))
        gtk_widget_grab_focus(GTK_WIDGET(self->graph_pane));
    if (is_overview && scene->file && g_file_is_native(scene->file))
        ss_settings_add_recent_file(scene->file);
}

static void show_status(SsWindow *self, const SsScene *scene)
{
    gboolean is_overview = ss_session_shows_overview(self->session);
    gboolean has_steps = ss_scene_has_run(scene) || ss_session_follows_compiler(self->session);
    gtk_widget_set_visible(self->stepper, has_steps && !is_overview);
    gtk_widget_set_visible(self->tools, ss_window_shows_run(self));
    gtk_widget_set_visible(self->overview_button, ss_session_has_overview(self->session) && !is_overview);
    gtk_widget_set_visible(GTK_WIDGET(self->target_button), is_overview);
    gtk_label_set_text(self->failure, scene->problem ? scene->problem : "");
    if (!g_str_equal(gtk_stack_get_visible_child_name(self->pages), page_for(self, scene)))
        turn_to_page(self, scene);
    ss_busy_set_activity(self->busy, scene->activity);
    show_banner(self, scene);
}

static void session_changed(SsWindow *self, SsNews news)
{
    const SsScene *scene = ss_session_scene(self->session);
    if (news & (SS_NEWS_NAME | SS_NEWS_RUN | SS_NEWS_OUTLINE))
        ss_window_show_heading(self);
    if (news & (SS_NEWS_STATUS | SS_NEWS_RUN))
        show_status(self, scene);
    if (news & SS_NEWS_RUN && scene->file && g_file_is_native(scene->file))
        ss_settings_add_recent_file(scene->file);
    gtk_stack_set_visible_child_name(self->step_lists, scene->frame.follows_compiler ? "compiler" : "ours");
    ss_window_update_actions(self);
}

static double length_of(GtkPaned *split)
{
    return gtk_widget_get_size(GTK_WIDGET(split), gtk_orientable_get_orientation(GTK_ORIENTABLE(split)));
}

static double share_of(GtkPaned *split)
{
    return gtk_paned_get_position(split) / length_of(split);
}

/* The window may change its size before it first shows a kernel, so a divider waits for its room. */
static void place_divider(GtkPaned *split, G_GNUC_UNUSED GParamSpec *spec, double *share)
{
    int position = (int)round(*share * length_of(split));
    g_signal_handlers_disconnect_by_func(split, place_divider, share);
    gtk_paned_set_position(split, position);
}

static gboolean ss_window_close_request(GtkWindow *window)
{
    SsWindow *self = SS_WINDOW(window);
    if (ss_window_asks_about_notes(self))
        return TRUE;
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(ss_settings(), "window-size", "(ii)", width, height);
    g_settings_set_boolean(ss_settings(), "maximized", gtk_window_is_maximized(window));
    if (length_of(self->steps_split) > 0)
        g_settings_set(ss_settings(), "divider-shares", "(dddd)", share_of(self->sidebar_split),
                       share_of(self->inspector_split), share_of(self->code_split),
                       share_of(self->steps_split));
    ss_session_cancel(self->session);
    return GTK_WINDOW_CLASS(ss_window_parent_class)->close_request(window);
}

static void restore_layout(SsWindow *self)
{
    GtkPaned *splits[] = {self->sidebar_split, self->inspector_split, self->code_split, self->steps_split};
    double *shares = self->first_shares;
    int width = 0;
    int height = 0;
    g_settings_get(ss_settings(), "window-size", "(ii)", &width, &height);
    gtk_window_set_default_size(GTK_WINDOW(self), width, height);
    g_object_set(self, "maximized", g_settings_get_boolean(ss_settings(), "maximized"), NULL);
    g_settings_get(ss_settings(), "divider-shares", "(dddd)", &shares[0], &shares[1], &shares[2], &shares[3]);
    /* Version 0.1 stored pixels. They hold until the window is closed, which stores shares. */
    g_autoptr(GVariant) stored_shares = g_settings_get_user_value(ss_settings(), "divider-shares");
    g_autoptr(GVariant) pixels = stored_shares ? NULL : g_settings_get_user_value(ss_settings(), "dividers");
    for (gsize i = 0; i < G_N_ELEMENTS(splits); i++) {
        int position = 0;
        if (pixels) {
            g_variant_get_child(pixels, i, "i", &position);
            gtk_paned_set_position(splits[i], position);
        } else {
            g_signal_connect(splits[i], "notify::max-position", G_CALLBACK(place_divider), &shares[i]);
        }
    }
    g_settings_bind(ss_settings(), "code-page", self->code_pages, "visible-child-name",
                    G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
}

static void ss_window_class_init(SsWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    GTK_WINDOW_CLASS(class)->close_request = ss_window_close_request;
    const GType types[] = {
        SS_TYPE_BUSY,
        SS_TYPE_OVERVIEW_PAGE,
        SS_TYPE_RECOVERY_BAR,
        SS_TYPE_SESSION,
        ss_access_list_get_type(),
        ss_assumption_list_get_type(),
        ss_check_pane_get_type(),
        ss_diff_pane_get_type(),
        ss_edit_pane_get_type(),
        ss_graph_pane_get_type(),
        ss_inspector_get_type(),
        ss_ir_pane_get_type(),
        ss_memory_pane_get_type(),
        ss_python_pane_get_type(),
        ss_stage_list_get_type(),
        ss_step_bar_get_type(),
        ss_step_list_get_type(),
        ss_welcome_get_type(),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        g_type_ensure(types[i]);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/window.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsWindow, session);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, heading);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, stepper);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, tools);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, failure);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, recovery_bar);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, banner);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, banner_text);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, busy);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, sidebar_split);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, inspector_split);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, code_split);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, steps_split);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, code_pages);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, views);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, graph_pane);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, check_pane);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, overview_page);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, overview_button);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, target_button);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, step_lists);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, SsWindow, main_button);
}

static void ss_window_init(SsWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->main_button, "main");
    ss_use_shared_menu(self->export_button, "export");
    restore_layout(self);
    ss_window_add_actions(self);
    ss_window_add_file_actions(self);
    ss_window_add_export_actions(self);
    ss_window_add_note_actions(self);
    ss_window_add_overview(self);
    g_signal_connect_object(self->session, "changed", G_CALLBACK(session_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "notice", G_CALLBACK(ss_window_tell), self, G_CONNECT_SWAPPED);
    ss_recovery_bar_attach(self->recovery_bar, GTK_WINDOW(self), self->session);
    session_changed(self, SS_NEWS_NAME | SS_NEWS_STATUS);
}

SsWindow *ss_window_new(GtkApplication *application)
{
    return g_object_new(SS_TYPE_WINDOW, "application", application, NULL);
}

SsSession *ss_window_session(SsWindow *self)
{
    return self->session;
}
