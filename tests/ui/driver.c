#include "driver.h"

#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>

#include "ui/widgets/ir-view.h"
#include "ui/widgets/settings.h"
#include "ui/window/application.h"

/* Only so that a failure says what it was waiting for. */
enum { PATIENCE_SECONDS = 60, TURN_MILLISECONDS = 20 };

static GtkApplication *application;
static GtkWindow *window;

static void collect_graph(const SsGraph *graph, GString *text)
{
    SS_EACH (box, graph->boxes)
        g_string_append_printf(text, "box %s\n", box->title);
    SS_EACH (node, graph->nodes) {
        g_string_append_printf(text, "%s %s\n", node->name, node->operation);
        SS_EACH (row, node->rows)
            g_string_append_printf(text, "%s %s\n", row->label ? row->label : "", row->text);
    }
}

static void collect_text(GtkWidget *widget, GString *text)
{
    if (!widget || !gtk_widget_get_mapped(widget))
        return;
    if (GTK_IS_INSCRIPTION(widget) && gtk_inscription_get_text(GTK_INSCRIPTION(widget)))
        g_string_append_printf(text, "%s\n", gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
    if (GTK_IS_LABEL(widget)) {
        /* Each cell of a table gets a line. */
        g_autofree char *label = g_strdelimit(g_strdup(gtk_label_get_text(GTK_LABEL(widget))), "\t", '\n');
        g_string_append_printf(text, "%s\n", label);
    }
    if (GTK_IS_TEXT(widget))
        g_string_append_printf(text, "%s\n", gtk_editable_get_text(GTK_EDITABLE(widget)));
    if (SS_IS_CANVAS(widget) && ss_canvas_graph(SS_CANVAS(widget)))
        collect_graph(ss_canvas_graph(SS_CANVAS(widget)), text);
    if (SS_IS_IR_VIEW(widget))
        g_string_append(text, ss_ir_view_text(SS_IR_VIEW(widget)));
    if (GTK_IS_TEXT_VIEW(widget)) {
        g_autofree char *contents = NULL;
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &contents, NULL);
        g_string_append(text, contents);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect_text(child, text);
}

static GtkWidget *find(GtkWidget *widget, const char *type, const char *label)
{
    if (!widget || !gtk_widget_get_mapped(widget))
        return NULL;
    if (g_str_equal(gtk_widget_get_name(widget), type) &&
        (!label || strstr(gtk_label_get_text(GTK_LABEL(widget)), label)))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, type, label);
    return found;
}

static gboolean shows(const char *part, const char *wanted)
{
    g_autoptr(GString) text = g_string_new(NULL);
    collect_text(find(GTK_WIDGET(window), part, NULL), text);
    return strstr(text->str, wanted) != NULL;
}

gint64 driver_deadline(void)
{
    return g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
}

void driver_turn(gint64 deadline, const char *awaited)
{
    if (g_get_monotonic_time() > deadline) {
        g_autoptr(GString) text = g_string_new(NULL);
        collect_text(GTK_WIDGET(window), text);
        g_error("The window shows:\n%s\nIt never came to: %s", text->str, awaited);
    }
    g_main_context_iteration(NULL, TRUE);
}

void driver_expect(const char *part, const char *text)
{
    for (gint64 deadline = driver_deadline(); !shows(part, text);)
        driver_turn(deadline, text);
}

void driver_expect_not(const char *part, const char *text)
{
    for (gint64 deadline = driver_deadline(); !find(GTK_WIDGET(window), part, NULL) || shows(part, text);)
        driver_turn(deadline, text);
}

GtkWidget *driver_find(const char *part)
{
    DRIVER_AWAIT(find(GTK_WIDGET(window), part, NULL));
    return find(GTK_WIDGET(window), part, NULL);
}

GtkWidget *driver_find_in(const char *part, const char *type)
{
    DRIVER_AWAIT(find(driver_find(part), type, NULL));
    return find(driver_find(part), type, NULL);
}

const SsScene *driver_scene(void)
{
    return ss_session_scene(ss_window_session(SS_WINDOW(window)));
}

/* Widgets have their places only once a frame has been drawn. */
static void await_frame(void)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_begin_updating(clock);
    DRIVER_AWAIT(gdk_frame_clock_get_frame_counter(clock) > frame + 1);
    gdk_frame_clock_end_updating(clock);
}

static void run_xdotool(const char *const *arguments)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process = g_subprocess_newv(arguments, G_SUBPROCESS_FLAGS_NONE, &error);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
    gdk_display_sync(gdk_display_get_default());
    await_frame();
}

static void run_commands(const char *first, const char *rest)
{
    g_autofree char *line = g_strjoin(" ", "xdotool", first, rest, NULL);
    g_auto(GStrv) arguments = g_strsplit(g_strchomp(line), " ", -1);
    run_xdotool((const char *const *)arguments);
}

