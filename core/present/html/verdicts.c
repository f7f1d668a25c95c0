/* The table at the top of a review, with a row for each access. */
#include "present/html/page.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/spelling.h"

enum { MAX_ROWS = 1000 };

/* An eligible access may still have something wrong with it. */
static const SsRemark *main_remark(const SsAccess *access)
{
    const SsRemark *blame = ss_access_blame(access);
    SS_EACH (remark, access->remarks)
        if (!blame && remark->kind != SS_REMARK_PASSED)
            return remark;
    return blame;
}

/* That a scalar or a single row is no block says nothing. */
static void add_decision(SsPage *page, const SsAccess *access, SsPrediction decision)
{
    if (!decision.is_known || (access->verdict == SS_NOT_APPLICABLE && !decision.is_block)) {
        ss_page_add(page, "<td class='state dim'>–</td>");
        return;
    }
    SsInk ink = decision.is_block && !decision.is_slow ? SS_INK_GOOD : SS_INK_DOUBT;
    if (ss_access_light(access) == SS_RED)
        ink = SS_INK_DIM;
    decision.instruction = (SsBlockInstruction){0};
    const char *label = ss_describe_prediction(page->arena, &decision);
    if (page->trace->is_for_tma)
        label = decision.is_block ? _("TMA copy") : _("no TMA copy");
    ss_page_add(page, "<td class='state %s'>%s</td>", ss_ink_name(ink), label);
}

static void add_row(SsPage *page, const SsAccess *access)
{
    guint number = 1 + (access - page->trace->accesses.items);
    const char *title = ss_describe_access_title(page->arena, access);
    ss_page_add(page, "<tr><td>");
    ss_page_add_badge(page, ss_page_access_badge(page, access));
    if (page->has_card[number - 1])
        ss_page_add(page, "<a href='#access-%u'>%s</a>", number, title);
    else
        ss_page_add(page, "%s", title);
    const char *place = ss_place_text(page->arena, &access->place);
    ss_page_add(page, "</td><td><span class='source' title='%s'><bdi>%s</bdi></span></td>", place, place);

    g_autofree char *tile = ss_format_tile(access);
    g_autofree char *strides = ss_format_axes(access->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    ss_page_add(page, "<td><code>%s</code></td><td><code class='state stride'>%s</code></td>", tile,
                access->axes.length ? strides : "");
    ss_page_add(page, "<td class='state %s'>%s</td><td class='state text'>%s</td>",
                ss_ink_name(ss_access_light(access) == SS_RED ? SS_INK_BAD : SS_INK_TEXT),
                ss_access_label(access), ss_raise_label(access->raise));
    SsPrediction as_written = ss_access_decision(access);
    add_decision(page, access, as_written);
    add_decision(page, access, access->raised.is_known ? access->raised : as_written);

    const SsRemark *remark = main_remark(access);
    g_autofree char *message = remark ? ss_remark_message(remark, SS_TRANSLATED) : NULL;
    ss_page_add(page, "<td>");
    const char *acceptance = ss_page_acceptance(page, access);
    if (acceptance)
        ss_page_add(page, "%s", ss_page_share(page, acceptance));
    else
        ss_page_add_prose(page, message ? message : "");
    ss_page_add(page, "</td></tr>\n");
}

void ss_page_add_verdicts(SsPage *page, SsAccessOrder order)
{
    const char *headings[] = {
        _("Access"),  _("Source"),     _("Tile"),          _("Strides"), ss_feature_label(page->trace),
        _("Raising"), _("As written"), _("After raising"), _("Remark")};
    ss_page_add(page, "<div class='panel'><table id='verdict-table'>\n<tr>");
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        ss_page_add(page, "<th>%s</th>", headings[i]);
    ss_page_add(page, "</tr>\n");
    guint rows = ss_page_limit(page, order.length, MAX_ROWS);
    for (guint i = 0; i < rows; i++)
        add_row(page, order.items[i]);
    ss_page_add(page, "</table></div>\n");
    if (rows < order.length)
        ss_page_add_omission(page, _("Of %u accesses, the table has the %u that matter most."), order.length,
                             rows);
}
