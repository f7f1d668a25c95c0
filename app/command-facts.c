#include "config.h"

#include <glib/gi18n.h>

#include "cli.h"
#include "export/facts.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON } Format;

static const char *const format_names[] = {"text", "json", NULL};

static SsSnapshot *analyse(SsCli *cli, const SsCliInput *input)
{
    g_autoptr(SsTrace) trace = ss_cli_trace(cli, input);
    SsMoment moment;
    if (!trace || !ss_cli_moment(cli, trace, cli->stop_after ? cli->stop_after : "analyze", &moment))
        return NULL;
    g_autoptr(GError) error = NULL;
    SsSnapshot *snapshot = ss_engine_snapshot(cli->engine, &input->job, moment, NULL, &error);
    if (!snapshot) {
        ss_cli_fail(cli, input->job.path, error);
        return NULL;
    }
    return ss_arena_adopt(cli->arena, snapshot, (GDestroyNotify)ss_snapshot_unref);
}

void ss_command_facts(SsCli *cli)
{
    g_autofree char *format_name = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, N_("text or json"), N_("FORMAT")},
        G_OPTION_ENTRY_NULL,
    };
    guint format = FORMAT_TEXT;
    if (!ss_cli_parse(cli, options, 1, 1) ||
        !ss_cli_choose(cli, "--format", format_name, format_names, &format))
        return;
    /* Facts need no rewriting, so none that fails should stand in their way. */
    cli->options.wants_verdicts = TRUE;
    if (!cli->stop_after)
        cli->options.stage = SS_STAGE_INPUT;
    SsCliInputs inputs = ss_cli_open_all(cli, cli->operands.items[0]);
    SsFileFacts facts = {0};
    SS_EACH (input, inputs) {
        const SsSnapshot *snapshot = analyse(cli, input);
        if (snapshot)
            SS_APPEND(cli->arena, facts, ((SsSectionFacts){input->section->number, snapshot}));
    }
    if (facts.length == 0)
        return;
    g_autofree char *text = format == FORMAT_JSON
                                ? ss_facts_json(facts, cli->options.assumptions)
                                : ss_facts_text(facts, cli->options.assumptions, ss_cli_is_coloured(cli));
    ss_cli_write(cli, text, -1);
}
