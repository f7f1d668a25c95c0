#include "config.h"

#include "present/html/page.h"

#include <glib/gi18n.h>

#include "html-resource.h"
#include "model/catalogue.h"
#include "model/timeline.h"
#include "present/summary.h"
#include "present/text.h"

enum { MAX_ROWS = 1000, MAX_CARDS = 60, MAX_OPEN_CARDS = 6, MAX_REMARKS = 60 };

static const char *resource_text(SsPage *page, const char *name)
{
    const char *path = ss_arena_printf(page->arena, "/io/github/stridescope/Stridescope/html/%s", name);
    GBytes *bytes = g_resource_lookup_data(ss_html_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return g_bytes_get_data(ss_arena_adopt(page->arena, bytes, (GDestroyNotify)g_bytes_unref), NULL);
}

static const char *title_of(SsPage *page)
{
    const char *function = page->request->section->function;
    return function ? function
                    : ss_arena_adopt(page->arena, g_path_get_basename(page->request->job->path), g_free);
}

/* The policy lets the page fetch nothing, and run no script but its own. */
static void add_head(SsPage *page, const char *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize digest_size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &digest_size);
    g_autofree char *hash = g_base64_encode(digest, digest_size);
    ss_page_add(page,
                "<!DOCTYPE html>\n<html lang='%s'>\n<head>\n<meta charset='utf-8'>\n"
                "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                "<meta name='generator' content='Stridescope " SS_VERSION "'>\n"
                "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<title>%s</title>\n<style>\n",
                /* Translators: the code of your language, as HTML's `lang` attribute takes it. */
                C_("language", "en"), hash, ss_arena_printf(page->arena, _("Review of %s"), title_of(page)));
    ss_page_add_palette(page);
    g_string_append(page->out, resource_text(page, "review.css"));
    ss_page_add(page, "</style>\n</head>\n<body>\n");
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
    if (request->job->assumptions.length == 0)
        return;
    ss_page_add(page, "<p class='remark doubt' id='assumptions'><b>%s</b>", _("Everything here assumes:"));
    SS_EACH (assumption, request->job->assumptions)
        ss_page_add(page, " <code>%s</code>", *assumption);
    ss_page_add(page, "</p>\n");
}

static void add_header(SsPage *page)
{
    SsSummary summary = ss_summarise_trace(page->trace);
    g_autofree char *totals = ss_summary_format(&summary);
    ss_page_add(page, "<nav><b>%s</b><a href='#verdicts'>%s</a>", title_of(page), _("Verdicts"));
    if (page->request->notes.length)
        ss_page_add(page, "<a href='#notes'>%s</a>", _("Notes"));
    if (summary.accesses)
        ss_page_add(page, "<a href='#accesses'>%s</a>", _("Accesses"));
    ss_page_add(page, "<a href='#steps'>%s</a><a href='#graph'>%s</a><a href='#ir'>%s</a></nav>\n",
                _("Steps"), _("Graph"), _("IR"));
    SsInk ink = summary.eligible ? SS_INK_GOOD : SS_INK_DIM;
    if (summary.missed)
        ink = SS_INK_BAD;
    ss_page_add(page, "<main>\n<header id='verdicts'><h1>%s</h1>\n<p class='totals state %s'>%s</p>\n",
                title_of(page), ss_ink_name(ink), totals);
    add_options(page);
    ss_page_add(page, "</header>\n");
}

/* An eligible access may still have something wrong with it. */
static const SsRemark *main_remark(const SsAccess *access)
{
    const SsRemark *blame = ss_access_blame(access);
    SS_EACH (remark, access->remarks)
        if (!blame && remark->kind != SS_REMARK_PASSED)
            return remark;
    return blame;
}

