/* The inspector's page for an access: the answer first, then the reasons, then the code. */
#include "config.h"

#include "ui/inspector/details.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/instruction.h"
#include "present/descriptor.h"
#include "ui/widgets/settings.h"

static void add_verdict(const SsDetails *details, const SsAccess *access)
{
    SsArena *arena = details->arena;
    SsBadge badge = ss_access_badge(access);
    const char *order = "";
    if (access->order != SS_ORDER_UNKNOWN)
        order = ss_arena_printf(arena, " · %s",
                                access->order == SS_ROW_MAJOR ? _("row major") : _("column major"));
    const char *rest = ss_arena_printf(arena, " · %s%s", ss_raise_label(access->raise), order);
    ss_details_paragraph(details,
                         ss_arena_printf(arena, "%s <b>%s</b>%s", ss_markup_badge(arena, badge),
                                         ss_markup_ink(arena, badge.ink, ss_access_label(access)),
                                         ss_markup_ink(arena, SS_INK_TEXT, rest)),
                         "");
}

static void add_facts(const SsDetails *details, const SsAccess *access)
{
    GtkGrid *table = ss_details_table(details);
    SsFactLines lines = ss_access_fact_lines(details->arena, access);
    if (access->axes.length > 0) {
        ss_details_row(details, table, SS_INK_TEXT, _("address"), access->address);
        ss_details_row(details, table, SS_INK_TEXT, _("base"), access->base);
    }
    ss_details_facts(details, table, &lines);
    ss_details_row(details, table, SS_INK_TEXT, _("active if"), access->active_if);
    ss_details_row(details, table, SS_INK_TEXT, _("guard"), access->guard);
    ss_details_row(details, table, SS_INK_TEXT, _("best"),
                   ss_describe_instruction(details->arena, &access->instruction));
    ss_details_row(details, table, SS_INK_TEXT, _("prefetch"),
                   access->prefetch.kind ? ss_describe_prefetch(details->arena, access) : NULL);
    ss_details_row(details, table, SS_INK_TEXT, _("compiler"),
                   ss_describe_compiler_choice(details->arena, access));
    SS_EACH (call, access->calls)
        ss_details_row(details, table, SS_INK_TEXT, _("call"),
                       ss_place_text(details->arena, &(SsPlace){.source = *call}));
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
    GtkGrid *table = ss_details_table(&detail);
    gtk_grid_set_row_spacing(table, 0);
    ss_details_row(details, table, SS_INK_TEXT, _("found"), ss_phrase_in(condition->found, SS_TRANSLATED));
    ss_details_row(details, table, SS_INK_TEXT, _("needed"), ss_phrase_in(condition->needed, SS_TRANSLATED));
    ss_details_row(details, table, SS_INK_TEXT, _("fails"), ss_phrase_in(condition->witness, SS_TRANSLATED));
    ss_details_try(&detail, condition->assumption);
}

static void add_conditions_in(const SsDetails *details, const SsAccess *access, SsConditionState state)
{
    SS_EACH (condition, access->conditions)
        if (condition->state == state)
            add_condition(details, condition);
}

/* They are most of the page's widgets, so they are not made until they are asked for. */
static void unfold_met_conditions(GtkExpander *expander, G_GNUC_UNUSED GParamSpec *spec, const SsScene *scene)
{
    if (!gtk_expander_get_expanded(expander) || gtk_expander_get_child(expander) || !ss_scene_access(scene))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDetails met = {arena, scene, GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6))};
    add_conditions_in(&met, ss_scene_access(scene), SS_ASSUMED);
    add_conditions_in(&met, ss_scene_access(scene), SS_PROVED);
    gtk_expander_set_child(expander, GTK_WIDGET(met.box));
}

/* Those in the way are listed. The others are a click away, so that the code stays in sight. */
static void add_conditions(const SsDetails *details, const SsAccess *access)
{
    if (access->conditions.length == 0)
        return;
    ss_details_heading(details, _("2D Block Conditions"));
    add_conditions_in(details, access, SS_VIOLATED);
    add_conditions_in(details, access, SS_UNKNOWN);
    guint counts[SS_VIOLATED + 1] = {0};
    SS_EACH (condition, access->conditions)
        counts[condition->state]++;
    if (counts[SS_PROVED] + counts[SS_ASSUMED] == 0)
        return;
    GtkWidget *expander = gtk_expander_new(
        ss_arena_printf(details->arena, _("%u proved, %u assumed"), counts[SS_PROVED], counts[SS_ASSUMED]));
    g_signal_connect(expander, "notify::expanded", G_CALLBACK(unfold_met_conditions), (void *)details->scene);
    g_settings_bind(ss_settings(), "all-conditions", expander, "expanded", G_SETTINGS_BIND_DEFAULT);
    gtk_box_append(details->box, expander);
}

static void add_code(const SsDetails *details, const SsAccess *access)
{
    const SsTrace *trace = details->scene->run->trace;
    /* The last is what the hardware gets, so it comes first. */
    for (guint i = access->code.length; i-- > 0;) {
        const SsGeneratedOps *code = &access->code.items[i];
        ss_details_heading(details, ss_arena_printf(details->arena, _("Generated by %s"),
                                                    trace->steps.items[code->step].name));
        ss_details_code(details, code->text);
    }
    const char *descriptor = ss_describe_descriptor(details->arena, &access->descriptor);
    if (descriptor) {
        ss_details_heading(details, _("As a Descriptor"));
        ss_details_code(details, descriptor);
    }
}

/* The verdict has said as much already, so these come last. */
static void add_passed_remarks(const SsDetails *details, const SsAccess *access)
{
    guint count = 0;
    SS_EACH (remark, access->remarks) {
        if (remark->kind != SS_REMARK_PASSED)
            continue;
        if (count++ == 0)
            ss_details_heading(details, _("Rewrites"));
        ss_details_remark(details, remark);
    }
}

void ss_details_access(const SsDetails *details, const SsAccess *access)
{
    SsArena *arena = details->arena;
    ss_details_title(
        details, ss_describe_access_title(arena, access),
        ss_arena_printf(arena, "%s · %s", access->place.name, ss_place_text(arena, &access->place)));
    add_verdict(details, access);
    ss_details_own_note(details);
    add_facts(details, access);
    SS_EACH (remark, access->remarks)
        if (ss_remark_is_cause(remark))
            ss_details_remark(details, remark);
    SS_EACH (remark, access->remarks)
        if (remark->kind == SS_REMARK_ANALYSIS)
            ss_details_remark(details, remark);
    ss_details_layout(details, ss_scene_value(details->scene));
    add_conditions(details, access);
}

void ss_details_rewrites(const SsDetails *details, const SsAccess *access)
{
    add_code(details, access);
    add_passed_remarks(details, access);
}
