/* What `stridescope-cli fix` offers for the kernel on show. That runs the user's Python, so it waits to be
 * asked. */
#include <glib/gi18n.h>

#include "edits/fix.h"
#include "ui/inspector/details.h"
#include "ui/panes/panes.h"
#include "ui/widgets/code-view.h"

enum { MOST_DETAILS_HEIGHT = 130 };

struct _SsEditPane {
    SsPane parent_instance;
    GtkWidget *content;
    GtkButton *find_button;
    GtkSpinner *spinner;
    GtkWidget *offer;
    GtkWidget *copy_button;
    GtkWidget *details;
    SsCodeView *view;
    char *ir_path; /* NULL unless the kernel was recorded */
    SsTargetId target;
    GCancellable *finding; /* NULL unless a search is under way */
    SsFix *fix;
    char *message; /* what went wrong, or that the edit was applied; or NULL */
};

G_DEFINE_FINAL_TYPE(SsEditPane, ss_edit_pane, SS_TYPE_PANE)

typedef struct {
    SsReplay *run;
    char *ir_path;
} Question;

static void free_question(void *data)
{
    Question *question = data;
    ss_replay_unref(question->run);
    g_free(question->ir_path);
    g_free(question);
}

static gboolean is_about(const SsFixNote *note, const SsAccess *access)
{
    const char *file = access ? access->place.source.file : NULL;
    g_autofree char *real = file ? realpath(file, NULL) : NULL;
    if (!real || g_strcmp0(note->source.file, real) != 0)
        return FALSE;
    return note->source.line <= access->place.source.line && access->place.source.line <= note->last_line;
}

static void add_notes(const SsDetails *details, const SsFix *fix)
{
    SsArena *arena = details->arena;
    const SsAccess *access = ss_scene_access(details->scene);
    guint edited = 0;
    SS_EACH (note, fix->notes)
        edited += note->kind == SS_FIX_EDITED;
    const char *format = ngettext("%u access is edited, compiled and checked.",
                                  "%u accesses are edited, compiled and checked.", edited);
    ss_details_paragraph(details,
                         ss_markup_prose(arena, edited ? ss_arena_printf(arena, format, edited)
                                                       : _("There is no edit to offer.")),
                         "");
    SS_EACH (note, fix->notes) {
        gboolean is_of_access = note->kind == SS_FIX_EDITED || note->kind == SS_FIX_LEFT_OUT;
        if (!is_of_access) {
            ss_details_paragraph(details, ss_markup_prose(arena, note->text), "caption");
        } else if (is_about(note, access)) {
            SsInk ink = note->kind == SS_FIX_EDITED ? SS_INK_GOOD : SS_INK_DOUBT;
            /* Translators: a line's number, and "edited" or "left out". */
            const char *label =
                ss_arena_printf(arena, _("Line %u, %s:"), note->source.line, ss_fix_note_label(note->kind));
            ss_details_paragraph(details,
                                 ss_arena_printf(arena, "%s %s", ss_markup_ink(arena, ink, label),
                                                 ss_markup_prose(arena, note->text)),
                                 "");
        }
    }
}

static void show(SsEditPane *self)
{
    gboolean has_diff = self->fix && self->fix->changes.length;
    gboolean has_details = self->fix || self->message;
    gtk_widget_set_visible(self->content, self->ir_path != NULL);
    gtk_button_set_label(self->find_button, self->finding ? _("Cancel") : _("Find an Edit"));
    gtk_widget_set_visible(GTK_WIDGET(self->find_button), !has_diff);
    gtk_spinner_set_spinning(self->spinner, self->finding != NULL);
    gtk_widget_set_visible(self->offer, has_diff);
    gtk_widget_set_visible(self->details, has_details);
    gtk_widget_set_vexpand(GTK_WIDGET(self), has_diff);

    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails details = {arena, ss_pane_scene(self), ss_page_start(self->details)};
    if (self->message)
        ss_details_paragraph(&details, ss_markup_prose(arena, self->message), "");
    if (self->fix)
        add_notes(&details, self->fix);
    if (has_details)
        ss_page_fit(details.box, gtk_widget_get_width(GTK_WIDGET(self)), MOST_DETAILS_HEIGHT);
    if (!self->fix)
        return;
    const SsAccess *access = ss_scene_access(details.scene);
    if (has_diff && access && access->place.source.file)
        ss_code_view_mark_line(self->view, ss_changes_diff_line(self->fix->changes, access->place.source.file,
                                                                access->place.source.line));
}

