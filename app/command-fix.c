#include <glib/gi18n.h>
#include <stdio.h>

#include "base/paths.h"
#include "cli.h"
#include "edits/fix.h"

static void print_note(const SsFixNote *note)
{
    g_autofree char *path = note->source.file ? ss_path_relative(note->source.file) : NULL;
    const char *label = ss_fix_note_label(note->kind);
    if (note->source.line)
        fprintf(stderr, "%s:%u:%u: %s: %s\n", path, note->source.line, note->source.column + 1, label,
                note->text);
    else
        fprintf(stderr, "%s: %s: %s\n", path ? path : "stridescope-cli", label, note->text);
}

static void print_diff(SsCli *cli, SsFileChanges changes)
{
    SS_EACH (change, changes)
        ss_cli_protect(cli, change->path);
    g_autoptr(GString) diff = ss_changes_diff(changes, ".");
    ss_cli_write(cli, diff->str, (gssize)diff->len);
}

/* What is checked must hold for every launch, so it can rest on no option that changes the analysis. */
static gboolean has_only_own_options(SsCli *cli)
{
    const SsJob *options = &cli->options;
    if (!options->assumptions.length && !options->stage && !options->route && !options->passes)
        return TRUE;
    return ss_cli_fail_usage(cli, _("fix takes none of --assume, --to, --route and --passes"));
}

void ss_command_fix(SsCli *cli)
{
    gboolean writes = FALSE;
    const GOptionEntry options[] = {
        {"write", 0, 0, G_OPTION_ARG_NONE, &writes, N_("Apply the diff to the source files"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ss_cli_parse(cli, options, 1, G_MAXUINT) || !has_only_own_options(cli))
        return;
    g_autoptr(GError) error = NULL;
    SsRecordings recordings = {0};
    SS_EACH (path, cli->operands) {
        if (!ss_recordings_add(cli->arena, &recordings, *path, &error)) {
            ss_cli_fail(cli, *path, error);
            return;
        }
    }
    SS_EACH (recording, recordings) {
        const char *inputs[] = {recording->path, recording->ir_path, recording->launch_path,
                                recording->source.file};
        for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++)
            ss_cli_protect(cli, inputs[i]);
    }
    if (!ss_cli_spares_inputs(cli, cli->output))
        return;

    g_autoptr(SsFix) fix = ss_fix_new();
    if (!ss_fix_find(fix, recordings, &cli->options, cli->engine, NULL, &error)) {
        ss_cli_fail(cli, NULL, error);
        return;
    }
    SS_EACH (note, fix->notes) {
        print_note(note);
        if (note->kind == SS_FIX_FAILURE)
            ss_cli_set_status(cli, SS_EXIT_UNREACHED);
    }
    /* Before the diff, whose reader may end this process. */
    ss_cli_stop_clock();
    if (writes && !ss_changes_write(fix->changes, &error)) {
        ss_cli_fail(cli, NULL, error);
        return;
    }
    print_diff(cli, fix->changes);
    if (!fix->changes.length)
        ss_cli_note(_("there is no edit to offer"));
    else if (!writes && ss_changes_leave_folder(fix->changes, "."))
        ss_cli_note(_("a file lies outside the current folder, which `patch` refuses; run this in a folder "
                      "that holds the file, or "
                      "add --write"));
}
