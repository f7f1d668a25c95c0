/* Reads the input and runs the passes: on opening, when the file changes, when an option does, and on going
 * to another module. */
#include "config.h"

#include "session-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "graph/describe.h"
#include "input/user-syntax.h"
#include "trace/input.h"

enum { MOST_DIAGNOSTICS = 5 };

typedef struct {
    SsArena *arena; /* holds the rest, but for the frame */
    SsRequest request;
    GFile *input;
    SsRun *old_run; /* may be NULL, and so may the outline */
    SsOutline *old_outline;
    SsMoment old_moment;
    SsRun *run;
    SsOutline *outline;
    SsFrame frame;
    SsSnapshot *inputs[2]; /* the old text and the edited one, as read; or NULL */
} Load;

static void free_load(void *data)
{
    Load *load = data;
    ss_frame_clear(&load->frame);
    ss_arena_free(load->arena);
}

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

static gboolean check_trace(const Load *load, GError **error)
{
    const SsTrace *trace = load->run->trace;
    const SsDocument *document = load->outline->document;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(trace->errors.length, MOST_DIAGNOSTICS); i++) {
        g_autofree char *diagnostic =
            ss_diagnostic_format(&trace->errors.items[i], document->path, document->text);
        g_string_append_printf(text, "%s%s", i ? "\n" : "", diagnostic);
    }
    if (text->len > 0)
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT, text->str);
    return text->len == 0;
}

static SsOutline *make_outline(const Load *load, GCancellable *cancellable)
{
    if (load->request.reason == SS_LOAD_READ && load->input)
        return ss_outline_open(load->input, load->old_outline, cancellable);
    if (load->request.reason >= SS_LOAD_STAGE)
        return ss_outline_visit(load->old_outline, load->request.spot, cancellable);
    return ss_outline_ref(load->old_outline);
}

static const SsReview *review_to_open(const Load *load)
{
    return load->old_run ? NULL : load->outline->document->review;
}

static gboolean make_trace(GTask *task, SsWorker *engine, Load *load, GCancellable *cancellable,
                           GError **error)
{
    const SsReview *review = review_to_open(load);
    SsJob options = review ? review->job : load->request.options;
    options.stage = MAX(options.stage, SS_STAGE_XEGPU);
    options.wants_code = TRUE;
    g_autoptr(SsArena) arena = ss_arena_new();
    if (!ss_user_syntax_load(&options, NULL, arena, error)) {
        g_prefix_error(error, "%s: error: ", options.syntax_path);
        return FALSE;
    }
    SsJob job = ss_document_job(load->outline->document, load->outline->section, &options, arena);
    load->run = ss_arena_adopt(load->arena, ss_run_new(&job), (GDestroyNotify)ss_run_unref);
    g_autoptr(GError) failure = NULL;
    load->run->trace = ss_engine_trace(engine, &job, report_step, task, cancellable, &failure);
    /* Another text may lack a name that is assumed. */
    if (g_error_matches(failure, SS_ERROR, SS_ERROR_USAGE) && load->request.reason != SS_LOAD_OPTIONS &&
        job.assumptions.length > 0) {
        load->run->job.assumptions = (SsStrings){0};
        load->run->trace = ss_engine_trace(engine, &load->run->job, report_step, task, cancellable, error);
    } else if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    return load->run->trace && check_trace(load, error);
}

static SsMoment moment_to_show(const Load *load)
{
    const SsTrace *trace = load->run->trace;
    const SsReview *review = review_to_open(load);
    SsMoment moment = ss_timeline_opening(trace);
    if (review && review->moment)
        ss_trace_parse_moment(trace, review->moment, &moment, NULL);
    else if (load->old_run && load->request.reason < SS_LOAD_STAGE && !load->request.follows_compiler)
        moment = ss_timeline_carry_over(load->old_run->trace, load->old_moment, trace);
    return moment;
}

/* Without it there are only no changes to mark, so a failure is passed over. */
static void find_stage_before(SsWorker *engine, Load *load, GCancellable *cancellable)
{
    const SsChoices *stages = &load->outline->stages;
    if (stages->chosen == 0)
        return;
    g_autoptr(SsOutline) before =
        ss_outline_visit(load->outline, stages->all.items[stages->chosen - 1].spot, cancellable);
    if (!before->document)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsJob job = ss_document_job(before->document, before->section, &load->run->job, arena);
    SsMoment opening = ss_timeline_opening(load->run->trace);
    g_autoptr(SsSnapshot) older = ss_engine_snapshot(engine, &job, opening, cancellable, NULL);
    g_autoptr(SsSnapshot) newer =
        older ? ss_run_snapshot(load->run, engine, opening, cancellable, NULL) : NULL;
    load->run->stage_before = newer ? ss_snapshot_renumber(older, newer) : NULL;
}

static gboolean read_both_inputs(SsWorker *engine, Load *load, GCancellable *cancellable, GError **error)
{
    SsRun *runs[] = {load->old_run, load->run};
    for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
        SsSnapshot *input = ss_run_snapshot(runs[i], engine, (SsMoment){0, SS_STEP_END}, cancellable, error);
        if (!input)
            return FALSE;
        load->inputs[i] = ss_arena_adopt(load->arena, input, (GDestroyNotify)ss_snapshot_unref);
    }
    return TRUE;
}

