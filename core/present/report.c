/* From a survey to a report: its overview, what is accepted, and what is repeated. */
#include "present/report.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/spelling.h"

enum { MOST_TILES = 4 };

/* Of the first of the accesses that say the same. */
typedef struct {
    guint times;
    guint modules;
    const SsTrace *last_trace;
    SsStrings tiles; /* one more than is shown, at most */
} Repeats;

static SsDigest *digest_of(const SsReport *report, const SsReportModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsSurveyFile *file = module->file;
    SsModuleName name = {report->modules.length, ss_path_end(file->path, 1), "", file->path, file->path};
    if (!module->section)
        return ss_digest_new(&name, NULL, file->error->message, FALSE);
    const SsSection *section = module->section->section;
    if (section->function)
        name.kernel = section->function;
    if (file->document->sections.length > 1)
        name.place = ss_arena_printf(arena, "%s:%u", file->path, section->lines_before + 1);
    if (report->is_library) {
        g_autofree char *tile = ss_section_tile(file->document, section);
        name.details = ss_arena_adopt(arena, ss_kernel_details(file->entry, tile), g_free);
    }
    const GError *error = module->section->error;
    return ss_digest_new(&name, module->section->trace, error ? error->message : NULL, report->is_library);
}

static void add_module(SsReport *report, SsArena *arena, SsReportModule module)
{
    g_autoptr(SsDigest) digest = digest_of(report, &module);
    SS_APPEND(arena, report->modules, module);
    const SsOverviewRow *row = ss_overview_add(report->overview, digest);
    SS_EACH (found, row->cases) {
        if (!found->acceptance)
            continue;
        SsAccess *access = &module.section->trace->accesses.items[found->finding->access - 1];
        g_hash_table_insert(report->accepted, access, found->acceptance);
        g_hash_table_remove(report->survey->regressions, access);
    }
}

static void add_source(GString *key, SsSource source)
{
    g_string_append_printf(key, "\n%s:%u:%u", source.file ? source.file : "", source.line, source.column);
}

/* Specialisations differ in tiles and constants. The same finding has the same place, verdict and causes. */
static char *key_of(const SsReport *report, const SsOverviewRow *kernel, const SsAccess *access)
{
    const char *regression = g_hash_table_lookup(report->survey->regressions, access);
    GString *key = g_string_new(kernel->key);
    g_string_append_printf(key, "\n%s %s %d %d %d %d %d %s", access->place.source.file ? "" : access->id,
                           access->name ? access->name : "", access->direction, access->raise,
                           access->verdict, ss_access_light(access),
                           g_hash_table_contains(report->accepted, access), regression ? regression : "");
    add_source(key, access->place.source);
    SS_EACH (call, access->calls)
        add_source(key, *call);
    SS_EACH (remark, access->remarks) {
        if (remark->kind == SS_REMARK_PASSED)
            continue;
        g_string_append_printf(key, "\n%d", remark->code);
        add_source(key, remark->cause.source);
    }
    return g_string_free(key, FALSE);
}

/* The tally of `key`, which it takes. If there is none yet, `thing` is the first of its kind. */
static Repeats *repeats_of(SsReport *report, SsArena *arena, GHashTable *seen, char *key, const void *thing)
{
    Repeats *repeats = g_hash_table_lookup(seen, key);
    if (!repeats) {
        repeats = SS_NEW(arena, Repeats);
        g_hash_table_insert(report->repeats, (void *)thing, repeats);
    }
    g_hash_table_insert(seen, key, repeats);
    return repeats;
}

static void find_repeats_in(SsReport *report, SsArena *arena, const SsOverviewRow *kernel,
                            const SsTrace *trace, GHashTable *seen)
{
    SS_EACH (access, trace->accesses) {
        Repeats *repeats = repeats_of(report, arena, seen, key_of(report, kernel, access), access);
        repeats->times++;
        repeats->modules += repeats->last_trace != trace;
        repeats->last_trace = trace;
        g_autofree char *tile = ss_format_tile(access);
        if (repeats->tiles.length <= MOST_TILES && !ss_strings_include(repeats->tiles, tile))
            SS_APPEND(arena, repeats->tiles, ss_arena_strdup(arena, tile));
    }
    SS_EACH (remark, trace->remarks)
        repeats_of(report, arena, seen, ss_remark_message(remark, SS_UNTRANSLATED), remark);
}

