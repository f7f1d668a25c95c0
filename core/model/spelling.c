#include "model/spelling.h"

#include "model/catalogue.h"

void ss_json_formula(JsonBuilder *json, const char *name, const SsFormula *formula)
{
    g_autofree char *text = ss_formula_to_string(formula);
    ss_json_string(json, name, text);
}

gboolean ss_axes_have(SsAxes axes, glong member)
{
    SS_EACH (axis, axes)
        if (ss_axis_member(axis, member))
            return TRUE;
    return FALSE;
}

char *ss_format_numbers(SsNumbers numbers)
{
    GString *list = g_string_new(NULL);
    SS_EACH (number, numbers)
        g_string_append_printf(list, "%s%" G_GINT64_FORMAT, list->len ? ", " : "", *number);
    return g_string_free(list, FALSE);
}

char *ss_format_source(SsSource source)
{
    g_autofree char *name = g_filename_display_basename(source.file);
    return g_strdup_printf("%s:%u", name, source.line);
}

char *ss_format_axes(SsAxes axes, glong member, const char *absent)
{
    GString *list = g_string_new("[");
    SS_EACH (axis, axes) {
        g_autofree char *item = ss_formula_to_string(ss_axis_member(axis, member));
        if (axis != axes.items)
            g_string_append(list, ", ");
        g_string_append(list, item ? item : absent);
    }
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

char *ss_format_tile(const SsAccess *access)
{
    GString *tile = g_string_new(NULL);
    SS_EACH (axis, access->axes)
        g_string_append_printf(tile, "%" G_GINT64_FORMAT "x", axis->size);
    return g_string_free(g_string_append(tile, access->element ? access->element : "?"), FALSE);
}

char *ss_format_access(const SsAccess *access)
{
    g_autofree char *tile = ss_format_tile(access);
    return g_strdup_printf("%s%s%s (%s)", ss_direction_label(access->direction), access->name ? " " : "",
                           access->name ? access->name : "", tile);
}
