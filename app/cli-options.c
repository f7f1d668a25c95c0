#include "config.h"

#include <glib/gi18n.h>

#include "cli.h"
#include "input/user-syntax.h"

gboolean ss_cli_choose(SsCli *cli, const char *option, const char *value, const char *const *names,
                       guint *index)
{
    if (!value)
        return TRUE;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; names[i]; i++) {
        if (!*names[i])
            continue;
        if (g_str_equal(names[i], value)) {
            *index = i;
            return TRUE;
        }
        g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", names[i]);
    }
    return ss_cli_fail_usage(cli, _("%s cannot be '%s'; choose from: %s"), option, value, choices->str);
}

static const char *keep(SsCli *cli, const char *text)
{
    return text ? ss_arena_adopt(cli->arena, g_utf8_make_valid(text, -1), g_free) : NULL;
}

static gboolean take_operands(SsCli *cli, char **words, guint min, guint max)
{
    gboolean seen_dashes = FALSE;
    for (char **word = words; *word; word++) {
        /* GOption leaves the `--` in if a later word starts with a dash. */
        if (!seen_dashes && g_str_equal(*word, "--"))
            seen_dashes = TRUE;
        else
            SS_APPEND(cli->arena, cli->operands, ss_arena_strdup(cli->arena, *word));
    }
    if (cli->operands.length >= min && cli->operands.length <= max)
        return TRUE;
    return ss_cli_fail_usage(cli, _("usage: stridescope-cli %s [OPTION...] %s"), cli->command->name,
                             cli->command->operands);
}

static gboolean read_warps(const char *text, guint *warps)
{
    guint64 number = 0;
    gboolean is_number = g_ascii_string_to_unsigned(text, 10, 1, 64, &number, NULL);
    *warps = number;
    return is_number && (number & (number - 1)) == 0;
}

static gboolean parse(SsCli *cli, const GOptionEntry *own, const GOptionEntry *format, guint min_operands,
                      guint max_operands)
{
    g_autofree char *stage = NULL;
    g_autofree char *target = NULL;
    g_autofree char *route = NULL;
    g_autofree char *triton = NULL;
    g_autofree char *passes = NULL;
    g_autofree char *stop_after = NULL;
    g_autofree char *section = NULL;
    g_autofree char *warps = NULL;
    g_autofree char *syntax = NULL;
    g_autofree char *output = NULL;
    g_auto(GStrv) assumptions = NULL;
    g_autofree char *targets = g_strjoinv("|", (char **)ss_target_names);
    const GOptionEntry shared[] = {
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &stage,
         N_("Go as far as input, block-pointers, descriptors, block-io, xegpu or xevm"), N_("STAGE")},
        {"target", 0, 0, G_OPTION_ARG_FILENAME, &target, N_("The GPU to decide for"), targets},
        {"route", 0, 0, G_OPTION_ARG_FILENAME, &route,
         N_("Reach the later stages by block-pointers or descriptors"), N_("ROUTE")},
        {"assume", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assumptions,
         N_("Take a fact as given: a_sk=1, pitch%16=0, lda>=K; may be repeated"), N_("FACT")},
        {"triton", 0, 0, G_OPTION_ARG_FILENAME, &triton, N_("Write IR for this version of Triton"),
         "3.6|3.8|3.9"},
        {"num-warps", 0, 0, G_OPTION_ARG_FILENAME, &warps,
         N_("Predict for this many warps; by default the input's, or 4"), "N"},
        {"passes", 0, 0, G_OPTION_ARG_FILENAME, &passes,
         N_("Run only these steps, such as inline,raise, and any of MLIR's passes"), N_("LIST")},
        {"section", 0, 0, G_OPTION_ARG_FILENAME, &section,
         N_("Take one section of a test file or a dump log, from 0"), "N"},
        {"syntax", 0, 0, G_OPTION_ARG_FILENAME, &syntax, N_("Read the syntax of your own ops from a table"),
         N_("FILE")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write to a file"), N_("FILE")},
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry moment[] = {
        {"stop-after", 0, 0, G_OPTION_ARG_FILENAME, &stop_after,
         N_("Show the IR or its facts after a step, or after N of its sub-steps"), N_("STEP[:N]")},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(cli->command->operands);
    g_option_context_set_summary(context, _(cli->command->summary));
    const GOptionEntry *groups[] = {own, format, cli->command->can_stop ? moment : NULL, shared};
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        if (groups[i])
            g_option_context_add_main_entries(context, groups[i], GETTEXT_PACKAGE);
    g_auto(GStrv) words = g_strdupv(cli->arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &words, &error))
        return ss_cli_fail_usage(cli, "%s", error->message);

    guint64 section_number = 0;
    if (section && !g_ascii_string_to_unsigned(section, 10, 0, G_MAXINT, &section_number, NULL))
        return ss_cli_fail_usage(cli, _("--section takes a number from 0 up, not '%s'"), section);
    cli->section = section ? (int)section_number : SS_EVERY_SECTION;
    cli->output = g_strcmp0(output, "-") == 0 ? NULL : ss_arena_strdup(cli->arena, output);
    cli->stop_after = keep(cli, stop_after);
    SsJob *options = &cli->options;
    if (warps && !read_warps(warps, &options->num_warps))
        return ss_cli_fail_usage(cli, _("--num-warps takes a power of two up to 64, not '%s'"), warps);
    options->is_target_chosen = target != NULL;
    options->passes = keep(cli, passes);
    for (char **assumption = assumptions; assumption && *assumption; assumption++)
        SS_APPEND(cli->arena, options->assumptions, keep(cli, *assumption));
    if (!ss_cli_choose(cli, "--to", stage, ss_stage_names, &options->stage) ||
        !ss_cli_choose(cli, "--target", target, ss_target_names, &options->target) ||
        !ss_cli_choose(cli, "--route", route, ss_route_names, &options->route) ||
        !ss_cli_choose(cli, "--triton", triton, ss_triton_names, &options->triton))
        return FALSE;
    if (!take_operands(cli, words + 1, min_operands, max_operands) || !ss_cli_start_clock(cli))
        return FALSE;
    if (!ss_user_syntax_load(options, syntax, cli->arena, &error))
        return ss_cli_fail(cli, options->syntax_path, error);
    ss_cli_protect(cli, options->syntax_path);
    SS_EACH (operand, cli->operands)
        ss_cli_protect(cli, *operand);
    return ss_cli_spares_inputs(cli, cli->output);
}

gboolean ss_cli_parse(SsCli *cli, const GOptionEntry *own, guint min_operands, guint max_operands)
{
    return parse(cli, own, NULL, min_operands, max_operands);
}

gboolean ss_cli_parse_with_format(SsCli *cli, const GOptionEntry *own, guint min_operands, guint max_operands)
{
    g_autofree char *name = NULL;
    const GOptionEntry format[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("text or json"), N_("FORMAT")},
        G_OPTION_ENTRY_NULL,
    };
    guint chosen = 0;
    gboolean ok = parse(cli, own, format, min_operands, max_operands) &&
                  ss_cli_choose(cli, "--format", name, (const char *[]){"text", "json", NULL}, &chosen);
    cli->wants_json = chosen == 1;
    return ok;
}
