/* The Python that the selected op came from. */
#include <glib/gi18n.h>

#include "input/source.h"
#include "model/decode.h"
#include "ui/panes/panes.h"
#include "ui/session/files.h"
#include "ui/session/source-roots.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/markup.h"

struct _SsPythonPane {
    SsPane parent_instance;
    GtkStack *stack;
    SsCodeView *view;
    AdwStatusPage *missing;
    GtkWidget *locate_button;
    GtkWidget *changed_notice;
    char *path; /* of the file on show, as the IR spells it */
    GCancellable *reading;
};

G_DEFINE_FINAL_TYPE(SsPythonPane, ss_python_pane, SS_TYPE_PANE)

typedef struct {
    GPtrArray *candidates;
    GFile *ir; /* or NULL */
    char *path;
    gboolean has_changed; /* since it was captured */
} Search;

static void free_search(void *data)
{
    Search *search = data;
    g_ptr_array_unref(search->candidates);
    g_clear_object(&search->ir);
    g_free(search->path);
    g_free(search);
}

static gboolean has_changed(const Search *search, GFile *found)
{
    const char *ir_path = g_file_peek_path(search->ir);
    const char *path = g_file_peek_path(found);
    return ir_path && path && ss_source_has_changed(ir_path, search->path, path);
}

static void read_first_found(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    Search *search = data;
    char *text = NULL;
    for (guint i = 0; !text && i < search->candidates->len; i++) {
        GFile *file = search->candidates->pdata[i];
        /* The path comes from the input, and reading a pipe or a device might never end. */
        if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_REGULAR)
            text = ss_input_read_file(file, cancellable, NULL);
        if (text && search->ir)
            search->has_changed = has_changed(search, file);
    }
    g_task_return_pointer(task, text, g_free);
}

static void mark_selection(SsPythonPane *self)
{
    const SsOp *op = ss_scene_op(ss_pane_scene(self));
    gboolean is_here = op && g_strcmp0(op->place.source.file, self->path) == 0;
    ss_code_view_mark_line(self->view, is_here ? op->place.source.line : 0);
}

static void show_missing(SsPythonPane *self)
{
    g_autofree char *description =
        self->path ? g_markup_printf_escaped(_("%s is not at that path, nor beside the IR."), self->path)
                   : g_markup_escape_text(_("This IR has no Python locations."), -1);
    adw_status_page_set_description(self->missing, description);
    gtk_widget_set_visible(self->locate_button, self->path != NULL);
    gtk_stack_set_visible_child_name(self->stack, "missing");
}

static void source_read(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) cancelled = NULL;
    g_autofree char *text = g_task_propagate_pointer(G_TASK(result), &cancelled);
    if (cancelled)
        return;
    SsPythonPane *self = pane;
    const SsDocument *document = ss_pane_scene(self)->outline->document;
    if (!text && document && document->review)
        text = ss_excerpts_text(document->review->python, self->path);
    if (!text) {
        show_missing(self);
        return;
    }
    const Search *search = g_task_get_task_data(G_TASK(result));
    gtk_widget_set_visible(self->changed_notice, search->has_changed);
    ss_code_view_set_text(self->view, text);
    gtk_stack_set_visible_child_name(self->stack, "source");
    mark_selection(self);
}

static GFile *input_folder(SsPythonPane *self)
{
    GFile *input = ss_pane_scene(self)->outline->file;
    return input ? g_file_get_parent(input) : g_file_new_for_path(".");
}

static void read_source(SsPythonPane *self)
{
    g_autoptr(GFile) folder = input_folder(self);
    GPtrArray *candidates = ss_source_candidates(folder, self->path);
    g_ptr_array_add(candidates, g_file_new_for_path(self->path));
    ss_source_roots_add_candidates(candidates, folder, self->path);
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
    self->reading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->reading, source_read, self);
    Search search = {candidates, .path = g_strdup(self->path)};
    g_set_object(&search.ir, ss_pane_scene(self)->outline->file);
    g_task_set_task_data(task, g_memdup2(&search, sizeof search), free_search);
    g_task_run_in_thread(task, read_first_found);
}

