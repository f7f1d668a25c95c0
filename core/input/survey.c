#include "input/survey.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "input/folder.h"
#include "model/diagnostic.h"

SsSurvey *ss_survey_new(const SsJob *options)
{
    SsArena *arena = ss_arena_new();
    SsSurvey *survey = SS_NEW(arena, SsSurvey);
    survey->arena = arena;
    survey->given = survey->options = *options;
    survey->options.assumptions = (SsStrings){0};
    ss_strings_add_missing(arena, &survey->options.assumptions, options->assumptions);
    survey->regressions = ss_arena_table(arena, NULL, NULL);
    return survey;
}

void ss_survey_free(SsSurvey *survey)
{
    SS_EACH (file, survey->files) {
        SS_EACH (section, file->sections) {
            g_clear_pointer(&section->trace, ss_trace_unref);
            g_clear_error(&section->error);
        }
        g_clear_pointer(&file->document, ss_document_unref);
        g_clear_error(&file->error);
    }
    g_clear_error(&survey->error);
    ss_arena_free(survey->arena);
}

static void add_sections(SsSurvey *survey, SsSurveyFile *file, int number)
{
    const SsDocument *document = file->document;
    SS_EACH (section, document->sections) {
        gboolean is_final = number == SS_EVERY_SECTION
                                ? section == ss_document_run_result(document, section->run)
                                : section->number == (guint)number;
        if (is_final || (number == SS_EVERY_SECTION && section->level != SS_LEVEL_LLVM))
            SS_APPEND(survey->arena, file->sections,
                      ((SsSurveySection){.section = section, .is_final = is_final}));
    }
    if (file->sections.length == 0)
        g_set_error(&file->error, SS_ERROR, SS_ERROR_USAGE, _("there is no section %d"), number);
}

/* A report states one target and one list of assumptions, so those must cover a saved review's own. */
static gboolean state_options(SsSurvey *survey, SsSurveyFile *file)
{
    SsJob own = ss_review_options(file->document->review, &survey->given, survey->arena);
    if (survey->has_target && own.target != survey->options.target) {
        g_set_error(&file->error, SS_ERROR, SS_ERROR_USAGE,
                    _("this file is for %s and an earlier one for %s; choose one with --target"),
                    ss_target_names[own.target], ss_target_names[survey->options.target]);
        return FALSE;
    }
    survey->has_target = TRUE;
    survey->options.target = own.target;
    ss_strings_add_missing(survey->arena, &survey->options.assumptions, own.assumptions);
    return TRUE;
}

/* Takes over the file's document or error. */
static void add_file(SsSurvey *survey, SsSurveyFile file, int section_number)
{
    file.path_on_disk = ss_arena_strdup(survey->arena, file.path);
    file.path = ss_arena_adopt(
        survey->arena, g_utf8_make_valid(g_str_equal(file.path, "-") ? "<stdin>" : file.path, -1), g_free);
    if (file.document && state_options(survey, &file))
        add_sections(survey, &file, section_number);
    if (file.document && survey->given.wants_verdicts && !survey->given.launch_text)
        file.launches = ss_launch_file_of(file.document, file.path_on_disk, survey->arena);
    SS_APPEND(survey->arena, survey->files, file);
}

static void add_folder(SsSurvey *survey, const char *path, int section_number)
{
    guint earlier = survey->files.length;
    SsFolderFiles files = ss_folder_list(path, survey->arena, NULL);
    SS_EACH (listed, files) {
        SsSurveyFile file = {listed->path, .entry = listed->entry};
        file.document = ss_folder_file_open(listed, NULL, &file.error);
        if (file.document || file.error)
            add_file(survey, file, section_number);
    }
    if (survey->files.length == earlier)
        add_file(survey, (SsSurveyFile){path, .error = ss_folder_error_empty()}, section_number);
}

void ss_survey_add(SsSurvey *survey, const char *path, int section_number)
{
    if (!g_str_equal(path, "-") && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_folder(survey, path, section_number);
        return;
    }
    SsSurveyFile file = {.path = path};
    file.document = ss_document_open_section(path, section_number, &file.error);
    add_file(survey, file, section_number);
}

gboolean ss_survey_file_has_fault(const SsSurveyFile *file)
{
    SS_EACH (section, file->sections)
        if (section->trace && section->is_final)
            SS_EACH (access, section->trace->accesses)
                if (ss_access_fault(access))
                    return TRUE;
    return FALSE;
}

static const SsSurveySection *first_mixed(const SsSurveyFile *file)
{
    SS_EACH (section, file->sections)
        if (section->section->is_mixed)
            return section;
    return NULL;
}

SsDiagnostics ss_survey_file_errors(const SsSurveyFile *file, SsArena *arena)
{
    SsDiagnostics errors = {0};
    if (file->error)
        SS_APPEND(arena, errors, ss_diagnostic_from_error(file->error));
    /* Mixing causes all manner of faults in a log's other dumps, so it is said once for them all. */
    const SsSurveySection *mixed = first_mixed(file);
    SS_EACH (section, file->sections) {
        if (mixed && section != mixed && section->section->pass &&
            (section->trace || section->section->is_mixed))
            continue;
        if (section->trace) {
            SS_EACH (error, section->trace->errors)
                SS_APPEND(arena, errors, *error);
        } else {
            gboolean has_place = file->sections.length > 1 && section->error->code != SS_ERROR_USAGE;
            guint line = has_place ? section->section->lines_before + 1 : 0;
            SS_APPEND(arena, errors, ((SsDiagnostic){line, MIN(line, 1), section->error->message}));
        }
    }
    return errors;
}