const SsReportModule *ss_report_module(const SsReport *report, const SsOverviewRow *row)
{
    return &report->modules.items[row->top.digest->name.number];
}

static const SsTrace *trace_of(const SsReport *report, const SsOverviewRow *row)
{
    const SsSurveySection *section = ss_report_module(report, row)->section;
    return section ? section->trace : NULL;
}

static void find_repeats(SsReport *report, SsArena *arena)
{
    report->repeats = ss_arena_table(arena, NULL, NULL);
    SS_EACH (kernel, report->overview->kernels) {
        g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        SS_EACH (module, (*kernel)->children)
            if (trace_of(report, *module))
                find_repeats_in(report, arena, *kernel, trace_of(report, *module), seen);
    }
}

static guint count_modules(const SsSurvey *survey)
{
    guint count = 0;
    SS_EACH (file, survey->files)
        SS_EACH (section, file->sections)
            count += section->is_final;
    return count;
}

const SsReport *ss_report_new(SsArena *arena, const SsSurvey *survey, const char *accepted_path,
                              gboolean is_folder)
{
    SsReport *report = SS_NEW(arena, SsReport);
    report->survey = survey;
    report->is_library = is_folder && count_modules(survey) > 1;
    report->overview =
        ss_arena_adopt(arena, ss_overview_new(accepted_path), (GDestroyNotify)ss_overview_unref);
    report->accepted = ss_arena_table(arena, NULL, NULL);
    SS_EACH (file, survey->files) {
        if (file->error)
            add_module(report, arena, (SsReportModule){file, NULL});
        SS_EACH (section, file->sections)
            if (section->is_final)
                add_module(report, arena, (SsReportModule){file, section});
    }
    ss_overview_sort(report->overview);
    report->summary = ss_summarise(survey, report->accepted, arena);
    if (report->is_library)
        find_repeats(report, arena);
    return report;
}

SsModuleRows ss_report_module_rows(const SsReport *report, SsArena *arena)
{
    SsModuleRows rows = {0};
    SS_EACH (kernel, report->overview->kernels)
        SS_EACH (module, (*kernel)->children)
            if (trace_of(report, *module))
                SS_APPEND(arena, rows, *module);
    return rows;
}

SsAccessOrder ss_report_accesses(const SsReport *report, const SsTrace *trace, SsArena *arena)
{
    SsAccessOrder all = ss_accesses_by_importance(trace, arena);
    SsAccessOrder shown = {0};
    SsAccessOrder accepted = {0};
    SS_EACH (access, all) {
        SsAccessOrder *list = g_hash_table_contains(report->accepted, *access) ? &accepted : &shown;
        if (!report->repeats || g_hash_table_contains(report->repeats, *access))
            SS_APPEND(arena, *list, *access);
    }
    SS_EACH (access, accepted)
        SS_APPEND(arena, shown, *access);
    return shown;
}

gboolean ss_report_shows_remark(const SsReport *report, const SsRemark *remark)
{
    return !report->repeats || g_hash_table_contains(report->repeats, remark);
}

const char *ss_report_repeats(const SsReport *report, const SsAccess *access, SsArena *arena)
{
    const Repeats *repeats = report->repeats ? g_hash_table_lookup(report->repeats, access) : NULL;
    if (!repeats || repeats->times < 2)
        return NULL;
    g_autoptr(GString) tiles = g_string_new(NULL);
    for (guint i = 0; i < repeats->tiles.length; i++)
        g_string_append_printf(tiles, "%s%s", i ? ", " : "", i < MOST_TILES ? repeats->tiles.items[i] : "…");
    /* Translators: the first number is never 1, and %s is a list of tiles. */
    const char *format = ngettext("%u times in %u specialisation, as %s",
                                  "%u times in %u specialisations, as %s", repeats->modules);
    return ss_arena_printf(arena, format, repeats->times, repeats->modules, tiles->str);
}
