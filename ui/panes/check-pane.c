/* Runs two kernels and says whether they agree: the kernel and our rewrite of it, or the kernel as it was
 * opened and the user's own edit of it. */
#include <glib/gi18n.h>

#include "client/check-client.h"
#include "edits/recording.h"
#include "ui/edits/check-page.h"
#include "ui/edits/watch.h"
#include "ui/panes/panes.h"
#include "ui/session/files.h"

enum { MOST_DETAILS_HEIGHT = 240 };

struct _SsCheckPane {
    SsPane parent_instance;
    GtkWidget *result;
    GtkSpinner *spinner;
    GtkLabel *status;
    GtkWidget *details;
    GCancellable *checking; /* NULL unless a check is under way */
    gboolean shows_rewrite;
    SsOutline *outline; /* of the kernel as it was opened */
    SsReplay *opened;
    /* From Check My Edit until its result is closed, each save repeats it. */
    gboolean follows_edits;
    GFile *chosen; /* the edit's IR, or NULL */
    SsWatch *watch;
};

G_DEFINE_FINAL_TYPE(SsCheckPane, ss_check_pane, SS_TYPE_PANE)

typedef struct {
    SsArena *arena;
    SsReplay *run;
    const char *launch_text;
    SsEditSource edit;
} Question;

static void free_question(void *question)
{
    ss_arena_free(((Question *)question)->arena);
}

static void reset(SsCheckPane *self, GCancellable *checking)
{
    g_cancellable_cancel(self->checking);
    g_set_object(&self->checking, checking);
    gtk_spinner_set_spinning(self->spinner, checking != NULL);
    gtk_label_set_text(self->status, "");
    gtk_widget_set_visible(self->result, checking != NULL);
    gtk_widget_set_visible(self->details, FALSE);
}

static void close_result(SsCheckPane *self)
{
    reset(self, NULL);
    self->shows_rewrite = self->follows_edits = FALSE;
    g_clear_object(&self->chosen);
    g_clear_pointer(&self->watch, ss_watch_free);
}

static void start(SsCheckPane *self, Question *question, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    g_autoptr(GCancellable) checking = g_cancellable_new();
    reset(self, checking);
    gtk_label_set_text(self->status,
                       self->shows_rewrite ? _("Checking our rewrite…") : _("Checking your edit…"));
    g_autoptr(GTask) task = g_task_new(NULL, checking, done, self);
    g_task_set_task_data(task, question, free_question);
    g_task_run_in_thread(task, work);
}

static Question *new_question(SsCheckPane *self, SsReplay *run)
{
    SsArena *arena = ss_arena_new();
    Question *question = SS_NEW(arena, Question);
    question->arena = arena;
    question->run = ss_replay_keep(arena, run);
    question->launch_text = ss_arena_strdup(arena, ss_pane_scene(self)->launch_text);
    return question;
}

/* Makes room for a result. */
static SsDetails open_page(SsCheckPane *self, SsArena *arena)
{
    reset(self, NULL);
    gtk_widget_set_visible(self->result, TRUE);
    gtk_widget_set_visible(self->details, TRUE);
    return (SsDetails){arena, ss_pane_scene(self), ss_page_start(self->details)};
}

static void finish_page(SsCheckPane *self, const SsDetails *details, const char *headline)
{
    gtk_label_set_markup(self->status, headline);
    ss_page_fit(details->box, gtk_widget_get_width(GTK_WIDGET(self)), MOST_DETAILS_HEIGHT);
}

static void check_rewrite(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    GError *error = NULL;
    SsOutcome *outcome =
        ss_engine_check(engine, &question->run->job,
                        &(SsCheckRequest){.launch_text = question->launch_text, .moment = SS_LAST_MOMENT},
                        cancellable, &error);
    if (outcome)
        g_task_return_pointer(task, outcome, (GDestroyNotify)ss_outcome_unref);
    else
        g_task_return_error(task, error);
}

static void rewrite_checked(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsOutcome) outcome = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails details = open_page(pane, arena);
    finish_page(pane, &details, ss_details_rewrite_check(&details, outcome, error));
}

void ss_check_pane_toggle(SsCheckPane *self)
{
    gboolean was_under_way = self->checking && self->shows_rewrite;
    close_result(self);
    if (was_under_way)
        return;
    self->shows_rewrite = TRUE;
    start(self, new_question(self, ss_pane_scene(self)->run), check_rewrite, rewrite_checked);
}

static void check_edit(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    GError *error = NULL;
    SsOwnEdit *edit =
        ss_own_edit_check(&question->run->job, &question->edit, question->launch_text, cancellable, &error);
    if (edit)
        g_task_return_pointer(task, edit, (GDestroyNotify)ss_own_edit_unref);
    else
        g_task_return_error(task, error);
}

