/* Goes through the stages of the chosen kernel, with an engine of its own. */
#include "ui/session/session-private.h"

#include <glib/gi18n.h>

#include "graph/describe.h"
#include "input/changes.h"

typedef struct {
    SsOutline *outline;
    SsReplay *options;
} Round;

typedef struct {
    GTask *task;
    const char *key;
    SsTally *tally;
} Result;

void ss_tally_free(void *data)
{
    SsTally *tally = data;
    g_free(tally->summary);
    g_free(tally->changes);
    g_free(tally);
}

static void free_round(void *data)
{
    Round *round = data;
    ss_outline_unref(round->outline);
    ss_replay_unref(round->options);
    g_free(round);
}

static void take_result(void *data)
{
    g_autofree Result *result = data;
    g_autoptr(GTask) task = result->task;
    SsSession *self = g_task_get_source_object(task);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(task))) {
        ss_tally_free(result->tally);
        return;
    }
    g_hash_table_insert(self->tallies, g_strdup(result->key), result->tally);
    ss_session_announce(self, SS_NEWS_TALLY);
}

static char *describe_changes(SsArena *arena, SsChanges changes)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    SS_EACH (change, changes) {
        g_autofree char *what = ss_change_describe(change);
        g_string_append_printf(lines, "%s%s %s", lines->len ? "\n" : "",
                               ss_describe_access_title(arena, change->after), what);
    }
    return lines->len ? g_strdup(lines->str) : NULL;
}

static void tally_choice(GTask *task, SsWorker *engine, const SsChoice *choice, SsHistory *history)
{
    const Round *round = g_task_get_task_data(task);
    GCancellable *cancellable = g_task_get_cancellable(task);
    if (g_cancellable_is_cancelled(cancellable))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsSection *section = NULL;
    g_autoptr(SsDocument) document =
        ss_kernel_stage_load(ss_outline_stage(round->outline, choice->spot), &section, cancellable, NULL);
    SsJob options = round->options->job;
    options.stage = SS_STAGE_DEFAULT;
    options.wants_code = FALSE;
    options.disabled_steps = (SsStrings){0};
    SsJob job = document ? ss_document_job(document, section, &options, arena) : options;
    g_autoptr(SsTrace) trace = document ? ss_engine_trace(engine, &job, NULL, NULL, cancellable, NULL) : NULL;
    SsTally *tally = g_new0(SsTally, 1);
    if (trace && trace->errors.length == 0)
        *tally = (SsTally){ss_count_missed(trace) ? SS_INK_DOUBT : SS_INK_DIM,
                           g_strdup(ss_describe_missed(arena, trace)),
                           describe_changes(arena, ss_history_add(history, trace))};
    else
        *tally = (SsTally){SS_INK_BAD, g_strdup(_("cannot be read")), NULL};
    g_idle_add_once(take_result,
                    g_memdup2(&(Result){g_object_ref(task), choice->key, tally}, sizeof(Result)));
}

static void tally_on_thread(GTask *task, G_GNUC_UNUSED void *session, void *data,
                            G_GNUC_UNUSED GCancellable *cancellable)
{
    const Round *round = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    g_autoptr(SsArena) arena = ss_arena_new();
    SsHistory *history = ss_history_new(arena);
    SS_EACH (stage, round->outline->stages.all)
        if (!stage->is_idle ||
            stage->spot.stage == round->outline->collection->kernels.items[stage->spot.kernel].main_stage)
            tally_choice(task, engine, stage, history);
    g_task_return_boolean(task, TRUE);
}

void ss_session_start_tallying(SsSession *self, gboolean afresh)
{
    SsOutline *outline = self->scene.outline;
    g_cancellable_cancel(self->tallying);
    g_clear_object(&self->tallying);
    if (afresh) {
        g_hash_table_remove_all(self->tallies);
        ss_session_announce(self, SS_NEWS_TALLY);
    }
    if (outline->stages.all.length == 0)
        return;
    Round round = {ss_outline_ref(outline), ss_replay_ref(self->options)};
    self->tallying = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->tallying, NULL, NULL);
    g_task_set_task_data(task, g_memdup2(&round, sizeof round), free_round);
    g_task_run_in_thread(task, tally_on_thread);
}

const SsTally *ss_session_tally(SsSession *self, const char *key)
{
    return g_hash_table_lookup(self->tallies, key);
}
