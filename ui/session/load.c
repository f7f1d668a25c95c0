#include "ui/session/load.h"

#include "base/error.h"
#include "graph/renumber.h"
#include "input/launch-file.h"
#include "input/user-syntax.h"
#include "model/decode.h"
#include "model/launch.h"
#include "model/timeline.h"

enum { MOST_DIAGNOSTICS = 5 };

void ss_load_free(SsLoad *load)
{
    ss_frame_clear(&load->frame);
    ss_arena_free(load->arena);
}

static gboolean check_trace(const SsLoad *load, GError **error)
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

static SsOutline *make_outline(const SsLoad *load, GCancellable *cancellable)
{
    if (load->reason == SS_LOAD_READ && load->input)
        return ss_outline_open(load->input, load->old_outline, cancellable);
    if (load->reason >= SS_LOAD_STAGE)
        return ss_outline_visit(load->old_outline, load->spot, cancellable);
    return ss_outline_ref(load->old_outline);
}

const SsReview *ss_load_review(const SsLoad *load)
{
    return load->old_run ? NULL : load->outline->document->review;
}

static void find_launch_file(SsLoad *load, GCancellable *cancellable)
{
    GFile *input = load->outline->file;
    GFile *old_input = load->old_outline ? load->old_outline->file : NULL;
    load->is_other_file = input && !(old_input && g_file_equal(old_input, input));
    if (!load->is_other_file)
        return;
    load->is_launch_file_chosen = FALSE;
    g_autoptr(GFile) beside = ss_launch_file_beside(input);
    g_autofree char *text = beside ? ss_launch_file_read(beside, cancellable, NULL) : NULL;
    g_autofree char *basename = text ? g_file_get_basename(beside) : NULL;
    g_autofree char *name = text ? g_filename_display_name(basename) : NULL;
    load->launch_name = ss_arena_strdup(load->arena, name);
    load->launch_text = ss_arena_strdup(load->arena, text);
    if (text)
        load->launch_file = ss_arena_adopt(load->arena, g_steal_pointer(&beside), g_object_unref);
}

static gboolean make_trace(SsLoad *load, SsWorker *engine, SsStepFunc on_step, void *data,
                           GCancellable *cancellable, GError **error)
{
    const SsReview *review = ss_load_review(load);
    SsJob options = review ? review->job : load->options;
    options.stage = ss_last_stage(&options);
    options.wants_code = TRUE;
    gboolean has_saved_launch = review && review->launch_text;
    options.launch_path = has_saved_launch ? review->launch_name : load->launch_name;
    options.launch_text = has_saved_launch ? review->launch_text : load->launch_text;
    options.launch_origin = load->is_launch_file_chosen
                                ? SS_LAUNCH_FILE_GIVEN
                                : ss_launch_file_origin_beside(load->outline->document);
    g_autoptr(SsArena) arena = ss_arena_new();
    if (!ss_user_syntax_load(&options, NULL, arena, error)) {
        g_prefix_error(error, "%s: error: ", options.syntax_path);
        return FALSE;
    }
    SsJob job = ss_document_job(load->outline->document, load->outline->section, &options, arena);
    load->run = ss_arena_adopt(load->arena, ss_replay_new(&job), (GDestroyNotify)ss_replay_unref);
    g_autoptr(GError) failure = NULL;
    load->run->trace = ss_engine_trace(engine, &job, on_step, data, cancellable, &failure);
    /* Another text may lack a name that is assumed. */
    if (g_error_matches(failure, SS_ERROR, SS_ERROR_USAGE) && load->reason != SS_LOAD_OPTIONS &&
        job.assumptions.length > 0) {
        load->run->job.assumptions = (SsStrings){0};
        load->run->trace = ss_engine_trace(engine, &load->run->job, on_step, data, cancellable, error);
    } else if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
    }
    if (load->run->trace)
        ss_trace_take_chosen_launch(load->run->trace);
    return load->run->trace && check_trace(load, error);
}

static SsMoment moment_to_show(const SsLoad *load)
{
    const SsTrace *trace = load->run->trace;
    const SsReview *review = ss_load_review(load);
    SsMoment moment = ss_timeline_opening(trace);
    if (review && review->moment)
        ss_trace_parse_moment(trace, review->moment, &moment, NULL);
    else if (load->old_run && load->reason < SS_LOAD_STAGE && !load->follows_compiler)
        moment = ss_timeline_carry_over(load->old_run->trace, load->old_moment, trace);
    return moment;
}

/* Without it there are only no changes to mark, so a failure is passed over. */
static void find_stage_before(SsLoad *load, SsWorker *engine, GCancellable *cancellable)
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
        older ? ss_replay_snapshot(load->run, engine, opening, cancellable, NULL) : NULL;
    load->run->stage_before = newer ? ss_snapshot_renumber(older, newer) : NULL;
}

static void read_noted_versions(SsLoad *load, SsWorker *engine, GCancellable *cancellable)
{
    const SsNotebook *notebook = g_hash_table_lookup(load->notebooks, load->outline->key);
    if (!notebook && load->outline->former_key)
        notebook = g_hash_table_lookup(load->notebooks, load->outline->former_key);
    if (notebook)
        load->readings =
            ss_notebook_read_versions(notebook, &load->run->job, engine, cancellable, load->arena);
}

/* No kernel is loaded for an overview, which then does not wait for the slowest of them. */
static gboolean stops_at_overview(const SsLoad *load)
{
    if (load->reason >= SS_LOAD_STAGE || load->outline->kernels.all.length == 0)
        return FALSE;
    gboolean is_opening = !load->old_outline || !load->old_outline->collection;
    return load->is_on_overview || (is_opening && load->outline->collection->is_folder);
}

gboolean ss_load_perform(SsLoad *load, SsWorker *engine, SsStepFunc on_step, void *data,
                         GCancellable *cancellable, GError **error)
{
    load->outline =
        ss_arena_adopt(load->arena, make_outline(load, cancellable), (GDestroyNotify)ss_outline_unref);
    find_launch_file(load, cancellable);
    if (stops_at_overview(load))
        return TRUE;
    if (load->outline->error) {
        g_propagate_error(error, g_error_copy(load->outline->error));
        return FALSE;
    }
    if (!make_trace(load, engine, on_step, data, cancellable, error))
        return FALSE;
    read_noted_versions(load, engine, cancellable);
    find_stage_before(load, engine, cancellable);
    load->frame.moment = moment_to_show(load);
    load->frame.follows_compiler =
        load->outline->stages.all.length > 0 &&
        (!load->old_run || load->reason >= SS_LOAD_STAGE || load->follows_compiler);
    return ss_replay_fill_frame(load->run, engine, &load->frame, cancellable, error);
}
