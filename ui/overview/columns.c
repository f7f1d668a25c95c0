#include "ui/overview/columns.h"

#include <glib/gi18n.h>

#include "present/overview-words.h"
#include "ui/widgets/markup.h"

static const char *plain(SsArena *arena, const char *text)
{
    return ss_markup_ink(arena, SS_INK_TEXT, text);
}

/* On one line, and without the marks around code. */
static const char *dim(SsArena *arena, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "`", "", 0);
    return ss_markup_ink(arena, SS_INK_DIM, g_strdelimit(line->str, "\r\n", ' '));
}

static const char *name_markup(SsArena *arena, const SsRowItem *item)
{
    const SsOverviewRow *row = item->row;
    /* The number of a kernel's specialisations has a column. */
    const char *subtitle = row->kind == SS_ROW_KERNEL ? "" : ss_row_subtitle(arena, row);
    return ss_arena_printf(arena, "<span weight='%d'>%s</span>  %s", item->is_child ? 400 : 600,
                           plain(arena, ss_row_title(row)), dim(arena, subtitle));
}

static const char *place_markup(SsArena *arena, const SsRowItem *item)
{
    return dim(arena, ss_row_place(item->overview, arena, item->row));
}

static const char *top_cause_markup(SsArena *arena, const SsRowItem *item)
{
    const SsCase *top = &item->row->top;
    if (top->digest->problem)
        return ss_arena_printf(arena, "%s  %s", ss_markup_ink(arena, SS_INK_BAD, _("cannot be analysed")),
                               dim(arena, top->digest->problem));
    if (!top->cause || top->acceptance)
        return "";
    SsInk ink = top->finding->is_fault ? SS_INK_BAD : SS_INK_TEXT;
    return ss_arena_printf(arena, "%s  %s", ss_markup_ink(arena, ink, ss_code_name(top->cause->code)),
                           dim(arena, top->cause->message));
}

static const char *code_markup(SsArena *arena, const SsRowItem *item)
{
    const SsCase *top = &item->row->top;
    if (top->acceptance)
        return dim(arena, ss_arena_printf(arena, _("Accepted: %s"), top->acceptance->reason));
    const char *statement = ss_row_statement(item->overview, item->row);
    if (!statement)
        return dim(arena, ss_row_explanation(item->row));
    return ss_arena_printf(arena, "<tt><small>%s</small></tt>", plain(arena, statement));
}

static int compare_names(const SsOverviewRow *a, const SsOverviewRow *b)
{
    return g_ascii_strcasecmp(ss_row_title(a), ss_row_title(b));
}

static SsSource place_of(const SsOverviewRow *row)
{
    const SsCase *top = &row->top;
    SsSource source = {row->kind == SS_ROW_KERNEL ? top->digest->file : NULL, 0, 0};
    if (row->kind == SS_ROW_CAUSE)
        source = top->cause->source;
    else if (row->kind == SS_ROW_ACCESS)
        source = top->finding->source;
    source.file = source.file ? ss_path_end(source.file, 2) : top->digest->label;
    return source;
}

static int compare_places(const SsOverviewRow *first, const SsOverviewRow *second)
{
    SsSource a = place_of(first);
    SsSource b = place_of(second);
    int order = strcmp(a.file, b.file);
    return order ? order : (a.line > b.line) - (a.line < b.line);
}

static int compare_top_causes(const SsOverviewRow *a, const SsOverviewRow *b)
{
    if (!a->counts.findings || !b->counts.findings)
        return !a->counts.findings - !b->counts.findings;
    return strcmp(ss_code_name(a->top.cause->code), ss_code_name(b->top.cause->code));
}

#define NUMBER(member, colour) .number = offsetof(SsOverviewRow, member), .ink = (colour)

const SsColumn ss_kernel_columns[] = {
    {N_("Kernel"), SS_CELL_NAME, 310, TRUE, name_markup, .compare = compare_names, .keeps_end = TRUE},
    {N_("Source"), SS_CELL_TEXT, 164, TRUE, place_markup, .compare = compare_places, .keeps_end = TRUE},
    /* Translators: short for the specialisations of a kernel. */
    {N_("Variants"), SS_CELL_NUMBER, 90, NUMBER(modules, SS_INK_DIM)},
    {N_("Faults"), SS_CELL_NUMBER, 76, NUMBER(counts.faults, SS_INK_BAD)},
    {N_("Red"), SS_CELL_NUMBER, 62, NUMBER(counts.lights[SS_RED], SS_INK_BAD)},
    {N_("Amber"), SS_CELL_NUMBER, 80, NUMBER(counts.lights[SS_AMBER], SS_INK_DOUBT)},
    {N_("Green"), SS_CELL_NUMBER, 76, NUMBER(counts.lights[SS_GREEN], SS_INK_GOOD)},
    {"", SS_CELL_BAR, .width = 84},
    {N_("Top Cause"), SS_CELL_TEXT, 220, TRUE, top_cause_markup, .compare = compare_top_causes},
    {0},
};

const SsColumn ss_cause_columns[] = {
    {N_("Cause"), SS_CELL_NAME, 330, TRUE, name_markup, .compare = compare_names},
    {N_("Line"), SS_CELL_TEXT, 220, TRUE, place_markup, .compare = compare_places, .keeps_end = TRUE},
    {N_("Kernels"), SS_CELL_NUMBER, 86, NUMBER(kernels, SS_INK_TEXT)},
    {N_("Variants"), SS_CELL_NUMBER, 90, NUMBER(modules, SS_INK_TEXT)},
    {N_("Accesses"), SS_CELL_NUMBER, 96, NUMBER(counts.accesses, SS_INK_TEXT)},
    {N_("Code"), SS_CELL_TEXT, 340, TRUE, .markup = code_markup},
    {0},
};

static guint number_of(const SsColumn *column, const SsRowItem *item)
{
    return G_STRUCT_MEMBER(guint, item->row, column->number);
}

const char *ss_column_markup(const SsColumn *column, SsArena *arena, const SsRowItem *item)
{
    if (column->kind != SS_CELL_NUMBER)
        return column->markup(arena, item);
    guint number = number_of(column, item);
    if (item->row->kind == SS_ROW_MODULE && column->number == offsetof(SsOverviewRow, modules))
        return "";
    if (number == 0)
        return "<span alpha='25%'>–</span>";
    gboolean stands_out = !item->is_child && column->ink > SS_INK_DIM;
    return ss_arena_printf(arena, "<span weight='%d'>%s</span>", stands_out ? 600 : 400,
                           ss_markup_ink(arena, column->ink, ss_number_text(arena, number)));
}

static int compare_cells(const void *first, const void *second, void *data)
{
    const SsColumn *column = data;
    const SsRowItem *a = first;
    const SsRowItem *b = second;
    if (column->compare)
        return column->compare(a->row, b->row);
    return (number_of(column, a) < number_of(column, b)) - (number_of(column, a) > number_of(column, b));
}

GtkSorter *ss_column_sorter_new(const SsColumn *column)
{
    if (!column->compare && column->kind != SS_CELL_NUMBER)
        return NULL;
    return GTK_SORTER(gtk_custom_sorter_new(compare_cells, (void *)column, NULL));
}
