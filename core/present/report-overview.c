#include "present/report-overview.h"

#include <glib/gi18n.h>

#include "base/columns.h"
#include "present/overview-words.h"

enum { MOST_CAUSES = 20, STATEMENT_WIDTH = 70, WIDEST_COLUMN = 48, GAP = 2 };

/* `cells` end with NULL. */
static void add_row(SsArena *arena, SsTextTable *table, const char *const *cells)
{
    SsStrings row = {0};
    for (; *cells; cells++)
        SS_APPEND(arena, row, *cells);
    SS_APPEND(arena, table->rows, row);
}

static const char *number(SsArena *arena, guint count)
{
    return ss_arena_printf(arena, "%u", count);
}

static const char *top_cause(const SsOverviewRow *kernel)
{
    return kernel->counts.findings ? ss_code_name(kernel->top.cause->code) : _("cannot be analysed");
}

SsTextTable ss_kernel_table(SsArena *arena, SsOverview *overview)
{
    /* Translators: %s is "3 kernels in 7 specialisations". */
    SsTextTable table = {ss_arena_printf(arena, _("%s, worst first"), ss_overview_size(arena, overview)),
                         .numbers = 5};
    add_row(arena, &table,
            (const char *[]){_("faults"), _("red"), _("amber"), _("green"), _("specialisations"), _("kernel"),
                             _("source"), _("top cause"), NULL});
    guint others = 0;
    SS_EACH (each, overview->kernels) {
        const SsOverviewRow *kernel = *each;
        const guint *lights = kernel->counts.lights;
        if (ss_counts_gravity(&kernel->counts) == 0) {
            others++;
            continue;
        }
        add_row(arena, &table,
                (const char *[]){number(arena, kernel->counts.faults), number(arena, lights[SS_RED]),
                                 number(arena, lights[SS_AMBER]), number(arena, lights[SS_GREEN]),
                                 number(arena, kernel->modules), ss_row_title(kernel),
                                 ss_row_place(overview, arena, kernel), top_cause(kernel), NULL});
    }
    if (others)
        table.rest = ss_arena_printf(
            arena, ngettext("%u kernel has nothing to mend.", "%u kernels have nothing to mend.", others),
            others);
    if (table.rows.length == 1)
        table.rows.length = 0;
    return table;
}

SsTextTable ss_cause_table(SsArena *arena, SsOverview *overview)
{
    SsTextTable table = {_("Causes by line, those that most kernels share first"), .numbers = 2};
    guint count = 0;
    SS_EACH (each, overview->causes) {
        const SsOverviewRow *cause = *each;
        if (cause->counts.findings == 0 || ++count > MOST_CAUSES)
            continue;
        if (count == 1)
            add_row(arena, &table,
                    (const char *[]){_("kernels"), _("accesses"), _("cause"), _("line"), _("code"), NULL});
        const char *statement = ss_row_statement(overview, cause);
        if (!statement)
            statement = ss_row_explanation(cause);
        add_row(arena, &table,
                (const char *[]){number(arena, cause->kernels), number(arena, cause->counts.findings),
                                 ss_row_title(cause), ss_row_place(overview, arena, cause),
                                 ss_text_shorten(arena, statement, STATEMENT_WIDTH), NULL});
    }
    if (count > MOST_CAUSES)
        table.rest = ss_arena_printf(arena,
                                     ngettext("%u more line is in the window and in the folder's review.",
                                              "%u more lines are in the window and in the folder's review.",
                                              count - MOST_CAUSES),
                                     count - MOST_CAUSES);
    return table;
}

void ss_text_add_table(SsText *text, const SsTextTable *table)
{
    if (!table->rows.length && !table->rest)
        return;
    g_autofree guint *widths = g_new0(guint, table->rows.length ? table->rows.items[0].length : 1);
    SS_EACH (row, table->rows)
        for (guint i = 0; i < row->length; i++)
            widths[i] = MAX(widths[i], MIN(ss_text_columns(row->items[i]), WIDEST_COLUMN));
    ss_text_add_line(text, SS_STYLE_BOLD, "%s:", table->title);
    SS_EACH (row, table->rows) {
        for (guint i = 0; i < row->length; i++) {
            const char *cell = row->items[i];
            gboolean is_faint = row == table->rows.items || g_str_equal(cell, "0");
            int spare = MAX((int)widths[i] - (int)ss_text_columns(cell), 0);
            int before = i < table->numbers ? spare : 0;
            ss_text_add(text, SS_STYLE_PLAIN, "%*s", GAP + before, "");
            ss_text_add(text, is_faint ? SS_STYLE_DIM : SS_STYLE_PLAIN, "%s", cell);
            ss_text_add(text, SS_STYLE_PLAIN, "%*s", spare - before, "");
        }
        ss_text_end_line(text);
    }
    if (table->rest)
        ss_text_add_line(text, SS_STYLE_DIM, "%*s%s", GAP, "", table->rest);
    ss_text_end_line(text);
}
