#include "engine/launches/search.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

enum { MOST_BOXES = 1 << 14, MOST_REFUSALS = 4, SAMPLES = 1 << 12 };

typedef struct {
    SsBox *box;
    SsExprs conditions; /* the goal first */
    SsConfirm confirm;
    void *data;
    gboolean takes_turns; /* among the open conditions, in place of settling the first one first */
    int boxes_left;
    int refusals_left;
} Search;

static gint64 middle(SsRange range)
{
    return (gint64)(((__int128)range.low + range.high) >> 1);
}

static SsAnswer conclude(Search *search)
{
    if (!search->confirm || search->confirm(search->box, search->data))
        return SS_FOUND;
    search->refusals_left--;
    return SS_PERHAPS;
}

static SsAnswer explore(Search *search, guint depth)
{
    if (search->boxes_left-- <= 0 || search->refusals_left <= 0)
        return SS_PERHAPS;
    SsBox *box = search->box;
    SsVariable *variable = NULL;
    for (guint i = 0; i < search->conditions.length; i++)
        if (ss_box_enclose(box, search->conditions.items[i]).high <= 0)
            return SS_NOWHERE;
    for (guint i = 0; i < search->conditions.length && !variable; i++) {
        guint turn = search->takes_turns ? (i + depth) % search->conditions.length : i;
        variable = ss_box_widest(box, search->conditions.items[turn]);
    }
    if (!variable) {
        /* What is still open at a point, such as a division by zero, is for `confirm` to decide. */
        gboolean holds = TRUE;
        SS_EACH (condition, search->conditions)
            holds &= ss_box_enclose(box, *condition).low > 0;
        if (holds || search->confirm)
            return conclude(search);
        search->refusals_left--;
        return SS_PERHAPS;
    }
    SsRange whole = variable->range;
    ss_box_narrow(box, variable, (SsRange){whole.low, middle(whole)});
    SsAnswer answer = explore(search, depth + 1);
    if (answer != SS_FOUND) {
        ss_box_narrow(box, variable, (SsRange){middle(whole) + 1, whole.high});
        SsAnswer upper = explore(search, depth + 1);
        answer = MAX(answer, upper);
    }
    ss_box_narrow(box, variable, whole);
    return answer;
}

/* `sum` plus the multiple of `bound` that cancels a term and lowers its greatest value most; or `sum`. */
static const SsExpr *cancel(const SsExpr *sum, const SsExpr *bound)
{
    const SsExpr *best = sum;
    SS_EACH (term, bound->terms) {
        gint64 coefficient = ss_coefficient_of(sum, term->monomial);
        if (coefficient % term->coefficient || coefficient / term->coefficient >= 0)
            continue;
        const SsExpr *combined = ss_add(sum, ss_times(bound, -(coefficient / term->coefficient)));
        if (ss_range(combined).high < ss_range(best).high)
            best = combined;
    }
    return best;
}

/* Intervals do not see that the mask `row < M` bounds the address `row * N`, but a sum of the two does. It is
 * nonnegative wherever both are. */
static const SsExpr *implied_bound(const SsExpr *goal, SsExprs given)
{
    const SsAtom *comparison = ss_as(goal, SS_ATOM_NONNEGATIVE);
    if (!comparison)
        return goal;
    const SsExpr *sum = comparison->arguments.items[0];
    SS_EACH (condition, given) {
        const SsAtom *bound = ss_as(*condition, SS_ATOM_NONNEGATIVE);
        sum = bound ? cancel(sum, bound->arguments.items[0]) : sum;
    }
    return ss_nonnegative(sum);
}

