/* What the verdicts rest on besides the IR: the target, the warps, a launch and assumptions. */
#include <glib/gi18n.h>

#include "ui/panes/launch-chooser.h"
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"

struct _SsAssumptionList {
    SsPane parent_instance;
    GtkBox *rows;
    GtkMenuButton *target_button;
    GtkDropDown *launch_chooser;
    GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE(SsAssumptionList, ss_assumption_list, SS_TYPE_PANE)

static void add_row(SsAssumptionList *self, const char *assumption)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = ss_label_new(ss_markup_ink(arena, SS_INK_TEXT, assumption), "monospace");
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_widget_set_hexpand(label, TRUE);
    const char *purpose = ss_arena_printf(arena, _("Stop assuming %s"), assumption);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame",
                                     FALSE, "tooltip-text", purpose, "action-target",
                                     g_variant_new_string(assumption), "action-name", "win.retract", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose, -1);
    gtk_widget_add_css_class(row, "assumption");
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), button);
    gtk_box_append(self->rows, row);
}

static void assume_entry(SsAssumptionList *self)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    if (*text)
        ss_session_set_assumed(ss_pane_session(self), text, TRUE);
}

static void choose_launch(SsAssumptionList *self)
{
    guint position = gtk_drop_down_get_selected(self->launch_chooser);
    if (!ss_pane_is_updating(self) && position != GTK_INVALID_LIST_POSITION)
        ss_session_choose_launch(ss_pane_session(self), position);
}

static void show_target(SsAssumptionList *self, const SsJob *job)
{
    enum { TRITONS_DEFAULT_WARPS = 4 };
    guint warps = job->num_warps ? job->num_warps : job->input_num_warps;
    if (warps == 0)
        warps = TRITONS_DEFAULT_WARPS;
    g_autofree char *target = g_ascii_strup(ss_target_names[job->target], -1);
    /* Translators: the first is a GPU, such as "PVC". */
    g_autofree char *label = g_strdup_printf(ngettext("%s, %u warp", "%s, %u warps", warps), target, warps);
    gtk_menu_button_set_label(self->target_button, ss_job_is_for_intel(job) ? label : _("Hopper, with TMA"));
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsAssumptionList *self = SS_ASSUMPTION_LIST(pane);
    if (!(news & (SS_NEWS_RUN | SS_NEWS_THEME)))
        return;
    ss_launch_chooser_show(self->launch_chooser, scene->run->trace, news);
    show_target(self, &scene->run->job);
    ss_box_empty(self->rows);
    /* What the engine refused stays in the entry, to be corrected. */
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    SS_EACH (assumption, scene->run->job.assumptions) {
        add_row(self, *assumption);
        if (g_str_equal(*assumption, typed))
            gtk_editable_set_text(self->entry, "");
    }
}

static void ss_assumption_list_class_init(SsAssumptionListClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/assumption-list.ui"), update);
    gtk_widget_class_bind_template_child(widget_class, SsAssumptionList, rows);
    gtk_widget_class_bind_template_child(widget_class, SsAssumptionList, target_button);
    gtk_widget_class_bind_template_child(widget_class, SsAssumptionList, launch_chooser);
    gtk_widget_class_bind_template_child(widget_class, SsAssumptionList, entry);
    gtk_widget_class_bind_template_callback(widget_class, choose_launch);
    gtk_widget_class_bind_template_callback(widget_class, assume_entry);
}

static void ss_assumption_list_init(SsAssumptionList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->target_button, "options");
    ss_launch_chooser_set_up(self->launch_chooser);
}
