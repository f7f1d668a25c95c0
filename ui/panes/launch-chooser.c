#include "ui/panes/launch-chooser.h"

#include <glib/gi18n.h>

#include "model/launch.h"
#include "ui/widgets/markup.h"

/* A launch's name is the file's, and may be of any length. */
static void set_up_label(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    enum { MOST_CHARACTERS = 40 };
    GtkWidget *label = ss_label_new("", "");
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", MOST_CHARACTERS, NULL);
    gtk_list_item_set_child(item, label);
}

static void bind_label(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_markup(GTK_LABEL(gtk_list_item_get_child(item)),
                         gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void ss_launch_chooser_set_up(GtkDropDown *chooser)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_label), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_label), NULL);
    gtk_drop_down_set_factory(chooser, factory);
}

static gboolean *find_faulting(SsArena *arena, const SsTrace *trace)
{
    gboolean *has_fault = SS_NEW_ARRAY(arena, gboolean, trace->launches.length);
    SS_EACH (access, trace->accesses)
        SS_EACH (result, access->launches)
            has_fault[result->number] |= result->fault != SS_NO_CODE;
    return has_fault;
}

static void list_launches(GtkStringList *list, const SsTrace *trace)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const gboolean *has_fault = find_faulting(arena, trace);
    const char *mark = ss_arena_printf(arena, "%s ", ss_markup_badge(arena, ss_light_badge(SS_RED)));
    SsStrings lines = {0};
    SS_APPEND(arena, lines, ss_markup_ink(arena, SS_INK_TEXT, _("All Launches")));
    SS_EACH (launch, trace->launches)
        SS_APPEND(arena, lines,
                  ss_arena_printf(arena, "%s%s  %s", has_fault[launch - trace->launches.items] ? mark : "",
                                  ss_markup_ink(arena, SS_INK_TEXT, launch->name),
                                  ss_markup_ink(arena, SS_INK_DIM, ss_program_text(arena, launch->grid))));
    SS_APPEND(arena, lines, NULL);
    gtk_string_list_splice(list, 0, g_list_model_get_n_items(G_LIST_MODEL(list)), lines.items);
}

void ss_launch_chooser_show(GtkDropDown *chooser, const SsTrace *trace, SsNews news)
{
    GListModel *list = gtk_drop_down_get_model(chooser);
    gtk_widget_set_visible(GTK_WIDGET(chooser), trace->launches.length > 0);
    /* The run of one launch knows nothing of the others' faults, so their marks stay. */
    if (!trace->chosen_launch || news & (SS_NEWS_TEXT | SS_NEWS_THEME) ||
        g_list_model_get_n_items(list) != 1 + trace->launches.length)
        list_launches(GTK_STRING_LIST(list), trace);
    gtk_drop_down_set_selected(chooser, trace->chosen_launch);
}
