#include "ui/edits/check-page.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/decode.h"
#include "model/light.h"

/* An edit's ops are not those on show, so its findings cannot link to them. */
typedef enum { OF_REWRITE, OF_EDIT } Subject;

static const SsBadge status_badges[] = {
    [SS_CHECK_SAME] = {SS_INK_GOOD, "✓"},
    [SS_CHECK_NOT_CHECKED] = {SS_INK_DOUBT, "?"},
    [SS_CHECK_DIFFERENT] = {SS_INK_BAD, "✗"},
};

static void add_prose(const SsDetails *details, const char *text, const char *css_classes)
{
    ss_details_paragraph(details, ss_markup_prose(details->arena, text), css_classes);
}

static void add_finding(const SsDetails *details, const SsFinding *finding, Subject subject)
{
    if (!finding->message)
        return;
    SsArena *arena = details->arena;
    add_prose(details, finding->message, "");
    if (!finding->place.op)
        return;
    const char *place =
        ss_arena_printf(arena, "%s · %s", finding->place.name, ss_place_text(arena, &finding->place));
    if (subject == OF_EDIT)
        ss_details_paragraph(details, ss_markup_ink(arena, SS_INK_DIM, place), "");
    else
        ss_details_link(details, ss_markup_ink(arena, SS_INK_DIM, place), "win.show-cause",
                        g_variant_new_uint32(finding->place.op));
}

static void add_launch(const SsDetails *details, const SsLaunchOutcome *launch, Subject subject)
{
    SsArena *arena = details->arena;
    SsCheckStatus status = launch->status == SS_LAUNCH_SAME ? SS_CHECK_SAME : SS_CHECK_NOT_CHECKED;
    SsBadge badge = status_badges[launch->status == SS_LAUNCH_DIFFERENT ? SS_CHECK_DIFFERENT : status];
    g_autofree char *arguments = ss_parameters_format(launch->arguments);
    SsDetails group = ss_details_group(details, "tight");
    GtkWidget *title = ss_details_paragraph(
        &group,
        ss_arena_printf(arena, "%s %s  <small>%s</small>", ss_markup_badge(arena, badge),
                        ss_markup_ink(arena, SS_INK_TEXT, launch->name),
                        ss_markup_ink(arena, badge.ink, ss_launch_status_label(launch->status))),
        "");
    gtk_widget_set_tooltip_text(title, arguments);
    if (launch->status == SS_LAUNCH_SAME)
        return;
    SsDetails detail = ss_details_group(&group, "detail");
    add_finding(&detail, &launch->finding, subject);
    ss_details_paragraph(&detail, ss_markup_ink(arena, SS_INK_DIM, arguments), "code");
}

static void add_kernel(const SsDetails *details, const SsKernelOutcome *kernel, const char *source,
                       Subject subject)
{
    SsArena *arena = details->arena;
    guint launches =
        kernel->launches_same + kernel->launches_set_aside + (kernel->status == SS_CHECK_DIFFERENT);
    /* Translators: a kernel, how many launches agree, how many were run, and where they came from. */
    const char *format = ngettext("%s: same before and after in %u of %u launch, from %s.",
                                  "%s: same before and after in %u of %u launches, from %s.", launches);
    const char *text = ss_arena_printf(arena, format, kernel->name, kernel->launches_same, launches,
                                       source ? source : _("made-up arguments"));
    ss_details_paragraph(details, ss_markup_ink(arena, SS_INK_TEXT, text), "");
    if (kernel->status != SS_CHECK_SAME && !kernel->launches.length)
        add_finding(details, &kernel->finding, subject);
    else if (kernel->status == SS_CHECK_NOT_CHECKED)
        add_prose(details, kernel->finding.message, "");
    SS_EACH (launch, kernel->launches)
        if (subject == OF_REWRITE || launch->status == SS_LAUNCH_DIFFERENT)
            add_launch(details, launch, subject);
    /* A few recorded launches seldom take both sides of an edit's test. */
    SS_EACH (note, kernel->notes)
        if (subject == OF_REWRITE || !source)
            add_finding(details, note, subject);
}

