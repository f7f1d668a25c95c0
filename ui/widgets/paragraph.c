#include "ui/widgets/paragraph.h"

#include "ui/widgets/markup.h"

/* Less than a paragraph ever gets, since a grid asks for its height at this width too. */
enum { LEAST_WIDTH_PIXELS = 40 };

GtkWidget *ss_wrapping_label_new(const char *markup, const char *css_classes)
{
    GtkWidget *label = ss_label_new(markup, css_classes);
    /* A hyphen at a break would read as a minus. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes, "hexpand",
                 TRUE, "yalign", 0.0, NULL);
    return label;
}

static GtkSizeRequestMode height_for_width(G_GNUC_UNUSED GtkWidget *label)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A label has no property for this, and may make its layout anew before it is measured. */
static void hang_lines(GtkWidget *label)
{
    int columns = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(label), "hanging-columns"));
    PangoLayout *layout = columns ? gtk_label_get_layout(GTK_LABEL(label)) : NULL;
    if (!layout)
        return;
    PangoFontMetrics *font = pango_context_get_metrics(pango_layout_get_context(layout), NULL, NULL);
    int indent = columns * pango_font_metrics_get_approximate_digit_width(font);
    pango_font_metrics_unref(font);
    if (pango_layout_get_indent(layout) == -indent)
        return;
    PangoTabArray *tabs = pango_tab_array_new_with_positions(1, FALSE, PANGO_TAB_LEFT, indent);
    pango_layout_set_indent(layout, -indent);
    pango_layout_set_tabs(layout, tabs);
    pango_layout_set_spacing(layout, PANGO_SCALE);
    pango_tab_array_free(tabs);
}

/* A label shapes its text anew for each question about its size. Only its height at a real width matters
 * here, so the others are answered without the text. GTK wants no width and a huge one to agree. */
static void measure(GtkWidget *label, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL || for_size <= LEAST_WIDTH_PIXELS ||
        for_size > G_MAXINT16) {
        *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH_PIXELS : 0;
        return;
    }
    hang_lines(label);
    /* At another width than its layout's, it would shape that, then a copy, then that again to draw it. */
    if (gtk_widget_get_width(label) == 0)
        pango_layout_set_width(gtk_label_get_layout(GTK_LABEL(label)), for_size * PANGO_SCALE);
    GTK_WIDGET_GET_CLASS(label)->measure(label, orientation, for_size, minimum, natural, minimum_baseline,
                                         natural_baseline);
}

GtkWidget *ss_filling_label_new(const char *markup, const char *css_classes)
{
    GtkWidget *label = ss_wrapping_label_new(markup, css_classes);
    gtk_widget_set_layout_manager(
        label, gtk_custom_layout_new(height_for_width, measure, GTK_WIDGET_GET_CLASS(label)->size_allocate));
    return label;
}

GtkWidget *ss_paragraph_new(const char *markup, const char *css_classes)
{
    GtkWidget *label = ss_filling_label_new(markup, css_classes);
    gtk_label_set_selectable(GTK_LABEL(label), TRUE);
    /* Tab should go from one button to the next, not through every line. */
    gtk_widget_set_focusable(label, FALSE);
    return label;
}

GtkWidget *ss_hanging_paragraph_new(const char *markup, int columns)
{
    GtkWidget *label = ss_paragraph_new(markup, "code");
    g_object_set_data(G_OBJECT(label), "hanging-columns", GINT_TO_POINTER(columns));
    return label;
}
