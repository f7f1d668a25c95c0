/* Two kernels side by side: their headlines, their accesses in pairs, what differs, and their code. */
#include "present/html/comparison-code.h"

#include <glib/gi18n.h>

#include "compare/words.h"
#include "model/catalogue.h"
#include "model/spelling.h"

enum { MAX_ROWS = 1000, MAX_CARDS = 60, MAX_OPEN_CARDS = 6 };

typedef struct {
    SsPage *page;
    const SsComparison *comparison;
    const char *titles[2];
    const SsSideCode *codes[2];
    SS_LIST(const SsAccessPair *) order;
    gboolean *has_card; /* for each pair */
} Writer;

static guint number_of(const Writer *self, const SsAccessPair *pair)
{
    return 1 + (pair - self->comparison->pairs.items);
}

static guint urgency_of(const SsComparison *comparison, const SsAccessPair *pair)
{
    if (pair == comparison->first_departure)
        return 3;
    return pair->differs + (pair->worse != SS_NEITHER_SIDE);
}

/* The first departure, then the other pairs with a worse side, those that differ, and the rest. */
static void order_pairs(Writer *self)
{
    const SsComparison *comparison = self->comparison;
    for (guint urgency = 4; urgency-- > 0;)
        SS_EACH (pair, comparison->pairs)
            if (urgency_of(comparison, pair) == urgency)
                SS_APPEND(self->page->arena, self->order, pair);
    self->has_card = SS_NEW_ARRAY(self->page->arena, gboolean, comparison->pairs.length);
    for (guint i = 0; i < ss_page_limit(self->page, comparison->differing, MAX_CARDS); i++)
        self->has_card[number_of(self, self->order.items[i]) - 1] = TRUE;
}

static void add_kernel(const Writer *self, guint side)
{
    const SsSide *kernel = self->comparison->sides[side];
    SsSummary summary = ss_summarise_trace(kernel->trace);
    g_autofree char *target = g_ascii_strup(ss_target_names[kernel->job.target], -1);
    ss_page_add(self->page, "<div class='panel kernel'><h3>%s</h3> <small>%s</small>\n", self->titles[side],
                target);
    ss_page_add_headline(self->page, &summary);
    ss_page_add_assumptions(self->page, kernel->job.assumptions);
    ss_page_add(self->page, "</div>\n");
}

static void add_header(const Writer *self, const char *title)
{
    SsPage *page = self->page;
    ss_page_add(page, "<nav><b>%s</b><a href='#accesses'>%s</a>", title, _("Accesses"));
    if (self->comparison->differing)
        ss_page_add(page, "<a href='#differences'>%s</a>", _("Differences"));
    ss_page_add(page, "<a href='#code'>%s</a></nav>\n", _("Code"));
    ss_page_add(page, "<main>\n<header><h1>%s</h1>\n<p class='headline'>%s</p>\n", title,
                ss_describe_comparison(page->arena, self->comparison));
    const char *renamings = ss_describe_renamings(page->arena, self->comparison);
    if (renamings)
        ss_page_add(page, "<p class='premises'>%s</p>\n",
                    ss_arena_printf(page->arena, _("Renamed: %s"), renamings));
    ss_page_add(page, "</header>\n<div class='sides'>\n");
    add_kernel(self, 0);
    add_kernel(self, 1);
    ss_page_add(page, "</div>\n");
}

/* `label` may be NULL. */
static void add_departure(const Writer *self, const SsAccessPair *pair, const char *label)
{
    SsPage *page = self->page;
    const SsDeparture *departure = pair->departure;
    const SsRemark *remark = departure->remark;
    SsInk ink = remark ? ss_access_remark_badge(pair->accesses[departure->side], remark).ink : SS_INK_NOTE;
    ss_page_add(page, "<div class='remark %s'><p>", ss_ink_name(ink));
    if (label)
        ss_page_add(page, "<b>%s</b> ", label);
    ss_page_add_prose(page, ss_describe_departure(page->arena, self->comparison, departure));
    ss_page_add(page, "</p>\n");
    ss_page_add_side_line(page, self->codes[departure->side], departure->ops[departure->side]);
    g_autofree char *message = remark ? ss_remark_message(remark, SS_TRANSLATED) : NULL;
    g_autofree char *hint = remark ? ss_remark_hint(remark, SS_TRANSLATED) : NULL;
    if (message) {
        ss_page_add(page, "<p>");
        ss_page_add_prose(page, message);
        ss_page_add(page, " <small>%s</small></p>\n", ss_code_name(remark->code));
    }
    if (hint) {
        ss_page_add(page, "<p class='hint'><b>%s</b> ", _("Hint:"));
        ss_page_add_prose(page, hint);
        ss_page_add(page, "</p>\n");
    }
    ss_page_add(page, "</div>\n");
}

static void add_access_cell(SsPage *page, const SsAccess *access)
{
    if (!access) {
        ss_page_add(page, "<td><small>%s</small></td>", _("has no such access"));
        return;
    }
    SsBadge badge = ss_access_badge(access);
    g_autofree char *tile = ss_format_tile(access);
    ss_page_add(page, "<td>");
    ss_page_add_badge(page, badge);
    ss_page_add(page, "<b>%s</b> <small>%s</small> <span class='state %s'>%s</span></td>",
                ss_describe_access_title(page->arena, access), tile, ss_ink_name(badge.ink),
                ss_describe_outcome(page->arena, access));
}

static void add_row(const Writer *self, const SsAccessPair *pair)
{
    SsPage *page = self->page;
    guint number = number_of(self, pair);
    const char *outcome = ss_describe_pair(page->arena, self->comparison, pair);
    ss_page_add(page, "<tr>");
    add_access_cell(page, pair->accesses[0]);
    add_access_cell(page, pair->accesses[1]);
    if (self->has_card[number - 1])
        ss_page_add(page, "<td><a href='#pair-%u'>%s</a></td></tr>\n", number, outcome);
    else
        ss_page_add(page, "<td>%s</td></tr>\n", outcome);
}

