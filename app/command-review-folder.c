#include "command-review-folder.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/write.h"
#include "cli-accepted.h"
#include "input/launch-file.h"
#include "model/decode.h"
#include "present/html/html.h"
#include "present/html/index.h"

#define OUR_MARK "<meta name='generator' content='Stridescope "

typedef struct {
    const SsOverviewRow *row; /* of its module */
    const char *path;
    GError *error;
} Page;

typedef struct {
    const SsReport *report;
    gboolean is_unabridged;
    const char *accepted_path;
    const char *index_link;
    SS_LIST(Page) pages;
    int started;
} Site;

/* With the assumptions whose names the kernel has, as in a report. */
static SsTrace *trace_page(SsWorker *engine, SsJob *job, SsArena *arena, GError **error)
{
    SsStrings all = job->assumptions;
    g_autoptr(GError) refusal = NULL;
    SsTrace *trace = ss_engine_trace(engine, job, NULL, NULL, NULL, &refusal);
    if (!all.length || !g_error_matches(refusal, SS_ERROR, SS_ERROR_USAGE)) {
        if (refusal)
            g_propagate_error(error, g_steal_pointer(&refusal));
        return trace;
    }
    SsStrings taken = {0};
    SS_EACH (assumption, all) {
        job->assumptions = (SsStrings){assumption, 1};
        g_autoptr(SsTrace) trial = ss_engine_trace(engine, job, NULL, NULL, NULL, NULL);
        if (trial)
            SS_APPEND(arena, taken, *assumption);
    }
    job->assumptions = taken;
    return ss_engine_trace(engine, job, NULL, NULL, NULL, error);
}

static void write_page(const Site *site, Page *page, SsWorker *engine, SsLayouter *layouter)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsReportModule *module = ss_report_module(site->report, page->row);
    const SsDocument *document = module->file->document;
    SsJob job = ss_document_job(document, module->section->section, &site->report->survey->given, arena);
    ss_job_use_launch_file(&job, document, module->file->launches, arena);
    ss_html_prepare_job(&job);
    g_autoptr(SsTrace) trace = trace_page(engine, &job, arena, &page->error);
    if (!trace)
        return;
    if (trace->steps.length == 0) {
        g_set_error_literal(&page->error, SS_ERROR, SS_ERROR_UNREACHED, _("no step could be run"));
        return;
    }
    SsHtmlRequest request = {document,
                             module->section->section,
                             &job,
                             trace,
                             .is_unabridged = site->is_unabridged,
                             .accepted_path = site->accepted_path,
                             .index_link = site->index_link,
                             .layouter = layouter};
    g_autofree char *text = ss_html_review(&request, engine, &page->error);
    if (text)
        ss_write_file(page->path, text, strlen(text), &page->error);
}

static void *write_pages(void *data)
{
    Site *site = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    g_autoptr(SsLayouter) layouter = ss_layouter_new();
    for (guint next = 0; (next = g_atomic_int_add(&site->started, 1)) < site->pages.length;)
        write_page(site, &site->pages.items[next], engine, layouter);
    return NULL;
}

static void write_pages_on_all_cores(Site *site)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), site->pages.length); i++)
        g_ptr_array_add(threads, g_thread_new("pages", write_pages, site));
    write_pages(site);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

/* Only -o's folder was named, so a file in it may be anybody's. */
static gboolean may_replace(SsCli *cli, const char *path)
{
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ss_input_read_path(path, NULL) : NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || (text && strstr(text, OUR_MARK)))
        return TRUE;
    return ss_cli_fail_usage(cli, _("%s is no page of a review, so it is not replaced"), path);
}

static const char *keep(SsCli *cli, char *text)
{
    return ss_arena_adopt(cli->arena, text, g_free);
}

/* Makes -o name the index, and returns the name of the folder beside it for the pages, or NULL. */
static const char *settle_output(SsCli *cli)
{
    if (!cli->output) {
        ss_cli_fail_usage(cli, "%s",
                          _("the review of a folder has many pages: name a folder for them with -o"));
        return NULL;
    }
    if (g_str_has_suffix(cli->output, ".html")) {
        const char *name = ss_path_end(cli->output, 1);
        return ss_arena_printf(cli->arena, "%.*s-kernels", (int)(strlen(name) - strlen(".html")), name);
    }
    cli->output = keep(cli, g_build_filename(cli->output, "index.html", NULL));
    return may_replace(cli, cli->output) ? "kernels" : NULL;
}

void ss_cli_review_folder(SsCli *cli, const char *accepted_path, gboolean is_unabridged)
{
    const char *pages_name = settle_output(cli);
    if (!pages_name)
        return;
    cli->options.wants_verdicts = TRUE;
    cli->skims_logs = TRUE;
    g_autoptr(SsSurvey) survey = ss_cli_survey(cli);
    const SsReport *report = ss_cli_make_report(cli, survey, accepted_path, TRUE);
    SsHtmlPages pages = ss_html_plan_pages(cli->arena, report, is_unabridged);
    if (pages.length == 0 || !ss_cli_may_write_output(cli))
        return;

    const char *folder =
        keep(cli, g_build_filename(keep(cli, g_path_get_dirname(cli->output)), pages_name, NULL));
    const char *index_name = keep(cli, g_uri_escape_string(ss_path_end(cli->output, 1), NULL, FALSE));
    Site site = {report, is_unabridged, accepted_path,
                 .index_link = ss_arena_printf(cli->arena, "../%s", index_name)};
    SS_EACH (page, pages) {
        const char *path = keep(cli, g_build_filename(folder, page->name, NULL));
        if (!may_replace(cli, path))
            return;
        SS_APPEND(cli->arena, site.pages, ((Page){page->row, path, NULL}));
    }
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0) {
        ss_cli_fail_at(cli, folder, NULL, &(SsDiagnostic){.message = g_strerror(errno)});
        return;
    }
    write_pages_on_all_cores(&site);

    SsHtmlPages written = {0};
    for (guint i = 0; i < pages.length; i++) {
        g_autoptr(GError) error = site.pages.items[i].error;
        if (error)
            ss_cli_fail(cli, site.pages.items[i].path, error);
        else
            SS_APPEND(cli->arena, written, pages.items[i]);
    }
    g_autofree char *whole = g_canonicalize_filename(cli->operands.items[0], NULL);
    g_autofree char *title = g_filename_display_basename(whole);
    g_autofree char *index = ss_html_index(report, title, pages_name, written);
    ss_cli_write(cli, index, -1);
    ss_cli_note_accepted(cli, report);
}
