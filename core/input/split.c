/* Outside all brackets, each line is judged on its own. Inside them, everything is IR up to the next
 * separator, so that a fault there is the reader's to report. */
#include "input/split.h"

#include <string.h>

/* What a rank has written so far. */
typedef struct {
    guint number;
    SS_LIST(SsSection) sections;
    const char *next_line; /* after its last one; or NULL */
    guint next_lines_before;
} Rank;

/* A line of the file. */
typedef struct {
    const char *start;
    const char *end; /* where the next one starts */
    guint lines_before;
    SsLine text;
    SsLineKind kind;
    gssize indent; /* from its prefix, if it has one */
} Row;

/* Each rank has its own. */
typedef struct {
    SsDocument *document;
    gboolean has_touched_ir;
    Rank rank;
    SsSection section;
    gssize depth;
    gboolean has_text;
    gboolean has_op;
    gboolean is_printed; /* the op at hand is a dump's, and starts its line: it ends in the same column */
    gssize indent;       /* of the op at hand */
    SsLineKind op_kind;
    gboolean has_public_function;
    gboolean has_first_location;  /* #loc, which the printer defines once for each module */
    gboolean ended_module;        /* other output or trailing locations came after the last op */
    gboolean has_second_location; /* #loc again */
    gboolean has_other_output;    /* since the last line of IR */
    /* That output and the lines of other ranks: where they start, and the last line if it opens a brace. */
    const char *gap;
    guint gap_lines_before;
    Row opener;
} Splitter;

static void finish_section(Splitter *splitter)
{
    SsSection *section = &splitter->section;
    Rank *rank = &splitter->rank;
    section->rank = rank->number;
    section->is_cut = splitter->depth > 0;
    /* Without headers, a module that was cut short and one that follows it look the same. */
    section->is_mixed &= section->pass || !section->is_cut;
    for (guint i = rank->sections.length; section->is_mixed && i > 0; i--) {
        SsSection *earlier = &rank->sections.items[i - 1];
        if (!earlier->is_cut || earlier->is_mixed)
            break;
        earlier->is_mixed = TRUE;
    }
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

static void note_stray_line(Splitter *splitter, const Row *row)
{
    if (!splitter->section.stray_line)
        splitter->section.stray_line = row->lines_before + 1;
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

static void note_mixing(Splitter *splitter, const Row *row)
{
    splitter->section.is_mixed = TRUE;
    if (splitter->section.pass)
        note_stray_line(splitter, row);
}

static void take_divider(Splitter *splitter, const Row *row)
{
    /* What comes before a log's first dump is not a section of it. */
    gboolean is_preamble = row->kind == SS_LINE_DUMP_HEADER && !splitter->has_op && !splitter->section.pass;
    finish_section(splitter);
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
        finish_section(splitter);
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
            note_mixing(splitter, row);
        if (!take_outer_line(splitter, row))
            return;
    } else if (is_stray(splitter, row)) {
        /* It stays in the section, for the reader to report. Its brackets do not count. */
        note_stray_line(splitter, row);
        extend_section(splitter, row->start, row->end, row->lines_before);
        return;
    } else if (starts_rival(splitter, row)) {
        note_mixing(splitter, row);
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

/* Among lines with a prefix, one without comes from another program. If it may be a piece of IR, it is kept
 * for the reader to judge. */
static gboolean is_from_elsewhere(const Splitter *splitter, const Row *row)
{
    const char *value = ss_line_after(row->text, "%");
    return splitter->depth > 0 && row->kind == SS_LINE_OTHER && !ss_line_may_be_inner_ir(row->text) &&
           !(value && g_ascii_isalnum(*value));
}

static Splitter *splitter_of(GArray *splitters, guint rank, SsDocument *document,
                             const SsDecoration *decoration)
{
    while (splitters->len <= rank)
        g_array_append_vals(
            splitters, &(Splitter){document, decoration->has_touched_ir, .rank.number = splitters->len}, 1);
    return &g_array_index(splitters, Splitter, rank);
}

static void collect_sections(SsDocument *document, GArray *splitters)
{
    guint first_number = 0;
    for (guint i = 0; i < splitters->len; i++) {
        Splitter *splitter = &g_array_index(splitters, Splitter, i);
        guint count = splitter->section.number + (splitter->has_op || splitter->section.pass);
        finish_section(splitter);
        SS_EACH (section, splitter->rank.sections) {
            section->number += first_number;
            SS_APPEND(document->arena, document->sections, *section);
        }
        first_number += count;
    }
}

/* A line without a prefix belongs to the rank of the line before it. */
void ss_document_split(SsDocument *document, const SsDecoration *decoration)
{
    g_autoptr(GArray) splitters = g_array_new(FALSE, FALSE, sizeof(Splitter));
    Splitter *splitter = splitter_of(splitters, 0, document, decoration);
    const GArray *prefixes = decoration->prefixes;
    gboolean is_in_prefixed = FALSE;
    guint passed = 0;
    guint lines_before = 0;
    for (const char *next = document->text; *next;) {
        Row row = {.start = next, .lines_before = lines_before++};
        next = row.end = ss_line_read(row.start, &row.text);
        row.kind = ss_line_kind(row.text);
        row.indent = row.text.start - row.start;
        const SsPrefix *prefix = passed < prefixes->len ? &g_array_index(prefixes, SsPrefix, passed) : NULL;
        if (prefix && document->text + prefix->start < row.end) {
            splitter = splitter_of(splitters, prefix->rank, document, decoration);
            row.indent = row.text.start - (document->text + prefix->start + prefix->length);
            is_in_prefixed = TRUE;
            passed++;
        } else if (is_in_prefixed && is_from_elsewhere(splitter, &row)) {
            continue;
        } else if (row.kind != SS_LINE_BLANK && row.kind != SS_LINE_OTHER) {
            is_in_prefixed = FALSE;
        }
        Rank *rank = &splitter->rank;
        if (rank->next_line && rank->next_line != row.start)
            open_gap(splitter, rank->next_line, rank->next_lines_before);
        take_line(splitter, &row);
        next = rank->next_line = skip_indented(splitter, row.end, &lines_before);
        rank->next_lines_before = lines_before;
    }
    collect_sections(document, splitters);
}
