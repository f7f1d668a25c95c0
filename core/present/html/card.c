/* All about one access: the answer first, then the reasons, the code and the graph. */
#include "present/html/page.h"

#include <glib/gi18n.h>

#include "input/excerpts.h"
#include "model/catalogue.h"
#include "present/access.h"
#include "present/text.h"

/* NULL if the file is not at hand, or has no such line. */
static const char *python_line(SsPage *page, const SsSource *source)
{
    void *known = NULL;
    if (source->file && !g_hash_table_lookup_extended(page->sources, source->file, NULL, &known)) {
        const SsHtmlRequest *request = page->request;
        g_autofree char *text = ss_source_recall(request->job->path, request->document->review, source->file);
        known =
            text ? ss_arena_adopt(page->arena, g_strsplit(text, "\n", -1), (GDestroyNotify)g_strfreev) : NULL;
        g_hash_table_insert(page->sources, (char *)source->file, known);
    }
    char **lines = known;
    return lines && source->line && source->line <= g_strv_length(lines) ? g_strstrip(lines[source->line - 1])
                                                                         : NULL;
}

/* Its Python line, if that is at hand, and a link to its line of IR. */
static void add_excerpt(SsPage *page, const SsPlace *place)
{
    const char *python = python_line(page, &place->source);
    guint line = ss_page_link_line(page, place->op);
    ss_page_add(page, "<div class='excerpt'><span class='place'>%s</span><code>%s</code>",
                ss_place_text(page->arena, place), python ? ss_page_share(page, python) : "");
    if (line)
        ss_page_add(page, "<a href='#ir-%u'>%s</a>", line,
                    /* Translators: the name of an op, such as tt.load. */
                    ss_arena_printf(page->arena, _("%s in the IR"),
                                    ss_snapshot_op(page->snapshot, place->op)->place.name));
    ss_page_add(page, "</div>\n");
}

void ss_page_add_remark(SsPage *page, const SsRemark *remark, const SsAccess *access)
{
    SsBadge badge = ss_access_remark_badge(access, remark);
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    g_autofree char *hint = ss_remark_hint(remark, SS_TRANSLATED);
    ss_page_add(page, "<div class='remark %s'><p>", ss_ink_name(badge.ink));
    ss_page_add_badge(page, badge);
    ss_page_add_prose(page, message);
    ss_page_add(page, " <small>%s</small></p>\n", ss_code_name(remark->code));
    if (remark->cause.op && (!access || remark->cause.op != access->place.op))
        add_excerpt(page, &remark->cause);
    if (hint) {
        ss_page_add(page, "<p class='hint'><b>%s</b> ", _("Hint:"));
        ss_page_add_prose(page, hint);
        ss_page_add(page, "</p>\n");
    }
    if (remark->assumption) {
        g_autofree char *quoted = g_shell_quote(remark->assumption);
        ss_page_add(page, "<p class='hint'><b>%s</b> <code>--assume %s</code></p>\n", _("Try it:"), quoted);
    }
    ss_page_add(page, "</div>\n");
}

static void add_rows(SsPage *page, SsFactLines rows)
{
    ss_page_add(page, "<dl>\n");
    SS_EACH (row, rows)
        ss_page_add(page, "<dt class='%s'>%s</dt><dd class='%s'>%s</dd>\n", ss_ink_name(row->ink), row->label,
                    ss_ink_name(row->ink), row->text);
    ss_page_add(page, "</dl>\n");
}

static void add_condition(SsPage *page, const SsCondition *condition)
{
    SsBadge badge = ss_condition_badge(condition->state);
    ss_page_add(page, "<tr><td>%s</td><td class='state %s'>", ss_condition_title(condition),
                ss_ink_name(badge.ink));
    ss_page_add_badge(page, badge);
    ss_page_add(page, "%s</td><td><code>%s</code>", ss_condition_state_label(condition->state),
                ss_phrase_in(condition->found, SS_TRANSLATED));
    if (condition->witness.english)
        ss_page_add(page, "<br><code class='state bad'>%s</code>",
                    ss_phrase_in(condition->witness, SS_TRANSLATED));
    ss_page_add(page, "</td><td>%s</td></tr>\n", ss_phrase_in(condition->needed, SS_TRANSLATED));
}

