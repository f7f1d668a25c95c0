#include "engine/targets/conditions.h"

#include "engine/algebra/algebra.h"
#include "engine/targets/witness.h"

SsRuleFinding *ss_judge_note(SsJudge *judge, SsRemarkCode name, SsConditionState state, SsPhrase found,
                             SsPhrase needed)
{
    SsRuleFinding *finding = SS_PUSH(judge->tile->analysis->arena, judge->judgement.findings);
    finding->condition = (SsCondition){.code = name, .state = state, .found = found, .needed = needed};
    return finding;
}

void ss_judge_suggest(SsJudge *judge, SsRuleFinding *finding, SsNamedScalars scalars, const char *relation)
{
    finding->scalars = scalars;
    /* Values in different regions may have one name, which --assume would refuse. */
    if (scalars.length && ss_names_look_up(judge->formatter.names, scalars.items[0].name).length == 1)
        finding->condition.assumption =
            ss_arena_printf(judge->tile->analysis->arena, "%s%s", scalars.items[0].name, relation);
}

static SsRuleFinding *note_quantity(SsJudge *judge, SsRemarkCode name, SsConditionState state,
                                    SsQuantity quantity, SsPhrase needed)
{
    SsRuleFinding *finding = ss_judge_note(judge, name, state, quantity.text, needed);
    finding->suspect = quantity.suspect;
    return finding;
}

static const SsExpr *note_witness(SsJudge *judge, SsRuleFinding *finding, const SsExpr *x,
                                  SsFailureTest fails, const void *data)
{
    SsPhrase where = {0};
    const SsExpr *there = ss_find_witness(judge->tile, x, fails, data, &where);
    if (there)
        finding->condition.state = SS_VIOLATED;
    if (where.english)
        finding->condition.witness = ss_phrase_of(
            judge->tile->analysis->arena, "%s: %s", where,
            ss_verbatim(ss_format_address(&judge->formatter, there, judge->tile->element_bytes)));
    return there;
}

void ss_judge_ask_for_multiple(SsJudge *judge, SsRuleFinding *finding, gint64 modulus)
{
    finding->modulus = modulus;
    finding->condition.needed = ss_phrase(judge->tile->analysis->arena, "multiple of %d bytes", (int)modulus);
}

SsRuleFinding *ss_judge_multiple(SsJudge *judge, SsRemarkCode name, SsQuantity bytes, gint64 modulus)
{
    const SsKnowledge *knowledge = &judge->tile->knowledge;
    gboolean is_proved = bytes.value && ss_known_divisor(knowledge, bytes.value) % modulus == 0;
    SsRuleFinding *finding =
        note_quantity(judge, name, is_proved ? SS_PROVED : SS_UNKNOWN, bytes, (SsPhrase){0});
    ss_judge_ask_for_multiple(judge, finding, modulus);
    if (is_proved || !bytes.value)
        return finding;
    const SsExpr *unaligned = ss_unaligned_terms(knowledge, bytes.value, modulus);
    if (ss_pointer_atom(bytes.value))
        finding->suspect.scalar = unaligned->terms.length ? unaligned : NULL;
    if (note_witness(judge, finding, bytes.value, ss_is_never_multiple, &modulus))
        return finding;
    if (ss_known_divisor(&judge->hints->believed, bytes.value) % modulus == 0) {
        finding->condition.state = SS_ASSUMED;
        return finding;
    }
    gint64 limit = bytes.limit ? bytes.limit : G_MAXINT64;
    ss_judge_suggest(judge, finding,
                     ss_scalars_that_align(&judge->formatter, knowledge, bytes.value, modulus, limit),
                     "%16=0");
    return finding;
}

SsRuleFinding *ss_judge_range(SsJudge *judge, SsRemarkCode name, SsQuantity quantity, SsRange range,
                              SsPhrase needed)
{
    const SsKnowledge *knowledge = &judge->tile->knowledge;
    const SsExpr *x = quantity.value;
    gboolean is_proved =
        x && (range.high == G_MAXINT64 ? ss_prove_nonnegative(knowledge, ss_plus(x, -range.low))
                                       : ss_prove_within(knowledge, x, range));
    SsRuleFinding *finding = note_quantity(judge, name, is_proved ? SS_PROVED : SS_ASSUMED, quantity, needed);
    if (x && !is_proved)
        note_witness(judge, finding, x, ss_is_never_within, &range);
    return finding;
}
