#include "ui/compare/compare-table.h"

#include <glib/gi18n.h>

#include "compare/words.h"
#include "model/catalogue.h"
#include "ui/widgets/paragraph.h"

enum { LABEL_COLUMNS = 13 };

SsBadge ss_pair_badge(const SsAccessPair *pair)
{
    if (!pair->differs)
        return (SsBadge){SS_INK_DIM, "="};
    if (!pair->accesses[0] || !pair->accesses[1])
        return (SsBadge){SS_INK_DOUBT, pair->accesses[0] ? "−" : "+"};
    return pair->worse == SS_NEITHER_SIDE ? (SsBadge){SS_INK_DOUBT, "≠"} : (SsBadge){SS_INK_BAD, "✗"};
}

static GtkWidget *departure_new(SsArena *arena, const SsComparison *comparison, const SsAccessPair *pair)
{
    const SsDeparture *departure = pair->departure;
    GtkWidget *card = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_css_classes(card,
                               (const char *[]){"remark", departure->remark ? "missed" : "analysis", NULL});
    const char *place = ss_place_text(arena, &departure->ops[departure->side]->place);
    const char *sentence =
        ss_arena_printf(arena, "%s %s  %s", ss_markup_badge(arena, ss_pair_badge(pair)),
                        ss_markup_prose(arena, ss_describe_departure(arena, comparison, departure)),
                        ss_markup_ink(arena, SS_INK_DIM, place));
    gtk_box_append(GTK_BOX(card), ss_paragraph_new(sentence, ""));
    if (departure->remark) {
        g_autofree char *message = ss_remark_message(departure->remark, SS_TRANSLATED);
        g_autofree char *hint = ss_remark_hint(departure->remark, SS_TRANSLATED);
        g_autofree char *both = g_strjoin(" ", message, hint, NULL);
        gtk_box_append(GTK_BOX(card), ss_paragraph_new(ss_markup_prose(arena, both), "hint"));
    }
    return card;
}

static GtkWidget *heading_new(SsArena *arena, const SsCompared *compared, guint side, const SsAccess *access)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    g_string_printf(markup, "<b>%s</b>", ss_markup_ink(arena, SS_INK_TEXT, compared->captions[side]));
    const SsStrings *assumptions = &compared->sides[side].job.assumptions;
    SS_EACH (assumption, *assumptions)
        g_string_append_printf(
            markup, "  <small>%s</small>",
            ss_markup_tag(arena, SS_INK_DOUBT, ss_arena_printf(arena, _("assuming %s"), *assumption)));
    if (access)
        g_string_append_printf(markup, "\n%s %s  %s", ss_markup_badge(arena, ss_access_badge(access)),
                               ss_markup_ink(arena, SS_INK_TEXT, ss_describe_access_title(arena, access)),
                               ss_markup_ink(arena, SS_INK_DIM, ss_place_text(arena, &access->place)));
    else
        g_string_append_printf(markup, "\n%s", ss_markup_ink(arena, SS_INK_DIM, _("has no such access")));
    return ss_paragraph_new(markup->str, "column-heading");
}

static SsInk ink_of(const SsAspect *aspect)
{
    if (g_str_equal(aspect->name, "strides"))
        return SS_INK_STRIDE;
    if (g_str_equal(aspect->name, "offsets"))
        return SS_INK_OFFSET;
    if (g_str_equal(aspect->name, "mask") || g_str_has_suffix(aspect->name, "bounds"))
        return SS_INK_MASK;
    return SS_INK_TEXT;
}

static GtkWidget *cell_new(SsArena *arena, const SsAspect *aspect, guint side)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_set_css_classes(cell, (const char *[]){"aspect", aspect->differs ? "differs" : NULL, NULL});
    GtkWidget *sign = ss_label_new(aspect->differs ? "≠" : "", "code");
    GtkWidget *label = ss_label_new(ss_markup_ink(arena, SS_INK_DIM, aspect->label), "caption");
    g_object_set(sign, "width-chars", 1, "yalign", 0.0, NULL);
    g_object_set(label, "width-chars", LABEL_COLUMNS, "yalign", 0.0, NULL);
    gtk_box_append(GTK_BOX(cell), sign);
    gtk_box_append(GTK_BOX(cell), label);
    gtk_box_append(GTK_BOX(cell),
                   ss_paragraph_new(ss_markup_ink(arena, ink_of(aspect), aspect->shown[side]), "code"));
    return cell;
}

GtkWidget *ss_compare_table_new(const SsCompared *compared, const SsAccessPair *pair)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 12,
                                 "row-spacing", 1, "name", "comparison", NULL);
    if (pair->departure)
        gtk_grid_attach(grid, departure_new(arena, compared->comparison, pair), 0, 0, 2, 1);
    for (int side = 0; side < 2; side++) {
        int row = 1;
        gtk_grid_attach(grid, heading_new(arena, compared, side, pair->accesses[side]), side, row++, 1, 1);
        /* What differs comes first. */
        for (int differs = TRUE; pair->accesses[side] && differs >= FALSE; differs--)
            SS_EACH (aspect, pair->aspects)
                if (aspect->differs == differs)
                    gtk_grid_attach(grid, cell_new(arena, aspect, side), side, row++, 1, 1);
    }
    return GTK_WIDGET(grid);
}
