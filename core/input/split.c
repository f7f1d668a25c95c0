/* Outside all brackets, each line is judged on its own. Inside them, everything is IR up to the next
 * separator, so that a fault there is the reader's to report. */
#include "input/splitter.h"

#include <string.h>

void ss_splitter_finish_section(Splitter *splitter)
{
    SsSection *section = &splitter->section;
    Rank *rank = &splitter->rank;
    section->rank = rank->number;
    section->is_cut = splitter->depth > 0;
    /* Without headers, a module that was cut short and one that follows it look the same. */
    section->is_mixed &= section->pass || !section->is_cut;
    if (splitter->has_op)
        SS_APPEND(splitter->document->arena, rank->sections, *section);
    *splitter = (Splitter){splitter->document, splitter->has_touched_ir, *rank,
                           .section.number = section->number + 1};
}

/* Whether a line outside all brackets belongs to a module that was printed after the one at hand. */
static gboolean starts_another_module(const Splitter *splitter, SsLine line, SsLineKind kind)
{
    if (!splitter->has_op)
        return FALSE;
    if (kind == SS_LINE_LOCATION_ALIAS)
        return ss_line_starts_with(line, "#loc ") && splitter->has_first_location;
    return (kind == SS_LINE_ALIAS || kind == SS_LINE_MODULE) && splitter->section.has_module &&
           (splitter->has_other_output || splitter->ended_module);
}

static void note_function(Splitter *splitter, SsLine line)
{
    SsSection *section = &splitter->section;
    SsLine name = ss_line_symbol(line);
    SsLine before_name = {line.start, name.start};
    gboolean is_llvm = ss_line_find(before_name, "llvm.func") != NULL;
    gboolean is_public = !is_llvm && !ss_line_find(before_name, " private ");
    if (name.start == name.end || splitter->has_public_function)
        return;
    /* In the LLVM dialect, declarations of library functions come before the kernel. */
    if (!section->function || is_public || (section->level == SS_LEVEL_LLVM && line.end[-1] == '{'))
        section->function = ss_arena_strndup(splitter->document->arena, name.start, name.end - name.start);
    if (is_llvm)
        section->level = SS_LEVEL_LLVM;
    else if (section->level == SS_LEVEL_LLVM)
        section->level = SS_LEVEL_TTGIR;
    splitter->has_public_function =
        is_public || (is_llvm && ss_line_find(line, "kernel") && line.end[-1] == '{');
}

static void open_gap(Splitter *splitter, const char *start, guint lines_before)
{
    if (splitter->gap)
        return;
    splitter->gap = start;
    splitter->gap_lines_before = lines_before;
}

static void extend_section(Splitter *splitter, const char *start, const char *end, guint lines_before)
{
    SsSection *section = &splitter->section;
    const char *text = splitter->document->text;
    if (!splitter->has_text) {
        section->span.start = start - text;
        section->lines_before = lines_before;
    } else if (splitter->gap) {
        SS_APPEND(splitter->document->arena, section->gaps,
                  ((SsGap){splitter->gap - text, start - splitter->gap,
                           lines_before - splitter->gap_lines_before}));
    }
    section->span.length = end - text - section->span.start;
    splitter->has_text = TRUE;
    splitter->has_other_output = FALSE;
    splitter->gap = splitter->opener.start = NULL;
}

static void note_outer_line(Splitter *splitter, SsLine line, SsLineKind kind)
{
    gboolean is_op = kind == SS_LINE_MODULE || kind == SS_LINE_FUNCTION || kind == SS_LINE_OP;
    splitter->has_op |= is_op;
    splitter->section.has_module |= kind == SS_LINE_MODULE;
    splitter->ended_module = !is_op && splitter->has_op && kind == SS_LINE_LOCATION_ALIAS;
    if (kind == SS_LINE_MODULE && ss_line_find(line, ".num-warps"))
        splitter->section.level = SS_LEVEL_TTGIR;
}

/* A compiler indents what is inside an op, as other output that interrupts it does not. */
static gboolean is_stray(const Splitter *splitter, const Row *row)
{
    return splitter->section.pass && row->kind == SS_LINE_OTHER && row->indent <= splitter->indent &&
           !ss_line_may_be_inner_ir(row->text);
}

/* A line inside brackets. A file that was written by hand may not indent a module in a module. */
static gboolean starts_rival(const Splitter *splitter, const Row *row)
{
    return (splitter->section.pass || splitter->has_second_location) && row->kind == splitter->op_kind &&
           (row->kind == SS_LINE_MODULE || row->kind == SS_LINE_FUNCTION) && row->indent <= splitter->indent;
}

