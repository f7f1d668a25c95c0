#include "edits/own-edit.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "client/check-client.h"
#include "compare/comparison.h"
#include "edits/judge.h"
#include "input/document.h"

static gboolean recompile(SsOwnEdit *edit, const SsRecording *recording, SsJob *job,
                          GCancellable *cancellable, GError **error)
{
    SsRecording copy = *recording;
    g_autoptr(SsRecompiler) recompiler =
        ss_recompiler_new(edit->arena, (SsRecordings){&copy, 1}, cancellable, error);
    SsVersions versions;
    if (!recompiler || !ss_recompiler_compile(recompiler, 0, &versions, error))
        return FALSE;
    if (!versions.length || versions.items->error) {
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("cannot compile `%s`: %s"), recording->function,
                    versions.length ? versions.items->error : "");
        return FALSE;
    }
    job->path = recording->source.file;
    job->text = versions.items->current;
    job->lines_before = 0;
    edit->was_recompiled = TRUE;
    return TRUE;
}

static gboolean read_edit(SsOwnEdit *edit, const SsEditSource *source, SsJob *job, GCancellable *cancellable,
                          GError **error)
{
    if (source->recording)
        return recompile(edit, source->recording, job, cancellable, error);
    if (source->job) {
        job->text = source->job->text;
        job->lines_before = source->job->lines_before;
        return TRUE;
    }
    g_autofree char *path = g_file_get_parse_name(source->file);
    SsDocument *document = ss_document_open_file(source->file, path, cancellable, error);
    if (!document)
        return FALSE;
    ss_arena_adopt(edit->arena, document, (GDestroyNotify)ss_document_unref);
    SsJob read = ss_document_job(document, ss_document_main_section(document), job, edit->arena);
    job->path = read.path;
    job->text = read.text;
    job->lines_before = read.lines_before;
    return TRUE;
}

static gboolean load_side(SsOwnEdit *edit, SsSide *side, SsWorker *engine, GCancellable *cancellable,
                          GError **error)
{
    if (!ss_side_load(side, edit->arena, engine, cancellable, error))
        return FALSE;
    const SsDiagnostic *fault = side->trace->errors.items;
    if (side->trace->errors.length)
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT, "%s:%u: %s", side->job.path, fault->line,
                    fault->message);
    return !side->trace->errors.length;
}

static gboolean has_moved(const SsAccess *before, const SsAccess *after)
{
    if (!before || !after)
        return (before ? before : after)->verdict != SS_NOT_APPLICABLE;
    return before->verdict != after->verdict || ss_access_grade(before) != ss_access_grade(after) ||
           !ss_access_fault(before) != !ss_access_fault(after);
}

static const SsOutcome *check(SsOwnEdit *edit, const SsSide *sides, const char *launch_text, SsWorker *engine,
                              GCancellable *cancellable, GError **error)
{
    /* An edit may share the work out differently among the programs, so a launch runs whole. */
    SsCheckRequest request = {.after_text = sides[1].job.text,
                              .after_lines_before = sides[1].job.lines_before,
                              .launch_text = launch_text};
    SsOutcome *outcome = ss_engine_check(engine, &sides[0].job, &request, cancellable, error);
    return outcome ? ss_arena_adopt(edit->arena, outcome, (GDestroyNotify)ss_outcome_unref) : NULL;
}

SsOwnEdit *ss_own_edit_check(const SsJob *original, const SsEditSource *source, const char *launch_text,
                             GCancellable *cancellable, GError **error)
{
    g_autoptr(SsOwnEdit) edit = ss_shared_new(sizeof(SsOwnEdit));
    /* With no assumption, and with predictions alone, since only one side may have the compiler's output. */
    SsJob job = {.path = original->path,
                 .text = original->text,
                 .lines_before = original->lines_before,
                 .target = original->target,
                 .syntax = original->syntax,
                 .num_warps = original->num_warps,
                 .input_num_warps = original->input_num_warps,
                 .launch_text = launch_text,
                 .launch_path = original->launch_path,
                 .launch_origin = SS_LAUNCH_FILE_FOUND};
    SsSide sides[] = {{.job = job}, {.job = job}};
    g_autoptr(SsWorker) engine = ss_engine_new();
    if (!read_edit(edit, source, &sides[1].job, cancellable, error) ||
        !load_side(edit, &sides[0], engine, cancellable, error) ||
        !load_side(edit, &sides[1], engine, cancellable, error))
        return NULL;
    edit->name = ss_arena_adopt(edit->arena, g_filename_display_basename(sides[1].job.path), g_free);

    const SsComparison *comparison = ss_compare(edit->arena, &sides[0], &sides[1]);
    SS_EACH (pair, comparison->pairs)
        if (has_moved(pair->accesses[0], pair->accesses[1]))
            SS_APPEND(edit->arena, edit->moves, ((SsVerdictMove){pair->accesses[0], pair->accesses[1]}));

    edit->made_up = check(edit, sides, NULL, engine, cancellable, error);
    if (edit->made_up && launch_text)
        edit->recorded = check(edit, sides, launch_text, engine, cancellable, error);
    return edit->made_up && (edit->recorded || !launch_text) ? g_steal_pointer(&edit) : NULL;
}
