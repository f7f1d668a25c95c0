#include "present/html/page.h"

#include <glib/gi18n.h>

#include "model/timeline.h"
#include "present/answer.h"

enum { MAX_CARDS = 60, MAX_OPEN_CARDS = 6, MAX_REMARKS = 60 };

static const char *title_of(SsPage *page)
{
    const char *function = page->request->section->function;
    return function ? function
                    : ss_arena_adopt(page->arena, g_path_get_basename(page->request->job->path), g_free);
}

const char *ss_page_acceptance(const SsPage *page, const SsAccess *access)
{
    const SsAcceptance *entry = g_hash_table_lookup(page->report->accepted, access);
    return entry ? ss_arena_printf(page->arena, _("Accepted: %s"), entry->reason) : NULL;
}

SsBadge ss_page_access_badge(const SsPage *page, const SsAccess *access)
{
    return ss_page_acceptance(page, access) ? ss_light_badge(SS_NO_LIGHT) : ss_access_badge(access);
}

static void add_options(SsPage *page)
{
    const SsHtmlRequest *request = page->request;
    g_autofree char *name = g_path_get_basename(request->job->path);
    g_autofree char *target = g_ascii_strup(ss_target_names[request->job->target], -1);
    ss_page_add(page, "<p class='premises'>%s · %s · %s</p>\n", name, target,
                page->trace->route == SS_ROUTE_DESCRIPTORS ? _("descriptors") : _("block pointers"));
    guint sections = request->document->sections.length;
    if (sections > 1) {
        g_autofree char *section = ss_section_title(request->section);
        /* Translators: "section 2" or "after cse", then how many there are. */
        const char *format = _("This review covers one module, %s, of the %u in the file.");
        ss_page_add(page, "<p class='omission'>%s</p>\n",
                    ss_arena_printf(page->arena, format, section, sections));
    }
    ss_page_add_assumptions(page, request->job->assumptions);
}

static void add_header(SsPage *page)
{
    SsSummary summary = page->report->summary;
    ss_page_add(page, "<nav>");
    if (page->request->index_link)
        ss_page_add(page, "<a href='%s'>‹ %s</a>", page->request->index_link, _("All kernels"));
    ss_page_add(page, "<b>%s</b><a href='#verdicts'>%s</a>", title_of(page), _("Verdicts"));
    if (page->request->notes.length)
        ss_page_add(page, "<a href='#notes'>%s</a>", _("Notes"));
    if (summary.accesses)
        ss_page_add(page, "<a href='#accesses'>%s</a>", _("Accesses"));
    ss_page_add(page, "<a href='#steps'>%s</a><a href='#graph'>%s</a><a href='#ir'>%s</a></nav>\n",
                _("Steps"), _("Graph"), _("IR"));
    ss_page_add(page, "<main>\n<header id='verdicts'><h1>%s</h1>\n", title_of(page));
    ss_page_add_headline(page, &summary);
    add_options(page);
    ss_page_add(page, "</header>\n");
}

static void add_general_remarks(SsPage *page)
{
    const SsRemarks *remarks = &page->trace->remarks;
    guint count = ss_page_limit(page, remarks->length, MAX_REMARKS);
    guint left_out = remarks->length - count;
    for (guint i = 0; i < count; i++)
        ss_page_add_remark(page, &remarks->items[i], NULL);
    if (left_out)
        ss_page_add_omission(
            page, ngettext("%u more remark is left out.", "%u more remarks are left out.", left_out),
            left_out);
}

static void add_notes(SsPage *page)
{
    const SsNotes *notes = &page->request->notes;
    ss_page_add(page, "<section id='notes'><h2>%s</h2>\n", _("Notes"));
    for (guint i = 0; i < notes->length; i++) {
        const SsNote *note = &notes->items[i];
        guint line = ss_page_link_line(page, page->subjects[i].op);
        ss_page_add(page, "<div class='remark note'><p>");
        if (line)
            ss_page_add(page, "<a href='#ir-%u'><b>%s</b></a>", line, note->title);
        else
            ss_page_add(page, "<b>%s</b> <small>%s</small>", note->title,
                        note->anchor.line ? _("made by a later step") : _("gone from the input"));
        ss_page_add(page, "</p><p class='written'>%s</p></div>\n", note->text);
    }
    ss_page_add(page, "</section>\n");
}

static void add_cards(SsPage *page, SsAccessOrder order)
{
    guint count = ss_page_limit(page, order.length, MAX_CARDS);
    ss_page_add(page, "<section id='accesses'><h2>%s</h2>\n", _("Accesses"));
    for (guint i = 0; i < count; i++) {
        const SsAccess *access = order.items[i];
        ss_page_add_card(page, access, i == 0 || (ss_access_needs_attention(access) && i < MAX_OPEN_CARDS));
    }
    if (count < order.length)
        ss_page_add_omission(page, _("Of %u accesses, the %u that matter most are shown in full."),
                             order.length, count);
    ss_page_add(page, "</section>\n");
}

