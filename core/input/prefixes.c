/* Some lines show where their IR starts, whatever stands before it: a dump's header, an alias, and the first
 * line of a module or a function. Those are anchors. What stands before one is a prefix if later lines have
 * IR after something like it. From there on it is looked for on every line. */
#include "input/prefixes.h"

#include <string.h>

enum {
    LONGEST_PREFIX = 1024,
    MOST_KNOWN = 16,
    /* The lines that are read ahead to bear a prefix out. Each line of the file pays for a few, so that a log
     * full of false anchors is still read in linear time. */
    MOST_AHEAD = 4096,
    AHEAD_FOR_A_LINE = 16,
    ENOUGH_LOCATIONS = 8,
};

typedef struct {
    SsLine known[MOST_KNOWN]; /* the prefixes that were learnt last */
    guint learnt;
    gboolean is_in_prefixed; /* the last line of IR had a prefix */
    guint may_read_ahead;
} Finder;

static SsLine nothing_of(SsLine line)
{
    return (SsLine){line.start, line.start};
}

static SsLine after(SsLine line, SsLine prefix)
{
    return ss_line_trim((SsLine){prefix.end, line.end});
}

/* For the splitter, a header may follow other output on its line. */
static SsLineKind kind_at_start(SsLine line)
{
    SsLineKind kind = ss_line_kind(line);
    return kind == SS_LINE_DUMP_HEADER && !ss_line_starts_with(line, "//") ? SS_LINE_OTHER : kind;
}

static gboolean is_alias(SsLineKind kind)
{
    return kind == SS_LINE_ALIAS || kind == SS_LINE_LOCATION_ALIAS;
}

static gboolean may_be_ir(SsLine line)
{
    return line.start < line.end && (kind_at_start(line) != SS_LINE_OTHER || ss_line_may_be_inner_ir(line));
}

/* A line that starts with a word is not, since a logger's name can look like an op's. */
static gboolean is_surely_ir(SsLine line)
{
    if (line.start == line.end || g_ascii_isalpha(*line.start))
        return FALSE;
    return *line.start == '%' || ss_line_starts_with(line, "#loc") || kind_at_start(line) != SS_LINE_OTHER;
}

static gboolean is_in_name(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '.';
}

static gboolean is_anchor(SsLine line)
{
    const char *end = line.start;
    while (end < line.end && is_in_name(*end))
        end++;
    SsLine word = {line.start, end};
    if (ss_line_ends_with(word, "module"))
        return ss_line_kind(line) == SS_LINE_MODULE && ss_line_find(line, "{");
    if (ss_line_ends_with(word, "func"))
        return ss_line_kind(line) == SS_LINE_FUNCTION && ss_line_find(line, "(");
    if (!strchr("/#!\"", *line.start))
        return FALSE;
    SsLineKind kind = kind_at_start(line);
    return is_alias(kind) || kind == SS_LINE_DUMP_HEADER || kind == SS_LINE_MODULE ||
           kind == SS_LINE_FUNCTION;
}

/* From the first anchor to the end of the line; empty if there is none. */
static SsLine find_anchor(SsLine line)
{
    const char *limit = line.start + MIN(line.end - line.start, LONGEST_PREFIX);
    for (const char *at = line.start; at < limit; at++) {
        gboolean is_inside_name = at > line.start && is_in_name(*at) && (is_in_name(at[-1]) || at[-1] == '@');
        if (!is_inside_name && *at != ' ' && is_anchor((SsLine){at, line.end}))
            return (SsLine){at, line.end};
    }
    return (SsLine){line.end, line.end};
}

/* In clean IR an anchor can stand in a string or a comment, or after a brace or another op. */
static gboolean may_be_prefix(SsLine text)
{
    gboolean in_string = FALSE;
    int braces = 0;
    for (const char *at = text.start; at < text.end; at++) {
        gboolean is_comment = at[0] == '/' && at[1] == '/' && (at == text.start || at[-1] != ':');
        if (is_comment || (at[0] == '%' && g_ascii_isalnum(at[1])))
            return FALSE;
        in_string ^= *at == '"';
        braces += (*at == '{') - (*at == '}');
    }
    return !in_string && braces == 0 && ss_line_kind(text) == SS_LINE_OTHER;
}

/* Whether the lines from `next` on have the rest of a module after something like `prefix`. Messages that
 * each quote a line of IR do not. */
static gboolean is_borne_out(Finder *finder, SsLine prefix, const char *next)
{
    guint inner_lines = 0;
    guint locations = 0;
    gboolean has_same_words = FALSE;
    for (; *next && finder->may_read_ahead; finder->may_read_ahead--) {
        SsLine line;
        SsLine found;
        next = ss_line_read(next, &line);
        SsPrefixMatch match = ss_prefix_match(prefix, line, &found);
        if (!match || (match == SS_SAME_WORDS ? is_surely_ir(line) : may_be_ir(line)))
            continue;
        SsLineKind kind = kind_at_start(after(line, found));
        if (kind == SS_LINE_OTHER || kind == SS_LINE_BLANK)
            continue;
        has_same_words |= match == SS_SAME_WORDS;
        inner_lines += kind == SS_LINE_OP || kind == SS_LINE_SEQUEL;
        locations += kind == SS_LINE_LOCATION_ALIAS;
        if (has_same_words && (inner_lines >= 2 || locations >= ENOUGH_LOCATIONS))
            return TRUE;
    }
    return FALSE;
}