/* `source` names the launch file, or is NULL for made-up launches. */
static void add_outcome(const SsDetails *details, const SsOutcome *outcome, const char *source,
                        Subject subject)
{
    if (outcome->error.message) {
        const char *file = outcome->error_input == SS_IN_LAUNCH_FILE ? source : details->scene->name;
        g_autofree char *message = ss_diagnostic_format(&outcome->error, file, NULL);
        add_prose(details, message, "");
    }
    SS_EACH (kernel, outcome->kernels)
        add_kernel(details, kernel, source, subject);
}

static SsCheckStatus status_of(const SsOutcome *outcome)
{
    return outcome && !outcome->error.message ? outcome->status : SS_CHECK_NOT_CHECKED;
}

static const char *headline(SsArena *arena, SsCheckStatus status, const char *subject)
{
    SsBadge badge = status_badges[status];
    return ss_arena_printf(arena, "%s %s · %s", ss_markup_badge(arena, badge),
                           ss_markup_ink(arena, badge.ink, ss_check_status_label(status)),
                           ss_markup_ink(arena, SS_INK_TEXT, subject));
}

const char *ss_details_rewrite_check(const SsDetails *details, const SsOutcome *outcome, const GError *error)
{
    add_prose(details,
              _("The IR on show against Stridescope's own rewrite of it, not against an edit of yours."),
              "dim-label");
    if (outcome)
        add_outcome(details, outcome, details->scene->launch_name, OF_REWRITE);
    else
        add_prose(details, error->message, "");
    return headline(details->arena, status_of(outcome), _("our rewrite"));
}

/* "eligible, no block op" */
static const char *standing_of(SsArena *arena, const SsAccess *access, const char *if_none)
{
    if (!access)
        return ss_markup_ink(arena, SS_INK_DIM, if_none);
    const char *decision = ss_decision_label(access);
    const char *label = ss_access_label(access);
    return ss_markup_ink(arena, ss_access_badge(access).ink,
                         decision ? ss_arena_printf(arena, "%s, %s", label, decision) : label);
}

static void add_move(const SsDetails *details, const SsVerdictMove *move)
{
    SsArena *arena = details->arena;
    const SsAccess *access = move->after ? move->after : move->before;
    SsDetails group = ss_details_group(details, "tight");
    const char *title = ss_markup_ink(arena, SS_INK_TEXT, ss_describe_access_title(arena, access));
    const char *place = ss_markup_ink(arena, SS_INK_DIM, ss_place_text(arena, &access->place));
    ss_details_paragraph(&group, ss_arena_printf(arena, "%s  <small>%s</small>", title, place), "");
    SsDetails detail = ss_details_group(&group, "detail");
    /* Translators: these two are said of a load or a store. */
    const char *before = standing_of(arena, move->before, _("new"));
    const char *after = standing_of(arena, move->after, _("gone"));
    ss_details_paragraph(&detail, ss_arena_printf(arena, "%s → %s", before, after), "");
}

/* A launch file may be too large to run, so one check that could not be made does not undo the other. */
static SsCheckStatus status_of_edit(const SsOwnEdit *edit)
{
    SsCheckStatus made_up = status_of(edit->made_up);
    SsCheckStatus recorded = status_of(edit->recorded);
    return MAX(made_up, recorded) == SS_CHECK_DIFFERENT ? SS_CHECK_DIFFERENT : MIN(made_up, recorded);
}

const char *ss_details_edit_check(const SsDetails *details, const SsOwnEdit *edit, const GError *error)
{
    SsArena *arena = details->arena;
    if (!edit) {
        add_prose(details, error->message, "");
        return headline(arena, SS_CHECK_NOT_CHECKED, _("your edit"));
    }
    const char *format =
        edit->was_recompiled
            ? _("The kernel as it was opened against %s, compiled just now. Each save is checked.")
            : _("The kernel as it was opened against %s as it is now. Each save is checked.");
    ss_details_paragraph(
        details, ss_markup_ink(arena, SS_INK_TEXT, ss_arena_printf(arena, format, edit->name)), "dim-label");
    if (edit->recorded)
        add_outcome(details, edit->recorded, details->scene->launch_name, OF_EDIT);
    add_outcome(details, edit->made_up, NULL, OF_EDIT);
    ss_details_heading(details, edit->moves.length ? _("Verdicts That Moved") : _("No Verdict Moved"));
    SS_EACH (move, edit->moves)
        add_move(details, move);
    return headline(arena, status_of_edit(edit), _("your edit"));
}
