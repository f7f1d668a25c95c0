#include "engine/ir/syntax.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "syntax-resource.h"

struct SsSyntax {
    SsArena *arena;
    GHashTable *rows;
    GHashTable *stand_ins;
    GHashTable *dialects;
    GHashTable *aliases;
    GHashTable *enums;
    GHashTable *definitions; /* name -> SsStrings */
};

SsSyntax *ss_syntax_new(SsArena *arena)
{
    SsSyntax *syntax = SS_NEW(arena, SsSyntax);
    syntax->arena = arena;
    GHashTable **tables[] = {&syntax->rows,    &syntax->stand_ins, &syntax->dialects,
                             &syntax->aliases, &syntax->enums,     &syntax->definitions};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = ss_arena_table(arena, g_str_hash, g_str_equal);
    return syntax;
}

const char *ss_syntax_builtin_table(void)
{
    g_autoptr(GBytes) bytes = g_resource_lookup_data(ss_syntax_get_resource(),
                                                     "/io/github/stridescope/Stridescope/triton-syntax.txt",
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return g_bytes_get_data(bytes, NULL); /* part of the program's image */
}

static SsStrings split(SsArena *arena, const char *text, const char *separators)
{
    SsStrings words = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        gsize length = strcspn(text, separators);
        SS_APPEND(arena, words, ss_arena_strndup(arena, text, length));
        text += length;
    }
    return words;
}

static gboolean find_group(const SsRow *row, const char *name, int *group)
{
    *group = SS_RESULT_GROUP;
    SS_EACH (known, row->groups)
        if (g_str_equal(known->name, name))
            *group = (int)(known - row->groups.items);
    return *group != SS_RESULT_GROUP || g_str_equal(name, "result");
}

static gboolean read_attribute_piece(SsSyntax *syntax, const char *word, SsPiece *piece)
{
    SsStrings parts = split(syntax->arena, word, "$:");
    if (parts.length != 2)
        return FALSE;
    const char *kind = parts.items[1];
    piece->text = parts.items[0];
    piece->cases = g_hash_table_lookup(syntax->enums, kind);
    if (g_str_equal(kind, "flag"))
        piece->kind = SS_PIECE_FLAG;
    else if (g_str_equal(kind, "string"))
        piece->kind = SS_PIECE_STRING;
    else if (g_str_equal(kind, "symbol"))
        piece->kind = SS_PIECE_SYMBOL;
    else
        piece->kind = SS_PIECE_ENUM;
    return piece->kind != SS_PIECE_ENUM || piece->cases;
}

static gboolean read_type_piece(SsSyntax *syntax, const SsRow *row, const char *word, SsPiece *piece)
{
    SsStrings parts = split(syntax->arena, word, "()");
    if (parts.length != 2)
        return FALSE;
    piece->text = parts.items[0];
    if (word[0] == '!')
        piece->kind = SS_PIECE_SHORT_TYPE;
    else if (g_str_equal(piece->text, "pointer"))
        piece->kind = SS_PIECE_POINTER_TYPE;
    else if (g_str_equal(piece->text, "window"))
        piece->kind = SS_PIECE_VIEW_TYPE;
    else
        piece->kind = SS_PIECE_TYPE;
    return (piece->kind != SS_PIECE_TYPE || g_str_equal(piece->text, "type")) &&
           find_group(row, parts.items[1], &piece->group);
}

static gboolean read_piece(SsSyntax *syntax, const SsRow *row, const char *word, SsPiece *piece)
{
    *piece = (SsPiece){.kind = SS_PIECE_LITERAL, .text = word};
    if (word[0] == '%') {
        piece->kind = SS_PIECE_OPERANDS;
        return find_group(row, word + 1, &piece->group) && piece->group != SS_RESULT_GROUP;
    }
    if (word[0] == '$')
        return read_attribute_piece(syntax, word, piece);
    if (word[1] && g_str_has_suffix(word, ")"))
        return read_type_piece(syntax, row, word, piece);
    if (g_str_equal(word, "attrs"))
        piece->kind = SS_PIECE_ATTRIBUTES;
    else if (g_str_equal(word, "signature"))
        piece->kind = SS_PIECE_SIGNATURE;
    return TRUE;
}

static SsStrings expand_definitions(SsSyntax *syntax, const char *text)
{
    SsStrings written = split(syntax->arena, text, " \t");
    SsStrings words = {0};
    SS_EACH (word, written) {
        const SsStrings *definition = g_hash_table_lookup(syntax->definitions, *word);
        SsStrings meaning = definition ? *definition : (SsStrings){word, 1};
        SS_EACH (part, meaning)
            SS_APPEND(syntax->arena, words, *part);
    }
    return words;
}

/* These return the word that is wrong, or NULL. */

