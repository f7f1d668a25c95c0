/* The module's text at this moment, with verdicts on its left and facts on its right. */
#include "base/columns.h"
#include "graph/graph.h"
#include "graph/lines.h"
#include "model/catalogue.h"
#include "present/answer.h"
#include "ui/panes/panes.h"
#include "ui/widgets/ir-view.h"
#include "ui/widgets/markup.h"
#include "ui/widgets/settings.h"

enum { FACT_COLUMNS = 36, BADGE_COLUMNS = 3 };

/* A remark that has an op as its cause. */
typedef struct {
    const SsRemark *remark;
    SsInk ink;
} Blame;

struct _SsIrPane {
    SsPane parent_instance;
    SsIrView *view;
    GHashTable *blames; /* an op -> its worst Blame */
    int digits;         /* of a line's number */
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

static void add_blame(SsIrPane *self, const SsRemark *remark, SsInk ink)
{
    if (!g_hash_table_contains(self->blames, &remark->cause.op))
        g_hash_table_insert(self->blames, (void *)&remark->cause.op,
                            g_memdup2(&(Blame){remark, ink}, sizeof(Blame)));
}

static void find_blames(SsIrPane *self, const SsTrace *trace)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAccessOrder order = ss_accesses_tiles_first(trace, arena);
    g_hash_table_remove_all(self->blames);
    SS_EACH (access, order) {
        SS_EACH (remark, (*access)->remarks) {
            gboolean is_red = ss_remark_is_cause(remark) && ss_access_light(*access) == SS_RED;
            if (remark->kind != SS_REMARK_PASSED && remark->cause.op != (*access)->place.op)
                add_blame(self, remark, is_red ? SS_INK_BAD : SS_INK_DOUBT);
        }
    }
    SS_EACH (remark, trace->remarks)
        add_blame(self, remark, ss_remark_badge(remark->kind).ink);
}

static const char *note_remark(SsIrPane *self, SsArena *arena, const SsOp *op)
{
    const SsScene *scene = ss_pane_scene(self);
    const char *dot = " ";
    for (guint i = 0; i < scene->breakpoints->len; i++) {
        const SsSubject *breakpoint = &g_array_index(scene->breakpoints, SsSubject, i);
        if (breakpoint->op == op->place.op || (op->access && breakpoint->access == op->access))
            dot = ss_markup_ink(arena, SS_INK_BAD, "●");
    }
    const Blame *blame = g_hash_table_lookup(self->blames, &op->place.op);
    SsBadge badge = {SS_INK_TEXT, ""};
    if (op->access)
        badge = ss_access_badge(access_of(scene, op));
    else if (blame)
        badge = (SsBadge){blame->ink, "!"};
    return ss_arena_printf(arena, "%s%s", dot, ss_markup_badge(arena, badge));
}

static const char *note_fact(const SsScene *scene, SsArena *arena, const SsOp *op, guint room)
{
    SsFactLines lines = {0};
    if (op->access)
        lines = ss_access_fact_lines(arena, access_of(scene, op));
    else if (result_of(scene, op))
        lines = ss_describe_value(arena, result_of(scene, op));
    /* What does not fit is cut visibly, since half an expression looks like a whole one. */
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

static SsLineNotes note_line(void *pane, SsArena *arena, guint line)
{
    SsIrPane *self = pane;
    const SsScene *scene = ss_pane_scene(self);
    const SsOp *op = op_starting_at(scene, line);
    const char *number = ss_markup_ink(arena, SS_INK_DIM, ss_arena_printf(arena, "%*u", self->digits, line));
    if (!op)
        return (SsLineNotes){.left_markup = number};
    const SsValue *selected = ss_scene_value(scene);
    return (SsLineNotes){
        .left_markup = ss_arena_printf(arena, "%s%s", number, note_remark(self, arena, op)),
        .right_markup = note_fact(scene, arena, op, ss_ir_view_right_columns(self->view)),
        .value_name = selected && ss_ids_contain(&op->operands, selected->id) ? selected->name : NULL,
    };
}

static const SsValue *value_at(SsIrPane *self, SsTextPlace place)
{
    const SsSnapshot *snapshot = ss_pane_scene(self)->frame.now;
    const SsOp *op = ss_op_at_line(snapshot, place.line);
    g_autofree char *line = ss_ir_view_line(self->view, place.line);
    return op ? ss_value_named_at(snapshot, op, line, place.index) : NULL;
}

static const SsValue *value_at_cursor(SsIrPane *self)
{
    return value_at(self, ss_ir_view_cursor(self->view));
}

static gboolean query_tooltip(SsIrPane *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsScene *scene = ss_pane_scene(self);
    SsTextPlace place;
    const char *markup = "";
    if (by_keyboard)
        return FALSE;
    if (ss_ir_view_place_at(self->view, x, y, &place)) {
        markup = ss_markup_summary(arena, value_at(self, place), NULL);
    } else {
        const SsOp *op = op_starting_at(scene, place.line);
        const Blame *blame = op ? g_hash_table_lookup(self->blames, &op->place.op) : NULL;
        g_autofree char *message = blame ? ss_remark_message(blame->remark, SS_TRANSLATED) : NULL;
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
    SsTextPlace place;
    if (!(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_CONTROL_MASK) ||
        !ss_ir_view_place_at(self->view, x, y, &place))
        return;
    const SsValue *value = value_at(self, place);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    if (value)
        ss_session_select(ss_pane_session(self), value->op, value->id);
}

static void fit_margins(SsIrPane *self)
{
    g_autofree char *last_number = g_strdup_printf("%u", ss_ir_view_line_count(self->view));
    self->digits = (int)strlen(last_number);
    ss_ir_view_set_margins(self->view, self->digits + BADGE_COLUMNS,
                           g_settings_get_boolean(ss_settings(), "facts-beside-ir") ? FACT_COLUMNS : 0);
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsIrPane *self = SS_IR_PANE(pane);
    if (news & SS_NEWS_RUN)
        find_blames(self, scene->run->trace);
    if (news & (SS_NEWS_FRAME | SS_NEWS_BREAKPOINTS | SS_NEWS_THEME)) {
        ss_ir_view_set_text(self->view, scene->frame.now->text);
        fit_margins(self);
    }
    if (news & SS_NEWS_SELECTION) {
        self->traced_value = 0;
        ss_ir_view_mark_line(self->view, ss_line_of_op(scene->frame.now, ss_scene_op(scene)));
    }
}

static void ss_ir_pane_finalize(GObject *object)
{
    g_hash_table_unref(SS_IR_PANE(object)->blames);
    G_OBJECT_CLASS(ss_ir_pane_parent_class)->finalize(object);
}

static void ss_ir_pane_class_init(SsIrPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/ir-pane.ui"), update);
    G_OBJECT_CLASS(class)->finalize = ss_ir_pane_finalize;
    g_type_ensure(SS_TYPE_IR_VIEW);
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
    self->blames = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    ss_ir_view_set_notes(self->view, note_line, self);
    g_signal_connect_object(ss_settings(), "changed::facts-beside-ir", G_CALLBACK(fit_margins), self,
                            G_CONNECT_SWAPPED);
}
