#include "command-report.h"

#include <glib/gi18n.h>

#include "input/baseline.h"
#include "model/decode.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_MARKDOWN } Format;

static const char *const format_names[] = {"text", "json", "sarif", "markdown", NULL};

typedef enum { FINDING_MISSED, FINDING_SLOW, FINDING_FAULT } Finding;

static const char *const finding_names[] = {"missed", "slow", "fault", NULL};

struct SsReportRequest {
    Format format;
    gboolean fails_on[G_N_ELEMENTS(finding_names)];
    const SsBaseline *baseline;
    const char *accepted_path;
};

static gboolean read_launch_file(SsCli *cli, const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = ss_input_read_path(g_str_equal(path, "-") ? "/dev/stdin" : path, &error);
    if (!text)
        return ss_cli_fail(cli, path, error);
    cli->options.launch_text = ss_arena_adopt(cli->arena, text, g_free);
    cli->options.launch_path = ss_arena_strdup(cli->arena, path);
    return TRUE;
}

static gboolean parse(SsCli *cli, const GOptionEntry *extra, SsReportRequest *request)
{
    g_autofree char *format = NULL;
    g_auto(GStrv) fail_on = NULL;
    g_autofree char *baseline = NULL;
    g_autofree char *launch = NULL;
    g_autofree char *accepted = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, N_("text, json, sarif or markdown"), N_("FORMAT")},
        {"fail-on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fail_on,
         N_("Exit with 1 if an access has this finding; may be repeated"), "missed|slow|fault"},
        {"launch", 0, 0, G_OPTION_ARG_FILENAME, &launch,
         N_("Check the launches of this file, not those of NAME.launch.json beside the input"), N_("FILE")},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
         N_("Exit with 1 if a kernel is gone or an access is worse than in this earlier JSON report"),
         N_("FILE")},
        SS_ACCEPTED_OPTION(&accepted),
    };
    g_autoptr(GArray) all = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(all, options, G_N_ELEMENTS(options));
    for (; extra && extra->long_name; extra++)
        g_array_append_vals(all, extra, 1);
    if (!ss_cli_parse(cli, &g_array_index(all, GOptionEntry, 0), 1, G_MAXUINT) ||
        !ss_cli_choose(cli, "--format", format, format_names, &request->format))
        return FALSE;
    for (char **name = fail_on; name && *name; name++) {
        guint finding = 0;
        if (!ss_cli_choose(cli, "--fail-on", *name, finding_names, &finding))
            return FALSE;
        request->fails_on[finding] = TRUE;
    }
    cli->options.wants_verdicts = TRUE;
    cli->skims_logs = request->format != FORMAT_JSON;
    ss_cli_protect(cli, baseline);
    ss_cli_protect(cli, launch);
    request->accepted_path = ss_arena_strdup(cli->arena, accepted);
    if (!ss_cli_require_accepted_file(cli, accepted) || !ss_cli_spares_inputs(cli, cli->output) ||
        (launch && !read_launch_file(cli, launch)))
        return FALSE;
    g_autoptr(GError) error = NULL;
    request->baseline = baseline ? ss_baseline_read(baseline, cli->arena, &error) : NULL;
    return !error || ss_cli_fail(cli, baseline, error);
}

const SsReportRequest *ss_cli_parse_report(SsCli *cli, const GOptionEntry *extra)
{
    SsReportRequest request = {0};
    return parse(cli, extra, &request) ? ss_arena_copy(cli->arena, &request, sizeof request) : NULL;
}

static gboolean write_json(const void *report, GOutputStream *out, GError **error)
{
    return ss_report_write_json(report, out, error);
}

static void write_report(SsCli *cli, const SsReport *report, Format format)
{
    if (format == FORMAT_JSON) {
        ss_cli_stream(cli, write_json, report);
        return;
    }
    g_autofree char *here = g_get_current_dir();
    g_autofree char *text = NULL;
    if (format == FORMAT_SARIF)
        text = ss_report_sarif(report, here);
    else if (format == FORMAT_MARKDOWN)
        text = ss_report_markdown(report);
    else
        text = ss_report_text(report, ss_cli_is_coloured(cli));
    /* With nothing but errors there is no text, and an earlier file is worth more than an empty one. */
    if (*text)
        ss_cli_write(cli, text, -1);
}

static void note_unmatched(SsUnmatched unmatched)
{
    if (unmatched.added)
        ss_cli_note(ngettext("%u access is not in the baseline", "%u accesses are not in the baseline",
                             unmatched.added),
                    unmatched.added);
    if (unmatched.removed)
        ss_cli_note(ngettext("%u access of the baseline is gone", "%u accesses of the baseline are gone",
                             unmatched.removed),
                    unmatched.removed);
    SS_EACH (kernel, unmatched.lost_kernels)
        ss_cli_note(_("the baseline's kernel %s is not in this run"), *kernel);
}

/* A launch file that was asked for must fit. One that was only found leaves a remark if it does not. */
static void vouch_for_launch_files(SsCli *cli, const SsSurvey *survey)
{
    const SsJob *given = &survey->given;
    const SsDiagnostic *misfit = NULL;
    gboolean fits = FALSE;
    SS_EACH (file, survey->files) {
        ss_cli_vouch_for_launch_file(cli, file->launches);
        SS_EACH (section, file->sections) {
            const SsTrace *trace = section->trace;
            fits |= trace && trace->launches.length;
            if (trace && trace->launch_error.message && !misfit)
                misfit = &trace->launch_error;
        }
    }
    if (given->launch_text && misfit && !fits)
        ss_cli_fail_at(cli, given->launch_path, given->launch_text, misfit);
}

static gboolean has_finding(const SsReportRequest *request, SsSummary summary)
{
    if (request->fails_on[FINDING_FAULT] && summary.faults)
        return TRUE;
    if (request->fails_on[FINDING_MISSED] && summary.missed)
        return TRUE;
    return request->fails_on[FINDING_SLOW] && (summary.missed || summary.lights[SS_AMBER]);
}

void ss_cli_report(SsCli *cli, const SsReportRequest *request)
{
    g_autoptr(SsSurvey) survey = ss_cli_survey(cli);
    vouch_for_launch_files(cli, survey);
    SsUnmatched unmatched =
        request->baseline ? ss_baseline_compare(request->baseline, survey) : (SsUnmatched){0};
    /* JSON has every access, and no overview. */
    gboolean is_folder = request->format != FORMAT_JSON && ss_cli_has_folder(cli);
    const SsReport *report = ss_cli_make_report(cli, survey, request->accepted_path, is_folder);
    write_report(cli, report, request->format);
    ss_cli_note_accepted(cli, report);
    note_unmatched(unmatched);
    guint worse = g_hash_table_size(survey->regressions);
    if (worse)
        ss_cli_note(ngettext("%u access is worse than in the baseline",
                             "%u accesses are worse than in the baseline", worse),
                    worse);
    if (worse || unmatched.lost_kernels.length || has_finding(request, report->summary))
        ss_cli_set_status(cli, SS_EXIT_FINDING);
}

void ss_command_report(SsCli *cli)
{
    const SsReportRequest *request = ss_cli_parse_report(cli, NULL);
    if (request)
        ss_cli_report(cli, request);
}
