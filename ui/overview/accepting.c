#include "ui/overview/accepting.h"

#include <glib/gi18n.h>

#include "base/paths.h"
#include "ui/widgets/markup.h"

enum { MOST_LISTED = 6 };

typedef struct {
    SsArena *arena;
    GtkWindow *window;
    SsSession *session;
    SsAcceptances entries;
    gboolean withdraws;
    const char *reason; /* as last typed */
} Question;

SS_DEFINE_SHARED(Question, question)

static void ask(Question *question, const char *problem);

static const char *file_name(const Question *question)
{
    g_autofree char *path = ss_path_from_home(question->entries.items[0]->path);
    return ss_arena_adopt(question->arena,
                          g_filename_display_name(path ? path : question->entries.items[0]->path), g_free);
}

static void answer(Question *question, const char *response)
{
    if (!g_str_equal(response, "yes"))
        return;
    guint count = question->entries.length;
    g_autoptr(GError) error = NULL;
    const char *format = NULL;
    if (question->withdraws) {
        ss_acceptances_remove(question->entries, &error);
        format = ngettext("%u entry is removed from %s", "%u entries are removed from %s", count);
    } else {
        SS_EACH (entry, question->entries)
            (*entry)->reason = question->reason;
        ss_acceptances_add(question->entries, &error);
        format = ngettext("%u entry is written to %s", "%u entries are written to %s", count);
    }
    /* Asking again keeps the reason that was typed. */
    if (error)
        ask(question, error->message);
    else
        ss_session_take_acceptances(question->session,
                                    ss_arena_printf(question->arena, format, count, file_name(question)));
}

static void reason_changed(GtkEditable *entry, Question *question)
{
    question->reason = g_strstrip(ss_arena_strdup(question->arena, gtk_editable_get_text(entry)));
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(gtk_widget_get_root(GTK_WIDGET(entry))), "yes",
                                            *question->reason != '\0');
}

static GtkWidget *listing_new(const Question *question)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    guint count = question->entries.length;
    for (guint i = 0; i < MIN(count, MOST_LISTED); i++)
        g_string_append_printf(lines, "%s%s", i ? "\n" : "",
                               ss_acceptance_subject(question->arena, question->entries.items[i]));
    if (count > MOST_LISTED) {
        g_string_append_c(lines, '\n');
        g_string_append_printf(lines, ngettext("and %u more", "and %u more", count - MOST_LISTED),
                               count - MOST_LISTED);
    }
    GtkWidget *label = ss_label_new(ss_markup_ink(question->arena, SS_INK_TEXT, lines->str), "code entries");
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_START, "width-chars", 56, "max-width-chars", 72, NULL);
    return label;
}

static GtkWidget *reason_new(Question *question)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", question->reason, "placeholder-text", _("Reason"),
                                    "activates-default", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Reason"), -1);
    g_signal_connect(entry, "changed", G_CALLBACK(reason_changed), question);
    return entry;
}

/* `problem` says why the last attempt failed, or is NULL. */
static void ask(Question *question, const char *problem)
{
    gboolean withdraws = question->withdraws;
    const char *format = withdraws ? _("These entries leave %s, and their misses count again.")
                                   : _("These entries go into %s. Their misses then leave the totals and "
                                       "--fail-on, in every specialisation.");
    const char *body = problem ? ss_arena_printf(question->arena, _("Not saved: %s"), problem)
                               : ss_arena_printf(question->arena, format, file_name(question));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        question->window, withdraws ? _("Withdraw the Acceptance?") : _("Accept With a Reason"), body));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "yes",
                                     withdraws ? _("_Withdraw") : _("_Accept"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "yes",
                                               withdraws ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_response_enabled(dialog, "yes", withdraws || *question->reason);
    adw_message_dialog_set_default_response(dialog, withdraws ? "cancel" : "yes");
    adw_message_dialog_set_close_response(dialog, "cancel");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
    gtk_box_append(GTK_BOX(box), listing_new(question));
    if (!withdraws)
        gtk_box_append(GTK_BOX(box), reason_new(question));
    adw_message_dialog_set_extra_child(dialog, box);
    g_object_set_data_full(G_OBJECT(dialog), "question", question_ref(question),
                           (GDestroyNotify)question_unref);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(answer), question);
    gtk_window_present(GTK_WINDOW(dialog));
    if (!withdraws)
        gtk_widget_grab_focus(gtk_widget_get_last_child(box));
}

static SsAcceptances entries_of(SsArena *arena, SsCases cases)
{
    SsAcceptances entries = {0};
    GHashTable *seen = ss_arena_table(arena, NULL, NULL);
    SS_EACH (found, cases)
        if (g_hash_table_add(seen, found->acceptance))
            SS_APPEND(arena, entries, found->acceptance);
    return entries;
}

void ss_ask_about_acceptance(GtkWidget *owner, SsSession *session, SsOverview *overview, SsCases cases)
{
    g_autoptr(Question) question = ss_shared_new(sizeof(Question));
    SsArena *arena = question->arena;
    ss_arena_adopt(arena, ss_overview_ref(overview), (GDestroyNotify)ss_overview_unref);
    question->window = GTK_WINDOW(gtk_widget_get_root(owner));
    question->session = session;
    question->reason = "";
    question->withdraws = cases.length && cases.items[0].acceptance;
    question->entries =
        question->withdraws ? entries_of(arena, cases) : ss_overview_plan_entries(overview, arena, cases);
    if (question->entries.length)
        ask(question, NULL);
}
