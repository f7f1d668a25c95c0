/* The commands of the debugger. Menus, buttons and keys all come here. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "graph/describe.h"
#include "model/catalogue.h"
#include "ui/widgets/action.h"
#include "ui/widgets/settings.h"

static const char *const move_names[] = {"first", "back", "forward", "last", "into", "out"};

static SsSession *session_of(void *window)
{
    return SS_WINDOW(window)->session;
}

static const SsScene *scene_of(void *window)
{
    return ss_session_scene(session_of(window));
}

static gboolean skips_idle_steps(void)
{
    return g_settings_get_boolean(ss_settings(), "skip-idle-steps");
}

static guint index_of(const char *const *names, const char *name)
{
    guint index = 0;
    while (!g_str_equal(names[index], name))
        index++;
    return index;
}

SS_ACTION(step, window)
{
    SsMove move = index_of(move_names, g_action_get_name(G_ACTION(action)));
    ss_session_move(session_of(window), move, skips_idle_steps());
}

SS_ACTION(go_to, window)
{
    SsMoment moment;
    g_variant_get(parameter, "(uu)", &moment.step, &moment.event);
    ss_session_go_to(session_of(window), moment);
}

SS_ACTION(run_to_missed, window)
{
    const SsScene *scene = scene_of(window);
    const SsTrace *trace = scene->run->trace;
    guint access = ss_scene_next_miss(scene, g_variant_get_int32(parameter));
    ss_session_select_access(session_of(window), access);
    /* No pass of ours gives up on what only the compiler misses. */
    SsMoment moment;
    if (ss_timeline_next_missed(trace, access - 1, 1, &moment) == access)
        ss_session_go_to(session_of(window), moment);
}

SS_ACTION(run_to_breakpoint, window)
{
    const SsScene *scene = scene_of(window);
    SsMoment moment = ss_session_destination(session_of(window));
    if (ss_timeline_find(scene->run->trace, (const SsSubject *)scene->breakpoints->data,
                         scene->breakpoints->len, g_variant_get_int32(parameter), &moment))
        ss_session_go_to(session_of(window), moment);
    else
        ss_window_tell(window, _("No pass stops at these breakpoints"));
}

SS_ACTION(toggle_breakpoint, window)
{
    ss_session_toggle_breakpoint(session_of(window));
}

SS_ACTION(select_op, window)
{
    guint op = 0;
    guint value = 0;
    g_variant_get(parameter, "(uu)", &op, &value);
    ss_session_select(session_of(window), op, value);
}

SS_ACTION(select_access, window)
{
    ss_session_select_access(session_of(window), scene_of(window)->selection.access);
}

SS_ACTION(select_neighbour, window)
{
    ss_session_select_neighbour(session_of(window), g_variant_get_int32(parameter));
}

SS_ACTION(show_cause, window)
{
    ss_session_show_cause(session_of(window), g_variant_get_uint32(parameter));
}

SS_ACTION(show_main_cause, window)
{
    ss_session_show_cause(session_of(window), ss_access_blame(ss_scene_access(scene_of(window)))->cause.op);
}

SS_ACTION(assume, window)
{
    ss_session_set_assumed(session_of(window), g_variant_get_string(parameter, NULL),
                           g_str_equal(g_action_get_name(G_ACTION(action)), "assume"));
}

static const char *first_hint(const SsAccess *access)
{
    SS_EACH (remark, access->remarks)
        if (remark->assumption)
            return remark->assumption;
    SS_EACH (condition, access->conditions)
        if (condition->assumption)
            return condition->assumption;
    return NULL;
}

SS_ACTION(try_hint, window)
{
    ss_session_set_assumed(session_of(window), first_hint(ss_scene_access(scene_of(window))), TRUE);
}

SS_ACTION(choose_route, window)
{
    ss_session_set_route(session_of(window), index_of(ss_route_names, g_variant_get_string(parameter, NULL)));
}

SS_ACTION(choose_target, window)
{
    ss_session_set_target(session_of(window),
                          index_of(ss_target_names, g_variant_get_string(parameter, NULL)));
}

SS_ACTION(choose_warps, window)
{
    ss_session_set_warps(session_of(window), g_variant_get_uint32(parameter));
}

SS_ACTION(reload, window)
{
    ss_session_reload(session_of(window));
}

SS_ACTION(cancel, window)
{
    ss_session_cancel(session_of(window));
}

SS_ACTION(show_code, window)
{
    GtkStack *pages = SS_WINDOW(window)->code_pages;
    gtk_stack_set_visible_child_name(pages, g_variant_get_string(parameter, NULL));
    gtk_widget_child_focus(gtk_stack_get_visible_child(pages), GTK_DIR_TAB_FORWARD);
}

SS_ACTION(show_view, window)
{
    g_simple_action_set_state(action, parameter);
    gtk_stack_set_visible_child_name(SS_WINDOW(window)->views, g_variant_get_string(parameter, NULL));
    gtk_widget_grab_focus(gtk_stack_get_visible_child(SS_WINDOW(window)->views));
}

