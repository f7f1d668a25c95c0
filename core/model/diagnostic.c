#include "model/diagnostic.h"

#include "base/error.h"

enum { EXCERPT_CHARACTERS_BEFORE = 70, EXCERPT_CHARACTERS_AFTER = 50 };

char *ss_input_excerpt(const char *text, guint line, guint column)
{
    for (guint number = 1; text && number < line; number++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    if (!text || line == 0)
        return NULL;
    const char *end = text + strcspn(text, "\r\n");
    const char *caret = text + MIN(MAX(column, 1) - 1, (gsize)(end - text));
    const char *from = caret;
    for (int i = 0; i < EXCERPT_CHARACTERS_BEFORE && from > text; i++)
        from = g_utf8_prev_char(from);

    GString *excerpt = g_string_new(from > text ? "..." : "");
    gsize indent = excerpt->len;
    int after = 0;
    for (const char *at = from; at < end && after < EXCERPT_CHARACTERS_AFTER; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* Control characters would move the caret, or command the terminal. */
        g_string_append_unichar(excerpt, g_unichar_iscntrl(character) ? ' ' : character);
        if (at >= caret)
            after++;
        else if (!g_unichar_iszerowidth(character))
            indent += g_unichar_iswide(character) ? 2 : 1;
    }
    g_string_append_printf(excerpt, "%s\n%*s^", after == EXCERPT_CHARACTERS_AFTER ? "..." : "", (int)indent,
                           "");
    return g_string_free(excerpt, FALSE);
}

SsDiagnostic ss_diagnostic_from_error(const GError *error)
{
    /* Bad input is placed at the start of its file. Any other failure has no place. */
    guint start = g_error_matches(error, SS_ERROR, SS_ERROR_INPUT) ? 1 : 0;
    return (SsDiagnostic){start, start, error->message};
}

char *ss_diagnostic_format(const SsDiagnostic *diagnostic, const char *path, const char *text)
{
    if (diagnostic->line == 0)
        return g_strdup_printf("%s: error: %s", path, diagnostic->message);
    g_autofree char *excerpt = ss_input_excerpt(text, diagnostic->line, diagnostic->column);
    return g_strdup_printf("%s:%u:%u: error: %s%s%s", path, diagnostic->line, diagnostic->column,
                           diagnostic->message, excerpt ? "\n" : "", excerpt ? excerpt : "");
}
