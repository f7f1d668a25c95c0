/* What is known of each value. */
#include "cli.h"
#include "present/facts.h"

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
    if (!ss_cli_parse_with_format(cli, NULL, 1, 1))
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
    SsStrings assumptions = inputs.items->job.assumptions;
    g_autofree char *text = cli->wants_json ? ss_facts_json(facts, assumptions)
                                            : ss_facts_text(facts, assumptions, ss_cli_is_coloured(cli));
    ss_cli_write(cli, text, -1);
}
