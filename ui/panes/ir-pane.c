/* The module's text at this moment, with verdicts on its left and facts on its right. */
#include "base/columns.h"
#include "graph/graph.h"
#include "graph/lines.h"
#include "model/catalogue.h"
#include "ui/panes/panes.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/markup.h"
#include "ui/widgets/settings.h"

enum { FACT_COLUMNS = 36 };

struct _SsIrPane {
    SsPane parent_instance;
    SsCodeView *view;
    GtkTextTag *occurrence;
    guint traced_value; /* whose uses are being gone through */
};

G_DEFINE_FINAL_TYPE(SsIrPane, ss_ir_pane, SS_TYPE_PANE)

static const SsOp *op_starting_at(const SsScene *scene, guint line)
{
    const SsOp *op = scene->run ? ss_op_at_line(scene->frame.now, line) : NULL;
    return op && op->first_line == line ? op : NULL;
}

static const SsAccess *access_of(const SsScene *scene, const SsOp *op)
{
    return op->access ? &scene->run->trace->accesses.items[op->access - 1] : NULL;
}

static const SsValue *result_of(const SsScene *scene, const SsOp *op)
{
    return op->results.length == 1 ? ss_snapshot_value(scene->frame.now, op->results.items[0]) : NULL;
}

static const SsRemark *remark_blaming(const SsTrace *trace, const SsOp *op)
{
    SS_EACH (access, trace->accesses)
        SS_EACH (remark, access->remarks)
            if (remark->cause.op == op->place.op && remark->kind != SS_REMARK_PASSED && !op->access)
                return remark;
    SS_EACH (remark, trace->remarks)
        if (remark->cause.op == op->place.op)
            return remark;
    return NULL;
}

static const char *note_remark(void *pane, SsArena *arena, guint line)
{
    const SsScene *scene = ss_pane_scene(pane);
    const SsOp *op = op_starting_at(scene, line);
    if (!op)
        return NULL;
    const char *dot = " ";
    for (guint i = 0; i < scene->breakpoints->len; i++) {
        const SsSubject *breakpoint = &g_array_index(scene->breakpoints, SsSubject, i);
        if (breakpoint->op == op->place.op || (op->access && breakpoint->access == op->access))
            dot = ss_markup_ink(arena, SS_INK_BAD, "●");
    }
    const SsRemark *remark = remark_blaming(scene->run->trace, op);
    SsBadge badge = {SS_INK_TEXT, ""};
    if (op->access)
        badge = ss_access_badge(access_of(scene, op));
    else if (remark)
        badge = (SsBadge){ss_remark_badge(remark->kind).ink, "!"};
    return ss_arena_printf(arena, "%s%s", dot, ss_markup_badge(arena, badge));
}

static const char *note_fact(void *pane, SsArena *arena, guint line)
{
    const SsScene *scene = ss_pane_scene(pane);
    const SsOp *op = op_starting_at(scene, line);
    SsFactLines lines = {0};
    if (op && op->access)
        lines = ss_access_fact_lines(arena, access_of(scene, op));
    else if (op && result_of(scene, op))
        lines = ss_describe_value(arena, result_of(scene, op));
    /* What does not fit is cut visibly, since half an expression looks like a whole one. */
    guint room = FACT_COLUMNS;
    SS_EACH (fact, lines) {
        guint label = fact->label ? ss_text_columns(fact->label) + 1 : 0;
        if (room < label + 2) {
            lines.length = fact - lines.items;
            break;
        }
        fact->text = ss_text_shorten(arena, fact->text, room - label);
        fact->ink = fact->ink == SS_INK_TEXT ? SS_INK_DIM : fact->ink;
        room -= MIN(room, label + ss_text_columns(fact->text) + 1);
    }
    return ss_markup_facts(arena, &lines, " ");
}

static const SsValue *value_at(SsIrPane *self, const GtkTextIter *at)
{
    const SsSnapshot *snapshot = ss_pane_scene(self)->frame.now;
    const SsOp *op = ss_op_at_line(snapshot, gtk_text_iter_get_line(at) + 1);
    GtkTextIter start = *at;
    GtkTextIter end = *at;
    gtk_text_iter_set_line_offset(&start, 0);
    gtk_text_iter_forward_line(&end);
    g_autofree char *line = gtk_text_iter_get_text(&start, &end);
    return op ? ss_value_named_at(snapshot, op, line, gtk_text_iter_get_line_index(at)) : NULL;
}

static const SsValue *value_at_cursor(SsIrPane *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return value_at(self, &cursor);
}

/* Returns whether the point is on the text, rather than only level with a line. */
static gboolean iter_at_point(SsIrPane *self, int x, int y, GtkTextIter *at)
{
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    GdkRectangle visible;
    gtk_text_view_get_visible_rect(view, &visible);
    if (x >= visible.x && x < visible.x + visible.width && gtk_text_view_get_iter_at_location(view, at, x, y))
        return TRUE;
    gtk_text_view_get_line_at_y(view, at, y, NULL);
    return FALSE;
}

