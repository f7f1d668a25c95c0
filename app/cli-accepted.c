#include "cli-accepted.h"

#include <errno.h>
#include <unistd.h>

#include "base/paths.h"
#include "present/text.h"

gboolean ss_cli_require_accepted_file(SsCli *cli, const char *path)
{
    if (path && access(path, F_OK) != 0)
        ss_cli_fail_at(cli, path, NULL, &(SsDiagnostic){.message = g_strerror(errno)});
    return cli->status == SS_EXIT_DONE;
}

gboolean ss_cli_has_folder(const SsCli *cli)
{
    SS_EACH (operand, cli->operands)
        if (!g_str_equal(*operand, "-") && g_file_test(*operand, G_FILE_TEST_IS_DIR))
            return TRUE;
    return FALSE;
}

void ss_cli_check_accepted_files(SsCli *cli, const SsReport *report)
{
    SS_EACH (file, report->overview->accepted->all) {
        g_autofree char *path = ss_path_relative((*file)->path);
        ss_cli_protect(cli, (*file)->path);
        if ((*file)->error.message)
            ss_cli_fail_at(cli, path, NULL, &(*file)->error);
    }
}

const SsReport *ss_cli_make_report(SsCli *cli, const SsSurvey *survey, const char *accepted_path,
                                   gboolean is_folder)
{
    const SsReport *report = ss_report_new(cli->arena, survey, accepted_path, is_folder);
    ss_cli_check_accepted_files(cli, report);
    return report;
}

void ss_cli_note_accepted(SsCli *cli, const SsReport *report)
{
    SsStrings notices = ss_accepted_files_notices(report->overview->accepted, cli->arena);
    SS_EACH (notice, notices) {
        g_autoptr(GString) line = g_string_new(NULL);
        ss_text_add(&(SsText){line, FALSE}, SS_STYLE_PLAIN, "%s", *notice);
        ss_cli_note("%s", line->str);
    }
}
