#include "round-trip.h"

#include "engine/ir/reader.h"

char *table_without_gpu_dialects(void)
{
    g_autoptr(GRegex) rows =
        g_regex_new("^(family.*: )?(ttg|ttng|ttig|amdg)\\..*$", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(rows, ss_syntax_builtin_table(), -1, 0, "", 0, NULL);
}

SsModule *read_module(const char *text, guint lines_before, const char *table, char **fault)
{
    g_autoptr(SsModule) module = ss_module_new();
    if (table) {
        SsSyntax *syntax = ss_syntax_new(module->arena);
        module->syntax = syntax;
        g_autoptr(GError) error = NULL;
        if (!ss_syntax_add_table(syntax, table, "table", &error)) {
            *fault = g_strdup(error->message);
            return NULL;
        }
    }
    SsDiagnostic diagnostic = {0};
    if (ss_module_read(module, text, lines_before, &diagnostic))
        return g_steal_pointer(&module);
    *fault = g_strdup_printf("%u:%u: %s", diagnostic.line, diagnostic.column, diagnostic.message);
    return NULL;
}

char *reprint(const char *text, guint lines_before, const char *table, SsPrintOptions options, char **fault)
{
    g_autoptr(SsModule) module = read_module(text, lines_before, table, fault);
    return module ? ss_module_print(module, options, NULL) : NULL;
}

static char *difference(const char *what, const char *expected, const char *found)
{
    gsize same = 0;
    while (expected[same] && expected[same] == found[same])
        same++;
    if (expected[same] == found[same])
        return NULL;
    while (same > 0 && expected[same - 1] != '\n')
        same--;
    return g_strdup_printf("%s:\n- %.*s\n+ %.*s", what, (int)strcspn(expected + same, "\n"), expected + same,
                           (int)strcspn(found + same, "\n"), found + same);
}

char *round_trip_fault(const char *text, guint lines_before, const char *table)
{
    g_autofree char *fault = NULL;
    g_autoptr(SsModule) module = read_module(text, lines_before, table, &fault);
    if (!module)
        return g_steal_pointer(&fault);
    for (int generic = FALSE; generic <= TRUE; generic++) {
        const char *form = generic ? "the generic form" : "the reprint";
        SsPrintOptions options = {.with_locations = TRUE, .generic = generic};
        g_autofree char *first = ss_module_print(module, options, NULL);
        g_autofree char *second = reprint(first, 0, table, options, &fault);
        char *wrong =
            second ? difference(form, first, second) : g_strdup_printf("%s is rejected: %s", form, fault);
        if (wrong)
            return wrong;
    }
    return NULL;
}
