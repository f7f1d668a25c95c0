#include "graph/describe.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/light.h"
#include "model/spelling.h"

const char *ss_fact_label(SsInk ink)
{
    if (ink == SS_INK_STRIDE)
        return _("stride");
    return ink == SS_INK_OFFSET ? _("offset") : _("mask");
}

static void add_line(SsArena *arena, SsFactLines *lines, SsInk ink, const char *text)
{
    SS_APPEND(arena, *lines, ((SsFactLine){ink, ink == SS_INK_TEXT ? NULL : ss_fact_label(ink), text}));
}

static void add_formula(SsArena *arena, SsFactLines *lines, SsInk ink, const SsFormula *formula)
{
    add_line(arena, lines, ink, ss_formula_text(arena, formula));
}

static void append_axis(SsArena *arena, GString *text, const SsAxis *axis, SsInk part)
{
    if (part != SS_INK_MASK) {
        const SsFormula *formula = part == SS_INK_STRIDE ? axis->stride : axis->offset;
        g_string_append(text, formula ? ss_formula_text(arena, formula) : "?");
        return;
    }
    if (axis->lower_bound)
        g_string_append_printf(text, "%s..", ss_formula_text(arena, axis->lower_bound));
    else
        g_string_append(text, axis->bound ? "< " : "–");
    if (axis->bound)
        g_string_append(text, ss_formula_text(arena, axis->bound));
}

static void add_axes(SsArena *arena, SsFactLines *lines, const SsAxes *axes, SsInk part)
{
    g_autoptr(GString) text = g_string_new(NULL);
    SS_EACH (axis, *axes) {
        if (axis != axes->items)
            g_string_append(text, ", ");
        append_axis(arena, text, axis, part);
    }
    add_line(arena, lines, part, ss_arena_printf(arena, "[%s]", text->str));
}

static void describe_tile(SsArena *arena, SsFactLines *lines, const SsFact *fact)
{
    if (!fact->regular)
        add_formula(arena, lines, SS_INK_TEXT, fact->expression);
    add_axes(arena, lines, &fact->axes, SS_INK_STRIDE);
    if (!fact->regular || !fact->offset)
        return;
    if (ss_formula_is_number(fact->offset, 0) && fact->base)
        add_formula(arena, lines, SS_INK_OFFSET, fact->base);
    else if (fact->base)
        add_line(arena, lines, SS_INK_OFFSET,
                 ss_arena_printf(arena, "%s + %s", ss_formula_text(arena, fact->base),
                                 ss_formula_text(arena, fact->offset)));
    else
        add_formula(arena, lines, SS_INK_OFFSET, fact->offset);
}

SsFactLines ss_describe_value(SsArena *arena, const SsValue *value)
{
    SsFactLines lines = {0};
    const SsFact *fact = &value->fact;
    if (fact->kind == SS_FACT_NONE)
        return lines;
    if (fact->kind == SS_FACT_MASK) {
        if (fact->expression->kind == SS_FORMULA_NUMBER)
            add_line(arena, &lines, SS_INK_MASK, fact->expression->number ? "true" : "false");
        else
            add_formula(arena, &lines, SS_INK_MASK, fact->expression);
    } else if (fact->axes.length == 0) {
        /* That %M is M says nothing. */
        const char *text = ss_formula_text(arena, fact->expression);
        if (!g_str_equal(text, value->name + 1))
            add_line(arena, &lines, SS_INK_TEXT, text);
    } else if (fact->kind == SS_FACT_VIEW) {
        for (SsInk part = SS_INK_STRIDE; part <= SS_INK_MASK; part++)
            add_axes(arena, &lines, &fact->axes, part);
    } else {
        describe_tile(arena, &lines, fact);
    }
    return lines;
}

