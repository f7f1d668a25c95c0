/* The selected access in memory. The interpreter runs one program on a thread to find the addresses. */
#include <glib/gi18n.h>

#include "client/check-client.h"
#include "model/decode.h"
#include "ui/memory/memory-controls.h"
#include "ui/memory/memory-picture.h"
#include "ui/panes/panes.h"
#include "ui/widgets/busy.h"
#include "ui/widgets/markup.h"

struct _SsMemoryPane {
    SsPane parent_instance;
    SsMemoryPicture *picture;
    SsMemoryControls *controls;
    GtkLabel *caption;
    GtkLabel *trouble;
    GtkLabel *launch_name;
    GtkMenuButton *launch_button;
    SsBusy *busy;
    SsWorker *engine;      /* its own, so that a slow kernel does not hold up stepping */
    GCancellable *probing; /* NULL unless the engine is being asked */
    gboolean is_stale;
    guint access;
};

G_DEFINE_FINAL_TYPE(SsMemoryPane, ss_memory_pane, SS_TYPE_PANE)

typedef struct {
    SsArena *arena; /* holds everything here */
    const SsReplay *run;
    SsProbeRequest request;
} Question;

static void free_question(void *question)
{
    ss_arena_free(((Question *)question)->arena);
}

static void probe_on_thread(GTask *task, void *pane, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    GError *error = NULL;
    SsProbe *probe = ss_engine_probe(SS_MEMORY_PANE(pane)->engine, &question->run->job, &question->request,
                                     cancellable, &error);
    if (probe)
        g_task_return_pointer(task, probe, (GDestroyNotify)ss_probe_unref);
    else
        g_task_return_error(task, error);
}

static void show(SsMemoryPane *self, SsProbe *probe, const SsAccess *access, const char *trouble)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    ss_memory_picture_show(self->picture, probe, access);
    const char *summary = ss_memory_picture_summary(self->picture);
    gtk_label_set_text(
        self->caption,
        summary ? ss_arena_printf(arena, "%s · %s", ss_describe_access_title(arena, access), summary) : "");
    gtk_label_set_markup(self->trouble, ss_markup_prose(arena, trouble ? trouble : ""));
    gtk_widget_set_visible(GTK_WIDGET(self->trouble), trouble != NULL);
}

static void ask(SsMemoryPane *self);

static void show_probe(SsMemoryPane *self, const Question *question, SsProbe *probe)
{
    const SsScene *scene = ss_pane_scene(self);
    const SsAccess *access = &question->run->trace->accesses.items[question->request.access - 1];
    if (probe->error.message) {
        g_autofree char *message = ss_diagnostic_format(&probe->error, scene->launch_name, NULL);
        show(self, NULL, NULL, message);
    } else if (self->is_stale || ss_memory_controls_offer(self->controls, probe)) {
        const char *trouble = probe->finding.message;
        if (probe->executions == 0 && g_strcmp0(probe->finding.code, "not-reached") == 0)
            trouble = _("This program does not come to the access. Choose another on the right. If the way "
                        "there depends on loaded values, the launch file must give those.");
        show(self, probe, access, trouble);
    } else {
        self->is_stale = TRUE;
    }
}

static void probed(GObject *pane, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsMemoryPane *self = SS_MEMORY_PANE(pane);
    g_autoptr(GError) error = NULL;
    g_autoptr(SsProbe) probe = g_task_propagate_pointer(G_TASK(result), &error);
    g_clear_object(&self->probing);
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    ss_busy_set_activity(self->busy, NULL);
    if (probe)
        show_probe(self, g_task_get_task_data(G_TASK(result)), probe);
    else
        show(self, NULL, NULL, error->message);
    if (self->is_stale)
        ask(self);
}

/* One question at a time: positions that a slider passes meanwhile are skipped. */
static void ask(SsMemoryPane *self)
{
    const SsScene *scene = ss_pane_scene(self);
    self->is_stale = self->probing != NULL;
    if (self->probing)
        return;
    if (!scene->selection.access) {
        show(self, NULL, NULL, _("This kernel has no loads or stores."));
        return;
    }
    SsArena *arena = ss_arena_new();
    Question *question = SS_NEW(arena, Question);
    *question =
        (Question){arena,
                   ss_replay_keep(arena, scene->run),
                   {scene->selection.access, .launch_text = ss_arena_strdup(arena, scene->launch_text)}};
    ss_memory_controls_read(self->controls, arena, &question->request);
    self->probing = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->probing, probed, NULL);
    g_task_set_task_data(task, question, free_question);
    g_task_run_in_thread(task, probe_on_thread);
    ss_busy_set_activity(self->busy, _("Running the kernel…"));
}

static void choose_launch(SsMemoryPane *self, guint launch)
{
    ss_session_choose_launch(ss_pane_session(self), launch + 1);
}

/* The chosen launch; while all are shown, the first in which the access has a fault. */
static void follow_launch(SsMemoryPane *self, const SsScene *scene)
{
    const SsAccess *access = ss_scene_access(scene);
    const SsLaunchResult *result = access ? ss_access_chosen_launch(scene->run->trace, access) : NULL;
    if (access && !result)
        result = ss_access_faulting_launch(access);
    if (result)
        ss_memory_controls_follow(self->controls, result);
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsMemoryPane *self = SS_MEMORY_PANE(pane);
    if (news & (SS_NEWS_LAUNCH | SS_NEWS_KERNEL))
        ss_memory_controls_reset(self->controls);
    gtk_label_set_text(self->launch_name, scene->launch_name ? scene->launch_name : _("Made-up arguments"));
    if (news & (SS_NEWS_RUN | SS_NEWS_LAUNCH) || self->access != scene->selection.access) {
        follow_launch(self, scene);
        ask(self);
    }
    self->access = scene->selection.access;
}

static void cancel(SsPane *pane)
{
    SS_MEMORY_PANE(pane)->is_stale = FALSE;
    g_cancellable_cancel(SS_MEMORY_PANE(pane)->probing);
}

static void ss_memory_pane_finalize(GObject *object)
{
    ss_worker_free(SS_MEMORY_PANE(object)->engine);
    G_OBJECT_CLASS(ss_memory_pane_parent_class)->finalize(object);
}

static void ss_memory_pane_class_init(SsMemoryPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_memory_pane_finalize;
    SS_PANE_CLASS(class)->update = update;
    SS_PANE_CLASS(class)->cancel = cancel;
    g_type_ensure(SS_TYPE_MEMORY_CONTROLS);
    g_type_ensure(SS_TYPE_MEMORY_PICTURE);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/memory-pane.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, picture);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, controls);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, caption);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, trouble);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, launch_name);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, busy);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryPane, launch_button);
    gtk_widget_class_bind_template_callback(widget_class, ask);
    gtk_widget_class_bind_template_callback(widget_class, choose_launch);
}

static void ss_memory_pane_init(SsMemoryPane *self)
{
    self->engine = ss_engine_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->launch_button, "launch");
}
