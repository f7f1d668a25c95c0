#include "present/html/page.h"

#include "base/sharing.h"
#include "graph/lines.h"

static const char *const ink_names[] = {
    [SS_INK_TEXT] = "text",           [SS_INK_DIM] = "dim",     [SS_INK_STRIDE] = "stride",
    [SS_INK_OFFSET] = "offset",       [SS_INK_MASK] = "mask",   [SS_INK_GOOD] = "good",
    [SS_INK_DOUBT] = "doubt",         [SS_INK_BAD] = "bad",     [SS_INK_NOTE] = "note",
    [SS_INK_SELECTION] = "selection", [SS_INK_PAPER] = "paper", [SS_INK_CARD] = "card",
    [SS_INK_BORDER] = "border",       [SS_INK_EDGE] = "edge",
};

const char *ss_ink_name(SsInk ink)
{
    return ink_names[ink];
}

static void add_variables(SsPage *page, SsTheme theme)
{
    ss_page_add(page, ":root{");
    for (SsInk ink = 0; ink < G_N_ELEMENTS(ink_names); ink++)
        ss_page_add(page, "--%s:#%06x;", ink_names[ink], ss_ink_rgb(ink, theme));
    ss_page_add(page, "}\n");
}

/* Graphs are drawn once, in the light colours, and these rules give each its dark one. */
void ss_page_add_palette(SsPage *page)
{
    add_variables(page, SS_THEME_LIGHT);
    ss_page_add(page, "@media screen and (prefers-color-scheme:dark){\n");
    add_variables(page, SS_THEME_DARK);
    for (SsInk ink = 0; ink < G_N_ELEMENTS(ink_names); ink++) {
        guint32 light = ss_ink_rgb(ink, SS_THEME_LIGHT);
        ss_page_add(page, "[fill='#%06x']{fill:var(--%s)}[stroke='#%06x']{stroke:var(--%s)}\n", light,
                    ink_names[ink], light, ink_names[ink]);
    }
    ss_page_add(page, "}\n");
    for (SsInk ink = 0; ink <= SS_INK_NOTE; ink++)
        ss_page_add(page, ".%s{--ink:var(--%s)}", ink_names[ink], ink_names[ink]);
}

void ss_page_add(SsPage *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page->out, markup);
}

static void add_span(SsPage *page, const char *start, const char *end)
{
    g_autofree char *escaped = g_markup_escape_text(start, end - start);
    g_string_append(page->out, escaped);
}

void ss_page_add_prose(SsPage *page, const char *message)
{
    g_autofree char *shared = ss_text_for_sharing(message);
    const char *text = shared;
    for (const char *open = NULL; (open = strchr(text, '`')) && strchr(open + 1, '`');) {
        const char *close = strchr(open + 1, '`');
        add_span(page, text, open);
        g_string_append(page->out, "<code>");
        add_span(page, open + 1, close);
        g_string_append(page->out, "</code>");
        text = close + 1;
    }
    ss_page_add(page, "%s", text);
}

const char *ss_page_share(SsPage *page, const char *text)
{
    return ss_arena_adopt(page->arena, ss_text_for_sharing(text), g_free);
}

void ss_page_add_badge(SsPage *page, SsBadge badge)
{
    ss_page_add(page, "<span class='badge %s' aria-hidden='true'>%s</span>", ink_names[badge.ink],
                badge.symbol);
}

void ss_page_add_facts(SsPage *page, const SsFactLines *lines)
{
    SS_EACH (line, *lines) {
        if (line->label)
            ss_page_add(page, "<span class='fact %s'><b>%s</b> %s</span> ", ink_names[line->ink], line->label,
                        line->text);
        else
            ss_page_add(page, "<span class='fact'>%s</span> ", line->text);
    }
}

void ss_page_add_ir(SsPage *page, const char *ir)
{
    g_autofree char *line = ss_ir_for_sharing(ir);
    const char *name = line + strspn(line, " ");
    if (*name == '%' && strstr(name, " = "))
        name = strstr(name, " = ") + strlen(" = ");
    const char *rest = g_ascii_isalpha(*name) || *name == '"' ? name + strcspn(name, " (") : name;
    const char *types = g_str_has_suffix(rest, "{") ? NULL : g_strrstr(rest, " : ");
    const char *end = rest + strlen(rest);
    add_span(page, line, name);
    g_string_append(page->out, "<b>");
    add_span(page, name, rest);
    g_string_append(page->out, "</b>");
    add_span(page, rest, types ? types : end);
    if (types)
        ss_page_add(page, "<i>%s</i>", types);
}

guint ss_page_limit(const SsPage *page, gsize count, guint limit)
{
    return page->is_unabridged ? count : MIN(count, limit);
}

void ss_page_add_omission(SsPage *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ss_page_add(page, "<p class='omission'>%s</p>\n", text);
    page->omissions++;
}

guint ss_page_link_line(SsPage *page, guint op)
{
    guint line = ss_line_of_op(page->snapshot, ss_snapshot_op(page->snapshot, op));
    g_hash_table_add(page->linked, GUINT_TO_POINTER(line));
    return line;
}
