/* A location has only a start, so the end is found in the text. */
#include "present/report-sarif-parts.h"

#include "model/decode.h"

/* An expression that seems longer has a bracket that is never closed. */
enum { MOST_BYTES = 4096 };

struct SsSarifRegions {
    SsArena *arena;
    GHashTable *lines; /* a path -> SsStrings, where each of its lines starts */
};

SsSarifRegions *ss_sarif_regions_new(SsArena *arena)
{
    SsSarifRegions *regions = SS_NEW(arena, SsSarifRegions);
    *regions = (SsSarifRegions){arena, ss_arena_table(arena, g_str_hash, g_str_equal)};
    return regions;
}

static const SsStrings *lines_of(SsSarifRegions *regions, const char *path, const char *text)
{
    SsStrings *lines = g_hash_table_lookup(regions->lines, path);
    if (lines)
        return lines;
    SsArena *arena = regions->arena;
    lines = SS_NEW(arena, SsStrings);
    g_hash_table_insert(regions->lines, ss_arena_strdup(arena, path), lines);
    const char *line = text ? text : ss_arena_adopt(arena, ss_input_read_path(path, NULL), g_free);
    for (; line && *line; line += *line == '\n') {
        SS_APPEND(arena, *lines, line);
        line = strchrnul(line, '\n');
    }
    return lines;
}

/* The closing quote of the string that opens at `at`, or the last character of its line. */
static const char *end_of_string(const char *at)
{
    char quote = *at;
    while (at[1] && at[1] != '\n' && *++at != quote)
        at += *at == '\\' && at[1];
    return at;
}

/* It ends with its line or with the argument or bracket that it is in, but not inside its own brackets. */
static const char *end_of_python(const char *start)
{
    const char *end = start;
    guint depth = 0;
    for (const char *at = start; *at; at++) {
        if (at - start > MOST_BYTES)
            return start + strcspn(start, "\r\n");
        if (depth == 0 && strchr(")]},;#\r\n", *at))
            break;
        if (*at == '#') {
            at = strchrnul(at, '\n') - 1;
            continue;
        }
        if (*at == '"' || *at == '\'')
            at = end_of_string(at);
        else if (strchr("([{", *at))
            depth++;
        else if (strchr(")]}", *at))
            depth--;
        if (!g_ascii_isspace(*at))
            end = at + 1;
    }
    return end;
}

static const char *end_of_op(const char *start)
{
    gsize length = strcspn(start, "\r\n");
    const char *location = g_strrstr_len(start, (gssize)length, " loc(");
    return location ? location : start + length;
}

static guint column_at(const char *line, const char *at)
{
    return 1 + g_utf8_strlen(line, at - line);
}

void ss_sarif_add_region(SsSarifRegions *regions, JsonBuilder *json, const char *path, const char *text,
                         guint line, guint column)
{
    column = MAX(column, 1);
    const SsStrings *lines = path ? lines_of(regions, path, text) : NULL;
    const char *first = lines && line <= lines->length ? lines->items[line - 1] : NULL;
    const char *start = first && column <= strcspn(first, "\r\n") ? first + column - 1 : NULL;
    const char *end = NULL;
    if (start)
        end = text ? end_of_op(start) : end_of_python(start);
    guint last = line;
    while (end && last < lines->length && lines->items[last] < end)
        last++;
    ss_json_begin_object(json, "region");
    ss_json_integer(json, "startLine", line);
    ss_json_integer(json, "startColumn", start ? column_at(first, start) : column);
    ss_json_integer(json, "endLine", last);
    /* Without it, a region runs to the end of its line. */
    if (end && end > start)
        ss_json_integer(json, "endColumn", column_at(lines->items[last - 1], end));
    json_builder_end_object(json);
}
