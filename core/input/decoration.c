#include "input/decoration.h"

#include <glib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

/* A time, a rank or a process that a logger puts before every line. */
static void blank_prefixes(char *text)
{
    g_autoptr(GRegex) prefix = NULL;
    for (char *line = text; *line; line += *line == '\n') {
        char *end = strchrnul(line, '\n');
        if (g_ascii_isdigit(*line) || *line == '[' || *line == '(' || *line == '\033') {
            if (!prefix)
                prefix =
                    g_regex_new("(?:(?:\\[?\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:[\\d.,]+Z?\\]?"
                                "|\\[(?:rank|default)\\d+\\]:|\\([\\w-]+ pid=\\d+\\)|\\e\\[[\\d;]*m) ?){1,8}",
                                G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
            g_autoptr(GMatchInfo) match = NULL;
            int length = 0;
            if (g_regex_match_full(prefix, line, end - line, 0, 0, &match, NULL) &&
                g_match_info_fetch_pos(match, 0, NULL, &length))
                memset(line, ' ', length);
        }
        line = end;
    }
}

/* 0 unless a terminal's control sequence starts here. */
static gsize escape_length(const char *at)
{
    if (at[0] != '\033' || at[1] != '[')
        return 0;
    const char *letter = at + 2 + strspn(at + 2, G_CSET_DIGITS ";");
    return g_ascii_isalpha(*letter) ? letter + 1 - at : 0;
}

/* Colours from a terminal, and the spaces of a web page. Inside a string they are the string's own. */
static void remove_styling(char *text)
{
    if (!strchr(text, '\033') && !strchr(text, NO_BREAK_SPACE[0]))
        return;
    gboolean in_string = FALSE;
    char *out = text;
    for (const char *at = text; *at;) {
        if (!in_string && escape_length(at)) {
            at += escape_length(at);
        } else if (!in_string && strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
            *out++ = ' ';
            at += strlen(NO_BREAK_SPACE);
        } else {
            if (*at == '\n' || *at == '"')
                in_string = *at == '"' && !in_string;
            else if (in_string && at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
                *out++ = *at++;
            *out++ = *at++;
        }
    }
    *out = '\0';
}

void ss_remove_decoration(char *text)
{
    if (!strchr(text, '\n'))
        g_strdelimit(text, "\r", '\n');
    blank_prefixes(text);
    remove_styling(text);
}
