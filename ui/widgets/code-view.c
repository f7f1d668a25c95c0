#include "ui/widgets/code-view.h"

#include <math.h>

#include "ui/widgets/markup.h"

struct _SsCodeView {
    GtkSourceView parent_instance;
    GtkTextBuffer *buffer;
    GtkTextTag *added;
    GtkTextTag *removed;
    GtkTextTag *marked;
    GtkTextMark *target;
    GPtrArray *note_columns;
    char *text;
    gboolean is_changing;
    gboolean is_centring;
    guint still_frames;
};

G_DEFINE_FINAL_TYPE(SsCodeView, ss_code_view, GTK_SOURCE_TYPE_VIEW)

#define NOTE_COLUMN_PIXELS 7.25

enum { NOTE_PADDING = 4, FRAMES_TO_SETTLE = 3 };

static void tint_tag(GtkTextTag *tag, SsInk ink)
{
    GdkRGBA text = ss_ink_rgba(ink, 1);
    GdkRGBA paper = ss_ink_rgba(ink, 0.12F);
    g_object_set(tag, "foreground-rgba", &text, "paragraph-background-rgba", &paper, NULL);
}

static void apply_theme(SsCodeView *self)
{
    const char *scheme = ss_current_theme() == SS_THEME_DARK ? "Adwaita-dark" : "Adwaita";
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), scheme));
    GdkRGBA tint = ss_ink_rgba(SS_INK_SELECTION, 0.22F);
    g_object_set(self->marked, "paragraph-background-rgba", &tint, NULL);
    tint_tag(self->added, SS_INK_GOOD);
    tint_tag(self->removed, SS_INK_BAD);
}

static void move_cursor(SsCodeView *self, const GtkTextIter *at, GtkTextMark *mark)
{
    if (mark == gtk_text_buffer_get_insert(self->buffer) && !self->is_changing &&
        !gtk_text_buffer_get_has_selection(self->buffer))
        g_signal_emit_by_name(self, "line-picked", gtk_text_iter_get_line(at) + 1);
}

static void ss_code_view_constructed(GObject *object)
{
    SsCodeView *self = SS_CODE_VIEW(object);
    G_OBJECT_CLASS(ss_code_view_parent_class)->constructed(object);
    GtkTextIter start;
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
    g_object_set(self->buffer, "enable-undo", FALSE, "highlight-matching-brackets", FALSE, NULL);
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    self->added = gtk_text_buffer_create_tag(self->buffer, NULL, NULL);
    self->removed = gtk_text_buffer_create_tag(self->buffer, NULL, NULL);
    self->marked = gtk_text_buffer_create_tag(self->buffer, NULL, NULL);
    self->target = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
    g_signal_connect_object(self->buffer, "mark-set", G_CALLBACK(move_cursor), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(apply_theme), self,
                            G_CONNECT_SWAPPED);
    apply_theme(self);
}

static void empty_gutter(GtkSourceGutter *gutter)
{
    for (GtkWidget *column; (column = gtk_widget_get_first_child(GTK_WIDGET(gutter)));)
        gtk_source_gutter_remove(gutter, GTK_SOURCE_GUTTER_RENDERER(column));
    /* It lets go of the lines that it last drew only by drawing again, which ends there if it is hidden. */
    g_autoptr(GtkSnapshot) nowhere = gtk_snapshot_new();
    gtk_widget_set_visible(GTK_WIDGET(gutter), FALSE);
    GTK_WIDGET_GET_CLASS(gutter)->snapshot(GTK_WIDGET(gutter), nowhere);
}

/* In GtkSourceView 5.6, the columns and lines of a gutter hold references to the view, which would outlive
 * its window. */
static void ss_code_view_unroot(GtkWidget *widget)
{
    empty_gutter(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(widget), GTK_TEXT_WINDOW_LEFT));
    empty_gutter(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(widget), GTK_TEXT_WINDOW_RIGHT));
    g_ptr_array_set_size(SS_CODE_VIEW(widget)->note_columns, 0);
    GTK_WIDGET_CLASS(ss_code_view_parent_class)->unroot(widget);
}

static void ss_code_view_finalize(GObject *object)
{
    g_ptr_array_unref(SS_CODE_VIEW(object)->note_columns);
    g_free(SS_CODE_VIEW(object)->text);
    G_OBJECT_CLASS(ss_code_view_parent_class)->finalize(object);
}

static void ss_code_view_class_init(SsCodeViewClass *class)
{
    G_OBJECT_CLASS(class)->constructed = ss_code_view_constructed;
    G_OBJECT_CLASS(class)->finalize = ss_code_view_finalize;
    GTK_WIDGET_CLASS(class)->unroot = ss_code_view_unroot;
    g_signal_new("line-picked", SS_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
}

static void ss_code_view_init(SsCodeView *self)
{
    self->note_columns = g_ptr_array_new();
    g_object_set(self, "editable", FALSE, "monospace", TRUE, "accepts-tab", FALSE, "left-margin", 4,
                 "top-margin", 4, "bottom-margin", 12, "tab-width", 4, "pixels-above-lines", 1,
                 "pixels-below-lines", 1, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "code");
}

void ss_code_view_set_language(SsCodeView *self, const char *id)
{
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), id));
}

