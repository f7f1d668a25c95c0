/* The SSA graph of one step, as a picture. */
#include <glib/gi18n.h>

#include "cli.h"
#include "graph/export.h"
#include "graph/layout.h"
#include "model/timeline.h"
#include "present/summary.h"

typedef struct {
    SsCli *cli;
    SsCliInput input;
    SsTrace *trace;
    SsMoment moment;
    SsGraphOptions options;
    const char *subject;
} Picture;

static SsSnapshot *snapshot_at(Picture *picture, SsMoment moment)
{
    g_autoptr(GError) error = NULL;
    SsSnapshot *snapshot =
        ss_engine_snapshot(picture->cli->engine, &picture->input.job, moment, NULL, &error);
    if (snapshot)
        return ss_arena_adopt(picture->cli->arena, snapshot, (GDestroyNotify)ss_snapshot_unref);
    ss_cli_fail(picture->cli, picture->input.job.path, error);
    return NULL;
}

/* Of the ops that come from a line, an access is meant first, and else the last. */
static SsSubject find_line(const SsSnapshot *snapshot, guint line)
{
    SsSubject found = {0};
    SS_EACH (op, snapshot->ops)
        if (op->place.line == line && !found.access && (op->results.length || !found.op))
            found = (SsSubject){op->place.op, op->results.length ? op->results.items[0] : 0, op->access};
    return found;
}

/* A name as printed; else the last value of that Python variable. */
static SsSubject find_name(const SsSnapshot *snapshot, const char *name)
{
    const SsValue *found = NULL;
    SS_EACH (value, snapshot->values) {
        gboolean is_exact = found && g_str_equal(found->name, name);
        if (!is_exact && (g_str_equal(value->name, name) || g_strcmp0(value->label, name + 1) == 0))
            found = value;
    }
    if (!found)
        return (SsSubject){0};
    return (SsSubject){found->op, found->id,
                       found->is_argument ? 0 : ss_snapshot_op(snapshot, found->op)->access};
}

/* By its id, or by the name that reports give it. */
static SsSubject find_access(const SsTrace *trace, const char *name)
{
    SS_EACH (access, trace->accesses)
        if (g_str_equal(access->id, name) || g_strcmp0(access->name, name) == 0)
            return (SsSubject){access->place.op, 0, 1 + (access - trace->accesses.items)};
    return (SsSubject){0};
}

static gboolean choose_focus(Picture *picture, const SsSnapshot *snapshot, const char *focus)
{
    SsCli *cli = picture->cli;
    guint64 line = 0;
    SsSubject subject;
    if (g_ascii_string_to_unsigned(focus, 10, 1, G_MAXUINT, &line, NULL))
        subject = find_line(snapshot, line);
    else
        subject = *focus == '%' ? find_name(snapshot, focus) : find_access(picture->trace, focus);
    if (!subject.op)
        return ss_cli_fail_usage(
            cli, _("--focus: '%s' does not name a line with an op, a %%value or an access at the step '%s'"),
            focus, picture->trace->steps.items[picture->moment.step].name);
    const SsValue *value = ss_snapshot_value(snapshot, subject.value);
    if (subject.access) {
        picture->options.access = subject.access;
        picture->subject =
            ss_describe_access_title(cli->arena, &picture->trace->accesses.items[subject.access - 1]);
    } else {
        picture->options.focus_op = subject.op;
        picture->options.focus_value = subject.value;
        picture->subject = value ? value->name : ss_snapshot_op(snapshot, subject.op)->place.name;
    }
    return TRUE;
}

/* `name` is that of the scope in the options, or NULL if the user has chosen none. */
static gboolean choose_scope(Picture *picture, const char *name)
{
    SsGraphOptions *options = &picture->options;
    if (options->scope == SS_SCOPE_PATH && !options->access)
        return ss_cli_fail_usage(picture->cli, _("--scope=path needs an access in --focus"));
    if (!name && options->access &&
        ss_access_needs_attention(&picture->trace->accesses.items[options->access - 1]))
        options->scope = SS_SCOPE_PATH;
    return TRUE;
}