static void edit_checked(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsOwnEdit) edit = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails details = open_page(pane, arena);
    finish_page(pane, &details, ss_details_edit_check(&details, edit, error));
}

/* Of the cache entry that the kernel was opened from; or NULL. */
static const SsRecording *find_recording(SsCheckPane *self, SsArena *arena)
{
    const char *path = self->outline->file ? g_file_peek_path(self->outline->file) : NULL;
    SsRecording *recording = SS_NEW(arena, SsRecording);
    gboolean is_found = path && ss_recording_read(arena, path, recording, NULL);
    return is_found && recording->function && !recording->is_generated ? recording : NULL;
}

/* The edit is the chosen IR, else the recorded Python, else what the opened file has become. */
static void follow_edit(void *pane)
{
    SsCheckPane *self = pane;
    Question *question = new_question(self, self->opened);
    SsArena *arena = question->arena;
    SsEditSource *edit = &question->edit;
    SsStrings files = {0};
    if (self->chosen) {
        edit->file = ss_arena_adopt(arena, g_object_ref(self->chosen), g_object_unref);
        SS_APPEND(arena, files, g_file_peek_path(self->chosen));
    } else if ((edit->recording = find_recording(self, arena))) {
        files = edit->recording->files;
    } else {
        edit->job = &ss_replay_keep(arena, ss_pane_scene(self)->run)->job;
    }
    if (!self->watch)
        self->watch = ss_watch_new(files, follow_edit, self);
    self->follows_edits = TRUE;
    start(self, question, check_edit, edit_checked);
}

static void use_file(GtkWidget *pane, GFile *file)
{
    SsCheckPane *self = SS_CHECK_PANE(pane);
    close_result(self);
    self->chosen = g_object_ref(file);
    follow_edit(self);
}

static void choose_edit(SsCheckPane *self)
{
    ss_choose_file(GTK_WIDGET(self), _("Choose the IR of Your Edit"), _("Triton IR"), "ttir ttgir mlir",
                   use_file);
}

static void check_my_edit(SsCheckPane *self)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    close_result(self);
    if (find_recording(self, arena) ||
        !g_str_equal(self->opened->job.text, ss_pane_scene(self)->run->job.text))
        follow_edit(self);
    else
        choose_edit(self);
}

static gboolean is_same_module(const SsOutline *first, const SsOutline *second)
{
    if (!first || !first->input || !second->input)
        return first == second;
    return g_file_equal(first->input, second->input) && g_strcmp0(first->key, second->key) == 0;
}

/* The kernel keeps the text that it was opened with, and takes the options of each run. */
static void keep_opened(SsCheckPane *self, const SsScene *scene)
{
    SsJob job = scene->run->job;
    if (self->opened && is_same_module(self->outline, scene->outline)) {
        job.text = self->opened->job.text;
        job.lines_before = self->opened->job.lines_before;
    } else {
        close_result(self);
        g_clear_pointer(&self->outline, ss_outline_unref);
        self->outline = ss_outline_ref(scene->outline);
    }
    G_GNUC_UNUSED g_autoptr(SsReplay) former = self->opened;
    self->opened = ss_replay_new(&job);
}

/* An outcome holds only for the options and the launches that it was found with. */
static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsCheckPane *self = SS_CHECK_PANE(pane);
    if (news & SS_NEWS_RUN || !self->opened)
        keep_opened(self, scene);
    if (!(news & (SS_NEWS_RUN | SS_NEWS_LAUNCH | SS_NEWS_THEME)))
        return;
    if (self->follows_edits)
        follow_edit(self);
    else
        close_result(self);
}

static void ss_check_pane_dispose(GObject *object)
{
    SsCheckPane *self = SS_CHECK_PANE(object);
    g_cancellable_cancel(self->checking);
    g_clear_object(&self->checking);
    g_clear_object(&self->chosen);
    g_clear_pointer(&self->watch, ss_watch_free);
    g_clear_pointer(&self->outline, ss_outline_unref);
    g_clear_pointer(&self->opened, ss_replay_unref);
    G_OBJECT_CLASS(ss_check_pane_parent_class)->dispose(object);
}

static void ss_check_pane_class_init(SsCheckPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/check-pane.ui"), update);
    G_OBJECT_CLASS(class)->dispose = ss_check_pane_dispose;
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, result);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, spinner);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, status);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, details);
    gtk_widget_class_bind_template_callback(widget_class, check_my_edit);
    gtk_widget_class_bind_template_callback(widget_class, choose_edit);
    gtk_widget_class_bind_template_callback(widget_class, close_result);
}

static void ss_check_pane_init(SsCheckPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
