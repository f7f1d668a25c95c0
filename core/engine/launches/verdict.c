/* The exact verdict: the target's rules, held against the tile with the launch's numbers put in. A rule that
 * is still open then hangs on the program or the iteration, and a search settles it. */
#include "engine/launches/settle-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/targets/verdict.h"

typedef const SsExpr *(*Mapping)(const SsExpr *expr, const void *data);

static SsTile *map_tile(const SsTile *tile, Mapping mapping, const void *data)
{
    SsTile *mapped = ss_tile_copy(tile);
    mapped->knowledge = (SsKnowledge){0};
    const SsExpr **fields[] = {&mapped->base, &mapped->live};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        *fields[i] = *fields[i] ? mapping(*fields[i], data) : NULL;
    for (SsTileAxis *axis = mapped->axes; axis < mapped->axes + mapped->rank; axis++) {
        const SsExpr **own[] = {&axis->stride, &axis->offset, &axis->lower, &axis->upper,
                                &axis->stated_shape};
        for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
            *own[i] = *own[i] ? mapping(*own[i], data) : NULL;
    }
    return mapped;
}

static const SsExpr *in_launch(const SsExpr *expr, const void *binding)
{
    return ss_bind((SsBinding *)binding, expr);
}

static const SsExpr *in_execution(const SsExpr *expr, const void *box)
{
    return ss_box_at_corner(box, expr, FALSE);
}

/* The IR has none of the fields of a descriptor that the host has made. */
static void add_host_descriptor(const SsBinding *binding, SsTile *tile)
{
    SsPool *pool = tile->analysis->pool;
    const SsAtom *symbol = ss_as(ss_fact(tile->analysis, tile->access.pointer), SS_ATOM_SYMBOL);
    const SsLaunchArgument *argument = symbol ? ss_binding_argument(binding, symbol->symbol->value) : NULL;
    if (!argument)
        return;
    tile->base = ss_constant(pool, (gint64)ss_launch_pointer(binding->launch, argument));
    for (guint axis = 0; axis < tile->rank; axis++) {
        tile->axes[axis].stride = ss_constant(pool, argument->strides[axis]);
        tile->axes[axis].lower = ss_constant(pool, 0);
        tile->axes[axis].upper = ss_constant(pool, argument->shape[axis]);
    }
}

typedef struct {
    const SsSettler *settler;
    const SsHardware *hardware;
    const SsTile *tile;  /* bound */
    const SsExpr *given; /* the block access runs, and has an active lane */
    const SsExpr *base;  /* of its surface, or NULL */
    SsRuleFinding *finding;
} Trial;

static SsPhrase describe_execution(const Trial *trial, const SsBox *box)
{
    SsArena *arena = trial->settler->arena;
    gint64 at[SS_GRID_AXES];
    ss_box_program(box, at);
    SsPhrase where =
        ss_phrase(arena, "program (%lld, %lld, %lld)", (long long)at[0], (long long)at[1], (long long)at[2]);
    SS_EACH (variable, box->variables)
        if (variable->atom->symbol && variable->atom->symbol->kind == SS_SYMBOL_COUNTER)
            where = ss_phrase_of(arena, "%s, %s", where,
                                 ss_phrase(arena, "iteration %lld", (long long)variable->range.low));
    return where;
}

/* An address is only as good as its alignment: the rest of it is ours. */
static void show_alignment(const SsSettler *settler, SsRuleFinding *finding)
{
    if (finding->quantity.unit != SS_AS_ADDRESS || !finding->quantity.value)
        return;
    gint64 alignment = ss_gcd(ss_divisor(finding->quantity.value), ss_launch_known_modulus(settler->launch));
    finding->condition.found = ss_phrase(settler->arena, "aligned to %d bytes", (int)alignment);
}

/* The evaluator has the last word, in the one execution that the search has found. */
static gboolean is_violated_in(const SsBox *box, void *data)
{
    const Trial *trial = data;
    SsJudgement there = ss_judge_tile(map_tile(trial->tile, in_execution, box), NULL, trial->hardware);
    SS_EACH (finding, there.findings)
        if (finding->rule == trial->finding->rule && finding->condition.state == SS_VIOLATED) {
            *trial->finding = *finding;
            trial->finding->condition.witness = describe_execution(trial, box);
            return TRUE;
        }
    return FALSE;
}

/* A quantity's `worst` allows for the most by which the base can miss its alignment. Here the base is known.
 */
static const SsExpr *exact_value(const Trial *trial, const SsQuantity *quantity)
{
    gint64 alignment = trial->hardware->base_alignment;
    if (!quantity->worst || !trial->base)
        return quantity->worst ? quantity->worst : quantity->value;
    gint64 most = alignment - ss_gcd(ss_divisor(trial->base), alignment);
    const SsExpr *excess = ss_wrap(trial->base, __builtin_ctzll(alignment), FALSE);
    return ss_sub(ss_plus(quantity->worst, most), excess);
}

