/* Says what has just happened, and scrubs through the steps, or through the events of one. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/catalogue.h"
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"

struct _SsStepBar {
    SsPane parent_instance;
    GtkLabel *position;
    GtkLabel *story;
    GtkRange *scrubber;
};

G_DEFINE_FINAL_TYPE(SsStepBar, ss_step_bar, SS_TYPE_PANE)

static const char *tell_of_fact(SsArena *arena, const SsSnapshot *snapshot, const SsEvent *event)
{
    const SsValue *value = ss_snapshot_value(snapshot, event->value);
    if (!value)
        return "";
    const char *before = snapshot->previous_expression ? ss_formula_text(arena, snapshot->previous_expression)
                                                       : _("nothing known");
    const char *after =
        value->fact.expression ? ss_formula_text(arena, value->fact.expression) : _("nothing known");
    return ss_arena_printf(
        arena, "<tt><b>%s</b>  %s → %s</tt>", ss_markup_ink(arena, SS_INK_TEXT, value->name),
        ss_markup_ink(arena, SS_INK_DIM, before), ss_markup_ink(arena, SS_INK_TEXT, after));
}

static const char *tell_of_access(SsArena *arena, const SsAccess *access, const SsEvent *event, guint step)
{
    const SsRemark *told = NULL;
    SS_EACH (remark, access->remarks)
        if (remark->step == step &&
            (!told || (remark->kind == SS_REMARK_MISSED && told->kind != remark->kind)))
            told = remark;
    g_autofree char *message = told ? ss_remark_message(told, SS_TRANSLATED) : NULL;
    const char *outcome = event->kind == SS_EVENT_REWRITE ? _("rewritten") : _("left as it is");
    if (event->kind == SS_EVENT_DECISION)
        outcome = ss_verdict_label(access->verdict);
    return ss_arena_printf(arena, "<b>%s</b>  %s%s%s",
                           ss_markup_ink(arena, SS_INK_TEXT, ss_describe_access_title(arena, access)),
                           ss_markup_ink(arena, SS_INK_TEXT, outcome), message ? ": " : "",
                           message ? ss_markup_prose(arena, message) : "");
}

static const char *tell(SsArena *arena, const SsTrace *trace, const SsFrame *frame)
{
    const SsStep *step = &trace->steps.items[frame->moment.step];
    const SsEvent *event = ss_timeline_event(trace, frame->moment);
    if (!event)
        return ss_markup_ink(arena, SS_INK_DIM,
                             step->disabled ? _("Switched off") : ss_step_description(step));
    if (event->kind == SS_EVENT_FACT)
        return tell_of_fact(arena, frame->now, event);
    const SsOp *op = ss_snapshot_op(frame->previous, event->op);
    if (op && op->access)
        return tell_of_access(arena, &trace->accesses.items[op->access - 1], event, frame->moment.step);
    const char *name = op ? op->place.name : "";
    if (op && op->results.length > 0)
        name = ss_arena_printf(arena, "%s = %s",
                               ss_snapshot_value(frame->previous, op->results.items[0])->name, name);
    const char *outcome = ss_snapshot_op(frame->now, event->op) ? _("rewritten") : _("removed");
    return ss_arena_printf(
        arena, "<tt>%s</tt>  %s", ss_markup_ink(arena, SS_INK_TEXT, name),
        ss_markup_ink(arena, SS_INK_TEXT, event->kind == SS_EVENT_REWRITE ? outcome : _("left as it is")));
}

static void scrub(SsStepBar *self)
{
    if (ss_pane_is_updating(self))
        return;
    guint number = (guint)round(gtk_range_get_value(self->scrubber));
    SsMoment moment = ss_pane_scene(self)->frame.moment;
    if (ss_pane_scene(self)->frame.follows_compiler)
        ss_session_visit_stage(ss_pane_session(self), number - 1);
    else if (moment.event == SS_STEP_END)
        ss_session_go_to(ss_pane_session(self), (SsMoment){number - 1, SS_STEP_END});
    else
        ss_session_go_to(ss_pane_session(self), (SsMoment){moment.step, number});
}

static void show_stage(SsStepBar *self, SsArena *arena, const SsChoices *stages)
{
    const SsChoice *stage = &stages->all.items[stages->chosen];
    const SsTally *tally = ss_session_tally(ss_pane_session(self), stage->key);
    g_autoptr(GString) changes = g_string_new(tally ? tally->changes : NULL);
    g_string_replace(changes, "\n", "; ", 0);
    const char *plain = stage->is_idle ? _("The text is the same as before") : stage->detail;
    gtk_label_set_text(self->position, ss_arena_printf(arena, _("Pass %u of %u: %s"), stages->chosen + 1,
                                                       stages->all.length, stage->label));
    gtk_label_set_markup(self->story, changes->len ? ss_markup_ink(arena, SS_INK_DOUBT, changes->str)
                                                   : ss_markup_ink(arena, SS_INK_DIM, plain));
    gtk_range_set_range(self->scrubber, 1, stages->all.length);
    gtk_range_set_value(self->scrubber, ss_session_wanted_stage(ss_pane_session(self)) + 1);
    gtk_widget_remove_css_class(GTK_WIDGET(self), "inside");
}

static void show_moment(SsStepBar *self, SsArena *arena, const SsScene *scene)
{
    const SsChoices *stages = &scene->outline->stages;
    const SsTrace *trace = scene->run->trace;
    const char *position = ss_describe_moment(arena, trace, scene->frame.moment);
    if (stages->all.length)
        position = ss_arena_printf(arena, "%s › %s", stages->all.items[stages->chosen].label, position);
    gtk_label_set_text(self->position, position);
    gtk_label_set_markup(self->story, tell(arena, trace, &scene->frame));

    SsMoment moment = ss_session_destination(ss_pane_session(self));
    gboolean inside = moment.event != SS_STEP_END;
    gtk_range_set_range(self->scrubber, 1,
                        inside ? trace->steps.items[moment.step].events.length : trace->steps.length);
    gtk_range_set_value(self->scrubber, inside ? moment.event : moment.step + 1);
    if (inside)
        gtk_widget_add_css_class(GTK_WIDGET(self), "inside");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), "inside");
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsStepBar *self = SS_STEP_BAR(pane);
    if (!(news & (SS_NEWS_FRAME | SS_NEWS_THEME | SS_NEWS_TALLY)))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    if (scene->frame.follows_compiler && scene->outline->stages.all.length > 0)
        show_stage(self, arena, &scene->outline->stages);
    else
        show_moment(self, arena, scene);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->story), gtk_label_get_text(self->story));
}

static void ss_step_bar_class_init(SsStepBarClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/step-bar.ui"), update);
    gtk_widget_class_bind_template_child(widget_class, SsStepBar, position);
    gtk_widget_class_bind_template_child(widget_class, SsStepBar, story);
    gtk_widget_class_bind_template_child(widget_class, SsStepBar, scrubber);
    gtk_widget_class_bind_template_callback(widget_class, scrub);
}

static void ss_step_bar_init(SsStepBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