static void use_file(GtkWidget *pane, GFile *file)
{
    SsPythonPane *self = SS_PYTHON_PANE(pane);
    if (!self->path)
        return;
    g_autoptr(GFile) folder = input_folder(self);
    ss_source_roots_learn(folder, self->path, file);
    read_source(self);
}

static void locate(SsPythonPane *self)
{
    ss_choose_file(GTK_WIDGET(self), _("Locate the Python Source"), _("Python"), "py", use_file);
}

static const char *path_to_show(const SsScene *scene, const char *shown)
{
    const SsOp *selected = ss_scene_op(scene);
    if (selected && selected->place.source.file)
        return selected->place.source.file;
    SS_EACH (op, scene->frame.now->ops)
        if (!shown && op->place.source.file)
            return op->place.source.file;
    return shown;
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsPythonPane *self = SS_PYTHON_PANE(pane);
    if (news & SS_NEWS_TEXT) {
        /* The new module may have no locations, and the old one's source must not pass for its own. */
        g_cancellable_cancel(self->reading);
        g_clear_pointer(&self->path, g_free);
    }
    const char *path = path_to_show(scene, self->path);
    if (!path) {
        show_missing(self);
    } else if (news & SS_NEWS_RUN || g_strcmp0(path, self->path) != 0) {
        char *copy = g_strdup(path);
        g_free(self->path);
        self->path = copy;
        read_source(self);
    } else if (news & (SS_NEWS_SELECTION | SS_NEWS_THEME)) {
        mark_selection(self);
    }
}

static gboolean is_on_line(SsPythonPane *self, const SsPlace *place, guint line)
{
    return place->source.line == line && g_strcmp0(place->source.file, self->path) == 0;
}

static const char *note_access(void *pane, SsArena *arena, guint line)
{
    const SsReplay *run = ss_pane_scene(pane)->run;
    const SsAccess *worst = NULL;
    for (guint i = 0; run && i < run->trace->accesses.length; i++) {
        const SsAccess *access = &run->trace->accesses.items[i];
        if (is_on_line(pane, &access->place, line) &&
            (!worst || ss_access_light(access) > ss_access_light(worst)))
            worst = access;
    }
    return worst ? ss_markup_badge(arena, ss_access_badge(worst)) : NULL;
}

/* A line stands for the access on it, or else for the last op that it made. */
static void pick_line(SsPythonPane *self, guint line)
{
    const SsOp *best = NULL;
    SS_EACH (op, ss_pane_scene(self)->frame.now->ops)
        if (is_on_line(self, &op->place, line) &&
            (!best || (!best->access && (op->access || op->results.length))))
            best = op;
    if (best)
        ss_session_select(ss_pane_session(self), best->place.op, 0);
}

static void ss_python_pane_dispose(GObject *object)
{
    SsPythonPane *self = SS_PYTHON_PANE(object);
    g_cancellable_cancel(self->reading);
    g_clear_object(&self->reading);
    g_clear_pointer(&self->path, g_free);
    G_OBJECT_CLASS(ss_python_pane_parent_class)->dispose(object);
}

static void ss_python_pane_class_init(SsPythonPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/python-pane.ui"), update);
    G_OBJECT_CLASS(class)->dispose = ss_python_pane_dispose;
    g_type_ensure(SS_TYPE_CODE_VIEW);
    gtk_widget_class_bind_template_child(widget_class, SsPythonPane, stack);
    gtk_widget_class_bind_template_child(widget_class, SsPythonPane, view);
    gtk_widget_class_bind_template_child(widget_class, SsPythonPane, missing);
    gtk_widget_class_bind_template_child(widget_class, SsPythonPane, locate_button);
    gtk_widget_class_bind_template_child(widget_class, SsPythonPane, changed_notice);
    gtk_widget_class_bind_template_callback(widget_class, locate);
    gtk_widget_class_bind_template_callback(widget_class, pick_line);
}

static void ss_python_pane_init(SsPythonPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_code_view_set_language(self->view, "python3");
    ss_code_view_add_notes(self->view, GTK_TEXT_WINDOW_LEFT, 1, note_access, self);
}
