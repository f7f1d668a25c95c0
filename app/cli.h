/* What the commands of stridescope-cli share: options, input, output and exit status.
 * Whatever fails here has been reported, and has set the status. */
#pragma once

#include "client/client.h"
#include "input/survey.h"

typedef enum { SS_EXIT_DONE, SS_EXIT_FINDING, SS_EXIT_BAD_INPUT, SS_EXIT_UNREACHED } SsExitStatus;

typedef struct SsCli SsCli;

typedef struct {
    const char *name;
    const char *operands; /* for --help */
    const char *summary;
    void (*run)(SsCli *cli);
    gboolean can_stop; /* it takes --stop-after */
} SsCommand;

struct SsCli {
    const SsCommand *command;
    char **arguments; /* from the command's name on */
    SsArena *arena;
    SsWorker *engine;
    SsExitStatus status;
    SsStrings inputs; /* the files that no output may replace */
    /* After ss_cli_parse(): */
    SsStrings operands;
    SsJob options;          /* all but path and text */
    const char *output;     /* NULL for standard output */
    const char *stop_after; /* "raise:3", or NULL */
    int section;            /* or SS_EVERY_SECTION */
    gboolean wants_json;
    gboolean skims_logs; /* for ss_cli_survey() */
};

/* Reads the shared options and `own`, which may be NULL. Give text options as G_OPTION_ARG_FILENAME, which
 * does not depend on the locale. */
gboolean ss_cli_parse(SsCli *cli, const GOptionEntry *own, guint min_operands, guint max_operands);
/* Likewise, and --format=text|json. */
gboolean ss_cli_parse_with_format(SsCli *cli, const GOptionEntry *own, guint min_operands,
                                  guint max_operands);
/* Sets `*index` to the place of `value` among `names`, which end with NULL. A NULL `value` leaves it alone.
 */
gboolean ss_cli_choose(SsCli *cli, const char *option, const char *value, const char *const *names,
                       guint *index);

/* The status only ever gets worse. */
void ss_cli_set_status(SsCli *cli, SsExitStatus status);
/* Both return FALSE. `path` may be NULL. */
gboolean ss_cli_fail(SsCli *cli, const char *path, const GError *error);
gboolean ss_cli_fail_usage(SsCli *cli, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "FILE:LINE:COLUMN: error", with the line of `text` and a caret. */
void ss_cli_fail_at(SsCli *cli, const char *path, const char *text, const SsDiagnostic *diagnostic);

/* Fails the command if an engine was lost and nothing has said so, as when a second try worked. */
void ss_cli_fail_on_lost_engine(SsCli *cli);

/* From now on, a time limit that the user has chosen ends the command. Fails if it is nonsense. */
gboolean ss_cli_start_clock(SsCli *cli);
/* For time that is not ours: a captured script's, or that of whoever reads our output. */
void ss_cli_stop_clock(void);

/* A line on standard error that is no failure. */
void ss_cli_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* One module of a file, ready for the engine, with the options of a saved review. All of it lives as long as
 * the SsCli. */
typedef struct {
    const SsDocument *document;
    const SsSection *section;
    SsJob job;
} SsCliInput;

typedef SS_LIST(SsCliInput) SsCliInputs;

/* The section that --section names, else the file's main one. */
gboolean ss_cli_open(SsCli *cli, const char *path, SsCliInput *input);
/* Likewise, but every section of a test file. None if the file cannot be read. */
SsCliInputs ss_cli_open_all(SsCli *cli, const char *path);
/* Has the job check the launches that come with the input at `path`. */
void ss_cli_use_launches(SsCli *cli, const char *path, SsCliInput *input);
/* Keeps the output from replacing it, and says so if it cannot be read. */
void ss_cli_vouch_for_launch_file(SsCli *cli, SsLaunchFile file);
/* None unless the input is a saved review. */
SsNotes ss_cli_notes(const SsCliInput *input);
/* Reports a trace's errors and its failed step, and returns whether the input was well formed. */
gboolean ss_cli_accept_trace(SsCli *cli, const SsCliInput *input, const SsTrace *trace);
/* NULL for malformed input. A failed step is reported, and the steps before it are returned. */
SsTrace *ss_cli_trace(SsCli *cli, const SsCliInput *input);
/* The moment that `text` names, or the last one if that is NULL. */
gboolean ss_cli_moment(SsCli *cli, const SsTrace *trace, const char *text, SsMoment *moment);
/* Traces all operands, and reports their errors. */
SsSurvey *ss_cli_survey(SsCli *cli);

/* These add to the inputs. `path` and `entry` may be NULL. Of an entry, only the metadata and the LLVM IR are
 * read along with a stage. */
void ss_cli_protect(SsCli *cli, const char *path);
void ss_cli_protect_entry(SsCli *cli, const SsCacheEntry *entry, gboolean all_stages);
/* The Python files of the trace's accesses. */
void ss_cli_protect_sources(SsCli *cli, const char *ir_path, const SsTrace *trace);
/* Fails if `output`, which may be NULL, is an input by any name. */
gboolean ss_cli_spares_inputs(SsCli *cli, const char *output);
/* Likewise for -o, which is also refused if the command has failed and there is an earlier file. */
gboolean ss_cli_may_write_output(SsCli *cli);

gboolean ss_cli_is_coloured(const SsCli *cli);
/* Writes all of the command's output, to -o in one move or to standard output. `size` may be -1 for text. */
gboolean ss_cli_write(SsCli *cli, const void *data, gssize size);
/* Likewise, for output too large to hold. */
typedef gboolean (*SsCliWriter)(const void *data, GOutputStream *out, GError **error);
gboolean ss_cli_stream(SsCli *cli, SsCliWriter writer, const void *data);

void ss_command_accept(SsCli *cli);
void ss_command_capture(SsCli *cli);
void ss_command_check(SsCli *cli);
void ss_command_compare(SsCli *cli);
void ss_command_facts(SsCli *cli);
void ss_command_fix(SsCli *cli);
void ss_command_graph(SsCli *cli);
void ss_command_opt(SsCli *cli);
void ss_command_report(SsCli *cli);
void ss_command_review(SsCli *cli);
void ss_command_steps(SsCli *cli);