static void add_verdict(SsPage *page, const SsAccess *access)
{
    guint number = 1 + (access - page->trace->accesses.items);
    const char *title = ss_describe_access_title(page->arena, access);
    g_autofree char *tile = ss_format_tile(access);
    g_autofree char *strides = ss_format_axes(access->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    SsBadge badge = ss_access_badge(access);
    ss_page_add(page, "<tr><td>");
    ss_page_add_badge(page, badge);
    if (page->has_card[number - 1])
        ss_page_add(page, "<a href='#access-%u'>%s</a>", number, title);
    else
        ss_page_add(page, "%s", title);
    const char *place = ss_place_text(page->arena, &access->place);
    ss_page_add(page, "</td><td><span class='source' title='%s'><bdi>%s</bdi></span></td>", place, place);
    ss_page_add(page,
                "<td><code>%s</code></td><td><code class='state stride'>%s</code></td>"
                "<td>%s</td><td class='state %s'>%s</td><td>",
                tile, access->axes.length ? strides : "", ss_raise_label(access->raise),
                ss_ink_name(badge.ink), ss_access_label(access));
    const SsRemark *remark = main_remark(access);
    g_autofree char *message = remark ? ss_remark_message(remark, SS_TRANSLATED) : NULL;
    ss_page_add_prose(page, message ? message : "");
    ss_page_add(page, "</td></tr>\n");
}

static void add_verdicts(SsPage *page, SsAccessOrder order)
{
    guint rows = ss_page_limit(page, order.length, MAX_ROWS);
    ss_page_add(
        page,
        "<div class='panel'><table id='verdict-table'>\n<tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th>"
        "<th>%s</th><th>%s</th><th>%s</th></tr>\n",
        _("Access"), _("Source"), _("Tile"), _("Strides"), _("Raising"), _("2D block I/O"), _("Remark"));
    for (guint i = 0; i < rows; i++)
        add_verdict(page, order.items[i]);
    ss_page_add(page, "</table></div>\n");
    if (rows < order.length)
        ss_page_add_omission(page, _("Of %u accesses, the table has the %u that matter most."), order.length,
                             rows);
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
    SsAccessOrder order = ss_accesses_by_importance(page->trace, page->arena);
    for (guint i = 0; i < ss_page_limit(page, order.length, MAX_CARDS); i++)
        page->has_card[order.items[i] - page->trace->accesses.items] = TRUE;
    if (order.length)
        add_verdicts(page, order);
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

char *ss_html_review(const SsHtmlRequest *request, SsWorker *engine, GError **error)
{
    SsTrace *trace = request->trace;
    g_autoptr(SsSnapshot) snapshot =
        ss_engine_snapshot(engine, request->job, ss_timeline_opening(trace), NULL, error);
    if (!snapshot)
        return NULL;
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(SsLayouter) layouter = ss_layouter_new();
    SsHtmlRequest shared = *request;
    shared.notes = ss_notes_for_sharing(arena, request->notes);
    SsPage page = {
        .out = g_string_new(NULL),
        .arena = arena,
        .request = &shared,
        .engine = engine,
        .layouter = layouter,
        .trace = trace,
        .snapshot = snapshot,
        .subjects = SS_NEW_ARRAY(arena, SsSubject, request->notes.length),
        .has_card = SS_NEW_ARRAY(arena, gboolean, trace->accesses.length),
        .linked = ss_arena_table(arena, NULL, NULL),
        .sources = ss_arena_table(arena, g_str_hash, g_str_equal),
    };
    for (guint i = 0; i < request->notes.length; i++)
        page.subjects[i] = ss_anchor_find(&request->notes.items[i].anchor, trace, snapshot);
    const char *script = resource_text(&page, "review.js");
    add_head(&page, script);
    add_header(&page);
    gsize after_header = page.out->len;
    add_body(&page);
    if (page.omissions)
        announce_omissions(&page, after_header);
    ss_page_add(
        &page, "<footer>%s</footer>\n</main>\n",
        _("Made by Stridescope. A verdict says what the hardware allows, not what a compiler will do."));
    g_string_append_printf(page.out, "<script>%s</script>\n</body>\n</html>\n", script);
    return g_string_free(page.out, FALSE);
}
