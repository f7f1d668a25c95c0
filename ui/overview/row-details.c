#include "ui/overview/row-details.h"

#include <glib/gi18n.h>

#include "present/overview-words.h"
#include "ui/widgets/markup.h"

static const char *heading_of(SsArena *arena, const SsCase *top)
{
    const SsModuleName *name = &top->digest->name;
    const char *title = name->kernel;
    if (top->finding)
        /* Translators: an access such as "load a", and its kernel. */
        title = ss_arena_printf(arena, _("%s in %s"), top->finding->title, name->kernel);
    const char *module =
        ss_arena_printf(arena, "%s%s%s", name->details, *name->details ? " · " : "", top->digest->label);
    return ss_arena_printf(arena, "<b>%s</b>   %s", ss_markup_ink(arena, SS_INK_TEXT, title),
                           ss_markup_ink(arena, SS_INK_DIM, module));
}

static const char *labelled(SsArena *arena, const char *label, const char *text)
{
    return ss_arena_printf(arena, "<b>%s</b> %s", ss_markup_ink(arena, SS_INK_TEXT, label),
                           ss_markup_prose(arena, g_strdelimit(ss_arena_strdup(arena, text), "\n", ' ')));
}

SsRowDetails ss_row_details(SsArena *arena, const SsRowItem *item)
{
    const SsCase *top = &item->lead->top;
    const SsCause *cause = top->cause;
    SsRowDetails details = {heading_of(arena, top), "", "", ""};
    if (top->digest->problem) {
        details.message = ss_markup_ink(arena, SS_INK_BAD, top->digest->problem);
        return details;
    }
    if (!cause) {
        gboolean has_tiles = item->lead->counts.lights[SS_GREEN] > 0;
        const char *text = has_tiles ? _("No access is missed or amber.")
                                     : _("No access is missed, and none is known to become a block op.");
        details.message = ss_markup_ink(arena, SS_INK_DIM, text);
        return details;
    }
    SsLight light = top->finding->light == SS_RED ? SS_RED : SS_AMBER;
    SsInk ink = top->acceptance ? SS_INK_DIM : ss_light_badge(light).ink;
    const char *statement = ss_case_statement(item->overview, top);
    details.message = ss_arena_printf(arena, "%s  %s", ss_markup_ink(arena, ink, ss_code_name(cause->code)),
                                      ss_markup_prose(arena, cause->message));
    details.statement = ss_arena_printf(
        arena, "%s  %s", ss_markup_ink(arena, SS_INK_DIM, ss_case_place(item->overview, arena, top)),
        ss_markup_ink(arena, SS_INK_TEXT, statement ? statement : ""));
    if (top->acceptance)
        details.advice = labelled(arena, _("Accepted:"), top->acceptance->reason);
    else if (cause->hint)
        details.advice = labelled(arena, _("Hint:"), cause->hint);
    return details;
}

static gboolean is_like(const SsCase *found, const SsCase *top)
{
    SsSource a = found->cause->source;
    SsSource b = top->cause->source;
    return found->cause->code == top->cause->code && !found->acceptance == !top->acceptance &&
           a.line == b.line && g_strcmp0(a.file, b.file) == 0;
}

static void add_cases_like(SsArena *arena, const SsOverviewRow *row, const SsCase *top, SsCases *cases)
{
    SS_EACH (found, row->cases)
        if (row->kind == SS_ROW_ACCESS || is_like(found, top))
            SS_APPEND(arena, *cases, *found);
    SS_EACH (child, row->children)
        add_cases_like(arena, *child, top, cases);
}

SsCases ss_row_cases_like_top(SsArena *arena, const SsOverviewRow *row)
{
    SsCases cases = {0};
    if (row->top.cause)
        add_cases_like(arena, row, &row->top, &cases);
    return cases;
}
