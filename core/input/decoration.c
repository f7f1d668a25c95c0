#include "input/decoration.h"

#include <string.h>

#include "input/prefixes.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define RESET_CHARACTER_SET "\033(B" /* which `tput sgr0` writes */
#define STARTS_OF_STYLING "\033\xc2\xef" SS_STAND_IN_FOR_NUL

/* Bytes that were taken out of a line. As many blanks were put at its end. */
typedef struct {
    guint offset; /* in the text as it is now */
    guint length;
} Removal;

static gsize length_if_at(const char *at, const char *mark)
{
    return strncmp(at, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

/* 0 unless something that a terminal does not show starts here. */
static gsize invisible_length(const char *at)
{
    if (at[0] != '\033')
        return length_if_at(at, BYTE_ORDER_MARK);
    if (at[1] != '[')
        return length_if_at(at, RESET_CHARACTER_SET);
    const char *letter = at + 2 + strspn(at + 2, G_CSET_DIGITS ";?");
    return g_ascii_isalpha(*letter) ? letter + 1 - at : 0;
}

/* Colours from a terminal, and the spaces of a web page. Inside a string they are the string's own. Returns
 * the end of the line. */
static char *remove_styling_from_line(const char *text, char *line, GArray *removals)
{
    gboolean in_string = FALSE;
    char *out = line;
    char *at = line;
    while (*at && *at != '\n') {
        gsize length = 0;
        if (*at == *SS_STAND_IN_FOR_NUL) {
            length = strspn(at, SS_STAND_IN_FOR_NUL);
        } else if (!in_string && length_if_at(at, NO_BREAK_SPACE)) {
            at[1] = ' ';
            length = 1;
        } else if (!in_string) {
            length = invisible_length(at);
        }
        if (length) {
            g_array_append_vals(removals, &(Removal){out - text, length}, 1);
            at += length;
            continue;
        }
        if (*at == '"')
            in_string = !in_string;
        else if (in_string && at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
            *out++ = *at++;
        *out++ = *at++;
    }
    memset(out, ' ', at - out);
    return at;
}

static char *start_of_line(char *text, const char *at)
{
    char *newline = memrchr(text, '\n', at - text);
    return newline ? newline + 1 : text;
}

static GArray *remove_styling(char *text)
{
    GArray *removals = g_array_new(FALSE, FALSE, sizeof(Removal));
    for (char *at = text; (at = strpbrk(at, STARTS_OF_STYLING));)
        at = remove_styling_from_line(text, start_of_line(text, at), removals);
    return removals;
}

/* Moves what is left of each styled line back to the column that it has in the file. Returns whether any of
 * them may be IR. */
static gboolean restore_columns(char *text, const GArray *removals)
{
    gboolean has_ir = FALSE;
    for (guint i = 0; i < removals->len;) {
        const Removal *all = &g_array_index(removals, Removal, 0);
        SsLine line;
        const char *next = ss_line_read(start_of_line(text, text + all[i].offset), &line);
        gsize start = line.start - text;
        gsize shift = 0;
        for (; i < removals->len && text + all[i].offset < next; i++)
            shift += all[i].offset <= start ? all[i].length : 0;
        if (line.start == line.end)
            continue;
        has_ir |= ss_line_kind(line) != SS_LINE_OTHER;
        memmove(text + start + shift, line.start, line.end - line.start);
        memset(text + start, ' ', shift);
    }
    return has_ir;
}

SsDecoration ss_remove_decoration(char *text)
{
    if (!strchr(text, '\n'))
        g_strdelimit(text, "\r", '\n');
    g_autoptr(GArray) removals = remove_styling(text);
    SsDecoration decoration = {.prefixes = ss_find_prefixes(text)};
    decoration.may_have_ranks = ss_tell_ranks_apart(text, decoration.prefixes);
    for (guint i = 0; i < decoration.prefixes->len; i++) {
        const SsPrefix *prefix = &g_array_index(decoration.prefixes, SsPrefix, i);
        memset(text + prefix->start, ' ', prefix->length);
    }
    decoration.has_touched_ir = restore_columns(text, removals) || decoration.prefixes->len;
    return decoration;
}
