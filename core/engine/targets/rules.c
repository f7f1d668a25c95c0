#include "engine/targets/rules.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"

static SsPhrase in_unit(SsSubject *subject, SsUnit unit, const char *number)
{
    if (unit == SS_IN_BYTES)
        return ss_phrase(ss_subject_arena(subject), "%s bytes", number);
    /* The only elements that a plane counts are rows. */
    if (unit == SS_IN_ELEMENTS && subject->plane)
        return ss_phrase(ss_subject_arena(subject), "%s rows", number);
    return ss_verbatim(number);
}

static const char *number_text(SsSubject *subject, const SsExpr *number)
{
    return ss_format_address(&subject->formatter, number, subject->tile->element_bytes);
}

SsPhrase ss_quantity_text(SsSubject *subject, const SsQuantity *quantity)
{
    if (!quantity->value)
        return ss_phrase(ss_subject_arena(subject), "not known");
    return in_unit(subject, quantity->unit, number_text(subject, quantity->value));
}

void ss_finding_suggest(SsSubject *subject, SsRuleFinding *finding, SsNamedScalars scalars,
                        const char *relation)
{
    finding->scalars = scalars;
    /* Values in different regions may have one name, which --assume would refuse. */
    if (scalars.length && ss_names_look_up(subject->formatter.names, scalars.items[0].name).length == 1)
        finding->condition.assumption =
            ss_arena_printf(ss_subject_arena(subject), "%s%s", scalars.items[0].name, relation);
}

static gboolean refute(SsSubject *subject, SsRuleFinding *finding, SsFailureTest fails, const void *data)
{
    SsPhrase where = {0};
    const SsExpr *there = ss_find_witness(subject->tile, finding->quantity.value, fails, data, &where);
    if (where.english)
        finding->condition.witness = ss_phrase_of(ss_subject_arena(subject), "%s: %s", where,
                                                  ss_verbatim(number_text(subject, there)));
    return there != NULL;
}

static SsConditionState evaluate_multiple(SsSubject *subject, SsRuleFinding *finding)
{
    const SsKnowledge *knowledge = &subject->tile->knowledge;
    const SsExpr *x = finding->quantity.value;
    gint64 modulus = finding->modulus;
    if (!x)
        return SS_UNKNOWN;
    if (ss_known_divisor(knowledge, x) % modulus == 0)
        return SS_PROVED;
    if (subject->plane && ss_pointer_atom(x)) {
        const SsExpr *unaligned = ss_unaligned_terms(knowledge, x, modulus);
        finding->quantity.suspect.scalar = unaligned->terms.length ? unaligned : NULL;
    }
    if (refute(subject, finding, ss_is_never_multiple, &modulus))
        return SS_VIOLATED;
    if (subject->hints && ss_known_divisor(&subject->hints->believed, x) % modulus == 0)
        return SS_ASSUMED;
    gint64 limit = finding->rule->range.high ? finding->rule->range.high : G_MAXINT64;
    SsNamedScalars scalars = ss_scalars_that_align(&subject->formatter, knowledge, x, modulus, limit);
    ss_finding_suggest(subject, finding, scalars, "%16=0");
    return SS_UNKNOWN;
}

static gboolean prove_range(const SsKnowledge *knowledge, const SsExpr *x, SsRange range)
{
    if (range.high == G_MAXINT64)
        return ss_prove_nonnegative(knowledge, ss_plus(x, -range.low));
    return ss_prove_within(knowledge, x, range);
}

static SsConditionState evaluate_range(SsSubject *subject, SsRuleFinding *finding)
{
    const SsKnowledge *knowledge = &subject->tile->knowledge;
    const SsQuantity *quantity = &finding->quantity;
    SsRange range = finding->rule->range;
    if (!quantity->value)
        return SS_ASSUMED;
    if (prove_range(knowledge, quantity->value, range))
        return !quantity->worst || prove_range(knowledge, quantity->worst, range) ? SS_PROVED : SS_ASSUMED;
    if (!refute(subject, finding, ss_is_never_within, &range))
        return SS_ASSUMED;
    SsRange not_above = {G_MININT32, range.high};
    finding->is_too_large =
        ss_find_witness(subject->tile, quantity->value, ss_is_never_within, &not_above, NULL) != NULL;
    return SS_VIOLATED;
}

static SsPhrase needed_text(SsSubject *subject, const SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    SsRange range = finding->rule->range;
    if (finding->modulus)
        return ss_phrase(arena, "multiple of %d bytes", (int)finding->modulus);
    const char *span =
        ss_arena_printf(arena, "%" G_GINT64_FORMAT "..2^%d", range.low, __builtin_ctzll(range.high));
    return in_unit(subject, finding->quantity.unit, span);
}

