/* Words in English, which JSON needs, and in the user's language at once. */
#pragma once

#include "base/arena.h"

typedef enum { SS_TRANSLATED, SS_UNTRANSLATED } SsLanguage;

typedef struct {
    const char *english;    /* NULL for no phrase */
    const char *translated; /* NULL where there is no translation */
} SsPhrase;

/* For code and numbers, which no language changes. */
static inline SsPhrase ss_verbatim(const char *text)
{
    return (SsPhrase){text, NULL};
}

static inline const char *ss_phrase_in(SsPhrase phrase, SsLanguage language)
{
    return language == SS_TRANSLATED && phrase.translated ? phrase.translated : phrase.english;
}

/* xgettext collects the formats of these two. That of the second has a %s for each phrase. */
SsPhrase ss_phrase(SsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
SsPhrase ss_phrase_of(SsArena *arena, const char *format, SsPhrase first, SsPhrase second);

SsPhrase ss_phrase_copy(SsArena *arena, SsPhrase phrase);
