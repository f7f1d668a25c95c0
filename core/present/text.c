#include "present/text.h"

#include <glib/gi18n.h>

#include "base/columns.h"

enum { FIELD_INDENT = 4, GUTTER_WIDTH = 6 };

static const char *const escapes[] = {
    [SS_STYLE_BOLD] = "1",       [SS_STYLE_DIM] = "2",    [SS_STYLE_GOOD] = "1;32",
    [SS_STYLE_WARNING] = "1;35", [SS_STYLE_BAD] = "1;31", [SS_STYLE_NOTE] = "1;36",
};

G_GNUC_PRINTF(3, 0)
static void add_formatted(SsText *text, SsTextStyle style, const char *format, va_list arguments)
{
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    g_autofree char *words = g_utf8_make_valid(bytes, -1);
    gboolean styled = text->coloured && style != SS_STYLE_PLAIN;
    if (styled)
        g_string_append_printf(text->out, "\033[%sm", escapes[style]);
    for (const char *at = words; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isprint(*at)) {
            g_string_append_c(text->out, *at);
            continue;
        }
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(text->out, g_unichar_iscntrl(character) ? ' ' : character);
    }
    if (styled)
        g_string_append(text->out, "\033[0m");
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
    ss_text_add(text, style, "%s", words);
    g_string_append_printf(text->out, "%*s", MAX((int)width - (int)ss_text_columns(words), 1), "");
}

void ss_text_end_line(SsText *text)
{
    while (text->out->len && text->out->str[text->out->len - 1] == ' ')
        g_string_truncate(text->out, text->out->len - 1);
    g_string_append_c(text->out, '\n');
}

void ss_text_start_field(SsText *text, SsTextStyle style, const char *label, guint width)
{
    ss_text_add(text, SS_STYLE_PLAIN, "%*s", FIELD_INDENT, "");
    ss_text_add_padded(text, style, label, width);
}

void ss_text_add_field(SsText *text, const char *label, guint width, const char *value)
{
    g_auto(GStrv) lines = g_strsplit(value ? value : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        ss_text_start_field(text, SS_STYLE_DIM, line == lines ? label : "", width);
        ss_text_add_line(text, SS_STYLE_PLAIN, "%s", *line);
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
