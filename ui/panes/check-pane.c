/* Runs the kernel before and after the passes, and says whether the two agree. */
#include <glib/gi18n.h>

#include "client/check-client.h"
#include "model/decode.h"
#include "ui/inspector/details.h"
#include "ui/panes/panes.h"

struct _SsCheckPane {
    SsPane parent_instance;
    GtkButton *button;
    GtkSpinner *spinner;
    GtkLabel *status;
    GtkWidget *details;
    GtkBox *page;
    GCancellable *checking; /* NULL unless a check is under way */
};

G_DEFINE_FINAL_TYPE(SsCheckPane, ss_check_pane, SS_TYPE_PANE)

typedef struct {
    SsReplay *run;
    char *launch_text;
} Question;

static const SsBadge status_badges[] = {
    [SS_CHECK_SAME] = {SS_INK_GOOD, "✓"},
    [SS_CHECK_NOT_CHECKED] = {SS_INK_DOUBT, "?"},
    [SS_CHECK_DIFFERENT] = {SS_INK_BAD, "✗"},
};

static void free_question(void *data)
{
    Question *question = data;
    ss_replay_unref(question->run);
    g_free(question->launch_text);
    g_free(question);
}

static void check_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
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

static void reset(SsCheckPane *self, GCancellable *checking)
{
    g_cancellable_cancel(self->checking);
    g_set_object(&self->checking, checking);
    gtk_button_set_label(self->button, checking ? _("Cancel") : _("Run Check"));
    gtk_spinner_set_spinning(self->spinner, checking != NULL);
    gtk_label_set_text(self->status, "");
    gtk_widget_set_visible(self->details, FALSE);
    ss_box_empty(self->page);
}

static void add_finding(const SsDetails *details, const SsFinding *finding)
{
    if (!finding->message)
        return;
    SsArena *arena = details->arena;
    ss_details_paragraph(details, ss_markup_prose(arena, finding->message), "");
    if (finding->place.op)
        ss_details_link(details,
                        ss_markup_ink(arena, SS_INK_DIM,
                                      ss_arena_printf(arena, "%s · %s", finding->place.name,
                                                      ss_place_text(arena, &finding->place))),
                        "win.show-cause", g_variant_new_uint32(finding->place.op));
}

static void add_launch(const SsDetails *details, const SsLaunchOutcome *launch)
{
    SsArena *arena = details->arena;
    SsCheckStatus status = launch->status == SS_LAUNCH_SAME ? SS_CHECK_SAME : SS_CHECK_NOT_CHECKED;
    SsBadge badge = status_badges[launch->status == SS_LAUNCH_DIFFERENT ? SS_CHECK_DIFFERENT : status];
    g_autofree char *arguments = ss_parameters_format(launch->arguments);
    SsDetails group = ss_details_group(details, "tight");
    GtkWidget *title = ss_details_paragraph(
        &group,
        ss_arena_printf(arena, "%s %s  <small>%s</small>", ss_markup_badge(arena, badge),
                        ss_markup_ink(arena, SS_INK_TEXT, launch->name),
                        ss_markup_ink(arena, badge.ink, ss_launch_status_label(launch->status))),
        "");
    gtk_widget_set_tooltip_text(title, arguments);
    if (launch->status == SS_LAUNCH_SAME)
        return;
    SsDetails detail = ss_details_group(&group, "detail");
    add_finding(&detail, &launch->finding);
    ss_details_paragraph(&detail, ss_markup_ink(arena, SS_INK_DIM, arguments), "code");
}

static void add_kernel(const SsDetails *details, const SsKernelOutcome *kernel)
{
    SsArena *arena = details->arena;
    guint launches =
        kernel->launches_same + kernel->launches_set_aside + (kernel->status == SS_CHECK_DIFFERENT);
    const char *source = details->scene->launch_name ? details->scene->launch_name : _("made-up arguments");
    /* Translators: a kernel, how many launches agree, how many were run, and where they came from. */
    const char *format = ngettext("%s: same before and after in %u of %u launch, from %s.",
                                  "%s: same before and after in %u of %u launches, from %s.", launches);
    ss_details_paragraph(
        details,
        ss_markup_ink(arena, SS_INK_TEXT,
                      ss_arena_printf(arena, format, kernel->name, kernel->launches_same, launches, source)),
        "");
    if (kernel->status == SS_CHECK_NOT_CHECKED)
        add_finding(details, &kernel->finding);
    SS_EACH (launch, kernel->launches)
        add_launch(details, launch);
    SS_EACH (note, kernel->notes)
        add_finding(details, note);
}

static void show_outcome(SsCheckPane *self, const SsOutcome *outcome, const GError *error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails details = {arena, ss_pane_scene(self), self->page};
    SsCheckStatus status = outcome && !outcome->error.message ? outcome->status : SS_CHECK_NOT_CHECKED;
    SsBadge badge = status_badges[status];
    gtk_label_set_markup(self->status,
                         ss_arena_printf(arena, "%s %s", ss_markup_badge(arena, badge),
                                         ss_markup_ink(arena, badge.ink, ss_check_status_label(status))));
    gtk_widget_set_visible(self->details, TRUE);
    if (!outcome) {
        ss_details_paragraph(&details, ss_markup_prose(arena, error->message), "");
    } else if (outcome->error.message) {
        g_autofree char *message = ss_diagnostic_format(
            &outcome->error,
            outcome->error_input == SS_IN_LAUNCH_FILE ? details.scene->launch_name : details.scene->name,
            NULL);
        ss_details_paragraph(&details, ss_markup_prose(arena, message), "");
    } else {
        SS_EACH (kernel, outcome->kernels)
            add_kernel(&details, kernel);
    }
}

static void checked(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsOutcome) outcome = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    reset(pane, NULL);
    show_outcome(pane, outcome, error);
}

void ss_check_pane_toggle(SsCheckPane *self)
{
    const SsScene *scene = ss_pane_scene(self);
    g_autoptr(GCancellable) checking = self->checking ? NULL : g_cancellable_new();
    reset(self, checking);
    if (!checking)
        return;
    Question question = {ss_replay_ref(scene->run), g_strdup(scene->launch_text)};
    g_autoptr(GTask) task = g_task_new(NULL, checking, checked, self);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), free_question);
    g_task_run_in_thread(task, check_on_thread);
}

static void hide_details(SsCheckPane *self)
{
    gtk_widget_set_visible(self->details, FALSE);
}

/* An outcome holds only for the options and the launches that it was found with. */
static void update(SsPane *pane, G_GNUC_UNUSED const SsScene *scene, SsNews news)
{
    if (news & (SS_NEWS_RUN | SS_NEWS_LAUNCH | SS_NEWS_THEME))
        reset(SS_CHECK_PANE(pane), NULL);
}

static void ss_check_pane_dispose(GObject *object)
{
    g_cancellable_cancel(SS_CHECK_PANE(object)->checking);
    g_clear_object(&SS_CHECK_PANE(object)->checking);
    G_OBJECT_CLASS(ss_check_pane_parent_class)->dispose(object);
}

static void ss_check_pane_class_init(SsCheckPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ss_check_pane_dispose;
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/check-pane.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, button);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, spinner);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, status);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, details);
    gtk_widget_class_bind_template_child(widget_class, SsCheckPane, page);
    gtk_widget_class_bind_template_callback(widget_class, hide_details);
}

static void ss_check_pane_init(SsCheckPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
