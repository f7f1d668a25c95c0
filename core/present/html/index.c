#include "present/html/index.h"

#include <glib/gi18n.h>

#include "present/html/page.h"
#include "present/overview-words.h"

enum { LONGEST_NAME = 80 };

typedef struct {
    SsArena *arena;
    GHashTable *modules; /* a digest that can have a page -> its row */
    GHashTable *planned; /* the digests that have one */
    GHashTable *names;   /* a file's stem -> how many have it */
    SsHtmlPages pages;
} Plan;

static void plan_page(Plan *plan, const SsDigest *digest)
{
    const SsOverviewRow *row = g_hash_table_lookup(plan->modules, digest);
    if (!row || !g_hash_table_add(plan->planned, (void *)digest))
        return;
    g_autofree char *name = g_ascii_strdown(digest->name.kernel, -1);
    g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS "_", '_');
    g_autofree char *identity =
        g_strjoin(":", digest->name.kernel, digest->file ? ss_path_end(digest->file, 2) : "", NULL);
    char *stem = ss_arena_printf(plan->arena, "%.*s-%08x", LONGEST_NAME, name, g_str_hash(identity));
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(plan->names, stem)) + 1;
    g_hash_table_insert(plan->names, stem, GUINT_TO_POINTER(count));
    const char *file = count > 1 ? ss_arena_printf(plan->arena, "%s-%u.html", stem, count)
                                 : ss_arena_printf(plan->arena, "%s.html", stem);
    SS_APPEND(plan->arena, plan->pages, ((SsHtmlPage){row, file}));
}

/* One whose digest is a key of `paged`, and else the worst. */
static const SsCase *case_to_show(const SsOverviewRow *row, GHashTable *paged)
{
    if (g_hash_table_contains(paged, row->top.digest))
        return &row->top;
    SS_EACH (found, row->cases)
        if (g_hash_table_contains(paged, found->digest))
            return found;
    return &row->top;
}

SsHtmlPages ss_html_plan_pages(SsArena *arena, const SsReport *report, gboolean wants_all)
{
    Plan plan = {arena, ss_arena_table(arena, NULL, NULL), ss_arena_table(arena, NULL, NULL),
                 .names = ss_arena_table(arena, g_str_hash, g_str_equal)};
    SsModuleRows modules = ss_report_module_rows(report, arena);
    SS_EACH (module, modules)
        if (ss_report_module(report, *module)->section->trace->steps.length)
            g_hash_table_insert(plan.modules, (void *)(*module)->top.digest, (void *)*module);
    SS_EACH (kernel, report->overview->kernels)
        plan_page(&plan, (*kernel)->top.digest);
    SS_EACH (cause, report->overview->causes)
        SS_EACH (access, (*cause)->children)
            plan_page(&plan, case_to_show(*access, plan.planned)->digest);
    for (guint i = 0; wants_all && i < modules.length; i++)
        plan_page(&plan, modules.items[i]->top.digest);
    return plan.pages;
}

typedef struct {
    SsPage page;
    SsOverview *overview;
    GHashTable *links; /* a digest -> the address of its page */
} Index;

static void add_name(Index *index, const SsOverviewRow *row)
{
    SsPage *page = &index->page;
    const SsCase *shown = case_to_show(row, index->links);
    const char *link = row->kind == SS_ROW_CAUSE ? NULL : g_hash_table_lookup(index->links, shown->digest);
    ss_page_add(page, "<span class='name'>");
    ss_page_add_badge(page, ss_light_badge(ss_counts_light(&row->counts)));
    if (link && row->kind == SS_ROW_ACCESS)
        link = ss_arena_printf(page->arena, "%s#access-%u", link, shown->finding->access);
    if (link)
        ss_page_add(page, "<span><a href='%s'>%s</a>", link, ss_row_title(row));
    else
        ss_page_add(page, row->kind == SS_ROW_CAUSE ? "<span><b>%s</b>" : "<span>%s", ss_row_title(row));
    const char *place = ss_row_place(index->overview, page->arena, row);
    ss_page_add(page,
                " <small>%s</small></span></span><small class='source' title='%s'><bdi>%s</bdi></small>",
                ss_row_subtitle(page->arena, row), place, place);
}

static void add_count(SsPage *page, guint count, SsInk ink)
{
    ss_page_add(page, "<span class='count %s'>%u</span>", ss_ink_name(count ? ink : SS_INK_DIM), count);
}

static void add_kernel_cells(Index *index, const SsOverviewRow *row)
{
    SsPage *page = &index->page;
    const SsCause *cause = row->counts.findings ? row->top.cause : NULL;
    add_count(page, row->counts.faults, SS_INK_BAD);
    add_count(page, row->counts.lights[SS_RED], SS_INK_BAD);
    add_count(page, row->counts.lights[SS_AMBER], SS_INK_DOUBT);
    add_count(page, row->counts.lights[SS_GREEN], SS_INK_GOOD);
    ss_page_add(page, "<span class='brief'>");
    if (row->top.digest->problem) {
        ss_page_add_prose(page, row->top.digest->problem);
    } else if (cause) {
        ss_page_add(page, "%s <small>", ss_code_name(cause->code));
        ss_page_add_prose(page, cause->message ? cause->message : "");
        ss_page_add(page, "</small>");
    }
    ss_page_add(page, "</span>");
}

