/* An access's XeVM instruction, with the pictures of its tile and its lanes. */
#include "present/html/page.h"

#include <glib/gi18n.h>

#include "graph/block-picture.h"
#include "graph/label.h"

enum { PICTURE_WIDTH = 440 };

static gboolean wants_cut(const SsPage *page, guint index)
{
    return page->has_card[index] &&
           ss_access_has_cut(&page->trace->accesses.items[index], page->request->job);
}

/* One question serves all cards. */
static void ask_for_cuts(SsPage *page)
{
    guint count = page->trace->accesses.length;
    SsStrings ids = {0};
    for (guint i = 0; i < count; i++)
        if (wants_cut(page, i))
            SS_APPEND(page->arena, ids, page->trace->accesses.items[i].id);
    SsBlockCuts cuts = ss_engine_cuts(page->engine, page->request->job, ids, page->arena, NULL);
    page->cuts = SS_NEW_ARRAY(page->arena, SsBlockCut, count);
    for (guint i = 0, next = 0; i < count; i++)
        if (wants_cut(page, i))
            page->cuts[i] = cuts.items[next++];
}

static void add_picture(SsPage *page, const SsBlockCut *cut, SsBlockPicture picture)
{
    const char *caption = ss_block_picture_caption(page->arena, cut, picture);
    if (!caption)
        return;
    ss_page_add(
        page,
        "<figure><figcaption>%s</figcaption><svg viewBox='0 0 %d %d' width='%d' font-family='%s' role='img' "
        "aria-label='%s'>\n",
        caption, PICTURE_WIDTH, (int)ss_block_picture_height(cut, picture), PICTURE_WIDTH, SS_FONT_FAMILY,
        caption);
    g_autofree SsPainter *painter = ss_svg_painter_new(page->out);
    ss_draw_block_picture(painter, cut, picture, SS_THEME_LIGHT, PICTURE_WIDTH);
    ss_page_add(page, "</svg></figure>\n");
}

void ss_page_add_instructions(SsPage *page, guint access)
{
    if (!wants_cut(page, access - 1))
        return;
    if (!page->cuts)
        ask_for_cuts(page);
    const SsBlockCut *cut = &page->cuts[access - 1];
    ss_page_add(page, "<details class='instructions' open><summary>%s</summary>", _("XeVM instructions"));
    if (cut->failure) {
        ss_page_add(page, "<p class='omission'>%s</p></details>\n", ss_page_share(page, cut->failure));
        return;
    }
    ss_page_add(page, "<pre>");
    ss_page_add_ir(page, cut->code);
    ss_page_add(page, "</pre><div>\n");
    for (SsBlockPicture picture = 0; picture < SS_BLOCK_PICTURES; picture++)
        add_picture(page, cut, picture);
    ss_page_add(page, "</div></details>\n");
}
