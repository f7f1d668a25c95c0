/* Writing notes, saving the review, and not losing either on closing. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "model/review.h"
#include "ui/session/files.h"
#include "ui/widgets/action.h"

enum { KEEPING_MILLISECONDS = 1000 };

typedef struct {
    SsWindow *window;
    SsNoteDraft *draft;
    GtkTextBuffer *buffer;
    guint timer; /* runs while the recovery copy lags */
} NoteEdit;

static void free_edit(void *data)
{
    NoteEdit *edit = data;
    g_clear_handle_id(&edit->timer, g_source_remove);
    ss_note_draft_free(edit->draft);
    g_free(edit);
}

static char *typed_text(const NoteEdit *edit)
{
    char *text = NULL;
    g_object_get(edit->buffer, "text", &text, NULL);
    return g_strstrip(text);
}

static void keep_draft(void *data)
{
    NoteEdit *edit = data;
    g_autofree char *text = typed_text(edit);
    edit->timer = 0;
    ss_session_keep_draft(edit->window->session, edit->draft, text);
}

static void keep_draft_soon(NoteEdit *edit)
{
    if (!edit->timer)
        edit->timer = g_timeout_add_once(KEEPING_MILLISECONDS, keep_draft, edit);
}

static void finish_note(G_GNUC_UNUSED AdwMessageDialog *dialog, const char *response, NoteEdit *edit)
{
    g_autofree char *text = typed_text(edit);
    g_clear_handle_id(&edit->timer, g_source_remove);
    if (g_str_equal(response, "cancel"))
        ss_session_keep_draft(edit->window->session, edit->draft, "");
    else
        ss_session_write_note(edit->window->session, edit->draft, g_str_equal(response, "keep") ? text : "");
}

static gboolean keep_note(G_GNUC_UNUSED GtkWidget *view, G_GNUC_UNUSED GVariant *arguments, void *dialog)
{
    adw_message_dialog_response(dialog, "keep");
    gtk_window_destroy(dialog);
    return TRUE;
}

static GtkWidget *note_editor(GtkWidget *dialog, const char *text)
{
    GtkWidget *view =
        g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, NULL);
    gtk_widget_add_css_class(view, "note");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), text, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Note"), -1);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Return, 0),
                                                          gtk_callback_action_new(keep_note, dialog, NULL)));
    gtk_widget_add_controller(view, keys);
    adw_message_dialog_set_extra_child(
        ADW_MESSAGE_DIALOG(dialog), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                                 "min-content-height", 110, "min-content-width", 360, NULL));
    return view;
}

static void edit_note(SsWindow *self, const SsNote *note)
{
    const SsScene *scene = ss_session_scene(self->session);
    g_autoptr(SsArena) arena = ss_arena_new();
    GtkWidget *dialog = adw_message_dialog_new(
        GTK_WINDOW(self),
        ss_arena_printf(arena, _("Note on %s"), note ? note->title : ss_scene_subject_title(arena, scene)),
        _("It is shown in the graph and its exports. Shift+Enter starts a new line."));
    AdwMessageDialog *message = ADW_MESSAGE_DIALOG(dialog);
    adw_message_dialog_add_response(message, "cancel", _("_Cancel"));
    if (note) {
        adw_message_dialog_add_response(message, "delete", _("_Delete"));
        adw_message_dialog_set_response_appearance(message, "delete", ADW_RESPONSE_DESTRUCTIVE);
    }
    adw_message_dialog_add_response(message, "keep", _("_Keep"));
    adw_message_dialog_set_response_appearance(message, "keep", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_close_response(message, "cancel");
    GtkWidget *view = note_editor(dialog, note ? note->text : "");
    NoteEdit edit = {self, ss_session_draft_note(self->session, note),
                     gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), 0};
    NoteEdit *kept = g_memdup2(&edit, sizeof edit);
    g_object_set_data_full(G_OBJECT(dialog), "edit", kept, free_edit);
    g_signal_connect(dialog, "response", G_CALLBACK(finish_note), kept);
    g_signal_connect_swapped(edit.buffer, "changed", G_CALLBACK(keep_draft_soon), kept);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(view);
}

