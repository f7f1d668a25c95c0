/* A prefix is fields, punctuation and padding. Only its punctuation is the same on every line. */
#include "input/prefixes.h"

#include <string.h>

static gboolean is_in_word(char character)
{
    return g_ascii_isalnum(character) || character == '_' || (guchar)character >= 0x80;
}

static gboolean is_joint(char character)
{
    return character == '.' || character == ',' || character == ':' || character == '-';
}

/* A whole time is one field, so it still matches where a logger leaves out a fraction of 0. */
static SsLine field_at(const char *start, const char *end)
{
    const char *at = start + 1;
    while (at < end && (is_in_word(*at) ||
                        (is_joint(*at) && at + 1 < end && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]))))
        at++;
    return (SsLine){start, at};
}

SsLine ss_prefix_take_field(SsLine *rest)
{
    while (rest->start < rest->end && !is_in_word(*rest->start))
        rest->start++;
    SsLine field = rest->start < rest->end ? field_at(rest->start, rest->end) : *rest;
    rest->start = field.end;
    return field;
}

/* Returns whether there was one. */
static gboolean skip_number(SsLine *field)
{
    const char *start = field->start;
    while (field->start < field->end && (g_ascii_isdigit(*field->start) || is_joint(*field->start)))
        field->start++;
    return field->start > start;
}

static SsPrefixMatch compare_fields(SsLine a, SsLine b)
{
    while (skip_number(&a) == skip_number(&b)) {
        if (a.start == a.end && b.start == b.end)
            return SS_SAME_WORDS;
        if (a.start == a.end || b.start == b.end || *a.start++ != *b.start++)
            break;
    }
    return SS_SAME_PUNCTUATION;
}

SsPrefixMatch ss_prefix_match(SsLine prefix, SsLine line, SsLine *found)
{
    SsPrefixMatch match = SS_SAME_WORDS;
    const char *at = line.start;
    for (const char *wanted = prefix.start; wanted < prefix.end;) {
        if (at == line.end && !g_ascii_isspace(*wanted))
            return SS_NO_MATCH;
        if (g_ascii_isspace(*wanted)) {
            wanted++;
        } else if (g_ascii_isspace(*at)) {
            at++;
        } else if (is_in_word(*wanted) && is_in_word(*at)) {
            SsLine a = field_at(wanted, prefix.end);
            SsLine b = field_at(at, line.end);
            if (compare_fields(a, b) != SS_SAME_WORDS)
                match = SS_SAME_PUNCTUATION;
            wanted = a.end;
            at = b.end;
        } else if (*wanted++ != *at++) {
            return SS_NO_MATCH;
        }
    }
    *found = (SsLine){line.start, at};
    return match;
}