static void write_picture(Picture *picture, SsSnapshot *snapshot, SsPictureFormat format)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsLayouter) layouter = ss_layouter_new();
    g_autoptr(SsGraph) graph = ss_graph_new(picture->trace, snapshot, &picture->options);
    g_autofree char *title = ss_picture_title(&picture->input.job, graph->is_slice ? picture->subject : NULL,
                                              picture->trace, picture->moment);
    gboolean is_ready = format == SS_PICTURE_DOT || ss_graph_lay_out(graph, layouter, NULL, NULL, &error);
    g_autoptr(GBytes) bytes = is_ready ? ss_graph_export(graph, format, title, &error) : NULL;
    if (bytes)
        ss_cli_write(picture->cli, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    else
        ss_cli_fail(picture->cli, picture->input.job.path, error);
}

static gboolean choose_format(SsCli *cli, const char *name, SsPictureFormat *format)
{
    g_autoptr(GError) error = NULL;
    if (name || !cli->output)
        return ss_cli_choose(cli, "--format", name, ss_picture_format_names, format);
    return ss_picture_format_for_name(cli->output, format, &error) || ss_cli_fail(cli, NULL, error);
}

void ss_command_graph(SsCli *cli)
{
    Picture picture = {.cli = cli};
    g_autofree char *step = NULL;
    g_autofree char *focus = NULL;
    g_autofree char *scope = NULL;
    g_autofree char *format_name = NULL;
    gboolean marks_changes = FALSE;
    const GOptionEntry own[] = {
        {"step", 0, 0, G_OPTION_ARG_FILENAME, &step,
         N_("Draw this step; by default the last before any rewrite"), N_("STEP[:N]")},
        {"focus", 0, 0, G_OPTION_ARG_FILENAME, &focus,
         N_("Draw only what feeds this line of the input, value or access"), N_("LINE|%NAME|ACCESS")},
        {"scope", 0, 0, G_OPTION_ARG_FILENAME, &scope,
         N_("Of an access in focus, draw this part; by default the path from its cause, or else its slice"),
         "path|slice|address|mask|whole"},
        {"changes", 0, 0, G_OPTION_ARG_NONE, &marks_changes,
         N_("Mark what the step added, changed and removed"), NULL},
        {"every-op", 0, 0, G_OPTION_ARG_NONE, &picture.options.shows_every_op,
         N_("Give constants and shape ops nodes of their own"), NULL},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
         N_("By default as the name after -o ends, or else SVG"), "svg|png|pdf|dot"},
        G_OPTION_ENTRY_NULL,
    };
    SsPictureFormat format = SS_PICTURE_SVG;
    if (!ss_cli_parse(cli, own, 1, 1) || !choose_format(cli, format_name, &format) ||
        !ss_cli_choose(cli, "--scope", scope, ss_scope_names, &picture.options.scope) ||
        !ss_cli_open(cli, cli->operands.items[0], &picture.input))
        return;
    ss_cli_use_launches(cli, cli->operands.items[0], &picture.input);
    picture.options.notes = ss_cli_notes(&picture.input);
    g_autoptr(SsTrace) trace = ss_cli_trace(cli, &picture.input);
    picture.trace = trace;
    if (!trace)
        return;
    const char *asked = step ? step : cli->stop_after;
    picture.moment = ss_timeline_opening(picture.trace);
    if ((asked || cli->options.stage != SS_STAGE_DEFAULT) &&
        !ss_cli_moment(cli, picture.trace, asked, &picture.moment))
        return;
    picture.moment.step = MIN(picture.moment.step, picture.trace->steps.length - 1);
    if (marks_changes && picture.moment.step > 0)
        picture.options.previous = snapshot_at(&picture, ss_moment_before(picture.moment));
    SsSnapshot *snapshot = snapshot_at(&picture, picture.moment);
    if (snapshot && (!focus || choose_focus(&picture, snapshot, focus)) && choose_scope(&picture, scope))
        write_picture(&picture, snapshot, format);
}
