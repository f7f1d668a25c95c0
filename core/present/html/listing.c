/* The IR with facts beside it, and remarks and notes under the lines that they are about. */
#include "present/html/page.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"

enum { MAX_LINES = 3000 };

typedef struct {
    const SsOp *op;    /* that starts on it, or NULL */
    GString *comments; /* markup, or NULL */
} Line;

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

/* A page that writes under the line of `op`, or to nowhere if it has none. */
static SsPage comment_on(SsPage *page, Line *lines, guint op)
{
    Line *line = &lines[ss_page_link_line(page, op)];
    if (!line->comments)
        line->comments = ss_arena_adopt(page->arena, g_string_new(NULL), free_string);
    SsPage aside = *page;
    aside.out = line->comments;
    return aside;
}

static void comment_with_remark(SsPage *page, Line *lines, const SsRemark *remark, const SsAccess *access)
{
    if (remark->kind == SS_REMARK_PASSED)
        return;
    SsPage aside = comment_on(page, lines, remark->cause.op ? remark->cause.op : access->place.op);
    SsBadge badge = ss_access_remark_badge(access, remark);
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    ss_page_add(&aside, "<p class='remark %s'>", ss_ink_name(badge.ink));
    ss_page_add_badge(&aside, badge);
    guint number = 1 + (access - page->trace->accesses.items);
    ss_page_add(&aside, "<a href='#access-%u'>%s</a>: ", number,
                ss_describe_access_title(page->arena, access));
    ss_page_add_prose(&aside, message);
    ss_page_add(&aside, "</p>\n");
}

static void add_comments(SsPage *page, Line *lines)
{
    SS_EACH (access, page->trace->accesses)
        if (page->has_card[access - page->trace->accesses.items])
            SS_EACH (remark, access->remarks)
                comment_with_remark(page, lines, remark, access);
    const SsNotes *notes = &page->request->notes;
    for (guint i = 0; i < notes->length; i++) {
        SsPage aside = comment_on(page, lines, page->subjects[i].op);
        ss_page_add(&aside, "<p class='remark note written'><b>%s</b> %s</p>\n", _("Note:"),
                    notes->items[i].text);
    }
}

static void add_facts(SsPage *page, const SsOp *op)
{
    const SsValue *value =
        op->results.length == 1 ? ss_snapshot_value(page->snapshot, op->results.items[0]) : NULL;
    SsFactLines facts = {0};
    if (op->access) {
        const SsAccess *access = &page->trace->accesses.items[op->access - 1];
        const char *outcome = ss_describe_outcome(page->arena, access);
        ss_page_add_badge(page, ss_access_badge(access));
        if (page->has_card[op->access - 1])
            ss_page_add(page, "<a href='#access-%u'>%s</a> ", op->access, outcome);
        else
            ss_page_add(page, "%s ", outcome);
        facts = ss_access_fact_lines(page->arena, access);
    } else if (value && op->kind != SS_ARITH_CONSTANT) {
        facts = ss_describe_value(page->arena, value);
    }
    ss_page_add_facts(page, &facts);
}

static void add_line(SsPage *page, const Line *line, guint number, const char *text)
{
    ss_page_add(page, "<div id='ir-%u'><small>", number);
    if (line->op && line->op->place.line)
        ss_page_add(page, "%u", line->op->place.line);
    ss_page_add(page, "</small><code>");
    ss_page_add_ir(page, text);
    ss_page_add(page, "</code><span>");
    if (line->op)
        add_facts(page, line->op);
    ss_page_add(page, "</span></div>\n");
    if (line->comments)
        g_string_append(page->out, line->comments->str);
}

void ss_page_add_listing(SsPage *page)
{
    g_auto(GStrv) texts = g_strsplit(page->snapshot->text, "\n", -1);
    guint count = g_strv_length(texts);
    Line *lines = SS_NEW_ARRAY(page->arena, Line, 1 + count);
    if (count && !*texts[count - 1])
        count--;
    SS_EACH (op, page->snapshot->ops)
        lines[op->first_line].op = op;
    add_comments(page, lines);
    gboolean is_whole = ss_page_limit(page, count, MAX_LINES) == count;
    if (!is_whole)
        ss_page_add_omission(page, _("Of %u lines, those that nothing above refers to are left out."), count);
    ss_page_add(page, "<div class='listing'>\n");
    gboolean is_in_gap = FALSE;
    for (guint number = 1; number <= count; number++) {
        gboolean is_shown = is_whole || g_hash_table_contains(page->linked, GUINT_TO_POINTER(number));
        if (is_shown)
            add_line(page, &lines[number], number, texts[number - 1]);
        else if (!is_in_gap)
            ss_page_add(page, "<hr>\n");
        is_in_gap = !is_shown;
    }
    ss_page_add(page, "</div>\n");
}