static SsRuleFinding evaluate(SsSubject *subject, const SsRule *rule, guint axis)
{
    SsRuleFinding finding = {
        .rule = rule, .condition.code = rule->code, .quantity = rule->field(subject, axis)};
    const SsQuantity *quantity = &finding.quantity;
    SsCondition *condition = &finding.condition;
    finding.modulus = rule->modulus ? MAX(rule->modulus, quantity->least_modulus) : 0;
    guint limits_hit = ss_pool_limits_hit(subject->tile->analysis->pool);
    if (quantity->value && rule->unless && ss_prove(&subject->tile->knowledge, rule->unless(subject, axis)))
        condition->state = SS_PROVED;
    else
        condition->state =
            rule->modulus ? evaluate_multiple(subject, &finding) : evaluate_range(subject, &finding);
    gboolean is_descriptor = subject->tile->access.form == SS_FORM_DESCRIPTOR && !subject->compensation;
    if (is_descriptor && rule->descriptor_modulus && condition->state >= SS_UNKNOWN)
        finding.modulus = rule->descriptor_modulus;
    condition->found = quantity->found.english ? quantity->found : ss_quantity_text(subject, quantity);
    gboolean is_open = condition->state == SS_ASSUMED || condition->state == SS_UNKNOWN;
    if (is_open && ss_pool_limits_hit(subject->tile->analysis->pool) != limits_hit)
        condition->found =
            ss_phrase_of(ss_subject_arena(subject), "%s (%s)", condition->found,
                         ss_phrase(ss_subject_arena(subject), "the prover stopped at its limit"));
    condition->needed = quantity->needed.english ? quantity->needed : needed_text(subject, &finding);
    return finding;
}

static gboolean concerns(const SsSubject *subject, const SsRule *rule, guint axis)
{
    guint from_last = subject->surface.rank - 1 - axis;
    if (rule->is_for_stores && subject->tile->access.direction != SS_STORE)
        return FALSE;
    switch (rule->axes) {
    case SS_COLUMNS:
        return from_last == 0;
    case SS_ROWS:
        return from_last == 1;
    case SS_OUTER_AXES:
        return from_last > 0;
    default:
        return TRUE;
    }
}

SsRuleFindings ss_evaluate_rules(SsSubject *subject, const SsRule *rules)
{
    SsRuleFindings findings = {0};
    for (const SsRule *rule = rules; rule->field || rule->test; rule++) {
        SsRuleFinding tested = {.rule = rule, .condition.code = rule->code};
        if (rule->test && rule->test(subject, &tested))
            SS_APPEND(ss_subject_arena(subject), findings, tested);
        for (guint axis = 0; rule->code && rule->field && axis < subject->surface.rank; axis++)
            if (concerns(subject, rule, axis))
                SS_APPEND(ss_subject_arena(subject), findings, evaluate(subject, rule, axis));
    }
    return findings;
}

static const SsExpr *predicate_of(const SsSubject *subject, const SsRule *rule, guint axis,
                                  const SsQuantity *quantity)
{
    const SsExpr *x = quantity->value;
    const SsExpr *holds = rule->modulus ? ss_multiple_of(x, MAX(rule->modulus, quantity->least_modulus))
                                        : ss_nonnegative(ss_plus(x, -rule->range.low));
    if (!rule->modulus && rule->range.high != G_MAXINT64)
        holds = ss_and(holds, ss_less_or_equal(x, ss_constant(x->pool, rule->range.high)));
    return rule->unless ? ss_or(holds, rule->unless(subject, axis)) : holds;
}

/* FALSE, with the quantity to blame, if the rule is refuted. */
static gboolean guard_field(SsSubject *subject, const SsRule *rule, SsQuantity *quantity)
{
    for (guint axis = 0; axis < subject->surface.rank; axis++) {
        *quantity = concerns(subject, rule, axis) ? rule->field(subject, axis) : (SsQuantity){0};
        if (quantity->value && !ss_tile_require(subject->tile, predicate_of(subject, rule, axis, quantity)))
            return FALSE;
    }
    return TRUE;
}

static gboolean guard_test(SsSubject *subject, const SsRule *rule)
{
    if (rule->predicate)
        return ss_tile_require(subject->tile, rule->predicate(subject));
    SsRuleFinding finding = {.rule = rule};
    return !rule->test(subject, &finding) || finding.condition.state == SS_PROVED;
}

SsObstacle ss_guard_rules(SsSubject *subject, const SsRule *rules)
{
    SsQuantity blamed = {0};
    for (const SsRule *rule = rules; rule->field || rule->test; rule++)
        if (rule->field && rule->obstacle && !guard_field(subject, rule, &blamed))
            return (SsObstacle){rule->obstacle, blamed.suspect.scalar, FALSE};
    return (SsObstacle){0};
}

SsRemarkCode ss_guard_every_rule(SsSubject *subject, const SsRule *rules)
{
    SsQuantity blamed = {0};
    for (const SsRule *rule = rules; rule->field || rule->test; rule++)
        if (rule->field ? !guard_field(subject, rule, &blamed) : !guard_test(subject, rule))
            return rule->code;
    return SS_NO_CODE;
}
