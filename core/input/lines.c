#include "input/lines.h"

#include <string.h>

static SsLine from(SsLine line, const char *start)
{
    while (start < line.end && g_ascii_isspace(*start))
        start++;
    return (SsLine){start, line.end};
}

SsLine ss_line_trim(SsLine line)
{
    while (line.end > line.start && g_ascii_isspace(line.end[-1]))
        line.end--;
    return from(line, line.start);
}

const char *ss_line_read(const char *at, SsLine *line)
{
    const char *end = strchrnul(at, '\n');
    *line = ss_line_trim((SsLine){at + strspn(at, " "), end});
    return end + (*end == '\n');
}

gboolean ss_line_starts_with(SsLine line, const char *prefix)
{
    gsize length = strlen(prefix);
    return (gsize)(line.end - line.start) >= length && memcmp(line.start, prefix, length) == 0;
}

gboolean ss_line_ends_with(SsLine line, const char *suffix)
{
    gsize length = strlen(suffix);
    return (gsize)(line.end - line.start) >= length && memcmp(line.end - length, suffix, length) == 0;
}

/* Eight bytes at a time, since a whole log goes through it. */
guint64 ss_line_hash(SsLine line)
{
    const guint64 golden_ratio = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    guint64 hash = 0;
    for (guint64 word; line.end - line.start >= (gssize)sizeof word; line.start += sizeof word) {
        memcpy(&word, line.start, sizeof word);
        hash = (hash ^ (hash >> 32) ^ word) * golden_ratio;
    }
    for (; line.start < line.end; line.start++)
        hash = (hash ^ (guchar)*line.start) * golden_ratio;
    return hash ^ (hash >> 32);
}

const char *ss_line_find(SsLine line, const char *text)
{
    return memmem(line.start, line.end - line.start, text, strlen(text));
}

const char *ss_line_after(SsLine line, const char *text)
{
    const char *found = ss_line_find(line, text);
    return found && found + strlen(text) < line.end ? found + strlen(text) : NULL;
}

guint ss_line_number_after(SsLine line, const char *text)
{
    const char *number = ss_line_after(line, text);
    return number && g_ascii_isdigit(*number) ? MIN(g_ascii_strtoull(number, NULL, 10), G_MAXUINT) : 0;
}

static SsLine first_word(SsLine line)
{
    const char *end = line.start;
    while (end < line.end && (g_ascii_isalnum(*end) || *end == '_' || *end == '.' || *end == '$'))
        end++;
    return (SsLine){line.start, end};
}

static gboolean is_word(SsLine word, const char *text)
{
    return (gsize)(word.end - word.start) == strlen(text) && ss_line_starts_with(word, text);
}

static gboolean is_op_name(SsLine word)
{
    return ss_line_find(word, ".") && g_ascii_isalpha(*word.start) && word.end[-1] != '.';
}

static SsLineKind comment_kind(SsLine line)
{
    SsLine words = from(line, line.start + strlen("//"));
    /* A test may quote a header after CHECK:, so a real one starts with its rule. */
    if (!ss_line_starts_with(words, "-----") && !ss_line_starts_with(words, "***"))
        return SS_LINE_BLANK;
    if (ss_line_find(words, "IR Dump Before") || ss_line_find(words, "IR Dump After"))
        return SS_LINE_DUMP_HEADER;
    return is_word(words, "-----") ? SS_LINE_SEPARATOR : SS_LINE_BLANK;
}

static SsLineKind alias_kind(SsLine line)
{
    const char *end = line.start + 1;
    while (end < line.end && (g_ascii_isalnum(*end) || *end == '_' || *end == '-' || *end == '$'))
        end++;
    SsLine rest = from(line, end);
    if (end == line.start + 1 || g_ascii_isdigit(line.start[1]) || !ss_line_starts_with(rest, "="))
        return SS_LINE_OTHER;
    return ss_line_starts_with(from(rest, rest.start + 1), "loc(") ? SS_LINE_LOCATION_ALIAS : SS_LINE_ALIAS;
}

static SsLineKind generic_op_kind(SsLine line)
{
    SsLine name = first_word((SsLine){line.start + 1, line.end});
    if (!is_op_name(name) || !ss_line_starts_with((SsLine){name.end, line.end}, "\"("))
        return SS_LINE_OTHER;
    if (is_word(name, "builtin.module"))
        return SS_LINE_MODULE;
    return ss_line_find(name, ".func") ? SS_LINE_FUNCTION : SS_LINE_OP;
}

