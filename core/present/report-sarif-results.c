#include "present/report-sarif-results.h"

enum { FINGERPRINT_LENGTH = 20 };

/* A result, with what it is sorted by. */
typedef struct {
    SsSarifResult *result;
    const char *identity; /* has no line, tile or folder */
    const char *place;    /* tells results of one identity apart, in the order of the source */
} Entry;

static const char *level_of(const SsAccess *access, gboolean is_worse)
{
    if (is_worse || ss_access_fault(access))
        return "error";
    return ss_access_light(access) == SS_RED ? "warning" : "note";
}

/* What is not accepted comes before what is, and then the graver. */
static guint weight_of(const SsSarifResult *result)
{
    guint level = g_str_equal(result->level, "error") ? 2 : g_str_equal(result->level, "warning");
    return result->acceptance ? level : level + 3;
}

static Entry entry_of(SsArena *arena, SsSarifResult *result)
{
    const SsAccess *access = result->access;
    SsAccessName name = ss_access_name(arena, access);
    const char *file = name.file ? ss_lasting_file_name(name.file, NULL) : NULL;
    SsSource source = access->place.source;
    Entry entry = {result,
                   ss_arena_printf(arena, "%s %s %s %s %s", file ? file : "", name.kernel, name.direction,
                                   name.name, ss_code_name(result->rule)),
                   NULL};
    if (source.file)
        entry.place = ss_arena_printf(arena, "%s\n%010u %010u", source.file, source.line, source.column);
    else
        entry.place = ss_arena_printf(arena, "\n%010td", access - result->trace->accesses.items);
    return entry;
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    int order = strcmp(a->identity, b->identity);
    if (order == 0)
        order = strcmp(a->place, b->place);
    if (order == 0)
        order = (int)weight_of(b->result) - (int)weight_of(a->result);
    return order ? order : (a->result > b->result) - (a->result < b->result);
}

/* With `merges`, the first of the results at one place takes the occurrences of the others. */
static void give_fingerprints(SsArena *arena, SsSarifResults results, gboolean merges)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    SS_LIST(Entry) entries = {0};
    SS_EACH (result, results)
        SS_APPEND(scratch, entries, entry_of(scratch, result));
    if (entries.length)
        qsort(entries.items, entries.length, sizeof(Entry), compare_entries);
    const Entry *first = NULL; /* at the latest place */
    guint ordinal = 0;
    SS_EACH (entry, entries) {
        gboolean is_namesake = first && g_str_equal(first->identity, entry->identity);
        if (is_namesake && g_str_equal(first->place, entry->place)) {
            entry->result->fingerprint = first->result->fingerprint;
            first->result->occurrences += merges;
            entry->result->occurrences -= merges;
            continue;
        }
        first = entry;
        ordinal = is_namesake ? ordinal + 1 : 1;
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, entry->identity, -1);
        entry->result->fingerprint = ss_arena_printf(arena, "%.*s:%u", FINGERPRINT_LENGTH, hash, ordinal);
    }
}

SsSarifResults ss_sarif_results(SsArena *arena, const SsReport *report)
{
    SsSarifResults all = {0};
    SS_EACH (module, report->modules) {
        const SsTrace *trace = module->section ? module->section->trace : NULL;
        for (guint i = 0; trace && i < trace->accesses.length; i++) {
            const SsAccess *access = &trace->accesses.items[i];
            const SsRemark *fault = ss_access_fault(access);
            gboolean is_worse = g_hash_table_contains(report->survey->regressions, access);
            if (is_worse || ss_access_is_finding(access))
                SS_APPEND(arena, all,
                          ((SsSarifResult){module->file, trace, access,
                                           fault ? fault->code : ss_access_main_cause(access),
                                           level_of(access, is_worse), is_worse,
                                           g_hash_table_lookup(report->accepted, access), .occurrences = 1}));
        }
    }
    give_fingerprints(arena, all, report->is_library);
    SsSarifResults kept = {0};
    SS_EACH (result, all)
        if (result->occurrences)
            SS_APPEND(arena, kept, *result);
    return kept;
}
