#include "graph/rows.h"

#include "base/sharing.h"

enum { FORMULA_ROWS = 3, PROSE_ROWS = 60 };

/* Where to end a row: in a formula, after a conjunct or a list item if possible; else between words. */
static const char *find_break(const char *text, guint columns, gboolean is_prose)
{
    static const char *const separators[] = {"&& ", "|| ", ", ", " + ", " "};
    const char *limit = ss_text_skip_columns(text, columns);
    for (gsize i = is_prose ? G_N_ELEMENTS(separators) - 1 : 0; *limit && i < G_N_ELEMENTS(separators); i++) {
        const char *found = g_strrstr_len(text, limit - text + 1, separators[i]);
        if (found && found - text >= columns / 3)
            return found + strlen(separators[i]);
    }
    return limit;
}

static void wrap(SsArena *arena, SsFactLines *rows, SsFactLine line, guint columns, gboolean is_prose)
{
    guint most = is_prose ? PROSE_ROWS : FORMULA_ROWS;
    const char *rest = ss_text_shorten(arena, line.text, (most + 1) * columns);
    for (guint row = 1; *rest; row++) {
        const char *end = row < most ? find_break(rest, columns, is_prose) : rest + strlen(rest);
        line.text = ss_text_shorten(arena, g_strchomp(ss_arena_strndup(arena, rest, end - rest)), columns);
        SS_APPEND(arena, *rows, line);
        line.label = line.label ? "" : NULL;
        rest = end;
    }
}

void ss_wrap_formula(SsArena *arena, SsFactLines *rows, SsFactLine line, guint columns)
{
    wrap(arena, rows, line, columns, FALSE);
}

void ss_wrap_prose(SsArena *arena, SsFactLines *rows, SsFactLine line, guint columns)
{
    /* Any graph may be exported, and once wrapped a path could not be told. */
    g_autofree char *shared = ss_text_for_sharing(line.text);
    g_auto(GStrv) paragraphs = g_strsplit(shared, "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        line.text = *paragraph;
        wrap(arena, rows, line, columns, TRUE);
        line.label = line.label ? "" : NULL;
    }
}

guint ss_label_indent(const SsFactLines *rows)
{
    guint widest = 0;
    SS_EACH (row, *rows)
        widest = MAX(widest, ss_text_columns(row->label));
    return widest + 1;
}
