#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cli.h"

static const SsCommand commands[] = {
    {"report", "PATH...", N_("List each access with its verdict, and the cause of each miss"),
     ss_command_report, FALSE},
    {"accept", "PATH...", N_("Accept misses with a reason, so that they leave the totals and --fail-on"),
     ss_command_accept, FALSE},
    {"facts", "FILE", N_("Show what is known about each integer, boolean and pointer"), ss_command_facts,
     TRUE},
    {"steps", "FILE", N_("List the steps, and what each changed"), ss_command_steps, FALSE},
    {"opt", "FILE", N_("Print the IR at a stage or a step"), ss_command_opt, TRUE},
    {"capture", "-- COMMAND...", N_("Run a script with fresh Triton caches, then report on them"),
     ss_command_capture, FALSE},
    {"fix", "CAPTURE...", N_("Print edits of the Python source that were compiled, checked and seen to help"),
     ss_command_fix, FALSE},
    {"graph", "FILE", N_("Draw the annotated SSA graph as SVG, PNG, PDF or DOT"), ss_command_graph, TRUE},
    {"review", "PATH", N_("Write verdicts, graphs, steps and notes as HTML, for a kernel or a folder"),
     ss_command_review, FALSE},
    {"compare", "FILE FILE", N_("Pair the accesses of two kernels, and find where they part"),
     ss_command_compare, FALSE},
    {"check", "FILE [AFTER]",
     N_("Run a kernel before and after its rewrite, or two kernels, and compare them"), ss_command_check,
     TRUE},
};

static void print_usage(FILE *stream)
{
    fprintf(stream, "%s\n\n", _("Usage: stridescope-cli COMMAND [OPTION...] FILE..."));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, _(commands[i].summary));
    fprintf(stream, "\n%s\n",
            _("'stridescope-cli COMMAND --help' lists the options. FILE may be - for standard input."));
}

static const SsCommand *find_command(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, name))
            return &commands[i];
    return NULL;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, SS_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    /* Only local files are read, so GIO need not look for a session bus. */
    g_setenv("GIO_USE_VFS", "local", FALSE);
    /* If whoever started us ignores this signal, every child would seem to have succeeded. */
    signal(SIGCHLD, SIG_DFL);
    if (argc < 2) {
        print_usage(stderr);
        return SS_EXIT_BAD_INPUT;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return SS_EXIT_DONE;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("stridescope-cli " SS_VERSION);
        return SS_EXIT_DONE;
    }
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(SsWorker) engine = ss_engine_new();
    SsCli cli = {.command = find_command(argv[1]), .arguments = argv + 1, .arena = arena, .engine = engine};
    if (cli.command) {
        g_set_prgname(ss_arena_printf(arena, "stridescope-cli %s", cli.command->name));
        cli.command->run(&cli);
        ss_cli_stop_clock();
        ss_cli_fail_on_lost_engine(&cli);
    } else {
        ss_cli_fail_usage(&cli, _("there is no command '%s'; see 'stridescope-cli --help'"), argv[1]);
    }
    return (int)cli.status;
}
