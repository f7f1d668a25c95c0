/* The inspector's page for an access: the answer first, then the reasons, then the code. */
#include "ui/inspector/details.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "present/access.h"
#include "present/answer.h"
#include "ui/widgets/settings.h"

static void add_answer(const SsDetails *details, const SsAccess *access)
{
    SsArena *arena = details->arena;
    SsBadge badge = ss_access_badge(access);
    SsAnswer answer = ss_access_answer(arena, details->scene->run->trace, access);
    SsDetails group = ss_details_group(details, "answer");
    ss_details_paragraph(
        &group, ss_markup_ink(arena, badge.ink, ss_arena_printf(arena, "%s %s", badge.symbol, answer.title)),
        "heading");
    if (*answer.detail)
        ss_details_paragraph(&group, ss_markup_ink(arena, SS_INK_TEXT, answer.detail), "");
}

static void add_acceptance(const SsDetails *details, const SsAcceptance *acceptance)
{
    SsArena *arena = details->arena;
    SsDetails card = ss_details_group(details, "remark");
    ss_details_paragraph(&card,
                         ss_arena_printf(arena, "<b>%s</b> %s",
                                         ss_markup_ink(arena, SS_INK_TEXT, _("Accepted:")),
                                         ss_markup_prose(arena, acceptance->reason)),
                         "");
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("_Withdraw…"), "use-underline", TRUE,
                                     "halign", GTK_ALIGN_START, "action-name", "win.withdraw", NULL);
    gtk_widget_add_css_class(button, "jump");
    gtk_box_append(card.box, button);
}

static void add_condition(const SsDetails *details, const SsCondition *condition)
{
    SsArena *arena = details->arena;
    SsBadge badge = ss_condition_badge(condition->state);
    SsDetails group = ss_details_group(details, "condition");
    ss_details_paragraph(
        &group,
        ss_arena_printf(arena, "<tt>%s</tt> %s  <small>%s</small>", ss_markup_badge(arena, badge),
                        ss_markup_ink(arena, SS_INK_TEXT, ss_condition_title(condition)),
                        ss_markup_ink(arena, badge.ink, ss_condition_state_label(condition->state))),
        "");
    SsDetails detail = ss_details_group(&group, "detail");
    SsFactLines rows = {0};
    ss_details_row(details, &rows, _("found"), ss_phrase_in(condition->found, SS_TRANSLATED));
    ss_details_row(details, &rows, _("needed"), ss_phrase_in(condition->needed, SS_TRANSLATED));
    ss_details_row(details, &rows, _("fails"), ss_phrase_in(condition->witness, SS_TRANSLATED));
    ss_details_table(&detail, &rows);
    ss_details_try(&detail, condition->assumption);
}

static SsAccessSections describe(const SsDetails *details, const SsAccess *access)
{
    return ss_access_sections(details->arena, details->scene->run->trace, access, NULL, SS_FOR_WINDOW);
}

/* They are most of the page's widgets, so they are not made until they are asked for. */
static void unfold_conditions(GtkExpander *expander, G_GNUC_UNUSED GParamSpec *spec, const SsScene *scene)
{
    if (!gtk_expander_get_expanded(expander) || gtk_expander_get_child(expander) || !ss_scene_access(scene))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails inside = {arena, scene, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6))};
    SsAccessSections sections = describe(&inside, ss_scene_access(scene));
    SS_EACH (section, sections)
        if (section->is_folded)
            SS_EACH (condition, section->conditions)
                add_condition(&inside, condition);
    gtk_expander_set_child(expander, GTK_WIDGET(inside.box));
}

static void add_folded_conditions(const SsDetails *details, const char *title)
{
    GtkWidget *expander = gtk_expander_new(title);
    g_signal_connect(expander, "notify::expanded", G_CALLBACK(unfold_conditions), (void *)details->scene);
    g_settings_bind(ss_settings(), "all-conditions", expander, "expanded", G_SETTINGS_BIND_DEFAULT);
    gtk_box_append(details->box, expander);
}

static void add_section(const SsDetails *details, const SsAccessSection *section)
{
    if (section->kind == SS_SHOW_CONDITIONS && section->is_folded) {
        add_folded_conditions(details, section->title);
        return;
    }
    if (section->title)
        ss_details_heading(details, section->title);
    if (section->kind == SS_SHOW_ROWS)
        ss_details_table(details, &section->rows);
    if (section->kind == SS_SHOW_LAYOUT)
        ss_details_layout(details, ss_scene_value(details->scene));
    SS_EACH (remark, section->remarks)
        ss_details_remark(details, remark);
    SS_EACH (condition, section->conditions)
        add_condition(details, condition);
    if (section->code)
        ss_details_code(details, section->code);
}

typedef enum { FINDINGS, DESCRIPTOR, REWRITES } Part;

static Part part_of(const SsAccessSection *section)
{
    if (!section->is_rewrite)
        return FINDINGS;
    return section->kind == SS_SHOW_LISTING ? DESCRIPTOR : REWRITES;
}

static void add_sections(const SsDetails *details, const SsAccess *access, Part part)
{
    SsAccessSections sections = describe(details, access);
    SS_EACH (section, sections)
        if (part_of(section) == part)
            add_section(details, section);
}

void ss_details_access(const SsDetails *details, const SsAccess *access)
{
    SsArena *arena = details->arena;
    ss_details_title(
        details, ss_describe_access_title(arena, access),
        ss_arena_printf(arena, "%s · %s", access->place.name, ss_place_text(arena, &access->place)));
    add_answer(details, access);
    const SsAcceptance *acceptance = ss_scene_acceptance(details->scene, access);
    if (acceptance)
        add_acceptance(details, acceptance);
    ss_details_own_note(details);
    add_sections(details, access, FINDINGS);
}

void ss_details_descriptor(const SsDetails *details, const SsAccess *access)
{
    add_sections(details, access, DESCRIPTOR);
}

void ss_details_rewrites(const SsDetails *details, const SsAccess *access)
{
    add_sections(details, access, REWRITES);
}