/* The rest of a dump that this one interrupted has a terminator, and closes brackets that are not open. */
static gboolean ends_rival(const Splitter *splitter, const Row *row)
{
    const Rank *rank = &splitter->rank;
    const SsSection *last = rank->sections.length ? &rank->sections.items[rank->sections.length - 1] : NULL;
    if (!last || !(last->is_cut || last->is_mixed) || !splitter->section.pass || !splitter->has_op)
        return FALSE;
    return row->kind == SS_LINE_SEQUEL &&
           (ss_line_may_be_inner_ir(row->text) || (*row->text.start == '}' && !splitter->has_other_output));
}

static void take_divider(Splitter *splitter, const Row *row)
{
    /* What comes before a log's first dump is not a section of it. */
    gboolean is_preamble = row->kind == SS_LINE_DUMP_HEADER && !splitter->has_op && !splitter->section.pass;
    ss_splitter_finish_section(splitter);
    splitter->section.number -= is_preamble;
    if (row->kind == SS_LINE_DUMP_HEADER) {
        splitter->document->kind = SS_DOCUMENT_DUMP_LOG;
        ss_dump_header_read(row->text, &splitter->section, splitter->document->arena);
    }
}

/* Returns whether it is IR. */
static gboolean take_outer_line(Splitter *splitter, const Row *row)
{
    if (row->kind == SS_LINE_OTHER ||
        (row->kind == SS_LINE_SEQUEL && (splitter->has_other_output || !splitter->has_text))) {
        open_gap(splitter, row->start, row->lines_before);
        splitter->has_other_output = TRUE;
        splitter->opener = row->text.end[-1] == '{' ? *row : (Row){0};
        return FALSE;
    }
    if (splitter->opener.start && row->kind == SS_LINE_FUNCTION) {
        /* A misspelt `module {`: the error belongs there, and not at its closing brace. */
        extend_section(splitter, splitter->opener.start, row->start, splitter->opener.lines_before);
        splitter->depth = 1;
    } else if (starts_another_module(splitter, row->text, row->kind)) {
        ss_splitter_finish_section(splitter);
    }
    note_outer_line(splitter, row->text, row->kind);
    splitter->is_printed = splitter->section.pass && !splitter->has_touched_ir && row->indent == 0;
    splitter->indent = row->indent;
    splitter->op_kind = row->kind;
    return TRUE;
}

static void take_line(Splitter *splitter, const Row *row)
{
    if (row->kind == SS_LINE_SEPARATOR || row->kind == SS_LINE_DUMP_HEADER) {
        take_divider(splitter, row);
        return;
    }
    if (row->kind == SS_LINE_BLANK)
        return;
    if (splitter->depth <= 0) {
        if (ends_rival(splitter, row))
            splitter->section.is_mixed = TRUE;
        if (!take_outer_line(splitter, row))
            return;
    } else if (is_stray(splitter, row)) {
        /* It stays in the section, for the reader to report. Its brackets do not count. */
        if (!splitter->section.stray_line)
            splitter->section.stray_line = row->lines_before + 1;
        extend_section(splitter, row->start, row->end, row->lines_before);
        return;
    } else if (starts_rival(splitter, row)) {
        splitter->section.is_mixed = TRUE;
    }
    if (ss_line_starts_with(row->text, "#loc ")) {
        splitter->has_second_location = splitter->has_first_location;
        splitter->has_first_location = TRUE;
    }
    if (row->kind == SS_LINE_FUNCTION)
        note_function(splitter, row->text);
    extend_section(splitter, row->start, row->end, row->lines_before);
    gboolean is_balanced =
        *row->start == ' ' || (row->kind == SS_LINE_LOCATION_ALIAS && row->text.end[-1] == ')');
    if (!splitter->is_printed || !is_balanced)
        splitter->depth = MAX(splitter->depth, 0) + ss_line_depth_change(row->text);
}

/* Most of a log is the inside of kernels, where only another header matters. Returns where that stops. */
static const char *skip_indented(Splitter *splitter, const char *start, guint *lines_before)
{
    if (!splitter->is_printed || splitter->depth <= 0 || !splitter->has_public_function)
        return start;
    const char *at = start;
    for (const char *end = NULL; *at == ' ' && (end = strchr(at, '\n')); at = end + 1, ++*lines_before)
        if (end[-1] == '/' || end[-2] == '/')
            break;
    if (at > start)
        extend_section(splitter, start, at, *lines_before);
    return at;
}

const char *ss_splitter_take(Splitter *splitter, const Row *row, guint *lines_before)
{
    Rank *rank = &splitter->rank;
    if (rank->next_line && rank->next_line != row->start)
        open_gap(splitter, rank->next_line, rank->next_lines_before);
    take_line(splitter, row);
    rank->next_line = skip_indented(splitter, row->end, lines_before);
    rank->next_lines_before = *lines_before;
    return rank->next_line;
}