void driver_press(const char *keys)
{
    run_commands("key", keys);
}

void driver_type(const char *text)
{
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    run_xdotool((const char *[]){"xdotool", "type", "--delay", "1", "--", line, NULL});
    if (strchr(text, '\n'))
        driver_press("Return");
}

/* With no window manager, a window is in the corner of the screen. */
void driver_point(GtkWidget *widget, SsPoint point, const char *commands)
{
    graphene_point_t in_window;
    SsPoint frame;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(window), &GRAPHENE_POINT_INIT(point.x, point.y),
                                           &in_window));
    gtk_native_get_surface_transform(GTK_NATIVE(window), &frame.x, &frame.y);
    g_autofree char *move =
        g_strdup_printf("mousemove %d %d", (int)(in_window.x + frame.x), (int)(in_window.y + frame.y));
    run_commands(move, commands);
}

void driver_click_widget(GtkWidget *widget)
{
    await_frame();
    driver_point(widget, (SsPoint){gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0},
                 "click 1");
}

void driver_click(const char *part, const char *text)
{
    driver_expect(part, text);
    await_frame();
    driver_click_widget(find(driver_find(part), "GtkLabel", text));
}

/* There is no window manager to do it. */
static void focus(GtkWindow *target)
{
    g_autofree char *id =
        g_strdup_printf("%lu", gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(target))));
    await_frame();
    run_commands("windowfocus --sync", id);
}

static gboolean is_dragging;

static void toggle_dragging(void)
{
    is_dragging = !is_dragging;
}

void driver_drop(GdkContentProvider *content)
{
    GtkWidget *origin =
        g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 100, "default-height", 100, NULL);
    GtkEventController *source = g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
    g_object_unref(content);
    g_signal_connect(source, "drag-begin", toggle_dragging, NULL);
    g_signal_connect(source, "drag-end", toggle_dragging, NULL);
    gtk_widget_add_controller(origin, source);
    gtk_window_present(GTK_WINDOW(origin));
    DRIVER_AWAIT(gtk_widget_get_width(origin) > 0);
    await_frame();
    run_commands("mousemove 20 20 mousedown 1", "");
    /* A drag starts only after some distance and some time, and the window must have accepted it. */
    for (gint64 deadline = driver_deadline(); !is_dragging; driver_turn(deadline, "a drag"))
        run_commands("mousemove 60 60", "mousemove 70 70");
    for (gint64 deadline = driver_deadline();
         !(gtk_widget_get_state_flags(GTK_WIDGET(window)) & GTK_STATE_FLAG_DROP_ACTIVE);
         driver_turn(deadline, "a drop"))
        run_commands("mousemove 600 90", "mousemove 610 90");
    run_commands("mousemove 620 90", "");
    run_commands("mouseup 1", "");
    DRIVER_AWAIT(!is_dragging);
    gtk_window_destroy(GTK_WINDOW(origin));
    focus(window);
}

static GtkWindow *find_dialog_of(const GtkWindow *parent)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) each = g_list_model_get_item(windows, i);
        if (gtk_window_get_transient_for(each) == parent && gtk_widget_get_width(GTK_WIDGET(each)) > 0)
            return each;
    }
    return NULL;
}

static GtkWindow *find_dialog(void)
{
    return find_dialog_of(window);
}

static void send_to_dialog(const char *keys, const char *text)
{
    DRIVER_AWAIT(find_dialog());
    focus(find_dialog());
    if (*keys)
        driver_press(keys);
    if (*text)
        driver_type(text);
}

void driver_type_in_dialog(const char *text)
{
    send_to_dialog("", text);
}

void driver_answer_dialog(const char *keys, const char *text)
{
    send_to_dialog(keys, text);
    DRIVER_AWAIT(!find_dialog());
    focus(window);
}

void driver_answer_file_chooser(const char *path)
{
    g_autofree char *text = g_strconcat(path, "\n", NULL);
    driver_answer_dialog("ctrl+a", text);
}

void driver_replace_in_file_chooser(const char *path)
{
    g_autofree char *text = g_strconcat(path, "\n", NULL);
    send_to_dialog("ctrl+a", text);
    DRIVER_AWAIT(find_dialog_of(find_dialog()));
    focus(find_dialog_of(find_dialog()));
    driver_press("alt+r");
    DRIVER_AWAIT(!find_dialog());
    focus(window);
}

void driver_write_note(const char *text)
{
    g_autofree char *keys = g_strconcat(text, "\n", NULL);
    driver_press("ctrl+n");
    driver_answer_dialog("ctrl+a BackSpace", keys);
}