static SsLineKind definition_kind(SsLine line)
{
    const char *equals = ss_line_find(line, "=");
    SsLine rest = from(line, equals ? equals + 1 : line.end);
    if (ss_line_starts_with(rest, "\""))
        return generic_op_kind(rest);
    return is_op_name(first_word(rest)) ? SS_LINE_OP : SS_LINE_SEQUEL;
}

static SsLineKind custom_op_kind(SsLine line)
{
    SsLine name = first_word(line);
    SsLine rest = from(line, name.end);
    SsLine second = first_word(rest);
    if (is_word(name, "module") || is_word(name, "builtin.module"))
        return ss_line_starts_with(rest, "{") || ss_line_starts_with(rest, "@") ||
                       is_word(second, "attributes") || rest.start == rest.end
                   ? SS_LINE_MODULE
                   : SS_LINE_OTHER;
    if (is_word(name, "attributes") || is_word(name, "return"))
        return SS_LINE_SEQUEL;
    if (!is_op_name(name) && !is_word(name, "func"))
        return SS_LINE_OTHER;
    if (rest.start == name.end && rest.start < rest.end)
        return SS_LINE_OTHER;
    gboolean is_function = is_word(name, "func") || ss_line_find(name, ".func");
    if (is_function && ss_line_find(rest, "@"))
        return SS_LINE_FUNCTION;
    if (is_function || ss_line_find(rest, "@") || line.end[-1] == '{')
        return ss_line_find(rest, "{") || ss_line_find(rest, " : ") ? SS_LINE_OP : SS_LINE_SEQUEL;
    return ss_line_starts_with(rest, "%") || ss_line_find(name, ".return") ? SS_LINE_SEQUEL : SS_LINE_OTHER;
}

SsLineKind ss_line_kind(SsLine line)
{
    if (line.start == line.end)
        return SS_LINE_BLANK;
    if (ss_line_starts_with(line, "//"))
        return comment_kind(line);
    /* Other output that did not end its line. */
    if (line.end[-1] == '/' && ss_line_find(line, "// -----// IR Dump "))
        return comment_kind((SsLine){ss_line_find(line, "// -----// IR Dump "), line.end});
    /* PTX and C. */
    if (line.end[-1] == ';' && !ss_line_find(line, "//"))
        return SS_LINE_OTHER;
    switch (*line.start) {
    case '#':
    case '!':
        return alias_kind(line);
    case '"':
        return generic_op_kind(line);
    case '%':
        return definition_kind(line);
    case '}':
    case ')':
        return SS_LINE_SEQUEL;
    case '{':
        /* Not a line of JSON or a Python dict. */
        return ss_line_starts_with(line, "{\"") || ss_line_starts_with(line, "{'") ? SS_LINE_OTHER
                                                                                   : SS_LINE_SEQUEL;
    default:
        return ss_line_starts_with(line, "->") || ss_line_starts_with(line, "loc(") ? SS_LINE_SEQUEL
                                                                                    : custom_op_kind(line);
    }
}

gboolean ss_line_may_be_inner_ir(SsLine line)
{
    SsLine name = first_word(line);
    return ss_line_starts_with(line, "^") || (is_op_name(name) && (name.end == line.end || *name.end != ':'));
}

/* The closing quote, or the end of the line. */
static const char *end_of_string(const char *quote, const char *end)
{
    for (quote++; quote < end && *quote != '"'; quote++)
        quote += *quote == '\\';
    return MIN(quote, end);
}

gssize ss_line_depth_change(SsLine line)
{
    gssize change = 0;
    for (const char *at = line.start; at < line.end; at++) {
        at += strcspn(at, "\"/{}()\n");
        if (at >= line.end || (at[0] == '/' && at[1] == '/'))
            break;
        if (*at == '"')
            at = end_of_string(at, line.end);
        else
            change += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    }
    return change;
}

SsLine ss_line_symbol(SsLine line)
{
    const char *generic = ss_line_starts_with(line, "\"") ? ss_line_find(line, "sym_name = \"") : NULL;
    const char *sigil = generic ? generic + strlen("sym_name =") : ss_line_find(line, "@");
    if (!sigil || sigil + 1 == line.end)
        return (SsLine){line.end, line.end};
    if (sigil[1] == '"')
        return (SsLine){sigil + 2, end_of_string(sigil + 1, line.end)};
    return first_word((SsLine){sigil + 1, line.end});
}
