#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "cli.h"
#include "model/catalogue.h"

/* For one file. Each is a search of its text, which may be a large log. */
enum { MAX_EXCERPTS = 50 };

/* The dumps after `chosen` that would have been taken in its place, but for a stray line. */
static void report_stray_lines(SsCli *cli, const SsDocument *document, const SsSection *chosen)
{
    const char *message = ss_arena_printf(
        cli->arena, _("other output interrupts this dump, so section %u is taken"), chosen->number);
    SS_EACH (section, document->sections)
        if (section > chosen && section->run == chosen->run && section->stray_line &&
            ss_section_may_be_result(section))
            ss_cli_fail_at(cli, document->path, document->text,
                           &(SsDiagnostic){section->stray_line, 1, message});
}

static SsCliInputs open_sections(SsCli *cli, const char *path, gboolean all_modules)
{
    SsCliInputs inputs = {0};
    g_autoptr(GError) error = NULL;
    ss_worker_start(cli->engine);
    SsDocument *document = ss_document_open_section(path, cli->section, &error);
    if (!document) {
        ss_cli_fail(cli, path, error);
        return inputs;
    }
    ss_arena_adopt(cli->arena, document, (GDestroyNotify)ss_document_unref);
    ss_cli_protect_entry(cli, ss_cache_entry_of(path, cli->arena), FALSE);
    const SsSection *chosen = cli->section == SS_EVERY_SECTION ? ss_document_main_section(document)
                                                               : ss_document_section(document, cli->section);
    if (!chosen) {
        g_set_error(&error, SS_ERROR, SS_ERROR_USAGE, _("there is no section %d"), cli->section);
        ss_cli_fail(cli, document->path, error);
    } else if (cli->section == SS_EVERY_SECTION) {
        report_stray_lines(cli, document, chosen);
    }
    gboolean all = all_modules && cli->section == SS_EVERY_SECTION && document->kind == SS_DOCUMENT_MODULES;
    SsJob options = ss_review_options(document->review, &cli->options, cli->arena);
    SS_EACH (section, document->sections)
        if (all || section == chosen)
            SS_APPEND(
                cli->arena, inputs,
                ((SsCliInput){document, section, ss_document_job(document, section, &options, cli->arena)}));
    return inputs;
}

gboolean ss_cli_open(SsCli *cli, const char *path, SsCliInput *input)
{
    SsCliInputs inputs = open_sections(cli, path, FALSE);
    if (inputs.length)
        *input = inputs.items[0];
    return inputs.length > 0;
}

SsCliInputs ss_cli_open_all(SsCli *cli, const char *path)
{
    return open_sections(cli, path, TRUE);
}

void ss_cli_use_launches(SsCli *cli, const char *path, SsCliInput *input)
{
    SsLaunchFile file = ss_launch_file_of(input->document, path, cli->arena);
    ss_cli_vouch_for_launch_file(cli, file);
    ss_job_use_launch_file(&input->job, input->document, file, cli->arena);
}

void ss_cli_vouch_for_launch_file(SsCli *cli, SsLaunchFile file)
{
    ss_cli_protect(cli, file.path);
    if (file.failure)
        ss_cli_note(_("%s: no launch is checked: %s"), file.path, file.failure);
}

SsNotes ss_cli_notes(const SsCliInput *input)
{
    return input->document->review ? input->document->review->notes : (SsNotes){0};
}

static void report_failed_step(SsCli *cli, const SsDocument *document, const SsTrace *trace)
{
    const SsRemark *failure = ss_trace_failure(trace);
    if (!failure)
        return;
    g_autofree char *message = ss_remark_message(failure, SS_TRANSLATED);
    ss_cli_fail_at(cli, document->path, document->text,
                   &(SsDiagnostic){failure->cause.line, failure->cause.column, message});
    ss_cli_set_status(cli, SS_EXIT_UNREACHED);
}

gboolean ss_cli_accept_trace(SsCli *cli, const SsCliInput *input, const SsTrace *trace)
{
    ss_cli_protect_sources(cli, input->document->path, trace);
    SS_EACH (diagnostic, trace->errors)
        ss_cli_fail_at(cli, input->document->path, input->document->text, diagnostic);
    report_failed_step(cli, input->document, trace);
    return trace->errors.length == 0;
}

SsTrace *ss_cli_trace(SsCli *cli, const SsCliInput *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsTrace) trace = ss_engine_trace(cli->engine, &input->job, NULL, NULL, NULL, &error);
    if (!trace) {
        ss_cli_fail(cli, input->document->path, error);
        return NULL;
    }
    return ss_cli_accept_trace(cli, input, trace) ? g_steal_pointer(&trace) : NULL;
}

gboolean ss_cli_moment(SsCli *cli, const SsTrace *trace, const char *text, SsMoment *moment)
{
    g_autoptr(GError) error = NULL;
    *moment = SS_LAST_MOMENT;
    return !text || ss_trace_parse_moment(trace, text, moment, &error) || ss_cli_fail(cli, NULL, error);
}

static void show_progress(guint done, guint total)
{
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, _("analysing %u of %u"), done + 1, total);
}

static void report_errors(SsCli *cli, const SsSurveyFile *file, GHashTable *said)
{
    SsDiagnostics errors = ss_survey_file_errors(file, cli->arena);
    SS_EACH (error, errors) {
        gboolean has_excerpt = file->document && error - errors.items < MAX_EXCERPTS;
        /* A bad option fails every section in the same words. */
        if (error->line || !file->document || g_hash_table_add(said, (char *)error->message))
            ss_cli_fail_at(cli, file->path, has_excerpt ? file->document->text : NULL, error);
    }
    if (g_error_matches(file->error, SS_ERROR, SS_ERROR_WORKER))
        ss_cli_set_status(cli, SS_EXIT_UNREACHED);
    if (!file->document)
        return;
    SS_EACH (section, file->sections) {
        if (section->trace)
            report_failed_step(cli, file->document, section->trace);
        else if (section->error->code == SS_ERROR_WORKER || section->error->code == SS_ERROR_UNREACHED)
            ss_cli_set_status(cli, SS_EXIT_UNREACHED);
    }
}

static void protect_file(SsCli *cli, const SsSurveyFile *file)
{
    ss_cli_protect(cli, file->path_on_disk);
    if (file->entry)
        ss_cli_protect_entry(cli, file->entry, TRUE);
    else
        ss_cli_protect_entry(cli, ss_cache_entry_of(file->path_on_disk, cli->arena), FALSE);
    SS_EACH (section, file->sections)
        if (section->trace)
            ss_cli_protect_sources(cli, file->path, section->trace);
}

SsSurvey *ss_cli_survey(SsCli *cli)
{
    SsSurvey *survey = ss_survey_new(&cli->options);
    survey->skims_logs = cli->skims_logs;
    ss_worker_start(cli->engine);
    SS_EACH (path, cli->operands)
        ss_survey_add(survey, *path, cli->section);
    ss_survey_run(survey, cli->engine, isatty(STDERR_FILENO) ? show_progress : NULL);
    ss_worker_dismiss(cli->engine);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    SS_EACH (file, survey->files) {
        report_errors(cli, file, said);
        if (cli->output)
            protect_file(cli, file);
    }
    if (survey->error)
        ss_cli_fail(cli, NULL, survey->error);
    ss_cli_fail_on_lost_engine(cli);
    return survey;
}
