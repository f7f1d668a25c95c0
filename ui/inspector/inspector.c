/* Everything about the selection. */
#include <glib/gi18n.h>

#include "ui/inspector/cut-view.h"
#include "ui/inspector/details.h"
#include "ui/panes/panes.h"

/* The parts of the page, from the top. */
typedef enum { SUBJECT, DESCRIPTOR, REWRITES, SURROUNDINGS, PART_COUNT } Part;

struct _SsInspector {
    SsPane parent_instance;
    GtkScrolledWindow *scroller;
    GtkBox *page;
    GtkBox *parts[PART_COUNT];
    SsCutView *cut_view; /* before the rewrites */
    guint stale_parts;   /* a bit for each */
    guint ticker;        /* fills them */
    guint waits;         /* frames, in which the other panes are drawn */
    SsSubject shown;
    char *shown_layout;
};

G_DEFINE_FINAL_TYPE(SsInspector, ss_inspector, SS_TYPE_PANE)

static gboolean is_on_access(const SsScene *scene)
{
    return ss_scene_access(scene) && !scene->selection_is_gone &&
           (!ss_scene_op(scene) || ss_scene_subject(scene).access);
}

static void fill_subject(const SsDetails *details)
{
    const SsScene *scene = details->scene;
    const SsAccess *access = ss_scene_access(scene);
    const SsOp *op = ss_scene_op(scene);
    if (is_on_access(scene)) {
        ss_details_access(details, access);
        return;
    }
    if (access) {
        const char *title =
            ss_markup_ink(details->arena, SS_INK_TEXT, ss_describe_access_title(details->arena, access));
        ss_details_link(details, ss_arena_printf(details->arena, "‹ %s", title), "win.select-access", NULL);
    }
    if (op)
        ss_details_value(details, op, ss_scene_value(scene));
    else if (scene->selection_is_gone)
        ss_details_title(details, _("Not at This Step"),
                         _("The selected op has been removed, or is not made yet."));
    else
        ss_details_title(details, _("Nothing Selected"), _("Choose an op in the graph or the IR."));
}

static void fill_descriptor(const SsDetails *details)
{
    if (is_on_access(details->scene))
        ss_details_descriptor(details, ss_scene_access(details->scene));
}

static void fill_rewrites(const SsDetails *details)
{
    if (is_on_access(details->scene))
        ss_details_rewrites(details, ss_scene_access(details->scene));
}

static void fill_surroundings(const SsDetails *details)
{
    const SsScene *scene = details->scene;
    const SsOp *op = ss_scene_op(scene);
    if (op)
        ss_details_connections(details, op, ss_scene_value(scene));
    ss_details_other_notes(details);
    if (scene->run->trace->remarks.length > 0 && (is_on_access(scene) || !op)) {
        ss_details_heading(details, _("About This File"));
        SS_EACH (remark, scene->run->trace->remarks)
            ss_details_remark(details, remark);
    }
}

/* It is emptied later, in the frame that fills it. */
static void hide_part(SsInspector *self, Part part)
{
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->parts[part])))
        gtk_widget_grab_focus(GTK_WIDGET(self->scroller));
    gtk_widget_set_visible(GTK_WIDGET(self->parts[part]), FALSE);
}

static void fill_next_part(SsInspector *self)
{
    static void (*const fill[])(const SsDetails *) = {fill_subject, fill_descriptor, fill_rewrites,
                                                      fill_surroundings};
    Part part = g_bit_nth_lsf(self->stale_parts, -1);
    self->stale_parts &= ~(1U << part);
    GtkWidget *box = GTK_WIDGET(self->parts[part]);
    g_autoptr(SsArena) arena = ss_arena_new();
    hide_part(self, part);
    ss_box_empty(self->parts[part]);
    fill[part](&(SsDetails){arena, ss_pane_scene(self), self->parts[part]});
    if (part == REWRITES)
        ss_cut_view_show(self->cut_view, is_on_access(ss_pane_scene(self)) ? ss_pane_scene(self) : NULL);
    gtk_widget_set_visible(box, gtk_widget_get_first_child(box) != NULL);
}

/* An access's page is too long for one frame, so its top is shown first, and a part follows in each. */
static gboolean fill_on_tick(GtkWidget *pane, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED void *data)
{
    SsInspector *self = SS_INSPECTOR(pane);
    if (self->waits)
        self->waits--;
    else if (self->stale_parts)
        fill_next_part(self);
    if (!self->stale_parts)
        self->ticker = 0;
    return self->ticker != 0;
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsInspector *self = SS_INSPECTOR(pane);
    if (!(news & (SS_NEWS_SELECTION | SS_NEWS_THEME | SS_NEWS_NOTES | SS_NEWS_ACCEPTANCES)))
        return;
    SsSubject subject = ss_scene_subject(scene);
    const char *layout = ss_scene_value(scene) ? ss_scene_value(scene)->layout : NULL;
    gboolean is_other =
        subject.access != self->shown.access || (!subject.access && subject.op != self->shown.op);
    self->stale_parts |= 1U << SURROUNDINGS;
    /* But for its layout, what is said of an access is the same at every step. */
    if (is_other || !subject.access || news & (SS_NEWS_RUN | SS_NEWS_THEME | SS_NEWS_NOTES))
        self->stale_parts |= 1U << SUBJECT | 1U << DESCRIPTOR | 1U << REWRITES;
    else if (news & SS_NEWS_ACCEPTANCES || g_strcmp0(layout, self->shown_layout) != 0)
        self->stale_parts |= 1U << SUBJECT;
    if (is_other) {
        ss_cut_view_show(self->cut_view, NULL);
        hide_part(self, DESCRIPTOR);
        hide_part(self, REWRITES);
        hide_part(self, SURROUNDINGS);
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    }
    /* The old page's buttons must not outlast the run or the notes that they point into. */
    gboolean is_short = is_other && !is_on_access(scene);
    while (self->stale_parts && (is_short || news & (SS_NEWS_RUN | SS_NEWS_NOTES)))
        fill_next_part(self);
    if (self->stale_parts && !self->ticker) {
        self->ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), fill_on_tick, NULL, NULL);
        /* After a step, the IR takes a frame and its graph the next. */
        self->waits = is_other ? 1 : 2;
    }
    self->shown = subject;
    g_free(self->shown_layout);
    self->shown_layout = g_strdup(layout);
}

static void ss_inspector_finalize(GObject *object)
{
    g_free(SS_INSPECTOR(object)->shown_layout);
    G_OBJECT_CLASS(ss_inspector_parent_class)->finalize(object);
}

static void ss_inspector_class_init(SsInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_inspector_finalize;
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/inspector.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsInspector, scroller);
    gtk_widget_class_bind_template_child(widget_class, SsInspector, page);
}

static void ss_inspector_init(SsInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (Part part = 0; part < PART_COUNT; part++) {
        self->parts[part] = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, gtk_box_get_spacing(self->page)));
        gtk_box_append(self->page, GTK_WIDGET(self->parts[part]));
    }
    self->cut_view = g_object_new(SS_TYPE_CUT_VIEW, "spacing", gtk_box_get_spacing(self->page), NULL);
    gtk_box_insert_child_after(self->page, GTK_WIDGET(self->cut_view), GTK_WIDGET(self->parts[DESCRIPTOR]));
}
