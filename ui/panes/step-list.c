/* The passes, what each did, and a switch for each. */
#include <glib/gi18n.h>

#include "base/columns.h"
#include "model/catalogue.h"
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"
#include "ui/widgets/paragraph.h"

struct _SsStepList {
    SsPane parent_instance;
    GtkListBox *list;
    GtkWidget *back;
    GtkMenuButton *options_button;
    GtkWidget *later_steps;
    GtkCheckButton *to_xevm;
    GtkEditable *passes;
};

G_DEFINE_FINAL_TYPE(SsStepList, ss_step_list, SS_TYPE_PANE)

static const char *effect_markup(SsArena *arena, const SsStep *step)
{
    const struct {
        guint count;
        SsBadge badge;
    } changes[] = {
        {step->ops_added, {SS_INK_GOOD, "+"}},
        {step->ops_removed, {SS_INK_BAD, "−"}},
        {step->ops_changed, {SS_INK_DOUBT, "~"}},
    };
    const char *markup = "";
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        const char *text = ss_arena_printf(arena, " %s%u", changes[i].badge.symbol, changes[i].count);
        if (changes[i].count)
            markup = ss_arena_printf(arena, "%s%s", markup, ss_markup_ink(arena, changes[i].badge.ink, text));
    }
    guint events = step->events.length;
    if (*markup || events == 0)
        return markup;
    const char *text = ss_arena_printf(arena, ngettext("%u decision", "%u decisions", events), events);
    if (step->events.items[0].kind == SS_EVENT_FACT)
        text = ss_arena_printf(arena, ngettext("%u fact", "%u facts", events), events);
    else if (step->events.items[0].kind == SS_EVENT_REFUSAL)
        text = ss_arena_printf(arena, ngettext("%u refusal", "%u refusals", events), events);
    return ss_markup_ink(arena, SS_INK_DIM, text);
}

static void toggle_step(SsStepList *self, GtkCheckButton *check)
{
    GtkWidget *row = gtk_widget_get_ancestor(GTK_WIDGET(check), GTK_TYPE_LIST_BOX_ROW);
    const SsStep *steps = ss_pane_scene(self)->run->trace->steps.items;
    ss_session_set_step_disabled(ss_pane_session(self),
                                 steps[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row))].name,
                                 !gtk_check_button_get_active(check));
}

/* A name is never cut: its effect goes under it if both are long, and then it wraps if it must. */
static GtkWidget *name_and_effect_new(SsArena *arena, const SsStep *step, gboolean is_dim)
{
    enum { COLUMNS_IN_A_ROW = 23 };
    GtkWidget *name =
        ss_wrapping_label_new(ss_markup_ink(arena, SS_INK_TEXT, step->name), is_dim ? "dim-label" : "");
    GtkWidget *effect = ss_label_new(effect_markup(arena, step), "caption numeric");
    guint effect_columns = ss_text_columns(gtk_label_get_text(GTK_LABEL(effect)));
    gboolean fits = ss_text_columns(step->name) + effect_columns <= COLUMNS_IN_A_ROW;
    GtkWidget *box = gtk_box_new(fits ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_valign(box, GTK_ALIGN_CENTER);
    gtk_widget_set_halign(effect, GTK_ALIGN_END);
    gtk_widget_set_visible(effect, effect_columns > 0);
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), effect);
    return box;
}

static void add_row(SsStepList *self, SsArena *arena, const SsStep *step, gboolean is_first)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "active", !step->disabled, "sensitive", !is_first, NULL);
    const char *purpose = ss_arena_printf(arena, _("Run %s"), step->name);
    gtk_widget_set_tooltip_text(check, purpose);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose, -1);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(toggle_step), self);
    gtk_box_append(GTK_BOX(box), check);
    gtk_box_append(GTK_BOX(box), name_and_effect_new(arena, step, !is_first && ss_step_is_idle(step)));
    gtk_widget_set_tooltip_text(box, ss_step_description(step));
    gtk_list_box_append(self->list, box);
}

static void select_row(SsStepList *self, GtkListBoxRow *row)
{
    if (row && !ss_pane_is_updating(self) && gtk_widget_get_mapped(GTK_WIDGET(self)))
        ss_session_go_to(ss_pane_session(self), (SsMoment){gtk_list_box_row_get_index(row), SS_STEP_END});
}

static void choose_later_steps(SsStepList *self)
{
    g_autofree char *passes = g_strstrip(g_strdup(gtk_editable_get_text(self->passes)));
    if (!ss_pane_is_updating(self))
        ss_session_set_later_steps(ss_pane_session(self), gtk_check_button_get_active(self->to_xevm),
                                   *passes ? passes : NULL);
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsStepList *self = SS_STEP_LIST(pane);
    gtk_widget_set_visible(self->back, scene->outline->stages.all.length > 0);
    /* A saved review brings its own passes. At other times, refused ones stay there to be corrected. */
    if (news & SS_NEWS_TEXT || !ss_job_is_for_intel(&scene->run->job))
        gtk_editable_set_text(self->passes, scene->run->job.passes ? scene->run->job.passes : "");
    if (news & (SS_NEWS_RUN | SS_NEWS_THEME)) {
        g_autoptr(SsArena) arena = ss_arena_new();
        gtk_widget_set_visible(self->later_steps, ss_job_is_for_intel(&scene->run->job));
        gtk_check_button_set_active(self->to_xevm, scene->run->job.stage == SS_STAGE_XEVM);
        for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->list)));)
            gtk_list_box_remove(self->list, row);
        SS_EACH (step, scene->run->trace->steps)
            add_row(self, arena, step, step == scene->run->trace->steps.items);
    }
    GtkListBoxRow *row =
        gtk_list_box_get_row_at_index(self->list, (int)ss_session_destination(ss_pane_session(self)).step);
    graphene_rect_t bounds;
    if (row == gtk_list_box_get_selected_row(self->list))
        return;
    gtk_list_box_select_row(self->list, row);
    if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds))
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(self->list), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
}

static void ss_step_list_class_init(SsStepListClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/step-list.ui"), update);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, list);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, back);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, later_steps);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, to_xevm);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, passes);
    gtk_widget_class_bind_template_child(widget_class, SsStepList, options_button);
    gtk_widget_class_bind_template_callback(widget_class, choose_later_steps);
    gtk_widget_class_bind_template_callback(widget_class, select_row);
}

static void ss_step_list_init(SsStepList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->options_button, "steps");
}
