#include "input/positions.h"

#include "model/observation.h"

/* Definitions may refer to themselves, or double at each level. */
enum { MAX_STEPS = 500 };

struct SsPositions {
    GHashTable *definitions; /* "!7" or "#loc7" -> the SsLine after its `=` */
};

typedef struct {
    const SsPositions *positions;
    GString *position;
    guint steps;
} Walk;

static gsize name_length(const char *sigil)
{
    return 1 + strspn(sigil + 1, G_CSET_a_2_z G_CSET_DIGITS "_");
}

SsPositions *ss_positions_new(SsArena *arena, SsLine text)
{
    SsPositions *positions = SS_NEW(arena, SsPositions);
    positions->definitions = ss_arena_table(arena, g_str_hash, g_str_equal);
    for (const char *at = text.start; at < text.end;) {
        SsLine line;
        at = ss_line_read(at, &line);
        if (!ss_line_starts_with(line, "!") && !ss_line_starts_with(line, "#loc"))
            continue;
        char *name = ss_arena_strndup(arena, line.start, name_length(line.start));
        line.start += strlen(name);
        if (!ss_line_starts_with(line, " = "))
            continue;
        line.start += strlen(" = ");
        g_hash_table_insert(positions->definitions, name, ss_arena_copy(arena, &line, sizeof line));
    }
    return positions;
}

/* NULL if it is not defined, or the walk has gone on for too long. */
static const SsLine *definition_of(Walk *walk, const char *sigil)
{
    g_autofree char *name = g_strndup(sigil, name_length(sigil));
    return ++walk->steps < MAX_STEPS ? g_hash_table_lookup(walk->positions->definitions, name) : NULL;
}

/* !7 = !DILocation(line: 5, column: 23, scope: !18, inlinedAt: !19)
 * LLVM gives line 0 to an instruction that it has merged from several. */
static gboolean read_debug_location(Walk *walk, const char *name)
{
    while (name) {
        const SsLine *node = definition_of(walk, name);
        guint line = node && ss_line_find(*node, "!DILocation(") ? ss_line_number_after(*node, "line: ") : 0;
        if (line == 0)
            return FALSE;
        ss_position_append(walk->position, line, ss_line_number_after(*node, "column: "));
        name = ss_line_after(*node, "inlinedAt: ");
    }
    return TRUE;
}

static gboolean take(SsLine *text, const char *word)
{
    gboolean is_there = ss_line_starts_with(*text, word);
    text->start += is_there ? strlen(word) : 0;
    return is_there;
}

static gboolean take_number(SsLine *text, guint *number)
{
    if (!take(text, ":") || !g_ascii_isdigit(*text->start))
        return FALSE;
    *number = g_ascii_strtoull(text->start, (char **)&text->start, 10);
    return TRUE;
}

static gboolean skip_past(SsLine *text, const char *word)
{
    const char *after = ss_line_after(*text, word);
    text->start = after ? after : text->end;
    return after != NULL;
}

/* location := #alias | "file":line:column | "name"(location) | callsite(location at location)
 *           | fused<metadata>[location]
 * One that is unknown, or fused from several, is no position. */
static gboolean read_location(Walk *walk, SsLine *text)
{
    if (++walk->steps >= MAX_STEPS)
        return FALSE;
    if (ss_line_starts_with(*text, "#")) {
        const SsLine *definition = definition_of(walk, text->start);
        SsLine inner = definition ? *definition : (SsLine){text->end, text->end};
        text->start += name_length(text->start);
        return take(&inner, "loc(") && read_location(walk, &inner);
    }
    if (take(text, "callsite("))
        return read_location(walk, text) && take(text, " at ") && read_location(walk, text) &&
               take(text, ")");
    if (take(text, "fused"))
        return skip_past(text, "[") && read_location(walk, text) && take(text, "]");
    if (!take(text, "\"") || !skip_past(text, "\""))
        return FALSE;
    if (take(text, "("))
        return read_location(walk, text) && take(text, ")");
    guint line = 0;
    guint column = 0;
    if (!take_number(text, &line) || !take_number(text, &column))
        return FALSE;
    ss_position_append(walk->position, line, column);
    return TRUE;
}

const char *ss_position_of(const SsPositions *positions, SsLine line, SsArena *arena)
{
    g_autoptr(GString) position = g_string_new(NULL);
    Walk walk = {positions, position, 0};
    const char *node = ss_line_after(line, ", !dbg ");
    gboolean is_known =
        node ? read_debug_location(&walk, node) : skip_past(&line, " loc(") && read_location(&walk, &line);
    return is_known ? ss_arena_strdup(arena, position->str) : "";
}