SsAnswer ss_search(const SsBinding *binding, const SsExpr *goal, const SsExpr *given, SsConfirm confirm,
                   void *data)
{
    if (ss_equals(goal, FALSE) || ss_equals(given, FALSE))
        return SS_NOWHERE;
    SsArena *arena = binding->analysis->arena;
    SsExprs parts = ss_conjuncts(given);
    const SsExpr *implied = implied_bound(goal, parts);
    if (ss_equals(implied, FALSE))
        return SS_NOWHERE;
    SsExprs conditions = {0};
    SS_APPEND(arena, conditions, goal);
    SS_EACH (part, parts)
        SS_APPEND(arena, conditions, *part);
    if (!implied->is_lost)
        SS_APPEND(arena, conditions, implied);
    g_autoptr(SsBox) box = ss_box_new(binding, conditions);
    Search search = {box, conditions, confirm, data, FALSE, MOST_BOXES, MOST_REFUSALS};
    SsAnswer answer = explore(&search, 0);
    if (answer != SS_PERHAPS || search.boxes_left > 0)
        return answer;
    search.takes_turns = TRUE;
    search.boxes_left = MOST_BOXES;
    return explore(&search, 0);
}

SsAnswer ss_search_outside(const SsBinding *binding, const SsExpr *x, SsRange range, const SsExpr *given,
                           SsConfirm confirm, void *data)
{
    SsAnswer above = SS_NOWHERE;
    SsAnswer below = SS_NOWHERE;
    if (range.high < G_MAXINT64)
        above = ss_search(binding, ss_less(ss_constant(x->pool, range.high), x), given, confirm, data);
    if (range.low > G_MININT64 && above != SS_FOUND)
        below = ss_search(binding, ss_less(x, ss_constant(x->pool, range.low)), given, confirm, data);
    return MAX(above, below);
}

typedef struct {
    SsBox *box;
    const SsExpr *condition, *given;
    double holding, all;
    int boxes_left;
} Count;

/* FALSE if it takes too long. */
static gboolean count_executions(Count *count, double volume)
{
    SsBox *box = count->box;
    if (count->boxes_left-- <= 0)
        return FALSE;
    if (ss_box_enclose(box, count->given).high <= 0)
        return TRUE;
    SsVariable *variable = ss_box_widest(box, count->given);
    variable = variable ? variable : ss_box_widest(box, count->condition);
    if (!variable) {
        count->all += volume;
        count->holding += ss_box_enclose(box, count->condition).low > 0 ? volume : 0;
        return TRUE;
    }
    SsRange whole = variable->range;
    SsRange halves[] = {{whole.low, middle(whole)}, {middle(whole) + 1, whole.high}};
    gboolean ends = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(halves) && ends; i++) {
        double part = (double)(halves[i].high - halves[i].low + 1) / (double)(whole.high - whole.low + 1);
        ss_box_narrow(box, variable, halves[i]);
        ends = count_executions(count, volume * part);
    }
    ss_box_narrow(box, variable, whole);
    return ends;
}

static void sample_executions(Count *count)
{
    SsBox *box = count->box;
    count->holding = count->all = 0;
    for (guint64 sample = 0; sample < SAMPLES; sample++) {
        SS_EACH (variable, box->variables) {
            guint64 size = ss_range(variable->atom->alone).high + 1;
            gint64 value = (gint64)(ss_scramble(sample, variable - box->variables.items) % size);
            ss_box_narrow(box, variable, (SsRange){value, value});
        }
        if (ss_box_enclose(box, count->given).low > 0) {
            count->all++;
            count->holding += ss_box_enclose(box, count->condition).low > 0;
        }
    }
}

SsGuardShare ss_measure_share(const SsBinding *binding, const SsExpr *condition, const SsExpr *given)
{
    if (ss_is_constant(condition) && !ss_equals(given, FALSE))
        return (SsGuardShare){.is_known = TRUE, .share = (double)condition->constant};
    if (ss_binding_has_unknowns(binding, condition) || ss_binding_has_unknowns(binding, given))
        return (SsGuardShare){0};
    g_autoptr(SsBox) box = ss_box_new(binding, SS_EXPRS(condition, given));
    Count count = {.box = box, .condition = condition, .given = given, .boxes_left = MOST_BOXES};
    gboolean is_exact = count_executions(&count, 1);
    if (!is_exact)
        sample_executions(&count);
    if (count.all <= 0)
        return (SsGuardShare){0};
    return (SsGuardShare){TRUE, !is_exact, count.holding / count.all};
}
