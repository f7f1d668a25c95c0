/* `accept`, which writes the entries for the misses that its options pick. */
#include "cli-accepted.h"

#include "base/paths.h"
#include "present/text.h"

/* Each is NULL or 0 to take any. */
typedef struct {
    char *kernel;
    char *access;
    char *cause;
    const char *file;
    guint64 line;
} Choice;

static gboolean fits(const char *pattern, const char *text)
{
    return !pattern || g_pattern_match_simple(pattern, text);
}

static gboolean is_at(const Choice *choice, SsSource source)
{
    if (!source.file || (choice->line && source.line != choice->line) ||
        !g_str_has_suffix(source.file, choice->file))
        return FALSE;
    const char *end = source.file + strlen(source.file) - strlen(choice->file);
    return end == source.file || end[-1] == '/';
}

static gboolean is_chosen(const Choice *choice, const SsCase *found)
{
    const SsMiss *finding = found->finding;
    return fits(choice->kernel, finding->name.kernel) && fits(choice->access, finding->name.name) &&
           fits(choice->cause, ss_code_name(found->cause->code)) &&
           (!choice->file || is_at(choice, found->cause->source) || is_at(choice, finding->source));
}

/* "ops/rope.py:66" or "ops/rope.py". */
static void read_place(Choice *choice, char *place)
{
    char *colon = place ? strrchr(place, ':') : NULL;
    if (colon && g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT, &choice->line, NULL))
        *colon = '\0';
    choice->file = place;
}

static void refuse_fault(SsCli *cli, const SsCase *found, GHashTable *refused)
{
    const SsMiss *finding = found->finding;
    char *message = ss_arena_printf(cli->arena, _("%s of %s has the fault %s, which cannot be accepted"),
                                    finding->title, finding->name.kernel, ss_code_name(found->cause->code));
    if (g_hash_table_add(refused, message))
        ss_cli_fail_at(cli, found->digest->name.path, NULL, &(SsDiagnostic){found->cause->line, 1, message});
}

/* One cause is enough to accept an access, so each has one case. Returns whether any fits at all. */
static gboolean choose_cases(SsCli *cli, const SsReport *report, const Choice *choice, SsCases *cases)
{
    GHashTable *refused = ss_arena_table(cli->arena, g_str_hash, g_str_equal);
    const SsMiss *last = NULL;
    SsModuleRows modules = ss_report_module_rows(report, cli->arena);
    SS_EACH (module, modules) {
        SS_EACH (found, (*module)->cases) {
            if (found->finding == last || !is_chosen(choice, found))
                continue;
            last = found->finding;
            if (found->finding->is_fault)
                refuse_fault(cli, found, refused);
            else if (!found->acceptance)
                SS_APPEND(cli->arena, *cases, *found);
        }
    }
    return last != NULL;
}

static void write_entries(SsCli *cli, SsAcceptances entries, const char *reason)
{
    g_autoptr(GString) out = g_string_new(NULL);
    SS_EACH (entry, entries) {
        g_autofree char *path = ss_path_relative((*entry)->path);
        (*entry)->reason = reason;
        ss_text_add_line(&(SsText){out, FALSE}, SS_STYLE_PLAIN, "%s: %s", path,
                         ss_acceptance_subject(cli->arena, *entry));
    }
    g_autoptr(GError) error = NULL;
    ss_cli_stop_clock();
    if (ss_acceptances_add(entries, &error))
        ss_cli_write(cli, out->str, -1);
    else
        ss_cli_fail(cli, NULL, error);
}

static void accept_chosen(SsCli *cli, const Choice *choice, const char *reason, const char *accepted_path)
{
    cli->options.wants_verdicts = TRUE;
    cli->skims_logs = TRUE;
    g_autoptr(SsSurvey) survey = ss_cli_survey(cli);
    const SsReport *report = ss_cli_make_report(cli, survey, accepted_path, FALSE);
    SS_EACH (file, report->overview->accepted->all)
        if ((*file)->error.message)
            return;
    SsCases cases = {0};
    if (!choose_cases(cli, report, choice, &cases))
        ss_cli_fail_usage(cli, "%s", _("no missed or amber access fits these options"));
    else if (cases.length)
        write_entries(cli, ss_overview_plan_entries(report->overview, cli->arena, cases), reason);
    else if (cli->status == SS_EXIT_DONE)
        ss_cli_note("%s", _("all that fits is accepted already"));
}

void ss_command_accept(SsCli *cli)
{
    Choice choice = {0};
    g_autofree char *reason = NULL;
    g_autofree char *place = NULL;
    g_autofree char *accepted = NULL;
    const GOptionEntry options[] = {
        {"reason", 0, 0, G_OPTION_ARG_FILENAME, &reason, N_("Why these misses may stay; required"),
         N_("TEXT")},
        {"kernel", 0, 0, G_OPTION_ARG_FILENAME, &choice.kernel, N_("Only in this kernel"), N_("NAME")},
        {"access", 0, 0, G_OPTION_ARG_FILENAME, &choice.access,
         N_("Only the accesses of this name, such as the x of 'load x'"), N_("NAME")},
        {"cause", 0, 0, G_OPTION_ARG_FILENAME, &choice.cause, N_("Only with this cause"), N_("CODE")},
        {"at", 0, 0, G_OPTION_ARG_FILENAME, &place, N_("Only where the access or its cause is"),
         N_("FILE.py[:LINE]")},
        SS_ACCEPTED_OPTION(&accepted),
        G_OPTION_ENTRY_NULL,
    };
    gboolean is_parsed = ss_cli_parse(cli, options, 1, G_MAXUINT);
    ss_arena_adopt(cli->arena, choice.kernel, g_free);
    ss_arena_adopt(cli->arena, choice.access, g_free);
    ss_arena_adopt(cli->arena, choice.cause, g_free);
    if (!is_parsed)
        return;
    g_autofree char *words = g_strstrip(g_utf8_make_valid(reason ? reason : "", -1));
    read_place(&choice, place);
    if (cli->output)
        ss_cli_fail_usage(cli, "%s", _("accept takes no -o; --accepted names the file that it writes"));
    else if (!*words)
        ss_cli_fail_usage(cli, "%s", _("a miss is accepted only with a --reason"));
    else
        accept_chosen(cli, &choice, words, accepted);
}
