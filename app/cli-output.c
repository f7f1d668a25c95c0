#include <errno.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/write.h"
#include "cli.h"
#include "model/diagnostic.h"
#include "present/text.h"

void ss_cli_set_status(SsCli *cli, SsExitStatus status)
{
    cli->status = MAX(cli->status, status);
}

static gboolean shows_colour(int descriptor)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(descriptor) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean ss_cli_is_coloured(const SsCli *cli)
{
    return !cli->output && shows_colour(STDOUT_FILENO);
}

void ss_cli_fail_at(SsCli *cli, const char *path, const char *text, const SsDiagnostic *diagnostic)
{
    g_autofree char *message = ss_diagnostic_format(diagnostic, path, text);
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    SsText terminal = {out, shows_colour(STDERR_FILENO)};
    for (char **line = lines; *line; line++)
        ss_text_add_line(&terminal, line == lines ? SS_STYLE_BOLD : SS_STYLE_PLAIN, "%s", *line);
    fputs(out->str, stderr);
    ss_cli_set_status(cli, SS_EXIT_BAD_INPUT);
}

gboolean ss_cli_fail(SsCli *cli, const char *path, const GError *error)
{
    SsDiagnostic diagnostic = ss_diagnostic_from_error(error);
    if (path)
        ss_cli_fail_at(cli, g_str_equal(path, "-") ? "<stdin>" : path, NULL, &diagnostic);
    else
        ss_cli_fail_at(cli, "stridescope-cli", NULL, &(SsDiagnostic){.message = error->message});
    if (g_error_matches(error, SS_ERROR, SS_ERROR_UNREACHED) ||
        g_error_matches(error, SS_ERROR, SS_ERROR_WORKER))
        ss_cli_set_status(cli, SS_EXIT_UNREACHED);
    return FALSE;
}

gboolean ss_cli_fail_usage(SsCli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GError) error = g_error_new_valist(SS_ERROR, SS_ERROR_USAGE, format, arguments);
    va_end(arguments);
    return ss_cli_fail(cli, NULL, error);
}

void ss_cli_fail_on_lost_engine(SsCli *cli)
{
    const char *loss = ss_engine_first_loss();
    if (!loss || cli->status == SS_EXIT_UNREACHED)
        return;
    g_autoptr(GError) error = g_error_new_literal(SS_ERROR, SS_ERROR_WORKER, loss);
    ss_cli_fail(cli, NULL, error);
}

void ss_cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "stridescope-cli: %s\n", note);
}

/* GIO ignores SIGPIPE once it has made a socket, but `| head` should end us quietly, as it does any tool. */
static void stop_with_reader(void)
{
    signal(SIGPIPE, SIG_DFL);
}

gboolean ss_cli_write(SsCli *cli, const void *data, gssize size)
{
    ss_cli_stop_clock();
    if (!ss_cli_may_write_output(cli))
        return FALSE;
    gsize length = size < 0 ? strlen(data) : (gsize)size;
    g_autoptr(GError) error = NULL;
    if (cli->output)
        return ss_write_file(cli->output, data, length, &error) || ss_cli_fail(cli, cli->output, error);
    stop_with_reader();
    if (fwrite(data, 1, length, stdout) == length && fflush(stdout) == 0)
        return TRUE;
    return ss_cli_fail_usage(cli, _("cannot write to standard output: %s"), g_strerror(errno));
}

static GOutputStream *open_output(const char *path, GError **error)
{
    if (!path) {
        stop_with_reader();
        return g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    }
    /* Through a link, GIO would write in place. */
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(target ? target : path);
    if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SPECIAL)
        return G_OUTPUT_STREAM(g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error));
    return G_OUTPUT_STREAM(g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error));
}

gboolean ss_cli_stream(SsCli *cli, SsCliWriter writer, const void *data)
{
    ss_cli_stop_clock();
    if (!ss_cli_may_write_output(cli))
        return FALSE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GOutputStream) out = open_output(cli->output, &error);
    if (error)
        return ss_cli_fail(cli, cli->output, error);
    if (writer(data, out, &error))
        return g_output_stream_close(out, NULL, &error) || ss_cli_fail(cli, cli->output, error);
    /* A cancelled close leaves the earlier file in its place. */
    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    g_cancellable_cancel(cancelled);
    g_output_stream_close(out, cancelled, NULL);
    return ss_cli_fail(cli, cli->output, error);
}