static const char *read_format(SsSyntax *syntax, SsRow *row, const char *format)
{
    SsStrings words = expand_definitions(syntax, format);
    guint optional_start = 0;
    SS_EACH (word, words) {
        if (g_str_equal(*word, "(?") && !optional_start) {
            SS_PUSH(syntax->arena, row->pieces)->kind = SS_PIECE_OPTIONAL;
            optional_start = row->pieces.length;
        } else if (g_str_equal(*word, "?)") && optional_start) {
            row->pieces.items[optional_start - 1].span = row->pieces.length - optional_start;
            optional_start = 0;
        } else if (g_str_equal(*word, "(?") ||
                   !read_piece(syntax, row, *word, SS_PUSH(syntax->arena, row->pieces))) {
            return *word;
        }
    }
    return optional_start ? "(?" : NULL;
}

static const char *read_traits(SsSyntax *syntax, SsRow *row, const char *text)
{
    static const char *const NAMES[] = {"pure", "elementwise", "segments", "legacy", "loads", "stores"};
    SsStrings words = split(syntax->arena, text, " \t");
    SS_EACH (word, words) {
        guint bit = 0;
        while (bit < G_N_ELEMENTS(NAMES) && !g_str_equal(*word, NAMES[bit]))
            bit++;
        if (bit == G_N_ELEMENTS(NAMES))
            return *word;
        row->traits |= 1U << bit;
    }
    return NULL;
}

static const char *read_result_rule(SsSyntax *syntax, SsRow *row, const char *text)
{
    static const char *const NAMES[] = {"none", "written", "type", "pointee", "element"};
    SsStrings words = split(syntax->arena, text, " \t()");
    if (words.length == 0)
        return NULL;
    for (guint rule = 0; rule < G_N_ELEMENTS(NAMES); rule++) {
        if (!g_str_equal(words.items[0], NAMES[rule]))
            continue;
        row->result_rule = rule;
        if (rule <= SS_RESULTS_WRITTEN ||
            (words.length == 2 && find_group(row, words.items[1], &row->result_group) &&
             row->result_group >= 0))
            return NULL;
    }
    return words.items[words.length - 1];
}

static const char *read_row(SsSyntax *syntax, const char *line, GHashTable *last_rows)
{
    g_auto(GStrv) columns = g_strsplit(line, "|", 4);
    SsStrings head = split(syntax->arena, columns[0], " \t(),");
    if (g_strv_length(columns) != 4 || head.length == 0 || head.length > SS_MAX_OPERAND_GROUPS + 1)
        return line;
    SsRow *row = SS_NEW(syntax->arena, SsRow);
    for (guint i = 1; i < head.length; i++) {
        const char *word = head.items[i];
        SsArity arity = strchr(word, '*') ? SS_ANY_NUMBER : SS_ONE;
        if (strchr(word, '?'))
            arity = SS_AT_MOST_ONE;
        SS_APPEND(syntax->arena, row->groups,
                  ((SsOperandGroup){ss_arena_strndup(syntax->arena, word, strcspn(word, "?*")), arity}));
    }
    const char *wrong = read_result_rule(syntax, row, columns[1]);
    wrong = wrong ? wrong : read_traits(syntax, row, columns[2]);
    wrong = wrong ? wrong : read_format(syntax, row, columns[3]);
    if (wrong)
        return wrong;
    char *name = (char *)head.items[0];
    SsRow *last = g_hash_table_lookup(last_rows, name);
    row->next = last ? last->next : g_hash_table_lookup(syntax->rows, name);
    if (last)
        last->next = row;
    else
        g_hash_table_insert(syntax->rows, name, row);
    g_hash_table_insert(last_rows, name, row);
    return NULL;
}

static const char *read_enum(SsSyntax *syntax, SsStrings words)
{
    SsEnum *cases = SS_NEW(syntax->arena, SsEnum);
    for (guint i = 2; i < words.length; i++) {
        SsStrings parts = split(syntax->arena, words.items[i], "~=");
        gint64 value = 0;
        if (parts.length != 2 ||
            !g_ascii_string_to_signed(parts.items[1], 10, G_MININT32, G_MAXINT32, &value, NULL))
            return words.items[i];
        SS_APPEND(syntax->arena, *cases, ((SsEnumCase){parts.items[0], value, words.items[i][0] == '~'}));
    }
    g_hash_table_insert(syntax->enums, (char *)words.items[1], cases);
    return NULL;
}

/* family TRAIT... : OP... is a row without a format for each op. */
static const char *read_family(SsSyntax *syntax, const char *line, GHashTable *last_rows)
{
    g_auto(GStrv) halves = g_strsplit(line + strlen("family"), ":", 2);
    SsStrings names = split(syntax->arena, halves[1] ? halves[1] : "", " \t");
    const char *wrong = names.length ? NULL : line;
    for (guint i = 0; i < names.length && !wrong; i++)
        wrong = read_row(syntax, ss_arena_printf(syntax->arena, "%s | | %s |", names.items[i], halves[0]),
                         last_rows);
    return wrong;
}

