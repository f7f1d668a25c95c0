/* All about one access: the answer first, then the reasons, the code and the graph. */
#include "config.h"

#include "present/html/page.h"

#include <glib/gi18n.h>

#include "input/source.h"
#include "model/catalogue.h"
#include "model/instruction.h"
#include "present/descriptor.h"
#include "present/summary.h"
#include "present/text.h"

/* NULL if the file is not at hand, or has no such line. */
static const char *python_line(SsPage *page, const SsSource *source)
{
    void *known = NULL;
    if (source->file && !g_hash_table_lookup_extended(page->sources, source->file, NULL, &known)) {
        g_autofree char *text = ss_source_read(page->request->job->path, source->file);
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

SsBadge ss_page_remark_badge(const SsRemark *remark, const SsAccess *access)
{
    return access && access->verdict == SS_NOT_APPLICABLE && !ss_access_fault(access)
               ? ss_access_badge(access)
               : ss_remark_badge(remark->kind);
}

void ss_page_add_remark(SsPage *page, const SsRemark *remark, const SsAccess *access)
{
    SsBadge badge = ss_page_remark_badge(remark, access);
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

static void add_row(SsPage *page, SsInk ink, const char *label, const char *text)
{
    if (text)
        ss_page_add(page, "<dt class='%s'>%s</dt><dd class='%s'>%s</dd>\n", ss_ink_name(ink), label,
                    ss_ink_name(ink), text);
}

static void add_facts(SsPage *page, const SsAccess *access)
{
    SsArena *arena = page->arena;
    SsFactLines lines = ss_access_fact_lines(arena, access);
    ss_page_add(page, "<dl>\n");
    add_row(page, SS_INK_TEXT, _("address"), access->axes.length ? access->address : NULL);
    SS_EACH (line, lines)
        add_row(page, line->ink, line->label, line->text);
    add_row(page, SS_INK_TEXT, _("active if"), access->active_if);
    add_row(page, SS_INK_TEXT, _("guard"), access->guard);
    if (access->order != SS_ORDER_UNKNOWN)
        add_row(page, SS_INK_TEXT, _("order"),
                access->order == SS_ROW_MAJOR ? _("row major") : _("column major"));
    add_row(page, SS_INK_TEXT, _("best"), ss_describe_instruction(arena, &access->instruction));
    add_row(page, SS_INK_TEXT, _("prefetch"),
            access->prefetch.kind ? ss_describe_prefetch(arena, access) : NULL);
    add_row(page, SS_INK_TEXT, _("compiler"), ss_describe_compiler_choice(arena, access));
    SS_EACH (call, access->calls)
        add_row(page, SS_INK_TEXT, _("called at"), ss_place_text(page->arena, &(SsPlace){.source = *call}));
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

/* Those in two neighbouring states, the worse first. */
static void add_conditions(SsPage *page, const SsAccess *access, SsConditionState worse, const char *title)
{
    guint counts[SS_VIOLATED + 1] = {0};
    SS_EACH (condition, access->conditions)
        counts[condition->state]++;
    const SsConditionState states[] = {worse, worse - 1};
    if (counts[states[0]] + counts[states[1]] == 0)
        return;
    ss_page_add(page, "<details%s><summary>%s <small>", worse == SS_VIOLATED ? " open" : "", title);
    for (guint i = 0, said = 0; i < 2; i++)
        if (counts[states[i]])
            ss_page_add(page, "%s%u %s", said++ ? ", " : "", counts[states[i]],
                        ss_condition_state_label(states[i]));
    ss_page_add(page, "</small></summary>\n<table><tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                _("Condition"), _("State"), _("Found"), _("Needed"));
    for (guint i = 0; i < 2; i++)
        SS_EACH (condition, access->conditions)
            if (condition->state == states[i])
                add_condition(page, condition);
    ss_page_add(page, "</table></details>\n");
}

static void add_generated(SsPage *page, const SsGeneratedOps *code, gboolean is_open)
{
    g_auto(GStrv) lines = g_strsplit(code->text, "\n", -1);
    ss_page_add(
        page, "<details class='generated'%s><summary>%s</summary><pre>", is_open ? " open" : "",
        ss_arena_printf(page->arena, _("Generated by %s"), page->trace->steps.items[code->step].name));
    for (char **line = lines; *line; line++) {
        ss_page_add_ir(page, *line);
        ss_page_add(page, "%s", line[1] ? "\n" : "");
    }
    ss_page_add(page, "</pre></details>\n");
}

static void add_reasons(SsPage *page, const SsAccess *access, guint number)
{
    const SsNotes *notes = &page->request->notes;
    for (guint i = 0; i < notes->length; i++)
        if (page->subjects[i].access == number)
            ss_page_add(page, "<div class='remark note'><p class='written'><b>%s</b> %s</p></div>\n",
                        _("Note:"), notes->items[i].text);
    SS_EACH (remark, access->remarks)
        if (ss_remark_is_cause(remark))
            ss_page_add_remark(page, remark, access);
    SS_EACH (remark, access->remarks)
        if (remark->kind == SS_REMARK_ANALYSIS)
            ss_page_add_remark(page, remark, access);
}

void ss_page_add_card(SsPage *page, const SsAccess *access, gboolean is_open)
{
    guint number = 1 + (access - page->trace->accesses.items);
    SsBadge badge = ss_access_badge(access);
    g_autofree char *tile = ss_format_tile(access);
    ss_page_add(page, "<details class='access' id='access-%u'%s><summary>", number, is_open ? " open" : "");
    ss_page_add_badge(page, badge);
    ss_page_add(page, "<h3>%s</h3> <small>%s · %s</small><span class='state %s'>%s</span></summary>\n",
                ss_describe_access_title(page->arena, access), tile,
                ss_place_text(page->arena, &access->place), ss_ink_name(badge.ink),
                ss_describe_outcome(page->arena, access));
    add_excerpt(page, &access->place);
    add_reasons(page, access, number);
    add_facts(page, access);
    add_conditions(page, access, SS_VIOLATED, _("2D block conditions in the way"));
    add_conditions(page, access, SS_ASSUMED, _("2D block conditions met"));
    /* The last is what the hardware gets, so it comes first. */
    for (guint i = access->code.length; i-- > 0;)
        add_generated(page, &access->code.items[i], i + 1 == access->code.length);
    const char *descriptor = ss_describe_descriptor(page->arena, &access->descriptor);
    if (descriptor)
        ss_page_add(page, "<details%s><summary>%s</summary><pre>%s</pre></details>\n",
                    ss_access_needs_attention(access) ? " open" : "", _("As a descriptor"), descriptor);
    ss_page_add(page, "<details open><summary>%s</summary>\n", _("What feeds its address and mask"));
    ss_page_add_graph(page, number);
    ss_page_add(page, "</details></details>\n");
}
