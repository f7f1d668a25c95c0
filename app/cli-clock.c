/* A time limit that the user has chosen is for the whole command. */
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#include "cli.h"
#include "client/time-limit.h"

/* For replaying the steps before one that hung, and wording what was found. */
enum { SECONDS_TO_FINISH = 5 };

static const char *last_words;

static void give_up(G_GNUC_UNUSED int signal_number)
{
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(SS_EXIT_UNREACHED);
}

static void set_alarm(guint seconds)
{
    /* Whoever started us may have blocked the signal. */
    sigset_t alarm_only;
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm_only, NULL);
    signal(SIGALRM, give_up);
    alarm(seconds);
}

gboolean ss_cli_start_clock(SsCli *cli)
{
    g_autoptr(GError) error = NULL;
    SsTimeLimit limit;
    if (!ss_time_limit_read(&limit, &error))
        return ss_cli_fail(cli, NULL, error);
    if (!limit.is_chosen || limit.seconds == 0)
        return TRUE;
    ss_set_tracing_deadline(ss_time_limit_end(limit));
    const char *message =
        ss_arena_printf(cli->arena, _("%s ran out of time; STRIDESCOPE_TIME_LIMIT sets the limit in seconds"),
                        cli->command->name);
    last_words = ss_arena_printf(cli->arena, "stridescope-cli: error: %s\n", message);
    set_alarm(limit.seconds + SECONDS_TO_FINISH);
    return TRUE;
}

void ss_cli_stop_clock(void)
{
    alarm(0);
}
