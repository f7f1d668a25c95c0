/* Outside all brackets, each line is judged on its own. Inside them, everything is IR up to the next
 * separator, so that a fault there is the reader's to report. */
#include "input/split.h"

typedef struct {
    SsDocument *document;
    SsSection section;
    gssize depth;
    gboolean has_text;
    gboolean has_op;
    gboolean is_printed; /* the op at hand is a dump's, and starts its line: it ends in the same column */
    gssize indent;       /* of the op at hand */
    gboolean has_public_function;
    gboolean has_first_location; /* #loc, which the printer defines once for each module */
    gboolean ended_module;       /* other output or trailing locations came after the last op */
    /* The other output since the last line of IR: where it starts, and its last line if that opens a brace.
     */
    const char *gap;
    const char *opener;
    guint opener_lines_before;
} Splitter;

static void finish_section(Splitter *splitter)
{
    SsDocument *document = splitter->document;
    splitter->section.is_cut = splitter->depth > 0;
    if (splitter->has_op)
        SS_APPEND(document->arena, document->sections, splitter->section);
    *splitter = (Splitter){.document = document, .section.number = splitter->section.number + 1};
}

/* Whether a line outside all brackets belongs to a module that was printed after the one at hand. */
static gboolean starts_another_module(const Splitter *splitter, SsLine line, SsLineKind kind)
{
    if (!splitter->has_op)
        return FALSE;
    if (kind == SS_LINE_LOCATION_ALIAS)
        return ss_line_starts_with(line, "#loc ") && splitter->has_first_location;
    return (kind == SS_LINE_ALIAS || kind == SS_LINE_MODULE) && splitter->section.has_module &&
           (splitter->gap || splitter->ended_module);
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

static void extend_section(Splitter *splitter, const char *start, const char *end, guint lines_before)
{
    SsSection *section = &splitter->section;
    const char *text = splitter->document->text;
    if (!splitter->has_text) {
        section->span.start = start - text;
        section->lines_before = lines_before;
    } else if (splitter->gap) {
        SS_APPEND(splitter->document->arena, section->gaps,
                  ((SsSpan){splitter->gap - text, start - splitter->gap}));
    }
    section->span.length = end - text - section->span.start;
    splitter->has_text = TRUE;
    splitter->gap = splitter->opener = NULL;
}

static void note_outer_line(Splitter *splitter, SsLine line, SsLineKind kind)
{
    gboolean is_op = kind == SS_LINE_MODULE || kind == SS_LINE_FUNCTION || kind == SS_LINE_OP;
    splitter->has_op |= is_op;
    splitter->section.has_module |= kind == SS_LINE_MODULE;
    splitter->has_first_location |= ss_line_starts_with(line, "#loc ");
    splitter->ended_module = !is_op && splitter->has_op && kind == SS_LINE_LOCATION_ALIAS;
    if (kind == SS_LINE_MODULE && ss_line_find(line, ".num-warps"))
        splitter->section.level = SS_LEVEL_TTGIR;
}

/* A compiler indents what is inside an op, as other output that interrupts it does not. */
static gboolean is_stray(const Splitter *splitter, SsLine line, SsLineKind kind, gssize indent)
{
    return splitter->section.pass && kind == SS_LINE_OTHER && indent <= splitter->indent &&
           !ss_line_may_be_inner_ir(line);
}

static void take_line(Splitter *splitter, const char *start, const char *end, SsLine line, guint lines_before)
{
    SsLineKind kind = ss_line_kind(line);
    if (kind == SS_LINE_SEPARATOR || kind == SS_LINE_DUMP_HEADER) {
        /* What comes before a log's first dump is not a section of it. */
        gboolean is_preamble = kind == SS_LINE_DUMP_HEADER && !splitter->has_op && !splitter->section.pass;
        finish_section(splitter);
        splitter->section.number -= is_preamble;
        if (kind == SS_LINE_DUMP_HEADER) {
            splitter->document->kind = SS_DOCUMENT_DUMP_LOG;
            ss_dump_header_read(line, &splitter->section, splitter->document->arena);
        }
        return;
    }
    if (kind == SS_LINE_BLANK)
        return;
    if (splitter->depth <= 0) {
        if (kind == SS_LINE_OTHER || (kind == SS_LINE_SEQUEL && (splitter->gap || !splitter->has_text))) {
            splitter->gap = splitter->gap ? splitter->gap : start;
            splitter->opener = line.end[-1] == '{' ? start : NULL;
            splitter->opener_lines_before = lines_before;
            return;
        }
        if (splitter->opener && kind == SS_LINE_FUNCTION) {
            /* A misspelt `module {`: the error belongs there, and not at its closing brace. */
            extend_section(splitter, splitter->opener, start, splitter->opener_lines_before);
            splitter->depth = 1;
        } else if (starts_another_module(splitter, line, kind)) {
            finish_section(splitter);
        }
        note_outer_line(splitter, line, kind);
        splitter->is_printed = splitter->section.pass && line.start == start;
        splitter->indent = line.start - start;
    } else if (is_stray(splitter, line, kind, line.start - start)) {
        /* It stays in the section, for the reader to report. Its brackets do not count. */
        splitter->section.stray_line =
            splitter->section.stray_line ? splitter->section.stray_line : lines_before + 1;
        extend_section(splitter, start, end, lines_before);
        return;
    }
    if (kind == SS_LINE_FUNCTION)
        note_function(splitter, line);
    extend_section(splitter, start, end, lines_before);
    gboolean is_balanced = *start == ' ' || (kind == SS_LINE_LOCATION_ALIAS && line.end[-1] == ')');
    if (!splitter->is_printed || !is_balanced)
        splitter->depth = MAX(splitter->depth, 0) + ss_line_depth_change(line);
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

void ss_document_split(SsDocument *document)
{
    Splitter splitter = {.document = document};
    guint lines_before = 0;
    for (const char *start = document->text; *start;) {
        SsLine line;
        const char *end = ss_line_read(start, &line);
        take_line(&splitter, start, end, line, lines_before++);
        start = skip_indented(&splitter, end, &lines_before);
    }
    finish_section(&splitter);
}
