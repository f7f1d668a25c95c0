#include "input/section-text.h"

char *ss_section_text(const SsDocument *document, const SsSection *section, SsArena *arena)
{
    gsize length = section->span.length;
    SS_EACH (gap, section->gaps)
        length -= gap->length - gap->lines;
    char *text = SS_NEW_ARRAY(arena, char, length + 1);
    char *out = text;
    gsize start = section->span.start;
    SS_EACH (gap, section->gaps) {
        out = mempcpy(out, document->text + start, gap->start - start);
        memset(out, '\n', gap->lines);
        out += gap->lines;
        start = gap->start + gap->length;
    }
    memcpy(out, document->text + start, text + length - out);
    return text;
}

SsSectionLines ss_section_lines(const SsDocument *document, const SsSection *section)
{
    return (SsSectionLines){.number = section->lines_before,
                            .text = document->text,
                            .section = section,
                            .next = document->text + section->span.start};
}

gboolean ss_section_lines_next(SsSectionLines *lines)
{
    const SsSection *section = lines->section;
    while (lines->next < lines->text + section->span.start + section->span.length) {
        const char *start = lines->next;
        const SsGap *gap =
            lines->gaps_passed < section->gaps.length ? &section->gaps.items[lines->gaps_passed] : NULL;
        if (gap && start == lines->text + gap->start) {
            lines->next += gap->length;
            lines->number += gap->lines;
            lines->gaps_passed++;
            continue;
        }
        lines->next = ss_line_read(start, &lines->line);
        lines->number++;
        lines->column = lines->line.start - start + 1;
        if (lines->line.start < lines->line.end)
            return TRUE;
    }
    return FALSE;
}

static gboolean are_equal(SsLine a, SsLine b)
{
    return a.end - a.start == b.end - b.start && memcmp(a.start, b.start, a.end - a.start) == 0;
}

gboolean ss_sections_have_same_text(const SsDocument *document, const SsSection *a, const SsSection *b)
{
    if (a->span.length == b->span.length && !a->gaps.length && !b->gaps.length &&
        memcmp(document->text + a->span.start, document->text + b->span.start, a->span.length) == 0)
        return TRUE;
    SsSectionLines first = ss_section_lines(document, a);
    SsSectionLines second = ss_section_lines(document, b);
    while (ss_section_lines_next(&first))
        if (!ss_section_lines_next(&second) || !are_equal(first.line, second.line))
            return FALSE;
    return !ss_section_lines_next(&second);
}

guint ss_section_hash(const SsDocument *document, const SsSection *section)
{
    guint hash = 0;
    for (SsSectionLines lines = ss_section_lines(document, section); ss_section_lines_next(&lines);)
        hash = hash * 33 + (guint)ss_line_hash(lines.line);
    return hash;
}