static const SsNode *find_node(const char *name)
{
    const SsGraph *graph = ss_canvas_graph(SS_CANVAS(driver_find("SsCanvas")));
    for (guint i = 0; graph && i < graph->nodes.length; i++)
        if (g_str_equal(graph->nodes.items[i].name, name) && graph->nodes.items[i].change != SS_REMOVED)
            return &graph->nodes.items[i];
    return NULL;
}

const SsNode *driver_node(const char *name)
{
    for (gint64 deadline = driver_deadline(); !find_node(name);)
        driver_turn(deadline, name);
    return find_node(name);
}

SsPoint driver_node_position(const char *name)
{
    driver_node(name);
    await_frame();
    return ss_canvas_to_widget(SS_CANVAS(driver_find("SsCanvas")), ss_rect_centre(&driver_node(name)->rect));
}

static void take_window(void *shown)
{
    window = shown;
    gtk_window_present(window);
    DRIVER_AWAIT(gtk_widget_get_mapped(GTK_WIDGET(window)));
    await_frame();
    driver_point(GTK_WIDGET(window), (SsPoint){gtk_widget_get_width(GTK_WIDGET(window)) - 4, 300}, "");
    focus(window);
}

void driver_open(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    take_window(ss_open_in_window(application, file));
}

void driver_open_empty(void)
{
    take_window(ss_window_new(application));
}

static GtkWindow *find_window(const char *type, const GtkWindow *except)
{
    for (GList *each = gtk_application_get_windows(application); each; each = each->next)
        if (each->data != except && g_str_equal(G_OBJECT_TYPE_NAME(each->data), type))
            return each->data;
    return NULL;
}

void driver_enter(const char *type)
{
    DRIVER_AWAIT(find_window(type, window));
    take_window(find_window(type, window));
}

void driver_leave(void)
{
    GtkWindow *left = window;
    take_window(find_window("SsWindow", left));
    gtk_window_close(left);
}

/* Its workers end with it. */
static void await_end(GWeakRef *session)
{
    window = NULL;
    for (gint64 deadline = driver_deadline();; driver_turn(deadline, "the end of the session")) {
        g_autoptr(GObject) alive = g_weak_ref_get(session);
        if (!alive)
            break;
    }
    g_weak_ref_clear(session);
    g_settings_reset(ss_settings(), "code-page");
}

void driver_close(void)
{
    GWeakRef session;
    g_weak_ref_init(&session, ss_window_session(SS_WINDOW(window)));
    gtk_window_close(window);
    await_end(&session);
}

void driver_close_through_dialog(const char *key)
{
    GWeakRef session;
    g_weak_ref_init(&session, ss_window_session(SS_WINDOW(window)));
    send_to_dialog("", "");
    g_assert_true(g_spawn_sync(NULL, (char *[]){"xdotool", "key", (char *)key, NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    await_end(&session);
}

void driver_discard_and_close(void)
{
    driver_press("ctrl+w");
    driver_close_through_dialog("alt+d");
}

static void remove_file(void *path)
{
    g_unlink(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_rmdir(folder);
    g_free(path);
}

static const char *write_in(const char *folder, const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    g_test_queue_destroy(remove_file, path);
    return path;
}

const char *driver_write(const char *name, const char *text)
{
    g_autofree char *folder = g_dir_make_tmp("stridescope-test-XXXXXX", NULL);
    return write_in(folder, name, text);
}

const char *driver_write_beside(const char *beside, const char *name, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(beside);
    return write_in(folder, name, text);
}

const char *driver_write_at_home(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, S_IRWXU), ==, 0);
    return write_in(g_get_home_dir(), name, text);
}

char *driver_read(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

char *driver_example(const char *name, const char *from, const char *to)
{
    g_autofree char *path = g_build_filename(EXAMPLES, name, NULL);
    g_autofree char *contents = driver_read(path);
    GString *text = g_string_new(contents);
    if (from)
        g_assert_cmpuint(g_string_replace(text, from, to, 0), >, 0);
    return g_string_free(text, FALSE);
}

static gboolean keep_turning(G_GNUC_UNUSED void *data)
{
    return G_SOURCE_CONTINUE;
}

static char *home;

static void remove_home(void)
{
    g_spawn_sync(NULL, (char *[]){"rm", "-r", home, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                 NULL, NULL);
}

static void make_home(void)
{
    home = g_dir_make_tmp("stridescope-home-XXXXXX", NULL);
    g_setenv("HOME", home, TRUE);
    g_unsetenv("XDG_STATE_HOME");
    g_assert_cmpstr(g_get_home_dir(), ==, home);
    g_assert_cmpint(atexit(remove_home), ==, 0);
}

void driver_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    if (!g_test_subprocess())
        make_home();
    /* GTK warns about a desktop that lacks a session bus or a portal, which is no fault of ours. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_log_set_fatal_mask(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING);
    application = ss_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    g_timeout_add(TURN_MILLISECONDS, keep_turning, NULL);
}