/* Where the rule is broken; NULL if it is about no number. */
static const SsExpr *where_broken(const Trial *trial)
{
    const SsRuleFinding *finding = trial->finding;
    const SsQuantity *quantity = &finding->quantity;
    const SsExpr *stride = quantity->suspect.scalar;
    if (finding->condition.code == SS_CODE_UNIT_STRIDE && stride)
        return ss_not(ss_equal(stride, ss_constant(stride->pool, 1)));
    if (!finding->rule->field || !quantity->value)
        return NULL;
    if (finding->rule->modulus)
        return ss_not(ss_multiple_of(quantity->value, MAX(finding->rule->modulus, quantity->least_modulus)));
    SsPool *pool = quantity->value->pool;
    SsRange range = finding->rule->range;
    const SsExpr *is_low = ss_less(exact_value(trial, quantity), ss_constant(pool, range.low));
    if (range.high == G_MAXINT64)
        return is_low;
    return ss_or(is_low, ss_less(ss_constant(pool, range.high), quantity->value));
}

static gboolean is_unrecorded_contents(const SsAtom *atom, const void *data)
{
    const SsBinding *binding = data;
    if (!atom->symbol || !atom->symbol->value || ss_binding_table(binding, atom))
        return FALSE;
    SsIrValues slice = ss_value_slice(binding->analysis, atom->symbol->value);
    SS_EACH (value, slice)
        if (!(*value)->is_argument && (*value)->op->access)
            return TRUE;
    return FALSE;
}

/* What the search cannot settle for want of anything but contents stays as it is in any launch. */
static void settle_finding(Trial *trial, const SsJudgement *in_any_launch)
{
    const SsBinding *binding = trial->settler->binding;
    SsRuleFinding *finding = trial->finding;
    SsCondition *condition = &finding->condition;
    const SsExpr *is_broken = where_broken(trial);
    condition->assumption = NULL;
    if (condition->state == SS_PROVED || !is_broken ||
        (ss_equals(is_broken, TRUE) && condition->state == SS_VIOLATED))
        return;
    condition->witness = (SsPhrase){0};
    SsAnswer answer = ss_search(binding, is_broken, trial->given, is_violated_in, trial);
    if (answer == SS_FOUND)
        return;
    const SsRuleFinding *general = ss_judgement_finding(in_any_launch, condition->code);
    if (answer == SS_NOWHERE || (general && general->condition.state == SS_PROVED))
        condition->state = SS_PROVED;
    else if (ss_find_atom(is_broken, is_unrecorded_contents, binding))
        condition->state = SS_UNKNOWN;
    else
        condition->state = general ? MIN(general->condition.state, SS_UNKNOWN) : SS_ASSUMED;
}

static const SsExpr *has_active_lane(const SsTile *tile)
{
    const SsExpr *all = tile->live;
    for (const SsTileAxis *axis = tile->axes; axis < tile->axes + tile->rank; axis++) {
        if (axis->offset && axis->upper)
            all = ss_both(all, ss_less(axis->offset, axis->upper));
        if (axis->offset && axis->lower)
            all = ss_both(all, ss_less(axis->lower, ss_plus(axis->offset, axis->size)));
    }
    return all;
}

/* A tile that is a block only under a guard is none where that never holds. */
static void refute_by_guard(const SsSettler *settler, SsJudgement *judgement)
{
    SS_EACH (finding, judgement->findings)
        if (finding->condition.code == SS_CODE_REGULAR_ADDRESS) {
            finding->condition.state = SS_VIOLATED;
            finding->condition.found = ss_phrase(settler->arena, "the guard holds for no tile");
        }
}

void ss_settle_verdict(const SsSettler *settler, SsSettlement *access, const SsHardware *hardware)
{
    SsBinding *binding = settler->binding;
    SsLaunchResult *result = &access->result;
    SsTile *tile = map_tile(access->tile, in_launch, binding);
    tile->analysis = ss_binding_with_loop_bounds(binding);
    if (tile->address_obstacle.code == SS_CODE_HOST_DESCRIPTOR)
        add_host_descriptor(binding, tile);
    const SsExpr *runs = ss_reach(binding, tile->access.op)->condition;
    const SsExpr *guard = ss_bind(binding, tile->guard);
    if (access->guard)
        result->guard = ss_measure_share(binding, ss_bind(binding, access->guard), runs);
    const SsExpr *given = ss_both(ss_both(runs, guard), has_active_lane(tile));
    SsJudgement in_any_launch = ss_judge_tile(access->tile, NULL, hardware);
    SsJudgement judgement = ss_judge_tile(tile, NULL, hardware);
    const SsRuleFinding *aligned = ss_judgement_finding(&judgement, SS_CODE_BASE_ALIGNMENT);
    const SsExpr *base = aligned ? aligned->quantity.value : NULL;
    SS_EACH (finding, judgement.findings) {
        settle_finding(&(Trial){settler, hardware, tile, given, base, finding}, &in_any_launch);
        show_alignment(settler, finding);
    }
    if (!ss_equals(runs, FALSE) && ss_search(binding, guard, runs, NULL, NULL) == SS_NOWHERE &&
        ss_search(binding, ss_not(guard), runs, NULL, NULL) == SS_FOUND)
        refute_by_guard(settler, &judgement);
    result->verdict = ss_judgement_verdict(&judgement, ss_access_is_prefetch(&tile->access));
    SS_EACH (finding, judgement.findings)
        SS_APPEND(settler->arena, result->conditions, finding->condition);
}
