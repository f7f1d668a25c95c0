#include "base/columns.h"

static guint character_columns(gunichar character)
{
    if (character < 0x80)
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

guint ss_text_columns(const char *text)
{
    guint columns = 0;
    for (; text && *text; text = g_utf8_next_char(text))
        columns += character_columns(g_utf8_get_char(text));
    return columns;
}

const char *ss_text_skip_columns(const char *text, guint columns)
{
    for (guint used = 0; *text; text = g_utf8_next_char(text)) {
        used += character_columns(g_utf8_get_char(text));
        if (used > columns)
            break;
    }
    return text;
}

const char *ss_text_shorten(SsArena *arena, const char *text, guint columns)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gboolean fits = *ss_text_skip_columns(valid, columns) == '\0';
    const char *end = ss_text_skip_columns(valid, fits ? columns : columns - 1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = valid; at < end; at = g_utf8_next_char(at)) {
        /* XML has no way to write most control characters. */
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_isprint(character) ? character : ' ');
    }
    return ss_arena_printf(arena, "%s%s", line->str, fits ? "" : "…");
}
