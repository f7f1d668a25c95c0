/* Everything about the selection. */
#include "config.h"

#include <glib/gi18n.h>

#include "panes.h"
#include "sheet.h"

struct _SsInspector {
    SsPane parent_instance;
    GtkScrolledWindow *scroller;
    GtkBox *subject;
    GtkBox *surroundings;
    SsSubject shown;
};

G_DEFINE_FINAL_TYPE(SsInspector, ss_inspector, SS_TYPE_PANE)

static gboolean is_on_access(const SsScene *scene)
{
    return ss_scene_access(scene) && !scene->selection_is_gone &&
           (!ss_scene_op(scene) || ss_scene_subject(scene).access);
}

static void fill_subject(const SsSheet *sheet)
{
    const SsScene *scene = sheet->scene;
    const SsAccess *access = ss_scene_access(scene);
    const SsOp *op = ss_scene_op(scene);
    if (is_on_access(scene)) {
        ss_sheet_access(sheet, access);
        return;
    }
    if (access) {
        const char *title =
            ss_markup_ink(sheet->arena, SS_INK_TEXT, ss_describe_access_title(sheet->arena, access));
        ss_sheet_link(sheet, ss_arena_printf(sheet->arena, "‹ %s", title), "win.select-access", NULL);
    }
    if (op)
        ss_sheet_value(sheet, op, ss_scene_value(scene));
    else if (scene->selection_is_gone)
        ss_sheet_title(sheet, _("Not at This Step"),
                       _("The selected op has been removed, or is not made yet."));
    else
        ss_sheet_title(sheet, _("Nothing Selected"), _("Choose an op in the graph or the IR."));
}

static void fill_surroundings(const SsSheet *sheet)
{
    const SsScene *scene = sheet->scene;
    const SsOp *op = ss_scene_op(scene);
    if (op)
        ss_sheet_connections(sheet, op, ss_scene_value(scene));
    ss_sheet_other_notes(sheet);
    if (scene->run->trace->remarks.length > 0 && (is_on_access(scene) || !op)) {
        ss_sheet_heading(sheet, _("About This File"));
        SS_EACH (remark, scene->run->trace->remarks)
            ss_sheet_remark(sheet, remark);
    }
}

static void refill(SsInspector *self, GtkBox *box, void (*fill)(const SsSheet *))
{
    if (gtk_widget_get_focus_child(GTK_WIDGET(box)))
        gtk_widget_grab_focus(GTK_WIDGET(self->scroller));
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
    g_autoptr(SsArena) arena = ss_arena_new();
    fill(&(SsSheet){arena, ss_pane_scene(self), box});
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsInspector *self = SS_INSPECTOR(pane);
    if (!(news & (SS_NEWS_SELECTION | SS_NEWS_THEME | SS_NEWS_NOTES)))
        return;
    SsSubject subject = ss_scene_subject(scene);
    gboolean is_other =
        subject.access != self->shown.access || (!subject.access && subject.op != self->shown.op);
    /* An access's page is long, and the same at every step. */
    if (is_other || !subject.access || news & (SS_NEWS_RUN | SS_NEWS_THEME | SS_NEWS_NOTES))
        refill(self, self->subject, fill_subject);
    refill(self, self->surroundings, fill_surroundings);
    if (is_other)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    self->shown = subject;
}

static void ss_inspector_class_init(SsInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/inspector.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsInspector, scroller);
    gtk_widget_class_bind_template_child(widget_class, SsInspector, subject);
    gtk_widget_class_bind_template_child(widget_class, SsInspector, surroundings);
}

static void ss_inspector_init(SsInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