SS_ACTION(check, window)
{
    ss_check_pane_toggle(SS_WINDOW(window)->check_pane);
}

SS_ACTION(copy_text, window)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), g_variant_get_string(parameter, NULL));
    ss_window_tell(window, _("Copied"));
}

/* These are enabled as is_possible() says. */
static const GActionEntry run_entries[] = {
    {"first", .activate = step},
    {"back", .activate = step},
    {"forward", .activate = step},
    {"last", .activate = step},
    {"into", .activate = step},
    {"out", .activate = step},
    {"go-to", go_to, .parameter_type = "(uu)"},
    {"run-to-missed", run_to_missed, .parameter_type = "i"},
    {"run-to-breakpoint", run_to_breakpoint, .parameter_type = "i"},
    {"toggle-breakpoint", .activate = toggle_breakpoint},
    {"select", select_op, .parameter_type = "(uu)"},
    {"select-access", .activate = select_access},
    {"select-neighbour", select_neighbour, .parameter_type = "i"},
    {"show-cause", show_cause, .parameter_type = "u"},
    {"show-main-cause", .activate = show_main_cause},
    {"assume", assume, .parameter_type = "s"},
    {"retract", assume, .parameter_type = "s"},
    {"try-hint", .activate = try_hint},
    {"route", choose_route, "s", .state = "''"},
    {"target", choose_target, "s", .state = "''"},
    {"warps", choose_warps, "u", .state = "uint32 0"},
    {"show-code", show_code, .parameter_type = "s"},
    {"view", show_view, "s", .state = "'graph'"},
    {"check", .activate = check},
};

static GSimpleAction *action_named(SsWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

static gboolean is_possible(SsWindow *self, const char *name)
{
    const SsScene *scene = scene_of(self);
    if (ss_session_shows_overview(self->session))
        return g_str_equal(name, "target");
    if (g_str_equal(name, "overview"))
        return ss_session_has_overview(self->session);
    for (SsMove move = 0; move < G_N_ELEMENTS(move_names); move++)
        if (g_str_equal(name, move_names[move]))
            return ss_session_can_move(self->session, move, skips_idle_steps());
    if (!ss_scene_has_run(scene))
        return FALSE;
    const SsAccess *access = ss_scene_access(scene);
    if (g_str_equal(name, "run-to-missed"))
        return scene->misses->totals.findings > 0;
    if (g_str_equal(name, "run-to-breakpoint"))
        return scene->breakpoints->len > 0;
    if (g_str_equal(name, "toggle-breakpoint") || g_str_equal(name, "note"))
        return scene->selection.op != 0;
    if (g_str_equal(name, "route") || g_str_equal(name, "warps"))
        return ss_job_is_for_intel(&scene->run->job);
    if (g_str_equal(name, "select-access"))
        return access != NULL;
    if (g_str_equal(name, "accept"))
        return ss_scene_miss(scene, access) && !ss_scene_acceptance(scene, access) &&
               !ss_access_fault(access);
    if (g_str_equal(name, "withdraw"))
        return ss_scene_acceptance(scene, access) != NULL;
    if (g_str_equal(name, "show-main-cause"))
        return access && ss_access_blame(access);
    if (g_str_equal(name, "export-reproducer")) {
        const SsRemark *failure = ss_trace_failure(scene->run->trace);
        return failure && ss_remark_argument(failure, "pipeline");
    }
    return !g_str_equal(name, "try-hint") || (access && first_hint(access));
}

void ss_window_update_actions(SsWindow *self)
{
    const SsScene *scene = scene_of(self);
    for (gsize i = 0; i < G_N_ELEMENTS(run_entries); i++)
        g_simple_action_set_enabled(action_named(self, run_entries[i].name),
                                    is_possible(self, run_entries[i].name));
    g_simple_action_set_enabled(action_named(self, "reload"), scene->name != NULL);
    static const char *const others[] = {"compare",    "export", "export-reproducer",
                                         "copy-graph", "note",   "save-review",
                                         "overview",   "accept", "withdraw"};
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        g_simple_action_set_enabled(action_named(self, others[i]), is_possible(self, others[i]));
    if (ss_session_shows_overview(self->session)) {
        SsTargetId target = ss_library_target(ss_session_library(self->session));
        g_simple_action_set_state(action_named(self, "target"),
                                  g_variant_new_string(ss_target_names[target]));
    } else if (scene->run) {
        g_simple_action_set_state(action_named(self, "route"),
                                  g_variant_new_string(ss_route_names[scene->run->trace->route]));
        g_simple_action_set_state(action_named(self, "warps"),
                                  g_variant_new_uint32(scene->run->job.num_warps));
        g_simple_action_set_state(action_named(self, "target"),
                                  g_variant_new_string(ss_target_names[scene->run->job.target]));
    }
}

void ss_window_add_actions(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"reload", .activate = reload},
        {"cancel", .activate = cancel},
        {"copy-text", copy_text, .parameter_type = "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), run_entries, G_N_ELEMENTS(run_entries), self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
