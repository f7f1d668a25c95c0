#include <glib/gi18n.h>

#include "base/write.h"
#include "cli.h"
#include "model/catalogue.h"

static void save_reproducer(SsCli *cli, const SsCliInput *input, const SsTrace *trace, const char *path)
{
    const SsRemark *failure = ss_trace_failure(trace);
    if (!failure || !ss_remark_argument(failure, "pipeline"))
        return;
    if (!path) {
        g_autofree char *hint = ss_remark_hint(failure, SS_TRANSLATED);
        g_printerr("%s\n", hint);
        return;
    }
    if (!ss_cli_spares_inputs(cli, path))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = ss_engine_reproducer(cli->engine, &input->job, trace, NULL, &error);
    if (!text || !ss_write_file(path, text, strlen(text), &error))
        ss_cli_fail(cli, path, error);
}

static char *print_section(SsCli *cli, const SsCliInput *input, SsPrintFlags flags, const char *reproducer)
{
    g_autoptr(SsTrace) trace = ss_cli_trace(cli, input);
    if (trace)
        save_reproducer(cli, input, trace, reproducer);
    SsMoment moment;
    /* IR from before a failed step would pass for the stage that was asked for. */
    if (!trace || (ss_trace_failure(trace) && !cli->stop_after) ||
        !ss_cli_moment(cli, trace, cli->stop_after, &moment))
        return NULL;
    g_autoptr(GError) error = NULL;
    char *text = ss_engine_print(cli->engine, &input->job, moment, flags, NULL, &error);
    if (!text)
        ss_cli_fail(cli, input->job.path, error);
    return text;
}

void ss_command_opt(SsCli *cli)
{
    gboolean generic = FALSE;
    gboolean no_locations = FALSE;
    g_autofree char *reproducer = NULL;
    g_autofree char *access = NULL;
    const GOptionEntry options[] = {
        {"access", 0, 0, G_OPTION_ARG_FILENAME, &access,
         N_("With --to=xevm, print this access alone, as a kernel of its own"), N_("ID")},
        {"generic", 0, 0, G_OPTION_ARG_NONE, &generic,
         N_("Print what mlir-opt --allow-unregistered-dialect reads"), NULL},
        {"no-locations", 0, 0, G_OPTION_ARG_NONE, &no_locations, N_("Leave out every loc(...)"), NULL},
        {"reproducer", 0, 0, G_OPTION_ARG_FILENAME, &reproducer,
         N_("If one of MLIR's passes fails, save the IR before it and the mlir-opt command"), N_("FILE")},
        G_OPTION_ENTRY_NULL,
    };
    if (!ss_cli_parse(cli, options, 1, 1))
        return;
    SsPrintFlags flags = (generic ? SS_PRINT_GENERIC : 0) | (no_locations ? 0 : SS_PRINT_LOCATIONS);
    SsCliInputs inputs = ss_cli_open_all(cli, cli->operands.items[0]);
    g_autoptr(GString) out = g_string_new(NULL);
    SS_EACH (input, inputs) {
        input->job.access = access;
        g_autofree char *text = print_section(cli, input, flags, reproducer);
        if (text)
            g_string_append_printf(out, "%s%s", out->len ? "\n// -----\n\n" : "", text);
    }
    if (out->len)
        ss_cli_write(cli, out->str, -1);
}
