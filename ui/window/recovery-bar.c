#include "ui/window/recovery-bar.h"

#include <glib/gi18n.h>

#include "ui/window/window-private.h"

struct _SsRecoveryBar {
    AdwBin parent_instance;
    GtkLabel *heading;
    GtkLabel *excerpt;
    SsSession *session;
    char *offered;        /* the folder of a copy, which any window may still claim; or NULL */
    SsRecovery *awaiting; /* for the session to load its input; or NULL */
};

G_DEFINE_FINAL_TYPE(SsRecoveryBar, ss_recovery_bar, ADW_TYPE_BIN)

static gboolean is_about_input(SsRecoveryBar *self, const SsRecovery *recovery)
{
    GFile *input = ss_session_scene(self->session)->file;
    g_autofree char *uri = input ? g_file_get_uri(input) : NULL;
    return uri && g_strcmp0(uri, recovery->input) == 0;
}

static void offer(SsRecoveryBar *self, const char *folder, const SsReview *review)
{
    g_autofree char *name = g_path_get_basename(review->job.path);
    g_autofree char *heading = g_strdup_printf(_("Notes on %s were not saved"), name);
    const char *last = review->notes.length ? review->notes.items[review->notes.length - 1].text : "";
    g_autofree char *excerpt = g_strndup(last, strcspn(last, "\n"));
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(self->excerpt, excerpt);
    g_free(self->offered);
    self->offered = g_strdup(folder);
}

/* The newest copy is offered, and one about this window's input before any other. */
static void look_again(SsRecoveryBar *self)
{
    g_auto(GStrv) folders = ss_recovery_list();
    g_clear_pointer(&self->offered, g_free);
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(SsArena) arena = ss_arena_new();
        g_autoptr(SsRecovery) recovery = ss_recovery_claim(*folder);
        const SsReview *review = recovery ? ss_review_parse(arena, recovery->review, NULL) : NULL;
        if (!review)
            continue;
        if (!self->offered || is_about_input(self, recovery))
            offer(self, *folder, review);
        if (is_about_input(self, recovery))
            break;
    }
    gtk_widget_set_visible(GTK_WIDGET(self), self->offered != NULL);
}

static void hand_over(SsWindow *window, SsRecovery *recovery);

/* The copy holds the text that the notes were written on, so it can stand in for an input that is gone. */
static void open_copy(SsRecovery *recovery)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autofree char *name = g_path_get_basename(ss_review_parse(arena, recovery->review, NULL)->job.path);
    g_clear_pointer(&recovery->module, g_free);
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    hand_over(ss_open_text_in_window(application, name, recovery->review), recovery);
}

static void restore_when_loaded(SsRecoveryBar *self)
{
    if (!self->awaiting || ss_session_scene(self->session)->activity)
        return;
    SsRecovery *recovery = g_steal_pointer(&self->awaiting);
    if (ss_session_restore(self->session, recovery))
        return;
    if (recovery->module)
        open_copy(recovery);
    else
        ss_recovery_free(recovery);
}

static void hand_over(SsWindow *window, SsRecovery *recovery)
{
    SsRecoveryBar *bar = window->recovery_bar;
    g_clear_pointer(&bar->awaiting, ss_recovery_free);
    bar->awaiting = recovery;
    restore_when_loaded(bar);
}

static void restore(SsRecoveryBar *self)
{
    SsRecovery *recovery = ss_recovery_claim(self->offered);
    g_autoptr(GFile) input = recovery && recovery->input ? g_file_new_for_uri(recovery->input) : NULL;
    if (input && g_file_query_exists(input, NULL))
        hand_over(ss_open_in_window(GTK_APPLICATION(g_application_get_default()), input), recovery);
    else if (recovery)
        open_copy(recovery);
    look_again(self);
}

static void discard(SsRecoveryBar *self)
{
    g_autoptr(SsRecovery) recovery = ss_recovery_claim(self->offered);
    if (recovery)
        ss_recovery_delete(recovery);
    look_again(self);
}

static void session_changed(SsRecoveryBar *self, SsNews news)
{
    if (news & SS_NEWS_NAME)
        look_again(self);
    if (news & SS_NEWS_STATUS)
        restore_when_loaded(self);
}

void ss_recovery_bar_attach(SsRecoveryBar *self, GtkWindow *window, SsSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "changed", G_CALLBACK(session_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(look_again), self, G_CONNECT_SWAPPED);
    look_again(self);
}

static void ss_recovery_bar_finalize(GObject *object)
{
    SsRecoveryBar *self = SS_RECOVERY_BAR(object);
    g_clear_object(&self->session);
    g_free(self->offered);
    g_clear_pointer(&self->awaiting, ss_recovery_free);
    G_OBJECT_CLASS(ss_recovery_bar_parent_class)->finalize(object);
}

static void ss_recovery_bar_class_init(SsRecoveryBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_recovery_bar_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/recovery-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsRecoveryBar, heading);
    gtk_widget_class_bind_template_child(widget_class, SsRecoveryBar, excerpt);
    gtk_widget_class_bind_template_callback(widget_class, restore);
    gtk_widget_class_bind_template_callback(widget_class, discard);
}

static void ss_recovery_bar_init(SsRecoveryBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
