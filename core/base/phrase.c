#include "config.h"

#include "base/phrase.h"

#include <glib/gi18n.h>

static SsPhrase adopt(SsArena *arena, char *english, char *translated)
{
    SsPhrase phrase =
        ss_phrase_copy(arena, (SsPhrase){english, g_str_equal(english, translated) ? NULL : translated});
    g_free(english);
    g_free(translated);
    return phrase;
}

SsPhrase ss_phrase(SsArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *english = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    char *translated = g_strdup_vprintf(_(format), arguments);
    va_end(arguments);
    return adopt(arena, english, translated);
}

SsPhrase ss_phrase_of(SsArena *arena, const char *format, SsPhrase first, SsPhrase second)
{
    return adopt(
        arena, g_strdup_printf(format, first.english, second.english),
        g_strdup_printf(_(format), ss_phrase_in(first, SS_TRANSLATED), ss_phrase_in(second, SS_TRANSLATED)));
}

SsPhrase ss_phrase_copy(SsArena *arena, SsPhrase phrase)
{
    return (SsPhrase){ss_arena_strdup(arena, phrase.english), ss_arena_strdup(arena, phrase.translated)};
}
