/* The user's notes in the inspector. */
#include "ui/inspector/details.h"

#include <glib/gi18n.h>

static void add_card(const SsDetails *details, const char *markup, const char *tooltip, const char *action,
                     GVariant *target)
{
    GtkWidget *button = ss_details_link(details, markup, action, target);
    gtk_widget_add_css_class(button, "note");
    gtk_widget_set_tooltip_text(button, tooltip);
}

void ss_details_own_note(const SsDetails *details)
{
    const SsScene *scene = details->scene;
    const SsNote *first = ss_scene_note(scene);
    /* Two windows may each have written one. */
    SS_EACH (note, scene->notes)
        if (ss_scene_selects_note(scene, note))
            add_card(details,
                     ss_arena_printf(details->arena, "%s %s",
                                     ss_markup_tag(details->arena, SS_INK_NOTE, _("note")),
                                     ss_markup_ink(details->arena, SS_INK_TEXT, note->text)),
                     note == first ? _("Edit the Note (Ctrl+N)") : _("Edit the Note"), "win.edit-note",
                     g_variant_new_uint32(note - scene->notes.items));
}

void ss_details_other_notes(const SsDetails *details)
{
    const SsScene *scene = details->scene;
    SsArena *arena = details->arena;
    guint own = 0;
    SS_EACH (note, scene->notes)
        own += ss_scene_selects_note(scene, note);
    if (scene->notes.length > own)
        ss_details_heading(details, own ? _("Other Notes") : _("Notes"));
    SS_EACH (note, scene->notes) {
        if (ss_scene_selects_note(scene, note))
            continue;
        SsSubject subject = ss_anchor_find(&note->anchor, scene->run->trace, scene->frame.now);
        const char *absence = note->anchor.line ? _("not at this step") : _("gone from the input");
        const char *markup = ss_arena_printf(arena, "<b>%s</b>  <small>%s</small>\n%s",
                                             ss_markup_ink(arena, SS_INK_NOTE, note->title),
                                             ss_markup_ink(arena, SS_INK_DIM, subject.op ? "" : absence),
                                             ss_markup_ink(arena, SS_INK_TEXT, note->text));
        if (subject.op)
            add_card(details, markup, _("Go to the Note"), "win.select",
                     g_variant_new("(uu)", subject.op, subject.value));
        else
            add_card(details, markup, _("Edit the Note"), "win.edit-note",
                     g_variant_new_uint32(note - scene->notes.items));
    }
}
