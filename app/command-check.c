#include <glib/gi18n.h>

#include "cli.h"
#include "client/check-client.h"
#include "model/decode.h"
#include "present/outcome.h"

static const char *read_launch_file(SsCli *cli, const char *path)
{
    ss_cli_protect(cli, path);
    if (!ss_cli_spares_inputs(cli, cli->output))
        return NULL;
    g_autoptr(GError) error = NULL;
    char *text = ss_input_read_path(g_str_equal(path, "-") ? "/dev/stdin" : path, &error);
    if (!text)
        ss_cli_fail(cli, path, error);
    return text ? ss_arena_adopt(cli->arena, text, g_free) : NULL;
}

/* A launch file is for one kernel, so it takes one section. */
static SsCliInputs open_inputs(SsCli *cli, const char *path, gboolean has_launch_file)
{
    if (!has_launch_file)
        return ss_cli_open_all(cli, path);
    SsCliInput *input = SS_NEW(cli->arena, SsCliInput);
    return (SsCliInputs){input, ss_cli_open(cli, path, input)};
}

/* `after` may be NULL. */
static const SsOutcome *check_section(SsCli *cli, const SsCliInput *before, const SsCliInput *after,
                                      SsCheckRequest request, const char *launch_path)
{
    if (after) {
        request.after_text = after->job.text;
        request.after_lines_before = after->job.lines_before;
    } else {
        g_autoptr(SsTrace) trace = ss_cli_trace(cli, before);
        if (!trace || (ss_trace_failure(trace) && !cli->stop_after) ||
            !ss_cli_moment(cli, trace, cli->stop_after, &request.moment))
            return NULL;
    }
    g_autoptr(GError) error = NULL;
    SsOutcome *outcome = ss_engine_check(cli->engine, &before->job, &request, NULL, &error);
    if (!outcome) {
        ss_cli_fail(cli, before->job.path, error);
        return NULL;
    }
    ss_arena_adopt(cli->arena, outcome, (GDestroyNotify)ss_outcome_unref);
    if (!outcome->error.message)
        return outcome;
    const SsDocument *document = (after && outcome->error_input == SS_IN_AFTER ? after : before)->document;
    if (outcome->error_input == SS_IN_LAUNCH_FILE)
        ss_cli_fail_at(cli, launch_path, request.launch_text, &outcome->error);
    else
        ss_cli_fail_at(cli, document->path, document->text, &outcome->error);
    return NULL;
}

/* A difference matters more than a kernel that could not be checked. */
static void set_status(SsCli *cli, const SsCheckReport *report)
{
    SsCheckStatus worst = SS_CHECK_SAME;
    SS_EACH (section, report->sections)
        worst = MAX(worst, section->outcome->status);
    if (worst != SS_CHECK_SAME)
        ss_cli_set_status(cli, worst == SS_CHECK_DIFFERENT ? SS_EXIT_FINDING : SS_EXIT_UNREACHED);
}

static void check_files(SsCli *cli, SsCheckRequest request, const char *launch_path, const char *access)
{
    gboolean has_after = cli->operands.length > 1;
    if (has_after && access) {
        ss_cli_fail_usage(cli, _("--access takes one file"));
        return;
    }
    if (has_after && (cli->options.stage || cli->options.passes || cli->stop_after)) {
        ss_cli_fail_usage(cli,
                          _("two files are compared as they are; leave out --to, --passes and --stop-after"));
        return;
    }
    SsCliInputs before = open_inputs(cli, cli->operands.items[0], launch_path != NULL);
    SsCliInputs after = has_after ? open_inputs(cli, cli->operands.items[1], launch_path != NULL) : before;
    if (!before.length || !after.length)
        return;
    if (before.length != after.length) {
        ss_cli_fail_usage(cli, _("the files have different numbers of sections; choose one with --section"));
        return;
    }
    SsCheckReport report = {before.items->job.path,
                            has_after ? after.items->job.path : NULL,
                            before.items->job.assumptions,
                            launch_path || access,
                            {0}};
    for (guint i = 0; i < before.length; i++) {
        before.items[i].job.access = access;
        const SsOutcome *outcome =
            check_section(cli, &before.items[i], has_after ? &after.items[i] : NULL, request, launch_path);
        if (outcome)
            SS_APPEND(cli->arena, report.sections,
                      ((SsSectionOutcome){before.items[i].section->number, outcome}));
    }
    if (!report.sections.length)
        return;
    g_autofree char *text =
        cli->wants_json ? ss_check_json(&report) : ss_check_text(&report, ss_cli_is_coloured(cli));
    ss_cli_write(cli, text, -1);
    set_status(cli, &report);
}

void ss_command_check(SsCli *cli)
{
    g_autofree char *launch_path = NULL;
    g_autofree char *access = NULL;
    int seed = 0;
    const GOptionEntry options[] = {
        {"access", 0, 0, G_OPTION_ARG_FILENAME, &access,
         N_("With --to=xevm, check that this access's instructions move exactly its tile"), N_("ID")},
        {"launch", 0, 0, G_OPTION_ARG_FILENAME, &launch_path,
         N_("Run the launches of this file, not made-up ones"), N_("LAUNCH.json")},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, N_("Make up other launches"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ss_cli_parse_with_format(cli, options, 1, 2))
        return;
    SsCheckRequest request = {.launch_text = launch_path ? read_launch_file(cli, launch_path) : NULL,
                              .seed = seed,
                              .moment = SS_LAST_MOMENT,
                              .is_untranslated = cli->wants_json};
    if (!launch_path || request.launch_text)
        check_files(cli, request, launch_path, access);
}