static const char *read_line(SsSyntax *syntax, const char *line, GHashTable *last_rows)
{
    if (line[0] == '\0' || line[0] == '#')
        return NULL;
    if (strchr(line, '|'))
        return read_row(syntax, line, last_rows);
    SsStrings words = split(syntax->arena, line, " \t");
    if (words.length < 3)
        return line;
    const char *keyword = words.items[0];
    if (g_str_equal(keyword, "enum"))
        return read_enum(syntax, words);
    if (g_str_equal(keyword, "family"))
        return read_family(syntax, line, last_rows);
    if (g_str_equal(keyword, "define")) {
        SsStrings meaning = {words.items + 2, words.length - 2};
        g_hash_table_insert(syntax->definitions, (char *)words.items[1],
                            ss_arena_copy(syntax->arena, &meaning, sizeof meaning));
        return NULL;
    }
    GHashTable *table = NULL;
    if (g_str_equal(keyword, "rename"))
        table = syntax->stand_ins;
    else if (g_str_equal(keyword, "dialect"))
        table = syntax->dialects;
    else if (g_str_equal(keyword, "alias"))
        table = syntax->aliases;
    if (!table || words.length != 3)
        return line;
    g_hash_table_insert(table, (char *)words.items[1], (char *)words.items[2]);
    return NULL;
}

gboolean ss_syntax_add_table(SsSyntax *syntax, const char *table, const char *path, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    g_autoptr(GHashTable) last_rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; lines[i]; i++) {
        const char *wrong = read_line(syntax, g_strstrip(lines[i]), last_rows);
        if (wrong) {
            g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("%s:%u: the syntax table cannot have '%s' here"),
                        path, i + 1, wrong);
            return FALSE;
        }
    }
    return TRUE;
}

static SsSyntax *read_builtin_table(SsArena *arena)
{
    SsSyntax *syntax = ss_syntax_new(arena);
    g_autoptr(GError) error = NULL;
    if (!ss_syntax_add_table(syntax, ss_syntax_builtin_table(), "triton-syntax.txt", &error))
        g_error("%s", error->message);
    return syntax;
}

const SsSyntax *ss_syntax_builtin(void)
{
    static const SsSyntax *builtin;
    if (!builtin)
        builtin = read_builtin_table(ss_arena_new());
    return builtin;
}

const SsSyntax *ss_syntax_extended(SsArena *arena, const char *table, const char *path, GError **error)
{
    SsSyntax *syntax = read_builtin_table(arena);
    return ss_syntax_add_table(syntax, table, path, error) ? syntax : NULL;
}

const char *ss_syntax_current_name(SsArena *arena, const SsSyntax *syntax, const char *name)
{
    gsize dialect_length = strcspn(name, ".");
    g_autofree char *dialect = g_strndup(name, dialect_length);
    const char *renamed = g_hash_table_lookup(syntax->dialects, dialect);
    if (renamed)
        name = ss_arena_printf(arena, "%s%s", renamed, name + dialect_length);
    const char *alias = g_hash_table_lookup(syntax->aliases, name);
    return alias ? alias : name;
}

const char *ss_syntax_stand_in(const SsSyntax *syntax, const char *name)
{
    return g_hash_table_lookup(syntax->stand_ins, name);
}

const SsEnum *ss_syntax_enum(const SsSyntax *syntax, const char *name)
{
    return g_hash_table_lookup(syntax->enums, name);
}

const SsRow *ss_syntax_rows(const SsSyntax *syntax, const char *current_name)
{
    return g_hash_table_lookup(syntax->rows, current_name);
}

gboolean ss_row_divide_operands(const SsRow *row, guint count, guint sizes[SS_MAX_OPERAND_GROUPS])
{
    guint counts[SS_ANY_NUMBER + 1] = {0};
    SS_EACH (group, row->groups)
        counts[group->arity]++;
    if (count < counts[SS_ONE])
        return FALSE;
    guint optional = MIN(count - counts[SS_ONE], counts[SS_AT_MOST_ONE]);
    guint listed = count - counts[SS_ONE] - optional;
    guint each = counts[SS_ANY_NUMBER] ? listed / counts[SS_ANY_NUMBER] : 0;
    for (guint i = 0; i < row->groups.length; i++) {
        SsArity arity = row->groups.items[i].arity;
        sizes[i] = arity == SS_ANY_NUMBER ? each : arity == SS_ONE || optional > 0;
        if (arity == SS_AT_MOST_ONE)
            optional -= sizes[i];
    }
    return each * counts[SS_ANY_NUMBER] == listed;
}
