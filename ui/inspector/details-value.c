/* The inspector's page for any other op or value. */
#include "ui/inspector/details.h"

#include <glib/gi18n.h>

#include "graph/graph.h"
#include "present/facts.h"

enum { MOST_LINKS = 12 };

static void add_runs(const SsDetails *details, SsFactLines *rows, const char *label, SsNumbers ours,
                     SsNumbers triton)
{
    if (ours.length)
        ss_details_row(details, rows, label,
                       ss_arena_adopt(details->arena, ss_describe_runs(ours, triton), g_free));
}

static void add_facts(const SsDetails *details, const SsValue *value)
{
    SsArena *arena = details->arena;
    const SsFact *fact = &value->fact;
    SsFactLines lines = ss_describe_value(arena, value);
    SsFactLines rows = {0};
    ss_details_row(details, &rows, _("type"), value->type);
    if (details->scene->frame.now->changed_value == value->id)
        ss_details_row(details, &rows, _("was"),
                       ss_formula_text(arena, details->scene->frame.now->previous_expression));
    if (fact->kind != SS_FACT_MASK)
        ss_details_row(details, &rows, _("value"), ss_formula_text(arena, fact->expression));
    SS_EACH (line, lines)
        SS_APPEND(arena, rows, *line);
    ss_details_table(details, &rows);
    SsFactLines runs = {0};
    add_runs(details, &runs, _("contiguity"), fact->runs.contiguity, fact->triton_runs.contiguity);
    add_runs(details, &runs, _("divisibility"), fact->runs.divisibility, fact->triton_runs.divisibility);
    add_runs(details, &runs, _("constancy"), fact->runs.constancy, fact->triton_runs.constancy);
    ss_details_table(details, &runs);
}

void ss_details_value(const SsDetails *details, const SsOp *op, const SsValue *value)
{
    const SsAccess *access = ss_scene_access(details->scene);
    const char *place = ss_place_text(details->arena, &op->place);
    ss_details_title(
        details, value ? value->name : op->place.name,
        value ? ss_arena_printf(details->arena, "%s%s%s", op->place.name, *place ? " · " : "", place)
              : place);
    ss_details_own_note(details);
    if (value)
        add_facts(details, value);
    ss_details_layout(details, value);
    for (guint i = 0; access && i < access->remarks.length; i++)
        if (access->remarks.items[i].cause.op == op->place.op)
            ss_details_remark(details, &access->remarks.items[i]);
    SS_EACH (remark, details->scene->run->trace->remarks)
        if (remark->cause.op == op->place.op)
            ss_details_remark(details, remark);
}

typedef struct {
    const SsDetails *details;
    const char *heading;
    SsDetails group;
    guint count;
} Links;

static void add_link(Links *links, const char *name, const char *detail, const char *action, guint first,
                     guint second)
{
    SsArena *arena = links->details->arena;
    if (links->count == 0) {
        ss_details_heading(links->details, links->heading);
        links->group = ss_details_group(links->details, "tight");
    }
    if (links->count++ < MOST_LINKS)
        ss_details_link(&links->group,
                        ss_arena_printf(arena, "<tt>%s</tt>  %s", ss_markup_ink(arena, SS_INK_TEXT, name),
                                        ss_markup_ink(arena, SS_INK_DIM, detail)),
                        action, g_variant_new("(uu)", first, second));
}

static void finish_links(const Links *links)
{
    if (links->count <= MOST_LINKS)
        return;
    guint more = links->count - MOST_LINKS;
    SsArena *arena = links->details->arena;
    const char *text = ss_arena_printf(arena, ngettext("and %u more", "and %u more", more), more);
    ss_details_paragraph(&links->group, ss_markup_ink(arena, SS_INK_DIM, text), "caption");
}

static void add_sources(const SsDetails *details, const SsOp *op, const SsValue *value)
{
    const SsSnapshot *snapshot = details->scene->frame.now;
    gboolean joins = value && value->incoming.length > 0;
    Links links = {details, .heading = joins ? _("Joins") : _("Operands")};
    SS_EACH (id, *(joins ? &value->incoming : &op->operands)) {
        const SsValue *source = ss_snapshot_value(snapshot, *id);
        if (source)
            add_link(&links, source->name,
                     source->is_argument ? _("argument") : ss_snapshot_op(snapshot, source->op)->place.name,
                     "win.select", source->op, source->id);
    }
    finish_links(&links);
}

static void add_uses(const SsDetails *details, const SsValue *value)
{
    const SsSnapshot *snapshot = details->scene->frame.now;
    Links links = {details, .heading = _("Uses")};
    SS_EACH (op, snapshot->ops) {
        if (!ss_ids_contain(&op->operands, value->id))
            continue;
        const SsValue *result = op->results.length ? ss_snapshot_value(snapshot, op->results.items[0]) : NULL;
        add_link(&links, result ? result->name : op->place.name, result ? op->place.name : "", "win.select",
                 op->place.op, 0);
    }
    finish_links(&links);
}

static const char *event_text(const SsEvent *event, guint earlier_facts)
{
    switch (event->kind) {
    case SS_EVENT_FACT:
        return earlier_facts ? _("fact changed") : _("first fact");
    case SS_EVENT_DECISION:
        return _("decided");
    case SS_EVENT_REWRITE:
        return _("rewritten");
    case SS_EVENT_REFUSAL:
        break;
    }
    return _("left as it is");
}

static void add_history(const SsDetails *details, const SsOp *op)
{
    const SsTrace *trace = details->scene->run->trace;
    SsSubject subject = ss_scene_subject(details->scene);
    Links links = {details, .heading = _("History")};
    guint facts = 0;
    for (guint i = 0; i < trace->steps.length; i++) {
        const SsStep *step = &trace->steps.items[i];
        guint before = links.count;
        SS_EACH (event, step->events) {
            guint number = 1 + (event - step->events.items);
            if (!ss_event_concerns(trace, event, &subject) &&
                (event->kind == SS_EVENT_FACT || event->op != op->origin))
                continue;
            add_link(&links, ss_arena_printf(details->arena, "%s:%u", step->name, number),
                     event_text(event, facts), "win.go-to", i, number);
            facts += event->kind == SS_EVENT_FACT;
        }
        if (links.count == before && i > 0 && (i == op->born_step || i == op->changed_step))
            add_link(&links, step->name, i == op->born_step ? _("created") : _("changed"), "win.go-to", i,
                     SS_STEP_END);
    }
    finish_links(&links);
}

void ss_details_connections(const SsDetails *details, const SsOp *op, const SsValue *value)
{
    add_history(details, op);
    add_sources(details, op, value);
    if (value)
        add_uses(details, value);
}
