#include "present/text.h"

#include <glib/gi18n.h>

#include "base/columns.h"

enum { FIELD_INDENT = 4, GUTTER_WIDTH = 6 };

static const char *const escapes[] = {
    [SS_STYLE_BOLD] = "1",       [SS_STYLE_DIM] = "2",    [SS_STYLE_GOOD] = "1;32",
    [SS_STYLE_WARNING] = "1;35", [SS_STYLE_BAD] = "1;31", [SS_STYLE_NOTE] = "1;36",
};

static void add_words(SsText *text, SsTextStyle style, const char *bytes)
{
    g_autofree char *words = g_utf8_make_valid(bytes, -1);
    gboolean styled = text->coloured && style != SS_STYLE_PLAIN;
    if (styled)
        g_string_append_printf(text->out, "\033[%sm", escapes[style]);
    const char *plain = words;
    for (const char *at = words; *at; at = g_utf8_next_char(at)) {
        if ((*at >= ' ' && *at <= '~') || !g_unichar_iscntrl(g_utf8_get_char(at)))
            continue;
        g_string_append_len(text->out, plain, at - plain);
        g_string_append_c(text->out, ' ');
        plain = g_utf8_next_char(at);
    }
    g_string_append(text->out, plain);
    if (styled)
        g_string_append(text->out, "\033[0m");
}

G_GNUC_PRINTF(3, 0)
static void add_formatted(SsText *text, SsTextStyle style, const char *format, va_list arguments)
{
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    add_words(text, style, bytes);
}

static void add_spaces(SsText *text, int count)
{
    for (; count > 0; count--)
        g_string_append_c(text->out, ' ');
}

void ss_text_add(SsText *text, SsTextStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, style, format, arguments);
    va_end(arguments);
}

void ss_text_add_line(SsText *text, SsTextStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, style, format, arguments);
    va_end(arguments);
    ss_text_end_line(text);
}

void ss_text_add_padded(SsText *text, SsTextStyle style, const char *words, guint width)
{
    add_words(text, style, words);
    add_spaces(text, MAX((int)width - (int)ss_text_columns(words), 1));
}

void ss_text_end_line(SsText *text)
{
    while (text->out->len && text->out->str[text->out->len - 1] == ' ')
        g_string_truncate(text->out, text->out->len - 1);
    g_string_append_c(text->out, '\n');
}

void ss_text_start_field(SsText *text, SsTextStyle style, const char *label, guint width)
{
    add_spaces(text, FIELD_INDENT);
    ss_text_add_padded(text, style, label, width);
}

void ss_text_add_field(SsText *text, const char *label, guint width, const char *value)
{
    g_auto(GStrv) lines = g_strsplit(value ? value : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        ss_text_start_field(text, SS_STYLE_DIM, line == lines ? label : "", width);
        add_words(text, SS_STYLE_PLAIN, *line);
        ss_text_end_line(text);
    }
}

void ss_text_add_excerpt(SsText *text, guint line, const char *excerpt)
{
    if (!excerpt)
        return;
    int length = (int)strcspn(excerpt, "\n");
    ss_text_add(text, SS_STYLE_DIM, "%*u | ", GUTTER_WIDTH, line);
    ss_text_add_line(text, SS_STYLE_PLAIN, "%.*s", length, excerpt);
    ss_text_add(text, SS_STYLE_DIM, "%*s | ", GUTTER_WIDTH, "");
    ss_text_add_line(text, SS_STYLE_GOOD, "%s", excerpt + length + 1);
}

void ss_text_add_assumptions(SsText *text, SsStrings assumptions)
{
    if (assumptions.length == 0)
        return;
    ss_text_add(text, SS_STYLE_NOTE, "%s", _("assuming:"));
    SS_EACH (assumption, assumptions)
        ss_text_add(text, SS_STYLE_PLAIN, "%s %s", assumption == assumptions.items ? "" : ",", *assumption);
    ss_text_end_line(text);
}