static void add_cause_cells(Index *index, const SsOverviewRow *row)
{
    SsPage *page = &index->page;
    const SsCase *top = &row->top;
    add_count(page, row->kernels, SS_INK_TEXT);
    add_count(page, row->counts.accesses, SS_INK_TEXT);
    ss_page_add(page, "<span class='brief'>");
    const char *statement = ss_row_statement(index->overview, row);
    if (top->acceptance)
        ss_page_add_prose(page, top->acceptance->reason);
    else if (statement)
        ss_page_add(page, "<code>%s</code>", ss_page_share(page, statement));
    else
        ss_page_add_prose(page, ss_row_explanation(row));
    ss_page_add(page, "</span>");
}

static void add_explanation(SsPage *page, const SsCause *cause)
{
    ss_page_add(page, "<div class='why'><p>");
    ss_page_add_prose(page, cause->message ? cause->message : "");
    if (cause->hint) {
        ss_page_add(page, "</p><p class='hint'><b>%s</b> ", _("Hint:"));
        ss_page_add_prose(page, cause->hint);
    }
    ss_page_add(page, "</p></div>\n");
}

static void add_row(Index *index, const SsOverviewRow *row)
{
    SsPage *page = &index->page;
    gboolean folds = row->kind == SS_ROW_CAUSE || row->children.length > 1;
    g_string_append(page->out, folds ? "<details><summary class='row'>" : "<div class='row'>");
    add_name(index, row);
    if (row->kind == SS_ROW_KERNEL || row->kind == SS_ROW_MODULE)
        add_kernel_cells(index, row);
    else
        add_cause_cells(index, row);
    g_string_append(page->out, folds ? "</summary>\n" : "</div>\n");
    if (!folds)
        return;
    if (row->kind == SS_ROW_CAUSE)
        add_explanation(page, row->top.cause);
    SS_EACH (child, row->children)
        add_row(index, *child);
    ss_page_add(page, "</details>\n");
}

/* `headings` end with NULL. All but the first two and the last are over numbers. */
static void add_table(Index *index, const char *id, const char *title, const char *const *headings,
                      SsOverviewRows rows)
{
    SsPage *page = &index->page;
    if (rows.length == 0)
        return;
    ss_page_add(page, "<section id='%s'><h2>%s</h2>\n<div class='panel'><div class='grid'>\n", id, title);
    ss_page_add(page, "<div class='row head'>");
    for (guint i = 0; headings[i]; i++)
        ss_page_add(page, i >= 2 && headings[i + 1] ? "<span class='count'>%s</span>" : "<span>%s</span>",
                    headings[i]);
    ss_page_add(page, "</div>\n");
    SS_EACH (row, rows)
        add_row(index, *row);
    ss_page_add(page, "</div></div></section>\n");
}

static void add_header(Index *index, const SsReport *report, const char *title)
{
    SsPage *page = &index->page;
    const SsJob *options = &report->survey->options;
    g_autofree char *target = g_ascii_strup(ss_target_names[options->target], -1);
    ss_page_add(page, "<nav><b>%s</b><a href='#kernels'>%s</a>", title, _("Kernels"));
    if (index->overview->totals.findings)
        ss_page_add(page, "<a href='#causes'>%s</a>", _("Causes"));
    if (index->overview->totals.accepted)
        ss_page_add(page, "<a href='#accepted'>%s</a>", _("Accepted"));
    ss_page_add(page, "</nav>\n<main>\n<header><h1>%s</h1>\n", title);
    ss_page_add_headline(page, &report->summary);
    const char *launches = ss_summary_launches(page->arena, &report->summary);
    if (launches)
        ss_page_add(page, "<p class='totals'>%s</p>\n", launches);
    ss_page_add(page, "<p class='premises'>%s · %s</p>\n", ss_overview_size(page->arena, index->overview),
                target);
    ss_page_add_assumptions(page, options->assumptions);
    SsStrings notices = ss_accepted_files_notices(index->overview->accepted, page->arena);
    SS_EACH (notice, notices)
        ss_page_add(page, "<p class='omission'>%s</p>\n", *notice);
    ss_page_add(page, "</header>\n");
    ss_page_add_key(page, report->summary.is_for_tma, NULL);
}

char *ss_html_index(const SsReport *report, const char *title, const char *folder, SsHtmlPages pages)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Index index = {{g_string_new(NULL), .arena = arena}, report->overview, ss_arena_table(arena, NULL, NULL)};
    g_autofree char *address = g_uri_escape_string(folder, NULL, FALSE);
    SS_EACH (page, pages)
        g_hash_table_insert(index.links, (void *)page->row->top.digest,
                            ss_arena_printf(arena, "%s/%s", address, page->name));
    SsOverviewRows open = {0};
    SsOverviewRows accepted = {0};
    SS_EACH (cause, report->overview->causes) {
        SsOverviewRows *rows = (*cause)->counts.accepted ? &accepted : &open;
        SS_APPEND(arena, *rows, *cause);
    }
    ss_page_begin(&index.page, ss_arena_printf(arena, _("Review of %s"), title));
    add_header(&index, report, title);
    add_table(&index, "kernels", _("Kernels, worst first"),
              (const char *[]){_("Kernel"), _("Source"), _("Faults"), _("Red"), _("Amber"), _("Green"),
                               _("Top cause"), NULL},
              report->overview->kernels);
    add_table(&index, "causes", _("Causes by line, those that most kernels share first"),
              (const char *[]){_("Cause"), _("Line"), _("Kernels"), _("Accesses"), _("Code"), NULL}, open);
    add_table(&index, "accepted", _("Accepted"),
              (const char *[]){_("Cause"), _("Line"), _("Kernels"), _("Accesses"), _("Reason"), NULL},
              accepted);
    return ss_page_finish(&index.page);
}