static gboolean make_run(GTask *task, SsWorker *engine, Load *load, GCancellable *cancellable, GError **error)
{
    load->outline =
        ss_arena_adopt(load->arena, make_outline(load, cancellable), (GDestroyNotify)ss_outline_unref);
    if (load->outline->error) {
        g_propagate_error(error, g_error_copy(load->outline->error));
        return FALSE;
    }
    if (!make_trace(task, engine, load, cancellable, error))
        return FALSE;
    if (load->request.carries_notes && g_str_equal(load->old_outline->key, load->outline->key) &&
        !read_both_inputs(engine, load, cancellable, error))
        return FALSE;
    find_stage_before(engine, load, cancellable);
    load->frame.moment = moment_to_show(load);
    load->frame.follows_compiler =
        load->outline->stages.all.length > 0 &&
        (!load->old_run || load->request.reason >= SS_LOAD_STAGE || load->request.follows_compiler);
    return ss_run_fill_frame(load->run, engine, &load->frame, cancellable, error);
}

static void load_on_thread(GTask *task, void *session, void *data, GCancellable *cancellable)
{
    GError *error = NULL;
    if (make_run(task, SS_SESSION(session)->engine, data, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report_new_outcomes(SsSession *self, const SsRun *old_run, const SsRun *run)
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

static void take_outline(SsSession *self, SsOutline *outline)
{
    g_autoptr(SsOutline) old = self->scene.outline;
    GFile *file = outline->file;
    self->scene.outline = ss_outline_ref(outline);
    self->wanted_stage = outline->stages.chosen;
    if (!file || (old && g_file_equal(old->file, file)))
        return;
    g_clear_object(&self->monitor);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(file_changed), self, G_CONNECT_SWAPPED);
    ss_session_find_launch_file(self, file);
}

static void show_run(SsSession *self, Load *load)
{
    SsScene *scene = &self->scene;
    g_autoptr(SsRun) old_run = scene->run;
    const SsReview *review = review_to_open(load);
    SsLoadReason reason = load->request.reason;
    if (load->inputs[1])
        ss_session_carry_notes(self, load->inputs[0], load->inputs[1]);
    ss_session_carry_selection(self, load->run, load->frame.now, reason != SS_LOAD_KERNEL);
    take_outline(self, load->outline);
    scene->run = ss_run_ref(load->run);
    scene->is_void = FALSE;
    ss_frame_clear(&scene->frame);
    scene->frame = load->frame;
    load->frame = (SsFrame){0};
    self->destination = scene->frame.moment;
    self->follows_compiler = scene->frame.follows_compiler;
    ss_session_keep_options(self, &scene->run->job);
    ss_session_turn_to_notes(self);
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
    if (scene->run->job.assumptions.length < load->request.options.assumptions.length)
        ss_session_notify(self, "%s", _("The assumptions do not apply here, and were dropped"));
    else if (old_run && reason < SS_LOAD_STAGE)
        report_new_outcomes(self, old_run, load->run);
}

/* What was shown stays, unless the user went to another module: then it would pass for that one. */
static void show_failure(SsSession *self, Load *load, const GError *error)
{
    SsScene *scene = &self->scene;
    gboolean was_cancelled = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    if (scene->run && (load->request.reason == SS_LOAD_OPTIONS || was_cancelled)) {
        ss_session_keep_options(self, &scene->run->job);
        self->wanted_stage = scene->outline->stages.chosen;
        ss_session_set_status(self, NULL, scene->problem);
        ss_session_announce(self, SS_NEWS_RUN | SS_NEWS_OUTLINE);
        if (!was_cancelled)
            ss_session_notify(self, "%s", error->message);
        return;
    }
    scene->is_void |= !scene->run || load->request.reason >= SS_LOAD_STAGE;
    if (scene->is_void && load->outline) {
        take_outline(self, load->outline);
        if (load->request.reason != SS_LOAD_STAGE)
            ss_session_start_tallying(self, FALSE);
    }
    ss_session_set_status(self, NULL, error->message);
    ss_session_announce(self, SS_NEWS_STATUS | SS_NEWS_OUTLINE);
}

static void loaded(GObject *session, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsSession *self = SS_SESSION(session);
    Load *load = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (self->loading != g_task_get_cancellable(G_TASK(result)))
        return;
    g_clear_object(&self->loading);
    if (error)
        show_failure(self, load, error);
    else
        show_run(self, load);
}

void ss_session_load(SsSession *self, SsLoadReason reason, SsSpot spot)
{
    SsScene *scene = &self->scene;
    SsArena *arena = ss_arena_new();
    Load *load = SS_NEW(arena, Load);
    load->arena = arena;
    load->input = scene->file ? ss_arena_adopt(arena, g_object_ref(scene->file), g_object_unref) : NULL;
    load->old_run =
        scene->run ? ss_arena_adopt(arena, ss_run_ref(scene->run), (GDestroyNotify)ss_run_unref) : NULL;
    load->old_outline = scene->outline ? ss_arena_adopt(arena, ss_outline_ref(scene->outline),
                                                        (GDestroyNotify)ss_outline_unref)
                                       : NULL;
    load->old_moment = self->destination;
    /* An option that changes meanwhile must not call off a reading or a visit. */
    if (self->loading && reason == SS_LOAD_OPTIONS) {
        reason = self->request.reason;
        spot = self->request.spot;
    }
    ss_arena_adopt(arena, ss_run_ref(self->options), (GDestroyNotify)ss_run_unref);
    self->request = load->request =
        (SsRequest){reason, spot, self->options->job, self->follows_compiler,
                    .carries_notes = reason == SS_LOAD_READ && scene->run && !scene->is_void};

    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    self->loading = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->loading, loaded, NULL);
    g_task_set_task_data(task, load, free_load);
    g_task_run_in_thread(task, load_on_thread);
    ss_session_set_status(self, _("Reading…"), scene->problem);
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