static SsLine learn(Finder *finder, SsLine prefix)
{
    finder->known[finder->learnt++ % MOST_KNOWN] = prefix;
    return prefix;
}

/* The longest start of the line that is like a known prefix. Other words are allowed only before IR. */
static SsLine known_prefix(const Finder *finder, SsLine line, SsPrefixMatch least)
{
    SsLine longest = nothing_of(line);
    for (guint i = 0; i < MIN(finder->learnt, MOST_KNOWN); i++) {
        SsLine found;
        if (ss_prefix_match(finder->known[i], line, &found) >= least && found.end > longest.end &&
            (least == SS_SAME_WORDS || may_be_ir(after(line, found))))
            longest = found;
    }
    return longest;
}

/* Whether the aliases from `next` on, each after `prefix`, define the name that `alias` does. */
static gboolean is_defined_again(SsLine alias, SsLine prefix, const char *next)
{
    gsize length = strcspn(alias.start, " =") + 1;
    for (SsLine line, found; *next;) {
        next = ss_line_read(next, &line);
        if (!ss_prefix_match(prefix, line, &found) || !is_alias(ss_line_kind(after(line, found))))
            break;
        if (strncmp(after(line, found).start, alias.start, length) == 0)
            return TRUE;
    }
    return FALSE;
}

/* A message of many lines has its logger's prefix, or its exception's name, on only the first. Then the line
 * at `next` goes on from the anchor, after at most a part of `prefix`. If so, sets `shared` to that part. */
static gboolean starts_message(const Finder *finder, SsLine prefix, SsLine anchor, const char *next,
                               SsLine *shared)
{
    SsLine line;
    ss_line_read(next, &line);
    SsLine outer = known_prefix(finder, line, SS_SAME_WORDS);
    if (!may_be_ir(after(line, outer)))
        outer = ss_line_trim((SsLine){line.start, find_anchor(line).start});
    SsLine found;
    if (ss_prefix_match(outer, prefix, &found) != SS_SAME_WORDS || found.end == prefix.end)
        return FALSE;
    SsLineKind first = ss_line_kind(anchor);
    SsLineKind second = kind_at_start(after(line, outer));
    gboolean goes_on = FALSE;
    if (is_alias(first))
        goes_on = (is_alias(second) || second == SS_LINE_MODULE || second == SS_LINE_FUNCTION) &&
                  strchr(")>", anchor.end[-1]) && !is_defined_again(anchor, outer, next);
    else if (ss_line_ends_with(anchor, "{"))
        goes_on =
            second == SS_LINE_OP || second == (first == SS_LINE_MODULE ? SS_LINE_FUNCTION : SS_LINE_SEQUEL);
    *shared = goes_on ? found : *shared;
    return goes_on;
}

static gboolean is_whole_module(SsLine anchor)
{
    return ss_line_kind(anchor) == SS_LINE_MODULE && ss_line_find(anchor, ".func") &&
           ss_line_depth_change(anchor) == 0;
}

/* Empty if the line has none. `next` is where the line after it starts. */
static SsLine prefix_of(Finder *finder, SsLine line, const char *next)
{
    if (is_surely_ir(line))
        return nothing_of(line);
    SsLine known = known_prefix(finder, line, SS_SAME_WORDS);
    SsLine rest = after(line, known);
    if (is_surely_ir(rest))
        return known;
    if (finder->is_in_prefixed && !may_be_ir(rest)) {
        SsLine reworded = known_prefix(finder, line, SS_SAME_PUNCTUATION);
        if (reworded.end > known.end)
            return learn(finder, reworded);
    }
    SsLine anchor = find_anchor(rest);
    SsLine before = ss_line_trim((SsLine){line.start, anchor.start});
    if (anchor.start > rest.start && anchor.start < anchor.end && may_be_prefix(before)) {
        if (is_borne_out(finder, before, next))
            return learn(finder, before);
        if (starts_message(finder, before, anchor, next, &known) || is_whole_module(anchor)) {
            memset((char *)known.end, ' ', anchor.start - known.end);
            return known;
        }
    }
    return finder->is_in_prefixed || may_be_ir(rest) ? known : nothing_of(line);
}

GArray *ss_find_prefixes(char *text)
{
    GArray *prefixes = g_array_new(FALSE, FALSE, sizeof(SsPrefix));
    Finder finder = {.may_read_ahead = MOST_AHEAD};
    for (const char *next = text; *next;) {
        SsLine line;
        next = ss_line_read(next, &line);
        finder.may_read_ahead = MIN(finder.may_read_ahead + AHEAD_FOR_A_LINE, MOST_AHEAD);
        SsLine prefix = prefix_of(&finder, line, next);
        gsize length = prefix.end - prefix.start;
        if (length && length <= G_MAXUINT16) {
            g_array_append_vals(prefixes, &(SsPrefix){.start = prefix.start - text, .length = length}, 1);
            finder.is_in_prefixed = TRUE;
        } else if (finder.is_in_prefixed && line.start < line.end) {
            finder.is_in_prefixed = kind_at_start(line) == SS_LINE_OTHER;
        }
    }
    return prefixes;
}