static void forget(SsEditPane *self)
{
    g_cancellable_cancel(self->finding);
    g_clear_object(&self->finding);
    g_clear_pointer(&self->fix, ss_fix_unref);
    g_clear_pointer(&self->message, g_free);
}

static void close_details(SsEditPane *self)
{
    forget(self);
    show(self);
}

static void find_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    g_autoptr(SsFix) fix = ss_fix_new();
    g_autoptr(SsWorker) engine = ss_engine_new();
    SsRecordings recordings = {0};
    GError *error = NULL;
    if (ss_recordings_add(fix->arena, &recordings, question->ir_path, &error) &&
        ss_fix_find(fix, recordings, &question->run->job, engine, cancellable, &error))
        g_task_return_pointer(task, g_steal_pointer(&fix), (GDestroyNotify)ss_fix_unref);
    else
        g_task_return_error(task, error);
}

/* For `patch -p1` in the folder of its first file. */
static void set_diff(SsEditPane *self, SsFileChanges changes)
{
    g_autofree char *folder = g_path_get_dirname(changes.items->path);
    g_autoptr(GString) diff = ss_changes_diff(changes, folder);
    g_autofree char *text = g_utf8_make_valid(diff->str, (gssize)diff->len);
    ss_code_view_set_diff(self->view, text);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->copy_button), "s", text);
}

static void found(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) error = NULL;
    SsFix *fix = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    SsEditPane *self = pane;
    forget(self);
    self->fix = fix;
    self->message = error ? g_strdup(error->message) : NULL;
    if (fix && fix->changes.length)
        set_diff(self, fix->changes);
    gboolean had_focus = gtk_widget_is_focus(GTK_WIDGET(self->find_button));
    show(self);
    if (had_focus && gtk_widget_get_visible(self->copy_button))
        gtk_widget_grab_focus(self->copy_button);
}

static void find(SsEditPane *self)
{
    gboolean was_under_way = self->finding != NULL;
    forget(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->find_button));
    if (!was_under_way) {
        self->finding = g_cancellable_new();
        Question question = {ss_replay_ref(ss_pane_scene(self)->run), g_strdup(self->ir_path)};
        g_autoptr(GTask) task = g_task_new(NULL, self->finding, found, self);
        g_task_set_task_data(task, g_memdup2(&question, sizeof question), free_question);
        g_task_run_in_thread(task, find_on_thread);
    }
    show(self);
}

static void apply(SsEditPane *self)
{
    g_autoptr(GError) error = NULL;
    gboolean is_applied = ss_changes_write(self->fix->changes, &error);
    /* The diff is spent, and the check of it needs the room. */
    if (is_applied)
        forget(self);
    g_free(self->message);
    self->message = g_strdup(is_applied ? _("Applied. The window still shows the kernel as it was captured.")
                                        : error->message);
    show(self);
    if (is_applied)
        gtk_widget_grab_focus(GTK_WIDGET(self->find_button));
}

/* An edit is for one kernel and one target. */
static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsEditPane *self = SS_EDIT_PANE(pane);
    if (news & SS_NEWS_RUN) {
        const char *path = scene->outline->file ? g_file_peek_path(scene->outline->file) : NULL;
        if (path && !ss_is_recorded(path))
            path = NULL;
        if (g_strcmp0(path, self->ir_path) != 0 || scene->run->job.target != self->target)
            forget(self);
        g_free(self->ir_path);
        self->ir_path = g_strdup(path);
        self->target = scene->run->job.target;
    }
    if (news & (SS_NEWS_RUN | SS_NEWS_SELECTION | SS_NEWS_THEME))
        show(self);
}

static void ss_edit_pane_dispose(GObject *object)
{
    forget(SS_EDIT_PANE(object));
    g_clear_pointer(&SS_EDIT_PANE(object)->ir_path, g_free);
    G_OBJECT_CLASS(ss_edit_pane_parent_class)->dispose(object);
}

static void ss_edit_pane_class_init(SsEditPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/edit-pane.ui"), update);
    G_OBJECT_CLASS(class)->dispose = ss_edit_pane_dispose;
    g_type_ensure(SS_TYPE_CODE_VIEW);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, content);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, find_button);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, spinner);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, offer);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, copy_button);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, details);
    gtk_widget_class_bind_template_child(widget_class, SsEditPane, view);
    gtk_widget_class_bind_template_callback(widget_class, find);
    gtk_widget_class_bind_template_callback(widget_class, apply);
    gtk_widget_class_bind_template_callback(widget_class, close_details);
}

static void ss_edit_pane_init(SsEditPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
