#include "model/timeline.h"

int ss_moment_compare(SsMoment a, SsMoment b)
{
    if (a.step != b.step)
        return a.step < b.step ? -1 : 1;
    return (a.event > b.event) - (a.event < b.event);
}

SsMoment ss_moment_before(SsMoment moment)
{
    if (moment.event == SS_STEP_END)
        return (SsMoment){moment.step - 1, SS_STEP_END};
    return (SsMoment){moment.step, MAX(moment.event, 1) - 1};
}

static gboolean changes_ops(const SsStep *step)
{
    return step->ops_added || step->ops_removed || step->ops_changed;
}

gboolean ss_step_is_idle(const SsStep *step)
{
    return !changes_ops(step) && step->events.length == 0;
}

SsMoment ss_timeline_opening(const SsTrace *trace)
{
    SsMoment opening = {0, SS_STEP_END};
    for (guint i = 0; i < trace->steps.length; i++) {
        const SsStep *step = &trace->steps.items[i];
        if (opening.step > 0 && changes_ops(step))
            break;
        if (step->events.length > 0 && step->events.items[0].kind <= SS_EVENT_DECISION)
            opening.step = i;
    }
    return opening;
}

static SsMoment neighbouring_step(const SsTrace *trace, SsMoment from, int direction, gboolean skips_idle)
{
    for (guint i = from.step + direction; i < trace->steps.length; i += direction)
        if (i == 0 || !skips_idle || !ss_step_is_idle(&trace->steps.items[i]))
            return (SsMoment){i, SS_STEP_END};
    return from;
}

SsMoment ss_timeline_move(const SsTrace *trace, SsMoment from, SsMove move, gboolean skips_idle_steps)
{
    guint events = trace->steps.items[from.step].events.length;
    gboolean inside = from.event != SS_STEP_END;
    switch (move) {
    case SS_GO_FIRST:
        return inside ? (SsMoment){from.step, 1} : (SsMoment){0, SS_STEP_END};
    case SS_GO_LAST:
        return inside ? (SsMoment){from.step, events} : (SsMoment){trace->steps.length - 1, SS_STEP_END};
    case SS_GO_BACK:
        return inside && from.event > 1 ? (SsMoment){from.step, from.event - 1}
                                        : neighbouring_step(trace, from, -1, skips_idle_steps);
    case SS_GO_FORWARD:
        if (inside)
            return (SsMoment){from.step, from.event < events ? from.event + 1 : SS_STEP_END};
        return neighbouring_step(trace, from, 1, skips_idle_steps);
    case SS_GO_INTO:
        return inside || events == 0 ? from : (SsMoment){from.step, 1};
    case SS_GO_OUT:
        break;
    }
    return (SsMoment){from.step, SS_STEP_END};
}

const SsEvent *ss_timeline_event(const SsTrace *trace, SsMoment moment)
{
    const SsStep *step = &trace->steps.items[moment.step];
    return moment.event >= 1 && moment.event <= step->events.length ? &step->events.items[moment.event - 1]
                                                                    : NULL;
}

SsMoment ss_timeline_carry_over(const SsTrace *old_trace, SsMoment moment, const SsTrace *trace)
{
    for (guint i = 0; i < trace->steps.length; i++) {
        const SsStep *step = &trace->steps.items[i];
        if (g_str_equal(step->name, old_trace->steps.items[moment.step].name))
            return (SsMoment){i, moment.event <= step->events.length ? moment.event : SS_STEP_END};
    }
    return ss_timeline_opening(trace);
}

gboolean ss_event_concerns(const SsTrace *trace, const SsEvent *event, const SsSubject *subject)
{
    if (event->kind == SS_EVENT_FACT)
        return subject->value ? event->value == subject->value : event->op == subject->op;
    return event->op == subject->op ||
           (subject->access && event->op == trace->accesses.items[subject->access - 1].place.op);
}

static SsMoment moment_of_refusal(const SsTrace *trace, guint access)
{
    SS_EACH (remark, trace->accesses.items[access - 1].remarks) {
        if (remark->kind != SS_REMARK_MISSED || remark->step >= trace->steps.length)
            continue;
        const SsStep *step = &trace->steps.items[remark->step];
        SS_EACH (event, step->events)
            if (ss_event_concerns(trace, event, &(SsSubject){.access = access}))
                return (SsMoment){remark->step, 1 + (event - step->events.items)};
        return (SsMoment){remark->step, SS_STEP_END};
    }
    return ss_timeline_opening(trace);
}

guint ss_timeline_next_missed(const SsTrace *trace, guint access, int direction, SsMoment *moment)
{
    guint places = trace->accesses.length + 1;
    for (guint tried = 0; tried < places; tried++) {
        access = (access + places + direction) % places;
        if (access && ss_access_is_missed(&trace->accesses.items[access - 1])) {
            *moment = moment_of_refusal(trace, access);
            return access;
        }
    }
    return 0;
}

gboolean ss_timeline_find(const SsTrace *trace, const SsSubject *subjects, guint count, int direction,
                          SsMoment *moment)
{
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(SsMoment));
    for (SsMoment at = {0}; at.step < trace->steps.length; at.step++)
        for (at.event = 1; ss_timeline_event(trace, at); at.event++)
            for (guint i = 0; i < count; i++)
                if (ss_event_concerns(trace, ss_timeline_event(trace, at), &subjects[i]))
                    g_array_insert_val(hits, direction > 0 ? hits->len : 0, at);
    if (hits->len == 0)
        return FALSE;
    guint next = 0;
    while (next < hits->len &&
           direction * ss_moment_compare(g_array_index(hits, SsMoment, next), *moment) <= 0)
        next++;
    *moment = g_array_index(hits, SsMoment, next % hits->len);
    return TRUE;
}
