#include "model/excerpt.h"

#include <glib/gi18n.h>

enum { CONTEXT_LINES = 2 };

typedef struct {
    char **lines; /* of the whole file */
    GHashTable *named;
    guint first, end; /* indices of its first line, and of the line after its last */
} Function;

static gsize indent_of(const char *line)
{
    return strspn(line, " \t");
}

static gboolean is_blank(const char *line)
{
    return !line[indent_of(line)];
}

/* A comment may stand anywhere, and a bracket may close a signature. */
static gboolean ends_function(const char *line, gsize function_indent)
{
    return !is_blank(line) && indent_of(line) <= function_indent && !strchr("#)", line[indent_of(line)]);
}

static gboolean starts_with(const char *line, const char *word)
{
    return g_str_has_prefix(line + indent_of(line), word);
}

/* With those of its decorators that take one line each. */
static Function function_at(char **lines, GHashTable *named, guint def)
{
    gsize indent = indent_of(lines[def]);
    Function function = {lines, named, def, def + 1};
    while (function.first > 0 && starts_with(lines[function.first - 1], "@"))
        function.first--;
    for (guint i = function.end; lines[i] && !ends_function(lines[i], indent); i++)
        if (!is_blank(lines[i]) && (indent_of(lines[i]) > indent || starts_with(lines[i], ")")))
            function.end = i + 1;
    return function;
}

/* A kernel is decorated with `jit`, or uses `tl`. A function with another one in it is the host's. */
static gboolean is_kernel(const Function *function)
{
    guint definitions = 0;
    gboolean is_triton = FALSE;
    for (guint i = function->first; i < function->end; i++) {
        const char *line = function->lines[i];
        definitions += starts_with(line, "def ");
        is_triton = is_triton || g_regex_match_simple("^\\s*@[\\w.]*jit|\\btl\\.", line, 0, 0);
    }
    return is_triton && definitions == 1;
}

/* Half a docstring would turn all that follows it into a string. */
static gboolean opens_or_closes_docstring(const char *line)
{
    return strstr(line, "\"\"\"") || strstr(line, "'''");
}

/* Whether the `index`th of a function's lines is named, or is context for one in `direction`. */
static gboolean leads_to_named(const Function *function, guint index, int direction)
{
    for (guint steps = 0; steps <= CONTEXT_LINES && index >= function->first && index < function->end;
         steps++) {
        if (g_hash_table_contains(function->named, GUINT_TO_POINTER(index + 1)))
            return TRUE;
        if (opens_or_closes_docstring(function->lines[index]))
            return FALSE;
        index += direction;
    }
    return FALSE;
}

static void add_line(SsArena *arena, SsExcerpts *excerpts, const char *file, guint number, const char *line)
{
    SsExcerpt *last = excerpts->length ? &excerpts->items[excerpts->length - 1] : NULL;
    if (!last || last->file != file || last->first_line + last->lines.length != number) {
        last = SS_PUSH(arena, *excerpts);
        *last = (SsExcerpt){.file = file, .first_line = number};
    }
    SS_APPEND(arena, last->lines, ss_arena_strdup(arena, line));
}

static gboolean has_named_line(const Function *function)
{
    for (guint i = function->first; i < function->end; i++)
        if (g_hash_table_contains(function->named, GUINT_TO_POINTER(i + 1)))
            return TRUE;
    return FALSE;
}

static void add_function(SsArena *arena, SsExcerpts *excerpts, const char *file, const Function *function)
{
    for (guint i = function->first; i < MIN(function->end, SS_LAST_EXCERPT_LINE); i++)
        if (leads_to_named(function, i, 1) || leads_to_named(function, i, -1))
            add_line(arena, excerpts, file, i + 1, function->lines[i]);
}

void ss_excerpts_cut(SsArena *arena, SsExcerpts *excerpts, const char *file, const char *text,
                     GHashTable *named)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    for (guint def = 0; lines[def]; def++) {
        if (!starts_with(lines[def], "def "))
            continue;
        Function function = function_at(lines, named, def);
        if (has_named_line(&function) && is_kernel(&function))
            add_function(arena, excerpts, file, &function);
    }
}

const char *ss_excerpts_line(SsExcerpts excerpts, const char *file, guint line)
{
    SS_EACH (excerpt, excerpts)
        if (line >= excerpt->first_line && line - excerpt->first_line < excerpt->lines.length &&
            g_strcmp0(excerpt->file, file) == 0)
            return excerpt->lines.items[line - excerpt->first_line];
    return NULL;
}

char *ss_excerpts_text(SsExcerpts excerpts, const char *file)
{
    GString *text = g_string_new(NULL);
    guint next = 1;
    SS_EACH (excerpt, excerpts) {
        if (g_strcmp0(excerpt->file, file) != 0 || excerpt->first_line < next)
            continue;
        for (; next < excerpt->first_line; next++) {
            if (next + 1 == excerpt->first_line)
                g_string_append_printf(text, "# ⋯ %s", _("not in the saved review"));
            g_string_append_c(text, '\n');
        }
        SS_EACH (line, excerpt->lines)
            g_string_append_printf(text, "%s\n", *line);
        next += excerpt->lines.length;
    }
    return g_string_free(text, text->len == 0);
}
