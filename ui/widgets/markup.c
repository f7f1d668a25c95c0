#include "ui/widgets/markup.h"

#include "model/catalogue.h"

SsTheme ss_current_theme(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? SS_THEME_DARK : SS_THEME_LIGHT;
}

GdkRGBA ss_ink_rgba(SsInk ink, float opacity)
{
    guint32 rgb = ss_ink_rgb(ink, ss_current_theme());
    return (GdkRGBA){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 0xff) / 255, (float)(rgb & 0xff) / 255,
                     opacity};
}

const char *ss_markup_ink(SsArena *arena, SsInk ink, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    if (ink == SS_INK_TEXT)
        return ss_arena_strdup(arena, escaped);
    return ss_arena_printf(arena, "<span color='#%06x'>%s</span>", ss_ink_rgb(ink, ss_current_theme()),
                           escaped);
}

const char *ss_markup_prose(SsArena *arena, const char *text)
{
    static GRegex *quoted;
    /* An option would wrap after its dashes. */
    if (!quoted)
        quoted = g_regex_new("`(--[a-z]+|)([^`]*)`", 0, 0, NULL);
    char *markup =
        g_regex_replace(quoted, ss_markup_ink(arena, SS_INK_TEXT, text), -1, 0,
                        "<tt><small><span allow_breaks='false'>\\1</span>\\2</small></tt>", 0, NULL);
    return ss_arena_adopt(arena, markup, g_free);
}

/* The colon of an attribute's type is inside braces, and that of the op's own is not. */
static const char *find_types(const char *text)
{
    int depth = 0;
    for (; *text && (depth > 0 || !g_str_has_prefix(text, " : ")); text++)
        depth += (*text == '{' || *text == '(') - (*text == '}' || *text == ')');
    return text;
}

const char *ss_markup_ir(SsArena *arena, const char *line)
{
    const char *name = line + strspn(line, " }");
    if (g_str_has_prefix(name, "//") || *name == '#')
        return ss_markup_ink(arena, SS_INK_DIM, line);
    if (*name == '%' && strstr(name, " = "))
        name = strstr(name, " = ") + strlen(" = ");
    const char *rest = g_ascii_isalpha(*name) || *name == '"' ? name + strcspn(name, " (") : name;
    const char *types = find_types(rest);
    return ss_arena_printf(arena, "%s<b>%s</b>%s%s",
                           ss_markup_ink(arena, SS_INK_TEXT, ss_arena_strndup(arena, line, name - line)),
                           ss_markup_ink(arena, SS_INK_TEXT, ss_arena_strndup(arena, name, rest - name)),
                           ss_markup_ink(arena, SS_INK_TEXT, ss_arena_strndup(arena, rest, types - rest)),
                           ss_markup_ink(arena, SS_INK_DIM, types));
}

const char *ss_markup_badge(SsArena *arena, SsBadge badge)
{
    return ss_arena_printf(arena, "<b>%s</b>", ss_markup_ink(arena, badge.ink, badge.symbol));
}

const char *ss_markup_tag(SsArena *arena, SsInk ink, const char *label)
{
    return ss_arena_printf(arena, "<span bgcolor='#%06x' bgalpha='9%%'>%s</span>",
                           ss_ink_rgb(ink, ss_current_theme()), ss_markup_ink(arena, ink, label));
}

const char *ss_markup_facts(SsArena *arena, const SsFactLines *lines, const char *separator)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    SS_EACH (line, *lines) {
        if (markup->len > 0)
            g_string_append(markup, separator);
        if (line->label)
            g_string_append_printf(markup, "%s ", ss_markup_tag(arena, line->ink, line->label));
        g_string_append(markup, ss_markup_ink(arena, line->ink, line->text));
    }
    return ss_arena_strdup(arena, markup->str);
}

const char *ss_markup_summary(SsArena *arena, const SsValue *value, const SsAccess *access)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    SsFactLines lines = {0};
    if (value) {
        g_string_append_printf(markup, "<tt><b>%s</b> : %s</tt>\n",
                               ss_markup_ink(arena, SS_INK_TEXT, value->name),
                               ss_markup_ink(arena, SS_INK_TEXT, value->type));
        lines = ss_describe_value(arena, value);
    }
    const SsFormula *expression = value ? value->fact.expression : NULL;
    if (access) {
        lines = ss_access_fact_lines(arena, access);
        expression = access->address;
    }
    if (expression && lines.length > 0 && lines.items[0].ink == SS_INK_STRIDE)
        g_string_append_printf(markup, "<tt>%s</tt>\n",
                               ss_markup_ink(arena, SS_INK_TEXT, ss_formula_text(arena, expression)));
    if (lines.length > 0)
        g_string_append_printf(markup, "<tt>%s</tt>\n", ss_markup_facts(arena, &lines, "\n"));
    for (guint i = 0; access && i < access->remarks.length; i++) {
        const SsRemark *remark = &access->remarks.items[i];
        g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
        g_string_append_printf(markup, "%s %s\n", ss_markup_badge(arena, ss_remark_badge(remark->kind)),
                               ss_markup_prose(arena, message));
    }
    return g_strchomp(ss_arena_strdup(arena, markup->str));
}

const char *ss_number_text(SsArena *arena, gint64 number)
{
    return ss_arena_printf(arena, "%" G_GINT64_FORMAT, number);
}

GtkWidget *ss_label_new(const char *markup, const char *css_classes)
{
    g_auto(GStrv) classes = g_strsplit(css_classes, " ", -1);
    return g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign", 0.0, "css-classes",
                        classes, NULL);
}