void ss_code_view_set_text(SsCodeView *self, const char *text)
{
    /* Most moments change only facts, and then the view should not stir. */
    if (g_strcmp0(self->text, text) != 0) {
        g_free(self->text);
        self->text = g_strdup(text);
        self->is_changing = TRUE;
        gtk_text_buffer_set_text(self->buffer, text, -1);
        self->is_changing = FALSE;
    }
    for (guint i = 0; i < self->note_columns->len; i++)
        gtk_widget_queue_draw(self->note_columns->pdata[i]);
}

void ss_code_view_set_diff(SsCodeView *self, const char *diff)
{
    ss_code_view_set_text(self, diff);
    GtkTextIter end;
    gtk_text_buffer_get_start_iter(self->buffer, &end);
    while (!gtk_text_iter_is_end(&end)) {
        GtkTextIter start = end;
        gunichar sign = gtk_text_iter_get_char(&start);
        gtk_text_iter_forward_line(&end);
        if (sign == '+' || sign == '-')
            gtk_text_buffer_apply_tag(self->buffer, sign == '+' ? self->added : self->removed, &start, &end);
    }
}

/* New text is measured over several frames, and GTK's own scrolling lands wide of a line meanwhile. So the
 * line is centred on each frame, until it holds still. */
static gboolean centre_target(GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED void *data)
{
    SsCodeView *self = SS_CODE_VIEW(view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    GtkTextIter target;
    int top = 0;
    int height = 0;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &target, self->target);
    gtk_text_view_get_line_yrange(GTK_TEXT_VIEW(view), &target, &top, &height);
    double before = gtk_adjustment_get_value(scroll);
    gtk_adjustment_set_value(scroll, round(top + height / 2.0 - gtk_adjustment_get_page_size(scroll) / 2));
    gboolean is_still =
        height > 0 && gtk_widget_get_height(view) > 0 && gtk_adjustment_get_value(scroll) == before;
    self->still_frames = is_still ? self->still_frames + 1 : 0;
    self->is_centring = self->still_frames < FRAMES_TO_SETTLE && gtk_widget_get_mapped(view);
    return self->is_centring;
}

void ss_code_view_mark_line(SsCodeView *self, guint line)
{
    GtkTextIter start;
    GtkTextIter end;
    GtkTextIter cursor;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    gtk_text_buffer_remove_tag(self->buffer, self->marked, &start, &end);
    if (line == 0 || !gtk_text_buffer_get_iter_at_line(self->buffer, &start, (int)line - 1))
        return;
    gtk_text_buffer_get_iter_at_line(self->buffer, &end, (int)line);
    gtk_text_buffer_apply_tag(self->buffer, self->marked, &start, &end);
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
    if (gtk_text_iter_get_line(&cursor) == (int)line - 1)
        return;
    self->is_changing = TRUE;
    gtk_text_buffer_place_cursor(self->buffer, &start);
    self->is_changing = FALSE;
    gtk_text_buffer_move_mark(self->buffer, self->target, &start);
    if (!self->is_centring)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), centre_target, NULL, NULL);
    self->is_centring = TRUE;
    self->still_frames = 0;
}

typedef struct {
    SsNoteFunc note;
    void *data;
} Notes;

static void fill_note(GtkSourceGutterRendererText *renderer, G_GNUC_UNUSED GObject *lines, guint line,
                      const Notes *notes)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *markup = notes->note(notes->data, arena, line + 1);
    gtk_source_gutter_renderer_text_set_markup(renderer, markup ? markup : "", -1);
}

GtkWidget *ss_code_view_add_notes(SsCodeView *self, GtkTextWindowType side, int columns, SsNoteFunc note,
                                  void *data)
{
    GtkSourceGutterRenderer *renderer = gtk_source_gutter_renderer_text_new();
    g_object_set(renderer, "width-request", (int)ceil(columns * NOTE_COLUMN_PIXELS) + 2 * NOTE_PADDING,
                 "xpad", NOTE_PADDING, "xalign", 0.0, "yalign", 0.5, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    Notes *notes = g_memdup2(&(Notes){note, data}, sizeof(Notes));
    g_object_set_data_full(G_OBJECT(renderer), "notes", notes, g_free);
    g_signal_connect(renderer, "query-data", G_CALLBACK(fill_note), notes);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self), side), renderer,
                             (int)self->note_columns->len);
    g_ptr_array_add(self->note_columns, renderer);
    return GTK_WIDGET(renderer);
}
