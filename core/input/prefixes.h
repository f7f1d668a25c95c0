/* What a logger puts before every line: a time, a level, a rank. The parts of ss_remove_decoration(). */
#pragma once

#include "input/decoration.h"
#include "input/lines.h"

/* Takes a prefix's next field from `rest`: a word, a number, or numbers joined as in a date. It is empty if
 * there is no other. */
SsLine ss_prefix_take_field(SsLine *rest);

typedef enum {
    SS_NO_MATCH,
    SS_SAME_PUNCTUATION, /* with other words in it */
    SS_SAME_WORDS,       /* only numbers and padding differ */
} SsPrefixMatch;

/* Whether `line` starts with something like `prefix`. If so, sets `found` to that. */
SsPrefixMatch ss_prefix_match(SsLine prefix, SsLine line, SsLine *found);

/* The SsPrefix of each line that has one. What stands before only the first line of a module is blanked at
 * once. */
GArray *ss_find_prefixes(char *text);

/* Gives each prefix its rank. Returns whether they differ in more than the time of day. */
gboolean ss_tell_ranks_apart(const char *text, GArray *prefixes);
