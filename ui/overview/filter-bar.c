#include "ui/overview/filter-bar.h"

#include <glib/gi18n.h>

#include "ui/widgets/markup.h"

static const struct {
    const char *label;
    SsInk ink;
    const char *tooltip;
} FILTERS[] = {
    [SS_FILTER_ALL] = {N_("_All"), SS_INK_TEXT, NULL},
    [SS_FILTER_FAULTS] = {N_("_Faults"), SS_INK_BAD,
                          N_("Accesses that go wrong, as by leaving their buffer. They are red too.")},
    [SS_FILTER_RED] = {N_("_Red"), SS_INK_BAD,
                       N_("Accesses that the hardware cannot move as a block, or that have a fault")},
    [SS_FILTER_AMBER] = {N_("A_mber"), SS_INK_DOUBT,
                         N_("Accesses that may be legal, but become no block op or a small one")},
    [SS_FILTER_GREEN] = {N_("_Green"), SS_INK_GOOD, N_("Accesses that become a full-size block op")},
    [SS_FILTER_ACCEPTED] = {N_("Acce_pted"), SS_INK_TEXT, N_("Misses that are accepted with a reason")},
    [SS_FILTER_PROBLEMS] = {N_("_Unreadable"), SS_INK_BAD, N_("Files that cannot be analysed")},
};

struct _SsFilterBar {
    AdwBin parent_instance;
    GtkToggleButton *buttons[SS_FILTER_COUNT];
    gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(SsFilterBar, ss_filter_bar, ADW_TYPE_BIN)

static guint changed_signal;

static void toggled(SsFilterBar *self, GtkToggleButton *button)
{
    if (gtk_toggle_button_get_active(button) && !self->is_updating)
        g_signal_emit(self, changed_signal, 0);
}

static void show_count(GtkToggleButton *button, SsFilter filter, guint count)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *markup = ss_markup_ink(arena, SS_INK_TEXT, _(FILTERS[filter].label));
    const char *number =
        ss_markup_ink(arena, count ? FILTERS[filter].ink : SS_INK_TEXT, ss_number_text(arena, count));
    if (filter != SS_FILTER_ALL)
        markup = ss_arena_printf(arena, "%s  <b>%s</b>", markup, number);
    gtk_label_set_markup_with_mnemonic(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), markup);
}

SsFilter ss_filter_bar_update(SsFilterBar *self, const SsCounts *totals, gboolean is_for_causes)
{
    SsFilter chosen = SS_FILTER_ALL;
    for (SsFilter filter = 0; filter < SS_FILTER_COUNT; filter++) {
        GtkToggleButton *button = self->buttons[filter];
        guint count = ss_filter_count(filter, totals);
        gboolean is_for_kernels = filter == SS_FILTER_GREEN || filter == SS_FILTER_PROBLEMS;
        gboolean has_rows = count && !(is_for_causes && is_for_kernels);
        show_count(button, filter, count);
        gtk_widget_set_sensitive(GTK_WIDGET(button), has_rows);
        gtk_widget_set_visible(GTK_WIDGET(button), count || filter < SS_FILTER_ACCEPTED);
        if (has_rows && gtk_toggle_button_get_active(button))
            chosen = filter;
    }
    self->is_updating = TRUE;
    gtk_toggle_button_set_active(self->buttons[chosen], TRUE);
    self->is_updating = FALSE;
    return chosen;
}

static void ss_filter_bar_class_init(G_GNUC_UNUSED SsFilterBarClass *class)
{
    changed_signal =
        g_signal_new("changed", SS_TYPE_FILTER_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ss_filter_bar_init(SsFilterBar *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_widget_add_css_class(box, "filters");
    for (SsFilter filter = 0; filter < SS_FILTER_COUNT; filter++) {
        const char *tooltip = FILTERS[filter].tooltip;
        self->buttons[filter] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", ss_label_new("", "numeric"),
                                             "has-frame", FALSE, "focus-on-click", FALSE, "tooltip-text",
                                             tooltip ? _(tooltip) : NULL, "group", self->buttons[0], NULL);
        g_signal_connect_object(self->buttons[filter], "toggled", G_CALLBACK(toggled), self,
                                G_CONNECT_SWAPPED);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->buttons[filter]));
    }
    /* In a narrow window they scroll, so that the window can be that narrow. */
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy",
                                   GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
