#include "config.h"

#include "trace/input.h"

#include <glib/gi18n.h>

#include "base/error.h"

enum {
    MAX_INPUT_MEGABYTES = 256,
    READ_SIZE = 256 * 1024,
    EXCERPT_CHARACTERS_BEFORE = 70,
    EXCERPT_CHARACTERS_AFTER = 50,
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *ss_input_read(GInputStream *stream, GCancellable *cancellable, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (gssize got = 1; got > 0;) {
        gsize start = bytes->len;
        g_string_set_size(bytes, start + READ_SIZE);
        got = g_input_stream_read(stream, bytes->str + start, READ_SIZE, cancellable, error);
        if (got < 0)
            return NULL;
        g_string_truncate(bytes, start + got);
        if (memchr(bytes->str + start, '\0', got)) {
            g_set_error_literal(
                error, SS_ERROR, SS_ERROR_INPUT,
                _("this is a binary or UTF-16 file; Triton IR is UTF-8 text, such as a .ttir file"));
            return NULL;
        }
        if (bytes->len > (gsize)MAX_INPUT_MEGABYTES << 20) {
            g_set_error(error, SS_ERROR, SS_ERROR_INPUT, _("the file is larger than the limit of %d MB"),
                        MAX_INPUT_MEGABYTES);
            return NULL;
        }
    }
    if (bytes->len == 0) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT, _("the file is empty"));
        return NULL;
    }
    gsize mark = g_str_has_prefix(bytes->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_utf8_make_valid(bytes->str + mark, (gssize)(bytes->len - mark));
}

char *ss_input_read_file(GFile *file, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    return stream ? ss_input_read(G_INPUT_STREAM(stream), cancellable, error) : NULL;
}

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

char *ss_diagnostic_format(const SsDiagnostic *diagnostic, const char *path, const char *text)
{
    if (diagnostic->line == 0)
        return g_strdup_printf("%s: error: %s", path, diagnostic->message);
    g_autofree char *excerpt = ss_input_excerpt(text, diagnostic->line, diagnostic->column);
    return g_strdup_printf("%s:%u:%u: error: %s%s%s", path, diagnostic->line, diagnostic->column,
                           diagnostic->message, excerpt ? "\n" : "", excerpt ? excerpt : "");
}
