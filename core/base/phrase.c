#include "base/phrase.h"

#include <glib/gi18n.h>

SsPhrase ss_phrase(SsArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *english = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* gettext returns its argument where it has no translation. */
    const char *translation = _(format);
    va_start(arguments, format);
    g_autofree char *translated = translation == format ? NULL : g_strdup_vprintf(translation, arguments);
    va_end(arguments);
    return ss_phrase_copy(arena, (SsPhrase){english, translated});
}

SsPhrase ss_phrase_of(SsArena *arena, const char *format, SsPhrase first, SsPhrase second)
{
    SsPhrase phrase = ss_verbatim(ss_arena_printf(arena, format, first.english, second.english));
    const char *translation = _(format);
    if (translation != format || first.translated || second.translated)
        phrase.translated = ss_arena_printf(arena, translation, ss_phrase_in(first, SS_TRANSLATED),
                                            ss_phrase_in(second, SS_TRANSLATED));
    return phrase;
}

SsPhrase ss_phrase_copy(SsArena *arena, SsPhrase phrase)
{
    return (SsPhrase){ss_arena_strdup(arena, phrase.english), ss_arena_strdup(arena, phrase.translated)};
}
