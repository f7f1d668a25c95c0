/* Starts a load, and shows what comes of it: on opening, when the file changes, when an option does, and on
 * going to another module. */
#include "ui/session/session-private.h"

#include <glib/gi18n.h>

#include "graph/describe.h"
#include "ui/session/files.h"

typedef struct {
    GTask *task;
    char *step;
} Progress;

static gboolean show_progress(void *data)
{
    Progress *progress = data;
    SsSession *self = g_task_get_source_object(progress->task);
    g_autofree char *activity = g_strdup_printf(_("Running %s…"), progress->step);
    if (self->loading == g_task_get_cancellable(progress->task))
        ss_session_set_status(self, activity, self->scene.problem);
    g_object_unref(progress->task);
    g_free(progress->step);
    g_free(progress);
    return G_SOURCE_REMOVE;
}

static void report_step(const char *step, void *task)
{
    Progress progress = {g_object_ref(task), g_strdup(step)};
    g_idle_add(show_progress, g_memdup2(&progress, sizeof progress));
}

static void load_on_thread(GTask *task, void *session, void *data, GCancellable *cancellable)
{
    GError *error = NULL;
    if (ss_load_perform(data, SS_SESSION(session)->engine, report_step, task, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report_new_outcomes(SsSession *self, const SsReplay *old_run, const SsReplay *run)
{
    const SsTrace *before = old_run->trace;
    if (before->accesses.length != run->trace->accesses.length)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *sentence = NULL;
    guint changed = 0;
    for (guint i = 0; i < before->accesses.length; i++) {
        const SsAccess *access = &run->trace->accesses.items[i];
        const char *was = ss_describe_outcome(arena, &before->accesses.items[i]);
        const char *is = ss_describe_outcome(arena, access);
        if (g_str_equal(was, is))
            continue;
        if (changed++ == 0 || i + 1 == self->scene.selection.access)
            sentence =
                ss_arena_printf(arena, "%s: %s → %s", ss_describe_access_title(arena, access), was, is);
    }
    if (changed > 1)
        ss_session_notify(self, ngettext("%s, and %u more", "%s, and %u more", changed - 1), sentence,
                          changed - 1);
    else if (changed == 1)
        ss_session_notify(self, "%s", sentence);
    else if (run->job.assumptions.length > old_run->job.assumptions.length)
        ss_session_notify(self, "%s", _("That assumption changes no verdict"));
}

static void file_changed(SsSession *self, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                         GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        ss_session_reload(self);
}

static void take_outline(SsSession *self, const SsLoad *load)
{
    G_GNUC_UNUSED g_autoptr(SsOutline) old = self->scene.outline;
    SsOutline *outline = load->outline;
    GFile *file = outline->file;
    self->scene.outline = ss_outline_ref(outline);
    self->wanted_stage = outline->stages.chosen;
    if (!load->is_other_file)
        return;
    g_clear_object(&self->monitor);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(file_changed), self, G_CONNECT_SWAPPED);
    g_set_object(&self->launch_file, load->launch_file);
    self->is_launch_file_chosen = FALSE;
    ss_session_set_launch(self, load->launch_name, load->launch_text);
}

static void show_run(SsSession *self, SsLoad *load)
{
    SsScene *scene = &self->scene;
    g_autoptr(SsReplay) old_run = scene->run;
    const SsReview *review = ss_load_review(load);
    SsLoadReason reason = load->reason;
    ss_session_find_acceptances(self, load->run);
    ss_session_carry_selection(self, load->run, load->frame.now, reason != SS_LOAD_KERNEL);
    if (reason == SS_LOAD_KERNEL) {
        self->is_on_overview = FALSE;
        if (self->access_to_enter_at && self->access_to_enter_at <= load->run->trace->accesses.length)
            self->picked.access = scene->selection.access = self->access_to_enter_at;
    }
    take_outline(self, load);
    scene->run = ss_replay_ref(load->run);
    scene->is_void = FALSE;
    ss_frame_clear(&scene->frame);
    scene->frame = load->frame;
    load->frame = (SsFrame){0};
    self->destination = scene->frame.moment;
    self->follows_compiler = scene->frame.follows_compiler;
    ss_session_keep_options(self, &scene->run->job);
    ss_session_turn_to_notes(self, load);
    if (review)
        ss_session_apply_review(self, review);
    ss_session_follow_selection(self);
    ss_session_announce(self, SS_NEWS_RUN | SS_NEWS_FRAME | SS_NEWS_SELECTION | SS_NEWS_BREAKPOINTS |
                                  SS_NEWS_NOTES | SS_NEWS_OUTLINE |
                                  (reason != SS_LOAD_OPTIONS ? SS_NEWS_TEXT : 0) |
                                  (reason == SS_LOAD_KERNEL ? SS_NEWS_KERNEL : 0));
    ss_session_set_status(self, NULL, NULL);
    if (reason != SS_LOAD_STAGE)
        ss_session_start_tallying(self, reason != SS_LOAD_KERNEL);
    if (scene->run->job.assumptions.length < load->options.assumptions.length)
        ss_session_notify(self, "%s", _("The assumptions do not apply here, and were dropped"));
    else if (old_run && reason < SS_LOAD_STAGE)
        report_new_outcomes(self, old_run, load->run);
}

static void show_overview(SsSession *self, const SsLoad *load)
{
    self->scene.is_void = TRUE;
    self->is_on_overview = TRUE;
    take_outline(self, load);
    g_hash_table_remove_all(self->tallies);
    ss_session_update_library(self);
    ss_session_set_status(self, NULL, NULL);
    ss_session_announce(self, SS_NEWS_STATUS | SS_NEWS_OUTLINE);
}

/* What was shown stays, unless the user went to another module: then it would pass for that one. */
static void show_failure(SsSession *self, SsLoad *load, const GError *error)
{
    SsScene *scene = &self->scene;
    gboolean was_cancelled = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    if (scene->run && (load->reason == SS_LOAD_OPTIONS || was_cancelled)) {
        ss_session_keep_options(self, &scene->run->job);
        self->wanted_stage = scene->outline->stages.chosen;
        ss_session_set_status(self, NULL, scene->problem);
        ss_session_announce(self, SS_NEWS_RUN | SS_NEWS_OUTLINE);
        if (!was_cancelled)
            ss_session_notify(self, "%s", error->message);
        return;
    }
    if (load->reason == SS_LOAD_KERNEL && !was_cancelled)
        self->is_on_overview = FALSE;
    scene->is_void |= !scene->run || load->reason >= SS_LOAD_STAGE;
    if (scene->is_void && load->outline) {
        take_outline(self, load);
        if (load->reason != SS_LOAD_STAGE)
            ss_session_start_tallying(self, FALSE);
    }
    ss_session_set_status(self, NULL, error->message);
    ss_session_announce(self, SS_NEWS_STATUS | SS_NEWS_OUTLINE);
}

static void loaded(GObject *session, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsSession *self = SS_SESSION(session);
    SsLoad *load = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (self->loading != g_task_get_cancellable(G_TASK(result)))
        return;
    g_clear_object(&self->loading);
    if (error)
        show_failure(self, load, error);
    else if (load->run)
        show_run(self, load);
    else
        show_overview(self, load);
    ss_session_update_library(self);
}

static GHashTable *copy_notebooks(SsSession *self, SsArena *arena)
{
    GHashTable *copies = ss_arena_table(arena, g_str_hash, g_str_equal);
    GHashTableIter notebooks;
    g_hash_table_iter_init(&notebooks, self->notebooks);
    for (void *key, *notebook; g_hash_table_iter_next(&notebooks, &key, &notebook);)
        g_hash_table_insert(
            copies, ss_arena_strdup(arena, key),
            ss_arena_adopt(arena, ss_notebook_copy(notebook), (GDestroyNotify)ss_notebook_free));
    return copies;
}

static SsLoad *plan_load(SsSession *self)
{
    const SsScene *scene = &self->scene;
    SsArena *arena = ss_arena_new();
    SsLoad *load = SS_NEW(arena, SsLoad);
    *load = (SsLoad){
        .arena = arena,
        .reason = self->load_reason,
        .spot = self->load_spot,
        .options = ss_replay_keep(arena, self->options)->job,
        .follows_compiler = self->follows_compiler,
        .is_on_overview = ss_session_shows_overview(self),
        .notebooks = copy_notebooks(self, arena),
        .old_moment = self->destination,
        .is_launch_file_chosen = self->is_launch_file_chosen,
        .launch_name = ss_arena_strdup(arena, scene->launch_name),
        .launch_text = ss_arena_strdup(arena, scene->launch_text),
    };
    if (scene->file)
        load->input = ss_arena_adopt(arena, g_object_ref(scene->file), g_object_unref);
    if (scene->run)
        load->old_run = ss_replay_keep(arena, scene->run);
    if (scene->outline)
        load->old_outline =
            ss_arena_adopt(arena, ss_outline_ref(scene->outline), (GDestroyNotify)ss_outline_unref);
    return load;
}

void ss_session_load(SsSession *self, SsLoadReason reason, SsSpot spot)
{
    /* An option that changes meanwhile must not call off a reading or a visit. */
    if (!self->loading || reason != SS_LOAD_OPTIONS) {
        self->load_reason = reason;
        self->load_spot = spot;
        self->access_to_enter_at = 0;
    }
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    self->loading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->loading, loaded, NULL);
    g_task_set_task_data(task, plan_load(self), (GDestroyNotify)ss_load_free);
    g_task_run_in_thread(task, load_on_thread);
    ss_session_set_status(self, _("Reading…"), self->scene.problem);
}

void ss_session_reload(SsSession *self)
{
    ss_session_load(self, SS_LOAD_READ, (SsSpot){0});
}

static void open_input(SsSession *self, GFile *file, const char *name, SsOutline *outline)
{
    g_return_if_fail(!self->scene.run);
    g_set_object(&self->scene.file, file);
    g_free(self->scene.name);
    self->scene.name = g_strdup(name);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->scene.outline, ss_outline_unref);
    self->scene.outline = outline;
    self->is_on_overview = FALSE;
    ss_session_announce(self, SS_NEWS_NAME);
    ss_session_set_status(self, NULL, NULL);
    ss_session_reload(self);
}

void ss_session_open_file(SsSession *self, GFile *file)
{
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    open_input(self, file, name, NULL);
}

void ss_session_open_text(SsSession *self, const char *name, const char *text)
{
    open_input(self, NULL, name, ss_outline_paste(name, text));
}

gboolean ss_session_reads(SsSession *self, GFile *file)
{
    const SsCollection *collection = self->scene.outline ? self->scene.outline->collection : NULL;
    if (ss_is_same_file(self->scene.file, file) || ss_is_same_file(self->launch_file, file))
        return TRUE;
    const char *syntax_path = self->scene.run ? self->scene.run->job.syntax_path : NULL;
    g_autoptr(GFile) syntax = syntax_path ? g_file_new_for_path(syntax_path) : NULL;
    if (ss_is_same_file(syntax, file))
        return TRUE;
    if (!collection || !collection->is_folder)
        return FALSE;
    SS_EACH (kernel, collection->kernels) {
        SS_EACH (stage, kernel->stages) {
            g_autoptr(GFile) part = g_file_new_for_path(stage->path);
            if (ss_is_same_file(part, file))
                return TRUE;
        }
    }
    return FALSE;
}
