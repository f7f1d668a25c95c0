/* The headers of a compiler's dumps, and which dumps belong to one compilation. */
#include "input/split.h"

#include "input/block-calls.h"
#include "input/section-text.h"

static const char *earliest(SsLine line, const char *const *marks)
{
    for (; *marks; marks++) {
        const char *found = ss_line_find(line, *marks);
        line.end = found ? found : line.end;
    }
    return line.end;
}

/* MLIR's headers, old and new, and the one that Triton's pipeliner writes:
 *   IR Dump After CSE (cse) ('tt.func' operation: @k) //----- //
 *   IR Dump After CSEPass: cse{...} //----- //
 *   IR Dump After CSE ***
 *   IR Dump After: LowerLoops */
void ss_dump_header_read(SsLine header, SsSection *section, SsArena *arena)
{
    const char *before = ss_line_find(header, "IR Dump Before");
    section->is_after = !before;
    SsLine name = header;
    name.start = before ? before + strlen("IR Dump Before")
                        : ss_line_find(header, "IR Dump After") + strlen("IR Dump After");
    name.end = earliest(name, (const char *[]){" ('", " //--", " ***", "{", NULL});
    while (name.start < name.end && strchr(": ", *name.start))
        name.start++;
    const char *argument = ss_line_find(name, " (");
    argument = argument ? argument : ss_line_find(name, ": ");
    if (argument)
        name.start = argument + 2;
    name.end = earliest(name, (const char *[]){")", " Failed", NULL});
    section->pass = ss_arena_strndup(arena, name.start, name.end - name.start);
}

/* Triton's pipeline starts by inlining. So does Gluon's, which inlines again on its way to LLVM. */
static gboolean starts_pipeline(const SsSection *previous, const SsSection *section)
{
    if (section->is_after || !section->has_module)
        return FALSE;
    if (g_str_equal(section->pass, "gluon-inline"))
        return previous->level == SS_LEVEL_LLVM;
    return section->level == SS_LEVEL_TTIR && g_str_equal(section->pass, "inline");
}

static gboolean continues_run(const SsSection *previous, const SsSection *section)
{
    if (!previous || !previous->pass || !section->pass || starts_pipeline(previous, section))
        return FALSE;
    if (!section->has_module)
        return previous->level != SS_LEVEL_LLVM || section->level == SS_LEVEL_LLVM;
    return section->level != SS_LEVEL_TTIR || previous->level == SS_LEVEL_TTIR;
}

/* One compilation never returns to a level that it has left. */
static gboolean goes_back(const SsSection *previous, const SsSection *section)
{
    if (!section->pass || section->is_after || !section->has_module || starts_pipeline(previous, section))
        return FALSE;
    gboolean has_left_ttir = g_str_equal(previous->pass, "convert-triton-to-tritongpu");
    return section->level < MAX(previous->level, has_left_ttir ? SS_LEVEL_TTGIR : SS_LEVEL_TTIR);
}

gboolean ss_section_may_be_result(const SsSection *section)
{
    return !section->is_cut && !section->is_mixed && !section->has_lost_loops &&
           section->level != SS_LEVEL_LLVM;
}

/* Whether processes that compile the same kernel take turns with whole dumps. */
typedef struct {
    guint rival; /* 1 + the run of its kernel that was unfinished when it started, or 0 */
    gboolean is_mixed;
} Overlap;

static void mark_mixed_runs(SsDocument *document, Overlap *overlaps)
{
    for (guint run = document->run_results.length; run-- > 0;)
        if (overlaps[run].is_mixed && overlaps[run].rival)
            overlaps[overlaps[run].rival - 1].is_mixed = TRUE;
    SS_EACH (section, document->sections)
        section->is_mixed |= overlaps[section->run].is_mixed;
}

void ss_document_find_runs(SsDocument *document)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal); /* function -> SsSection */
    g_autofree Overlap *overlaps = g_new0(Overlap, document->sections.length);
    const SsSection *last = NULL;
    SS_EACH (section, document->sections) {
        guint index = section - document->sections.items;
        if (last && last->rank != section->rank) {
            g_hash_table_remove_all(latest);
            last = NULL;
        }
        const SsSection *previous = section->function ? g_hash_table_lookup(latest, section->function) : last;
        if (!previous && section->level == SS_LEVEL_LLVM)
            previous = last;
        gboolean is_from_rival = previous && overlaps[previous->run].rival && goes_back(previous, section);
        if (is_from_rival || continues_run(previous, section)) {
            overlaps[previous->run].is_mixed |= is_from_rival;
            section->run = previous->run;
            section->level = section->has_module ? section->level : MAX(section->level, previous->level);
            section->made_by = section->is_after ? section->pass : previous->pass;
            section->is_unchanged = ss_sections_have_same_text(document, previous, section);
            section->has_lost_loops = previous->has_lost_loops || strstr(section->made_by, "scf-to-cf");
            if (ss_section_may_be_result(section) && !section->stray_line)
                document->run_results.items[section->run] = index;
        } else {
            section->run = document->run_results.length;
            section->made_by = section->is_after ? section->pass : NULL;
            SS_APPEND(document->arena, document->run_results, index);
            if (previous && section->pass && previous->level != SS_LEVEL_LLVM &&
                starts_pipeline(previous, section))
                overlaps[section->run].rival = previous->run + 1;
        }
        if (section->function)
            g_hash_table_insert(latest, (char *)section->function, section);
        last = section;
    }
    mark_mixed_runs(document, overlaps);
}

gboolean ss_section_is_from_intel_pass(const SsSection *section)
{
    return section->pass && strstr(section->pass, "intel");
}

/* How far a run has come. */
typedef struct {
    gboolean is_intel;
    gboolean has_lowered_loads;
    const SsSection *latest; /* that shows decisions */
} Progress;

void ss_document_find_block_calls(SsDocument *document)
{
    guint count = document->run_results.length;
    g_autofree Progress *runs = g_new0(Progress, count);
    SS_EACH (section, document->sections) {
        Progress *run = &runs[section->run];
        run->is_intel |= ss_section_is_from_intel_pass(section);
        run->has_lowered_loads |= section->made_by && strstr(section->made_by, "lower-to-2d-block-load");
        gboolean is_whole =
            section->has_module && !section->is_cut && !section->is_mixed && !section->stray_line;
        if (run->is_intel && is_whole && (run->has_lowered_loads || section->level == SS_LEVEL_LLVM))
            run->latest = section;
    }
    document->block_calls = SS_NEW_ARRAY(document->arena, SsBlockCalls, count);
    for (guint i = 0; i < count; i++) {
        const SsSection *latest = runs[i].latest;
        if (!latest)
            continue;
        g_autoptr(SsArena) scratch = ss_arena_new();
        const char *text = ss_section_text(document, latest, scratch);
        SsBlockCalls *calls = &document->block_calls[i];
        *calls = ss_block_calls_in((SsLine){text, text + strlen(text)}, document->arena);
        calls->vendor = SS_VENDOR_INTEL;
        calls->has_only_loads = latest->level != SS_LEVEL_LLVM;
    }
}