static void add_conditions(SsPage *page, const SsAccessSection *section, const char *open)
{
    ss_page_add(page, "<details%s><summary>%s <small>", open, section->title);
    const char *separator = "";
    for (int state = SS_VIOLATED; state >= SS_PROVED; state--) {
        guint count = ss_count_conditions(section->conditions, state);
        if (count) {
            ss_page_add(page, "%s%u %s", separator, count, ss_condition_state_label(state));
            separator = ", ";
        }
    }
    ss_page_add(page, "</small></summary>\n<table><tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                _("Condition"), _("State"), _("Found"), _("Needed"));
    SS_EACH (condition, section->conditions)
        add_condition(page, condition);
    ss_page_add(page, "</table></details>\n");
}

static void add_ir(SsPage *page, const SsAccessSection *section, const char *open)
{
    g_auto(GStrv) lines = g_strsplit(section->code, "\n", -1);
    ss_page_add(page, "<details class='generated'%s><summary>%s</summary><pre>", open, section->title);
    for (char **line = lines; *line; line++) {
        ss_page_add_ir(page, *line);
        ss_page_add(page, "%s", line[1] ? "\n" : "");
    }
    ss_page_add(page, "</pre></details>\n");
}

static void add_section(SsPage *page, const SsAccess *access, const SsAccessSection *section)
{
    const char *open = section->is_folded ? "" : " open";
    switch (section->kind) {
    case SS_SHOW_ROWS:
        add_rows(page, section->rows);
        break;
    case SS_SHOW_REMARKS:
        SS_EACH (remark, section->remarks)
            ss_page_add_remark(page, remark, access);
        break;
    case SS_SHOW_CONDITIONS:
        add_conditions(page, section, open);
        break;
    case SS_SHOW_IR:
        add_ir(page, section, open);
        break;
    case SS_SHOW_LISTING:
        ss_page_add(page, "<details%s><summary>%s</summary><pre>%s</pre></details>\n", open, section->title,
                    section->code);
        break;
    case SS_SHOW_LAYOUT:
        break;
    }
}

static void add_notes(SsPage *page, guint number)
{
    const SsNotes *notes = &page->request->notes;
    for (guint i = 0; i < notes->length; i++)
        if (page->subjects[i].access == number)
            ss_page_add(page, "<div class='remark note'><p class='written'><b>%s</b> %s</p></div>\n",
                        _("Note:"), notes->items[i].text);
}

void ss_page_add_card(SsPage *page, const SsAccess *access, gboolean is_open)
{
    guint number = 1 + (access - page->trace->accesses.items);
    SsBadge badge = ss_page_access_badge(page, access);
    g_autofree char *tile = ss_format_tile(access);
    ss_page_add(page, "<details class='access' id='access-%u'%s><summary>", number, is_open ? " open" : "");
    ss_page_add_badge(page, badge);
    ss_page_add(page, "<h3>%s</h3> <small>%s · %s</small><span class='state %s'>%s</span></summary>\n",
                ss_describe_access_title(page->arena, access), tile,
                ss_place_text(page->arena, &access->place), ss_ink_name(badge.ink),
                ss_describe_outcome(page->arena, access));
    add_excerpt(page, &access->place);
    ss_page_add(page, "<div class='columns'><div>\n");
    const char *acceptance = ss_page_acceptance(page, access);
    if (acceptance)
        ss_page_add(page, "<div class='remark note'><p class='written'>%s</p></div>\n",
                    ss_page_share(page, acceptance));
    add_notes(page, number);
    SsAccessSections sections = ss_access_sections(page->arena, page->trace, access, NULL, SS_FOR_HTML);
    SS_EACH (section, sections)
        add_section(page, access, section);
    ss_page_add_instructions(page, number);
    ss_page_add(page, "</div>\n");
    gboolean has_path = ss_access_needs_attention(access);
    if (has_path)
        ss_page_add_path(page, number);
    ss_page_add(page, "</div>\n<details%s><summary>%s</summary>\n", has_path ? "" : " open",
                _("What feeds its address and mask"));
    ss_page_add_graph(page, number);
    ss_page_add(page, "</details></details>\n");
}
