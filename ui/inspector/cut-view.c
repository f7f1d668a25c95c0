#include "ui/inspector/cut-view.h"

#include <glib/gi18n.h>

#include "graph/block-picture.h"
#include "ui/inspector/details.h"
#include "ui/panes/pane.h"

enum { DELAY_MS = 120 };

struct _SsCutView {
    GtkBox parent_instance;
    SsWorker *engine; /* its own, so that stepping does not wait */
    SsReplay *run;
    const SsAccess *access; /* of that run; NULL if there is nothing to show */
    GHashTable *answers;    /* an access of that run -> its Answer */
    guint timer;
    GCancellable *asking; /* NULL unless the engine is being asked */
};

G_DEFINE_FINAL_TYPE(SsCutView, ss_cut_view, GTK_TYPE_BOX)

typedef struct {
    SsArena *arena;
    SsReplay *run;
    const SsAccess *access;
    SsBlockCut cut;
} Answer;

static void clear_answer(void *data)
{
    ss_arena_free(((Answer *)data)->arena);
}

static void release_answer(void *answer)
{
    g_atomic_rc_box_release_full(answer, clear_answer);
}

typedef struct {
    SsBlockCut cut; /* only its numbers are used */
    SsBlockPicture picture;
} Drawing;

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height,
                 void *data)
{
    const Drawing *drawing = data;
    g_autoptr(SsCairoPainter) painter = ss_cairo_painter_new();
    ss_draw_block_picture(ss_cairo_painter_begin(painter, cairo), &drawing->cut, drawing->picture,
                          ss_current_theme(), width);
}

static void add_picture(const SsDetails *details, const SsBlockCut *cut, SsBlockPicture picture)
{
    const char *caption = ss_block_picture_caption(details->arena, cut, picture);
    if (!caption)
        return;
    ss_details_paragraph(details, ss_markup_ink(details->arena, SS_INK_DIM, caption), "caption");
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", (int)ss_block_picture_height(cut, picture),
                     "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL, caption, -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw,
                                   g_memdup2(&(Drawing){*cut, picture}, sizeof(Drawing)), g_free);
    gtk_box_append(details->box, area);
}

static void fill(SsCutView *self)
{
    ss_box_empty(GTK_BOX(self));
    gtk_widget_set_visible(GTK_WIDGET(self), self->access != NULL);
    if (!self->access)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails details = {arena, NULL, GTK_BOX(self)};
    const Answer *answer = g_hash_table_lookup(self->answers, self->access);
    ss_details_heading(&details, _("XeVM Instructions"));
    if (!answer || answer->cut.failure) {
        const char *text = answer ? answer->cut.failure : _("Generating…");
        ss_details_paragraph(&details, ss_markup_ink(arena, SS_INK_DIM, text), "");
        return;
    }
    for (SsBlockPicture picture = 0; picture < SS_BLOCK_PICTURES; picture++)
        add_picture(&details, &answer->cut, picture);
    ss_details_code(&details, answer->cut.code);
}

static void ask_on_thread(GTask *task, void *view, void *data, GCancellable *cancellable)
{
    Answer *answer = data;
    const char *id = answer->access->id;
    answer->cut = *ss_engine_cuts(SS_CUT_VIEW(view)->engine, &answer->run->job, (SsStrings){&id, 1},
                                  answer->arena, cancellable)
                       .items;
    g_task_return_boolean(task, TRUE);
}

static void ask_soon(SsCutView *self);

static void answered(GObject *view, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsCutView *self = SS_CUT_VIEW(view);
    Answer *answer = g_task_get_task_data(G_TASK(result));
    g_clear_object(&self->asking);
    if (g_task_propagate_boolean(G_TASK(result), NULL) && answer->run == self->run) {
        g_hash_table_insert(self->answers, (void *)answer->access, g_atomic_rc_box_acquire(answer));
        if (answer->access == self->access)
            fill(self);
    }
    ask_soon(self);
}

static void ask(void *view)
{
    SsCutView *self = view;
    Answer *answer = g_atomic_rc_box_new0(Answer);
    answer->arena = ss_arena_new();
    answer->run = ss_replay_keep(answer->arena, self->run);
    answer->access = self->access;
    self->timer = 0;
    self->asking = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->asking, answered, NULL);
    g_task_set_task_data(task, answer, release_answer);
    g_task_run_in_thread(task, ask_on_thread);
}

/* Cancelling would kill the engine, so one question is asked at a time. */
static void ask_soon(SsCutView *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->access && !self->asking && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
        !g_hash_table_contains(self->answers, self->access))
        self->timer = g_timeout_add_once(DELAY_MS, ask, self);
}

void ss_cut_view_show(SsCutView *self, const SsScene *scene)
{
    const SsAccess *access = scene ? ss_scene_access(scene) : NULL;
    if (scene && scene->run != self->run) {
        g_cancellable_cancel(self->asking);
        g_hash_table_remove_all(self->answers);
        g_clear_pointer(&self->run, ss_replay_unref);
        self->run = ss_replay_ref(scene->run);
    }
    self->access = access && ss_access_has_cut(access, &self->run->job) ? access : NULL;
    fill(self);
    ask_soon(self);
}

static void ss_cut_view_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ss_cut_view_parent_class)->map(widget);
    ask_soon(SS_CUT_VIEW(widget));
}

static void ss_cut_view_unmap(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ss_cut_view_parent_class)->unmap(widget);
    ask_soon(SS_CUT_VIEW(widget));
}

static void ss_cut_view_unroot(GtkWidget *widget)
{
    g_cancellable_cancel(SS_CUT_VIEW(widget)->asking);
    GTK_WIDGET_CLASS(ss_cut_view_parent_class)->unroot(widget);
}

static void ss_cut_view_finalize(GObject *object)
{
    SsCutView *self = SS_CUT_VIEW(object);
    g_hash_table_unref(self->answers);
    g_clear_pointer(&self->run, ss_replay_unref);
    ss_worker_free(self->engine);
    G_OBJECT_CLASS(ss_cut_view_parent_class)->finalize(object);
}

static void ss_cut_view_class_init(SsCutViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_cut_view_finalize;
    GTK_WIDGET_CLASS(class)->map = ss_cut_view_map;
    GTK_WIDGET_CLASS(class)->unmap = ss_cut_view_unmap;
    GTK_WIDGET_CLASS(class)->unroot = ss_cut_view_unroot;
}

static void ss_cut_view_init(SsCutView *self)
{
    self->engine = ss_engine_new();
    self->answers = g_hash_table_new_full(NULL, NULL, NULL, release_answer);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