static gboolean query_tooltip(SsIrPane *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsScene *scene = ss_pane_scene(self);
    GtkTextIter at;
    const char *markup = "";
    if (by_keyboard)
        return FALSE;
    if (iter_at_point(self, x, y, &at)) {
        markup = ss_markup_summary(arena, value_at(self, &at), NULL);
    } else {
        const SsOp *op = op_starting_at(scene, gtk_text_iter_get_line(&at) + 1);
        const SsRemark *remark = op ? remark_blaming(scene->run->trace, op) : NULL;
        g_autofree char *message = remark ? ss_remark_message(remark, SS_TRANSLATED) : NULL;
        if (op)
            markup = ss_markup_summary(arena, result_of(scene, op), access_of(scene, op));
        if (message)
            markup = ss_arena_printf(arena, "%s\n%s", markup, ss_markup_prose(arena, message));
    }
    gtk_tooltip_set_markup(tooltip, markup);
    return *markup != '\0';
}

static void pick_line(SsIrPane *self, guint line)
{
    const SsScene *scene = ss_pane_scene(self);
    const SsOp *op = ss_op_at_line(scene->frame.now, line);
    const SsValue *value = value_at_cursor(self);
    guint defined = op && value && value->op == op->place.op ? value->id : 0;
    self->traced_value = 0;
    if (op && (op->place.op != scene->selection.op || (defined && defined != scene->selection.value)))
        ss_session_select(ss_pane_session(self), op->place.op, defined);
}

static void go_to_definition(GtkWidget *pane, G_GNUC_UNUSED const char *name,
                             G_GNUC_UNUSED GVariant *parameter)
{
    const SsValue *value = value_at_cursor(SS_IR_PANE(pane));
    if (value)
        ss_session_select(ss_pane_session(pane), value->op, value->id);
}

static void go_to_next_use(GtkWidget *pane, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter)
{
    SsIrPane *self = SS_IR_PANE(pane);
    const SsScene *scene = ss_pane_scene(self);
    const SsValue *named = value_at_cursor(self);
    guint value = self->traced_value;
    if (!value)
        value = named ? named->id : scene->selection.value;
    const SsOp *use = ss_next_use(scene->frame.now, value, ss_scene_op(scene));
    if (use)
        ss_session_select(ss_pane_session(self), use->place.op, 0);
    self->traced_value = value;
}

static void click(SsIrPane *self, G_GNUC_UNUSED int presses, double x, double y, GtkGesture *gesture)
{
    GtkTextIter at;
    if (!(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_CONTROL_MASK) ||
        !iter_at_point(self, (int)x, (int)y, &at))
        return;
    const SsValue *value = value_at(self, &at);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    if (value)
        ss_session_select(ss_pane_session(self), value->op, value->id);
}

static void mark_uses(SsIrPane *self, const SsSnapshot *snapshot, const SsValue *value)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_remove_tag(buffer, self->occurrence, &start, &end);
    GdkRGBA tint = ss_ink_rgba(SS_INK_SELECTION, 0.25F);
    g_object_set(self->occurrence, "background-rgba", &tint, NULL);
    SS_EACH (op, snapshot->ops) {
        if (!value || !op->first_line || !ss_ids_contain(&op->operands, value->id))
            continue;
        gtk_text_buffer_get_iter_at_line(buffer, &start, (int)op->first_line - 1);
        gtk_text_buffer_get_iter_at_line(buffer, &end, (int)op->first_line);
        g_autofree char *line = gtk_text_iter_get_text(&start, &end);
        for (const char *at = line; (at = strstr(at, value->name)); at++) {
            end = start;
            gtk_text_iter_set_line_index(&start, (int)(at - line));
            gtk_text_iter_set_line_index(&end, (int)(at - line + strlen(value->name)));
            if (ss_value_name_length(at) == strlen(value->name))
                gtk_text_buffer_apply_tag(buffer, self->occurrence, &start, &end);
        }
    }
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsIrPane *self = SS_IR_PANE(pane);
    if (news & (SS_NEWS_FRAME | SS_NEWS_BREAKPOINTS | SS_NEWS_THEME))
        ss_code_view_set_text(self->view, scene->frame.now->text);
    if (news & (SS_NEWS_SELECTION | SS_NEWS_THEME)) {
        self->traced_value = 0;
        ss_code_view_mark_line(self->view, ss_line_of_op(scene->frame.now, ss_scene_op(scene)));
        mark_uses(self, scene->frame.now, ss_scene_value(scene));
    }
}

static void ss_ir_pane_class_init(SsIrPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/ir-pane.ui"), update);
    g_type_ensure(SS_TYPE_CODE_VIEW);
    gtk_widget_class_bind_template_child(widget_class, SsIrPane, view);
    gtk_widget_class_bind_template_callback(widget_class, pick_line);
    gtk_widget_class_bind_template_callback(widget_class, query_tooltip);
    gtk_widget_class_bind_template_callback(widget_class, click);
    gtk_widget_class_install_action(widget_class, "ir.definition", NULL, go_to_definition);
    gtk_widget_class_install_action(widget_class, "ir.next-use", NULL, go_to_next_use);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F12, 0, "ir.definition", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F12, GDK_SHIFT_MASK, "ir.next-use", NULL);
}

static void ss_ir_pane_init(SsIrPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_code_view_set_language(self->view, "mlir");
    ss_code_view_add_notes(self->view, GTK_TEXT_WINDOW_LEFT, 2, note_remark, self);
    GtkWidget *facts =
        ss_code_view_add_notes(self->view, GTK_TEXT_WINDOW_RIGHT, FACT_COLUMNS, note_fact, self);
    gtk_widget_add_css_class(facts, "facts");
    g_settings_bind(ss_settings(), "facts-beside-ir", facts, "visible", G_SETTINGS_BIND_GET);
    self->occurrence =
        gtk_text_buffer_create_tag(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view)), NULL, NULL);
}