SS_ACTION(note_selection, window)
{
    edit_note(window, ss_scene_note(ss_session_scene(SS_WINDOW(window)->session)));
}

SS_ACTION(edit_listed_note, window)
{
    edit_note(window,
              &ss_session_scene(SS_WINDOW(window)->session)->notes.items[g_variant_get_uint32(parameter)]);
}

static gboolean holds_passes(SsWindow *self)
{
    const SsReplay *run = ss_session_scene(self->session)->run;
    return !run || ss_review_may_hold(run->job.passes);
}

static char *describe_saving(const GError *error, guint notes_gained)
{
    if (error)
        return g_strdup_printf(_("Not saved: %s"), error->message);
    if (notes_gained == 0)
        return g_strdup(_("The review is saved"));
    return g_strdup_printf(ngettext("Saved, keeping %u note that was already in the file",
                                    "Saved, keeping %u notes that were already in the file", notes_gained),
                           notes_gained);
}

static void review_saved(GObject *session, GAsyncResult *result, void *window)
{
    g_autoptr(SsWindow) self = window;
    g_autoptr(GError) error = NULL;
    guint gained = 0;
    gboolean is_saved = ss_session_save_review_finish(SS_SESSION(session), result, &gained, &error);
    g_autofree char *message = describe_saving(error, gained);
    g_application_release(g_application_get_default());
    if (!gtk_window_get_application(window))
        return;
    if (is_saved && ss_session_has_unsaved_notes(self->session))
        ss_window_tell(self, _("Saved. Other modules of this input still have unsaved notes."));
    else if (is_saved && !holds_passes(self))
        ss_window_tell(self, _("Saved without the passes, since a review cannot hold their options."));
    else if (is_saved && self->closes_once_saved)
        gtk_window_close(window);
    else
        ss_window_tell(self, message);
}

static void save_review_to(GtkWidget *window, GFile *file)
{
    g_application_hold(g_application_get_default());
    ss_session_save_review_async(SS_WINDOW(window)->session, file, review_saved, g_object_ref(window));
}

static void choose_review_file(SsWindow *self, gboolean closes_once_saved)
{
    g_autofree char *name = ss_window_suggest_name(self, "stridescope");
    self->closes_once_saved = closes_once_saved;
    ss_choose_file_to_save(GTK_WIDGET(self), _("Save the Review"), name, save_review_to);
}

SS_ACTION(save_review, window)
{
    choose_review_file(window, FALSE);
}

static gboolean discard_and_close(void *window)
{
    SsWindow *self = window;
    self->discards_notes = TRUE;
    ss_session_discard_notes(self->session);
    gtk_window_close(window);
    return G_SOURCE_REMOVE;
}

static void answer_closing(SsWindow *self, const char *response)
{
    /* The dialog still needs its parent when this returns. */
    if (g_str_equal(response, "discard"))
        g_idle_add_full(G_PRIORITY_DEFAULT, discard_and_close, g_object_ref(self), g_object_unref);
    else if (g_str_equal(response, "save"))
        choose_review_file(self, TRUE);
}

gboolean ss_window_asks_about_notes(SsWindow *self)
{
    if (self->discards_notes || !ss_session_has_unsaved_notes(self->session))
        return FALSE;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(self), _("Save the Review?"), _("Notes that are not saved will be lost.")));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                     _("_Save…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_response_enabled(dialog, "save", !ss_session_scene(self->session)->is_void);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect_object(dialog, "response", G_CALLBACK(answer_closing), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
    return TRUE;
}

void ss_window_add_note_actions(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"note", .activate = note_selection},
        {"edit-note", edit_listed_note, .parameter_type = "u"},
        {"save-review", .activate = save_review},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
