#include "present/overview-words.h"

#include <glib/gi18n.h>

#include "base/paths.h"
#include "input/source.h"
#include "model/decode.h"
#include "model/excerpt.h"

static const char *count_specialisations(SsArena *arena, guint count)
{
    return ss_arena_printf(arena, ngettext("%u specialisation", "%u specialisations", count), count);
}

const char *ss_overview_size(SsArena *arena, const SsOverview *overview)
{
    guint count = overview->kernels.length;
    if (count == overview->modules)
        return ss_arena_printf(arena, ngettext("%u kernel", "%u kernels", count), count);
    /* Translators: %s is "12 specialisations". */
    return ss_arena_printf(arena, ngettext("%u kernel in %s", "%u kernels in %s", count), count,
                           count_specialisations(arena, overview->modules));
}

const char *ss_row_title(const SsOverviewRow *row)
{
    const SsDigest *digest = row->top.digest;
    if (row->kind == SS_ROW_CAUSE)
        return ss_code_name(row->top.cause->code);
    if (row->kind == SS_ROW_ACCESS)
        return row->top.finding->title;
    if (row->kind == SS_ROW_MODULE && *digest->name.details)
        return digest->name.details;
    return digest->name.kernel;
}

const char *ss_row_subtitle(SsArena *arena, const SsOverviewRow *row)
{
    switch (row->kind) {
    case SS_ROW_KERNEL:
        return row->modules > 1 ? count_specialisations(arena, row->modules) : "";
    case SS_ROW_CAUSE:
    case SS_ROW_ACCESS:
        return row->kernels == 1 ? row->top.digest->name.kernel : "";
    default:
        return "";
    }
}

/* With its folder, which tells namesakes apart, unless that is the home folder. */
static const char *short_file(SsOverview *overview, const char *file)
{
    const char *name = g_hash_table_lookup(overview->short_files, file);
    if (name)
        return name;
    g_autofree char *shared = ss_path_for_sharing(file);
    g_autofree char *valid = g_utf8_make_valid(ss_path_end(shared, 2), -1);
    if (!ss_is_generated_file(file))
        name = ss_arena_strdup(overview->arena, valid);
    else
        name = ss_arena_printf(overview->arena, "%.8s….py", ss_path_end(file, 1));
    g_hash_table_insert(overview->short_files, (char *)file, (char *)name);
    return name;
}

static const char *source_place(SsOverview *overview, SsArena *arena, SsSource source)
{
    return ss_arena_printf(arena, "%s:%u", short_file(overview, source.file), source.line);
}

const char *ss_case_place(SsOverview *overview, SsArena *arena, const SsCase *found)
{
    if (found->cause->source.file)
        return source_place(overview, arena, found->cause->source);
    return ss_arena_printf(arena, "%s:%u", short_file(overview, found->digest->name.path),
                           found->cause->line);
}

const char *ss_row_place(SsOverview *overview, SsArena *arena, const SsOverviewRow *row)
{
    const SsCase *top = &row->top;
    if (row->kind == SS_ROW_KERNEL && top->digest->file)
        return short_file(overview, top->digest->file);
    if (row->kind == SS_ROW_KERNEL || row->kind == SS_ROW_MODULE)
        return top->digest->label;
    if (row->kind == SS_ROW_CAUSE && ss_cause_is_generated(top->cause))
        return _("generated code");
    if (row->kind == SS_ROW_ACCESS && top->finding->source.file)
        return source_place(overview, arena, top->finding->source);
    return ss_case_place(overview, arena, top);
}

/* As in a saved review, nothing outside a kernel is taken. */
static const char *read_statement(SsArena *arena, const char *ir_path, SsSource source)
{
    g_autofree char *text = ss_source_read(ir_path, source.file);
    if (!text)
        return NULL;
    g_autoptr(SsArena) scratch = ss_arena_new();
    GHashTable *named = ss_arena_table(scratch, NULL, NULL);
    g_hash_table_add(named, GUINT_TO_POINTER(source.line));
    SsExcerpts excerpts = {0};
    ss_excerpts_cut(scratch, &excerpts, source.file, text, named);
    char *line = ss_arena_strdup(arena, ss_excerpts_line(excerpts, source.file, source.line));
    return line ? g_strstrip(line) : NULL;
}

const char *ss_case_statement(SsOverview *overview, const SsCase *found)
{
    SsSource source = found->cause->source;
    if (!source.file)
        return NULL;
    g_autofree char *key = g_strdup_printf("%u %s", source.line, source.file);
    if (!g_hash_table_contains(overview->statements, key))
        g_hash_table_insert(overview->statements, ss_arena_strdup(overview->arena, key),
                            (char *)read_statement(overview->arena, found->digest->name.path, source));
    return g_hash_table_lookup(overview->statements, key);
}

const char *ss_row_statement(SsOverview *overview, const SsOverviewRow *row)
{
    gboolean is_one_line = row->kind == SS_ROW_CAUSE && !ss_cause_is_generated(row->top.cause);
    return is_one_line ? ss_case_statement(overview, &row->top) : NULL;
}

const char *ss_row_explanation(const SsOverviewRow *row)
{
    const SsCause *cause = row->top.cause;
    if (row->kind == SS_ROW_CAUSE && ss_cause_is_generated(cause) && cause->hint)
        return cause->hint;
    return cause->message ? cause->message : "";
}

SsLight ss_counts_light(const SsCounts *counts)
{
    if (counts->lights[SS_RED] || counts->problems)
        return SS_RED;
    if (counts->findings)
        return SS_AMBER;
    return counts->lights[SS_GREEN] ? SS_GREEN : SS_NO_LIGHT;
}
