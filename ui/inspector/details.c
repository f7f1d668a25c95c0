#include "ui/inspector/details.h"

#include <glib/gi18n.h>

#include "base/columns.h"
#include "model/catalogue.h"
#include "model/light.h"
#include "ui/widgets/paragraph.h"

GtkWidget *ss_details_paragraph(const SsDetails *details, const char *markup, const char *css_classes)
{
    GtkWidget *label = ss_paragraph_new(markup, css_classes);
    gtk_box_append(details->box, label);
    return label;
}

void ss_details_title(const SsDetails *details, const char *title, const char *subtitle)
{
    SsDetails group = ss_details_group(details, "tight");
    ss_details_paragraph(&group, ss_markup_ink(details->arena, SS_INK_TEXT, title), "title-3");
    ss_details_paragraph(&group, ss_markup_ink(details->arena, SS_INK_DIM, subtitle), "caption");
}

void ss_details_heading(const SsDetails *details, const char *heading)
{
    gtk_box_append(details->box, ss_filling_label_new(ss_markup_ink(details->arena, SS_INK_TEXT, heading),
                                                      "heading section"));
}

SsDetails ss_details_group(const SsDetails *details, const char *css_class)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(box, css_class);
    gtk_box_append(details->box, box);
    return (SsDetails){details->arena, details->scene, GTK_BOX(box)};
}

void ss_details_row(const SsDetails *details, SsFactLines *rows, const char *label, const char *text)
{
    if (text)
        SS_APPEND(details->arena, *rows, ((SsFactLine){SS_INK_TEXT, label, text}));
}

void ss_details_table(const SsDetails *details, const SsFactLines *rows)
{
    SsArena *arena = details->arena;
    g_autoptr(GString) markup = g_string_new(NULL);
    guint columns = 0;
    SS_EACH (row, *rows) {
        if (!row->label)
            continue;
        const char *label = row->ink == SS_INK_TEXT ? ss_markup_ink(arena, SS_INK_DIM, row->label)
                                                    : ss_markup_tag(arena, row->ink, row->label);
        g_string_append_printf(markup, "%s%s\t%s", markup->len ? "\n" : "", label,
                               ss_markup_ink(arena, row->ink, row->text));
        columns = MAX(columns, ss_text_columns(row->label));
    }
    if (markup->len > 0)
        gtk_box_append(details->box, ss_hanging_paragraph_new(markup->str, (int)columns + 1));
}

static GtkWidget *append_button(const SsDetails *details, GtkWidget *label, const char *action,
                                GVariant *target)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", label, "action-target", target, "action-name", action, NULL);
    gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(button, "jump");
    gtk_box_append(details->box, button);
    return button;
}

GtkWidget *ss_details_link(const SsDetails *details, const char *markup, const char *action, GVariant *target)
{
    GtkWidget *button = append_button(details, ss_filling_label_new(markup, ""), action, target);
    gtk_button_set_has_frame(GTK_BUTTON(button), FALSE);
    return button;
}

static void add_button(const SsDetails *details, const char *markup, const char *action, GVariant *target)
{
    append_button(details, ss_filling_label_new(markup, ""), action, target);
}

void ss_details_try(const SsDetails *details, const char *assumption)
{
    if (!assumption)
        return;
    /* Translators: the placeholder is an assumption, such as "lda%16=0". */
    g_autofree char *markup = g_markup_printf_escaped(_("Try <tt>%s</tt>"), assumption);
    add_button(details, markup, "win.assume", g_variant_new_string(assumption));
}

void ss_details_code(const SsDetails *details, const char *code)
{
    /* Side by side in a box, the lines would be wrapped at some twenty widths in search of the least. */
    GtkWidget *frame = gtk_overlay_new();
    g_autofree char *text = g_strchomp(g_strdup(code));
    GtkWidget *lines = ss_hanging_paragraph_new(ss_markup_ink(details->arena, SS_INK_TEXT, text), 2);
    GtkWidget *copy =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame", FALSE, "halign",
                     GTK_ALIGN_END, "valign", GTK_ALIGN_START, "tooltip-text", _("Copy"), "action-target",
                     g_variant_new_string(code), "action-name", "win.copy-text", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(copy), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Copy"), -1);
    gtk_widget_add_css_class(frame, "listing");
    gtk_widget_add_css_class(lines, "lines");
    gtk_overlay_set_child(GTK_OVERLAY(frame), lines);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), copy);
    gtk_box_append(details->box, frame);
}

static gboolean is_about(const SsRemark *remark, const SsAccess *access)
{
    SS_EACH (each, access->remarks)
        if (each->code == remark->code && each->cause.op == remark->cause.op)
            return TRUE;
    return FALSE;
}

void ss_details_remark(const SsDetails *details, const SsRemark *remark)
{
    SsArena *arena = details->arena;
    const SsAccess *access = ss_scene_access(details->scene);
    SsBadge badge = ss_remark_badge(remark->kind);
    const char *tone = ss_remark_kind_names[remark->kind];
    /* Red is kept for what the hardware cannot do. */
    if (remark->kind == SS_REMARK_MISSED && access && access->verdict != SS_INELIGIBLE &&
        is_about(remark, access)) {
        gboolean is_amber = ss_access_light(access) >= SS_AMBER;
        badge = is_amber ? ss_light_badge(SS_AMBER) : ss_remark_badge(SS_REMARK_ANALYSIS);
        tone = is_amber ? "amber" : "analysis";
    }
    SsDetails card = ss_details_group(details, "remark");
    gtk_widget_add_css_class(GTK_WIDGET(card.box), tone);
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    g_autofree char *hint = ss_remark_hint(remark, SS_TRANSLATED);
    ss_details_paragraph(
        &card,
        ss_arena_printf(arena, "%s %s", ss_markup_badge(arena, badge), ss_markup_prose(arena, message)), "");
    if (hint)
        ss_details_paragraph(&card,
                             ss_arena_printf(arena, "<b>%s</b> %s",
                                             ss_markup_ink(arena, SS_INK_TEXT, _("What to change:")),
                                             ss_markup_prose(arena, hint)),
                             "");
    if (remark->cause.op && remark->cause.op != details->scene->selection.op &&
        !(access && remark->cause.op == access->place.op)) {
        g_autofree char *markup =
            g_markup_printf_escaped("%s\n<small><tt>%s</tt> · %s</small>", _("Go to the Cause"),
                                    remark->cause.name, ss_place_text(arena, &remark->cause));
        add_button(&card, markup, "win.show-cause", g_variant_new_uint32(remark->cause.op));
    }
    ss_details_try(&card, remark->assumption);
}
