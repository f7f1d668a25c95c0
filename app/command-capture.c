/* `capture`, which is `report` on what a script compiles and launches. */
#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "command-report.h"
#include "input/capture.h"
#include "input/folder.h"

typedef enum { CONTENTS_NONE, CONTENTS_RANGES, CONTENTS_VALUES } Contents;

static const char *const contents_names[] = {"none", "ranges", "values", NULL};

/* Runs the operands as a command. Returns whether it compiled a kernel, as even one that fails may. */
static gboolean run_script(SsCli *cli, const char *folder, Contents contents)
{
    const char *program = cli->operands.items[0];
    SS_APPEND(cli->arena, cli->operands, NULL);
    g_autoptr(GError) error = NULL;
    ss_cli_stop_clock();
    gboolean succeeded = ss_capture_run(folder, contents_names[contents], cli->operands.items, &error);
    ss_cli_start_clock(cli);
    if (!succeeded)
        ss_cli_fail(cli, program, error);
    if (!succeeded && ss_is_in_flatpak())
        ss_cli_note(_("the Flatpak cannot run your Python; record outside it, with %s NEW_FOLDER COMMAND..."),
                    "\"$(flatpak info --show-location " SS_APPLICATION_ID
                    ")/files/share/stridescope/python/record\"");
    gboolean has_kernels = ss_folder_list(folder, cli->arena, NULL).length > 0;
    if (succeeded && !has_kernels)
        ss_cli_fail_usage(cli, _("'%s' compiled no Triton kernel"), program);
    return has_kernels;
}

void ss_command_capture(SsCli *cli)
{
    g_autofree char *parent = NULL;
    g_autofree char *contents_name = NULL;
    const GOptionEntry options[] = {
        {"dir", 0, 0, G_OPTION_ARG_FILENAME, &parent, N_("Put the caches in a new run-N in this folder"),
         N_("DIR")},
        {"contents", 0, 0, G_OPTION_ARG_FILENAME, &contents_name,
         N_("What to record of small integer tensors; the default is ranges"), "none|ranges|values"},
        G_OPTION_ENTRY_NULL,
    };
    Contents contents = CONTENTS_RANGES;
    const SsReportRequest *request = ss_cli_parse_report(cli, options);
    if (!request || !ss_cli_choose(cli, "--contents", contents_name, contents_names, &contents))
        return;

    g_autoptr(GError) error = NULL;
    g_autofree char *folder = ss_capture_make_folder(parent, &error);
    if (!folder) {
        ss_cli_fail(cli, parent, error);
        return;
    }
    if (!run_script(cli, folder, contents)) {
        g_rmdir(folder);
        return;
    }

    cli->operands.length = 1;
    cli->operands.items[0] = ss_arena_strdup(cli->arena, folder);
    ss_cli_report(cli, request);
    ss_cli_note(_("the compiled kernels are kept in %s"), folder);
}
