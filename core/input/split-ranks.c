/* Deals a file's lines to a splitter for each rank. Most files have just one. */
#include "input/splitter.h"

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

/* Where some dumps are mixed, one that is cut was interrupted by the next, which may have taken its end. */
static void spread_mixing(Rank *rank)
{
    gboolean has_mixed = FALSE;
    SS_EACH (section, rank->sections)
        has_mixed |= section->is_mixed && section->pass;
    gboolean follows_cut = FALSE;
    SS_EACH (section, rank->sections) {
        section->is_mixed |= has_mixed && (section->is_cut || follows_cut);
        follows_cut = section->is_cut;
    }
}

static void collect_sections(SsDocument *document, GArray *splitters)
{
    guint first_number = 0;
    for (guint i = 0; i < splitters->len; i++) {
        Splitter *splitter = &g_array_index(splitters, Splitter, i);
        guint count = splitter->section.number + (splitter->has_op || splitter->section.pass);
        ss_splitter_finish_section(splitter);
        spread_mixing(&splitter->rank);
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
        next = ss_splitter_take(splitter, &row, &lines_before);
    }
    collect_sections(document, splitters);
}