static void add_pairs(const Writer *self)
{
    SsPage *page = self->page;
    const SsTrace *trace = self->comparison->sides[0]->trace;
    guint rows = ss_page_limit(page, self->order.length, MAX_ROWS);
    ss_page_add(page,
                "<section id='accesses'><h2>%s</h2>\n<div class='panel'><table id='pair-table'>\n"
                "<tr><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                _("Accesses"), self->titles[0], self->titles[1], _("Comparison"));
    for (guint i = 0; i < rows; i++)
        add_row(self, self->order.items[i]);
    ss_page_add(page, "</table></div>\n");
    if (rows < self->order.length)
        ss_page_add_omission(page, _("Of %u accesses, the table has the %u that matter most."),
                             self->order.length, rows);
    ss_page_add_key(page, trace->is_for_tma, ss_predicted_compiler(trace));
    ss_page_add(page, "</section>\n");
}

static void add_aspects(const Writer *self, const SsAccessPair *pair)
{
    SsPage *page = self->page;
    ss_page_add(page, "<table class='aspects'><tr><td></td><th>%s</th><th>%s</th></tr>\n<tr><th>%s</th>",
                self->titles[0], self->titles[1], _("at"));
    for (guint side = 0; side < 2; side++) {
        ss_page_add(page, "<td>");
        ss_page_add_side_line(page, self->codes[side], pair->ops[side]);
        ss_page_add(page, "</td>");
    }
    ss_page_add(page, "</tr>\n");
    /* What differs comes first. */
    for (int differs = TRUE; differs >= FALSE; differs--)
        SS_EACH (aspect, pair->aspects)
            if (aspect->differs == differs)
                ss_page_add(page,
                            "<tr%s><th>%s%s</th><td><code>%s</code></td><td><code>%s</code></td></tr>\n",
                            differs ? " class=differs" : "", differs ? "≠ " : "", aspect->label,
                            aspect->shown[0], aspect->shown[1]);
    ss_page_add(page, "</table>\n");
}

static void add_card(const Writer *self, const SsAccessPair *pair, gboolean is_open)
{
    SsPage *page = self->page;
    const char *first = ss_describe_access_title(page->arena, pair->accesses[!pair->accesses[0]]);
    const char *second = ss_describe_access_title(page->arena, pair->accesses[pair->accesses[1] != NULL]);
    const char *title =
        g_str_equal(first, second) ? first : ss_arena_printf(page->arena, "%s / %s", first, second);
    ss_page_add(page,
                "<details class='access' id='pair-%u'%s><summary><h3>%s</h3> <small>%s</small></summary>\n",
                number_of(self, pair), is_open ? " open" : "", title,
                ss_describe_pair(page->arena, self->comparison, pair));
    /* The first departure is at the top of the page. */
    if (pair->departure && pair != self->comparison->first_departure)
        add_departure(self, pair, NULL);
    add_aspects(self, pair);
    ss_page_add(page, "</details>\n");
}

static void add_cards(const Writer *self)
{
    SsPage *page = self->page;
    guint differing = self->comparison->differing;
    guint count = ss_page_limit(page, differing, MAX_CARDS);
    ss_page_add(page, "<section id='differences'><h2>%s</h2>\n", _("Differences"));
    for (guint i = 0; i < count; i++)
        add_card(self, self->order.items[i], i < MAX_OPEN_CARDS);
    if (count < differing)
        ss_page_add_omission(page, _("Of %u differences, the %u that matter most are shown in full."),
                             differing, count);
    ss_page_add(page, "</section>\n");
}

static void add_both(const Writer *self, const char *title, gboolean is_open,
                     void (*add_code)(SsPage *page, const SsSideCode *code))
{
    ss_page_add(self->page, "<details class='access'%s><summary><h3>%s</h3></summary><div class='sides'>\n",
                is_open ? " open" : "", title);
    for (guint side = 0; side < 2; side++) {
        ss_page_add(self->page, "<div><h4>%s</h4>\n", self->titles[side]);
        add_code(self->page, self->codes[side]);
        ss_page_add(self->page, "</div>\n");
    }
    ss_page_add(self->page, "</div></details>\n");
}

static void add_code(const Writer *self)
{
    guint with_python = ss_side_code_has_python(self->codes[0]) + ss_side_code_has_python(self->codes[1]);
    ss_page_add(self->page, "<section id='code'><h2>%s</h2>\n", _("Code"));
    if (with_python)
        add_both(self, _("Python"), TRUE, ss_page_add_side_python);
    add_both(self, _("IR"), with_python < 2, ss_page_add_side_ir);
    ss_page_add(self->page, "</section>\n");
}

char *ss_html_comparison(const SsComparison *comparison, gboolean is_unabridged)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPage page = {.out = g_string_new(NULL), .arena = arena, .is_unabridged = is_unabridged};
    Writer self = {&page, .comparison = comparison};
    order_pairs(&self);
    for (guint side = 0; side < 2; side++) {
        self.titles[side] = ss_side_title(arena, comparison, side);
        self.codes[side] = ss_side_code_new(arena, comparison, side, self.has_card);
    }
    const char *title = ss_arena_printf(arena, _("%s and %s"), self.titles[0], self.titles[1]);
    ss_page_begin(&page, title);
    add_header(&self, title);
    if (comparison->first_departure)
        add_departure(&self, comparison->first_departure, _("First departure:"));
    add_pairs(&self);
    if (comparison->differing)
        add_cards(&self);
    add_code(&self);
    return ss_page_finish(&page);
}