static void add_body(SsPage *page)
{
    SsAccessOrder order = ss_accesses_tiles_first(page->trace, page->arena);
    for (guint i = 0; i < ss_page_limit(page, order.length, MAX_CARDS); i++)
        page->has_card[order.items[i] - page->trace->accesses.items] = TRUE;
    if (order.length) {
        ss_page_add_verdicts(page, order);
        ss_page_add_key(page, page->trace->is_for_tma, ss_predicted_compiler(page->trace));
    }
    if (ss_trace_failure(page->trace))
        ss_page_add_remark(page, ss_trace_failure(page->trace), NULL);
    if (page->request->notes.length)
        add_notes(page);
    if (order.length)
        add_cards(page, order);
    ss_page_add(page, "<section id='steps'><h2>%s</h2>\n<div class='panel'>\n", _("Steps"));
    ss_page_add_steps(page);
    ss_page_add(page, "</div>\n");
    add_general_remarks(page);
    ss_page_add(
        page, "</section>\n<section id='graph'><h2>%s</h2>\n<details class='access'><summary>%s</summary>\n",
        _("Graph"), _("The whole kernel"));
    ss_page_add_graph(page, 0);
    ss_page_add(page,
                "</details></section>\n<section id='ir'><div class='panel'><h2>%s <small>%s</small>"
                "<button type='button'>%s</button></h2>\n",
                _("IR"), _("before any rewrite, numbered by the lines of the input"), _("Close"));
    ss_page_add_listing(page);
    ss_page_add(page, "</div></section>\n");
}

static void announce_omissions(SsPage *page, gsize position)
{
    g_autoptr(GString) notice = g_string_new(NULL);
    SsPage aside = {.out = notice};
    ss_page_add(&aside, "<p class='omission' id='abridged'>");
    ss_page_add_prose(&aside, _("The kernel is large, so this review is cut down where it says so. "
                                "`stridescope-cli review --full` leaves nothing out."));
    ss_page_add(&aside, "</p>\n");
    g_string_insert(page->out, (gssize)position, notice->str);
}

void ss_html_prepare_job(SsJob *job)
{
    job->wants_code = job->wants_verdicts = TRUE;
    /* The stages after raising are Intel's. */
    if (job->stage == SS_STAGE_DEFAULT && job->target != SS_TARGET_HOPPER)
        job->stage = SS_STAGE_XEGPU;
}

const SsReport *ss_html_report(SsArena *arena, const SsHtmlRequest *request)
{
    SsSurvey *survey = SS_NEW(arena, SsSurvey);
    *survey = (SsSurvey){arena, *request->job, .regressions = ss_arena_table(arena, NULL, NULL)};
    SsSurveyFile *file = SS_PUSH(arena, survey->files);
    *file = (SsSurveyFile){.path = request->job->path, .document = (SsDocument *)request->document};
    SS_APPEND(arena, file->sections, ((SsSurveySection){request->section, request->trace, .is_final = TRUE}));
    return ss_report_new(arena, survey, request->accepted_path, FALSE);
}

char *ss_html_review(const SsHtmlRequest *request, SsWorker *engine, GError **error)
{
    SsTrace *trace = request->trace;
    g_autoptr(SsSnapshot) snapshot =
        ss_engine_snapshot(engine, request->job, ss_timeline_opening(trace), NULL, error);
    if (!snapshot)
        return NULL;
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(SsLayouter) own_layouter = request->layouter ? NULL : ss_layouter_new();
    SsHtmlRequest shared = *request;
    shared.notes = ss_notes_for_sharing(arena, request->notes);
    SsPage page = {
        .out = g_string_new(NULL),
        .arena = arena,
        .is_unabridged = request->is_unabridged,
        .request = &shared,
        .engine = engine,
        .layouter = own_layouter ? own_layouter : request->layouter,
        .grapher = ss_grapher_new(arena, trace, snapshot, &(SsGraphOptions){.notes = shared.notes}),
        .trace = trace,
        .report = ss_html_report(arena, request),
        .snapshot = snapshot,
        .subjects = SS_NEW_ARRAY(arena, SsSubject, request->notes.length),
        .has_card = SS_NEW_ARRAY(arena, gboolean, trace->accesses.length),
        .linked = ss_arena_table(arena, NULL, NULL),
        .sources = ss_arena_table(arena, g_str_hash, g_str_equal),
    };
    for (guint i = 0; i < request->notes.length; i++)
        page.subjects[i] = ss_anchor_find(&request->notes.items[i].anchor, trace, snapshot);
    ss_page_begin(&page, ss_arena_printf(arena, _("Review of %s"), title_of(&page)));
    add_header(&page);
    gsize after_header = page.out->len;
    add_body(&page);
    if (page.omissions)
        announce_omissions(&page, after_header);
    return ss_page_finish(&page);
}