SsFactLines ss_access_fact_lines(SsArena *arena, const SsAccess *access)
{
    SsFactLines lines = {0};
    if (access->axes.length > 0) {
        add_axes(arena, &lines, &access->axes, SS_INK_STRIDE);
        add_axes(arena, &lines, &access->axes, SS_INK_OFFSET);
    } else if (access->address) {
        add_formula(arena, &lines, SS_INK_OFFSET, access->address);
    }
    if (access->mask == SS_MASK_BOX && access->axes.length > 0)
        add_axes(arena, &lines, &access->axes, SS_INK_MASK);
    else if (access->predicate)
        add_formula(arena, &lines, SS_INK_MASK, access->predicate);
    return lines;
}

const char *ss_describe_access_title(SsArena *arena, const SsAccess *access)
{
    const char *direction = ss_direction_label(access->direction);
    return access->name ? ss_arena_printf(arena, "%s %s", direction, access->name) : direction;
}

const char *ss_describe_outcome(SsArena *arena, const SsAccess *access)
{
    const char *decision = ss_decision_label(access);
    const char *outcome = ss_access_label(access);
    if (decision && access->verdict == SS_NOT_APPLICABLE)
        return decision;
    if (access->raise == SS_GUARDED || access->raise == SS_SKIPPED)
        outcome = ss_arena_printf(arena, "%s, %s", outcome, ss_raise_label(access->raise));
    return decision ? ss_arena_printf(arena, "%s · %s", decision, outcome) : outcome;
}

const char *ss_describe_moment(SsArena *arena, const SsTrace *trace, SsMoment moment)
{
    const SsStep *step = &trace->steps.items[moment.step];
    if (moment.event == SS_STEP_END)
        return ss_arena_printf(arena, _("Step %u of %u: %s"), moment.step + 1, trace->steps.length,
                               step->name);
    /* Translators: the name of a step, such as "analyze", then the place within it. */
    return ss_arena_printf(arena, _("Inside %s: %u of %u"), step->name, moment.event, step->events.length);
}

const char *ss_place_text(SsArena *arena, const SsPlace *place)
{
    if (!place->source.file)
        return place->line ? ss_arena_printf(arena, _("line %u"), place->line) : "";
    return ss_arena_adopt(arena, ss_format_source(place->source), g_free);
}

const char *ss_describe_remark(SsArena *arena, const SsRemark *remark)
{
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    g_autoptr(GString) plain = g_string_new(message);
    g_string_replace(plain, "`", "", 0);
    return ss_arena_strdup(arena, plain->str);
}

guint ss_count_missed(const SsTrace *trace)
{
    guint missed = 0;
    SS_EACH (access, trace->accesses)
        missed += ss_access_is_missed(access);
    return missed;
}

const char *ss_describe_missed(SsArena *arena, const SsTrace *trace)
{
    guint missed = ss_count_missed(trace);
    if (trace->accesses.length == 0)
        return _("no accesses");
    /* Translators: how many accesses cannot be block accesses, then how many there are. */
    return ss_arena_printf(arena, ngettext("%u of %u missed", "%u of %u missed", missed), missed,
                           trace->accesses.length);
}

const SsRemark *ss_access_blame(const SsAccess *access)
{
    const SsRemark *best = NULL;
    gboolean has_fault = ss_access_fault(access) != NULL;
    SS_EACH (remark, access->remarks) {
        if (!remark->cause.op || (has_fault && remark->kind != SS_REMARK_FAILURE))
            continue;
        gboolean points_elsewhere = remark->cause.op != access->place.op;
        if (ss_remark_is_cause(remark) && points_elsewhere)
            return remark;
        if (!best && (ss_remark_is_cause(remark) || (access->raise == SS_GUARDED && points_elsewhere)))
            best = remark;
    }
    return best;
}

gboolean ss_value_is_mask(const SsValue *value)
{
    return g_str_equal(value->type, "i1") ||
           (!ss_value_is_address(value) && (strstr(value->type, "xi1>") || strstr(value->type, "xi1,")));
}

gboolean ss_value_is_address(const SsValue *value)
{
    return strstr(value->type, ".ptr") || strstr(value->type, ".tensordesc") ||
           strstr(value->type, ".tensor_desc") || g_str_has_prefix(value->type, "memref");
}
