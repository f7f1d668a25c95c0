#include "compare/aspects.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/instruction.h"
#include "model/light.h"
#include "model/spelling.h"

/* One aspect of one access. */
typedef struct {
    const char *name;
    const char *label;
    const char *text;
    const char *shown;
    SsFingerprint print;
} Reading;

typedef struct {
    SsArena *arena;
    SsMeaning *meaning;
    const SsAccess *access;
    const SsOp *op;
    SS_LIST(Reading) readings;
} Reader;

static void read_word(Reader *reader, const char *name, const char *label, const char *word,
                      const char *shown)
{
    SS_APPEND(reader->arena, reader->readings,
              ((Reading){name, label, word, word && shown ? shown : word, ss_fingerprint_text(word)}));
}

static void read_expression(Reader *reader, const char *name, const char *label, const SsFormula *expression)
{
    const char *text = ss_formula_text(reader->arena, expression);
    SS_APPEND(reader->arena, reader->readings,
              ((Reading){name, label, text, text, ss_meaning_of(reader->meaning, reader->op, expression)}));
}

static void read_axes(Reader *reader, const char *name, const char *label, glong member, const char *absent)
{
    SsAxes axes = reader->access->axes;
    Reading reading = {name, label, NULL, NULL, 0};
    if (ss_axes_have(axes, member)) {
        reading.text = reading.shown =
            ss_arena_adopt(reader->arena, ss_format_axes(axes, member, absent), g_free);
        reading.print = ss_meaning_of_axes(reader->meaning, reader->op, axes, member);
    }
    SS_APPEND(reader->arena, reader->readings, reading);
}

/* Of a plainly strided access, base, strides and offsets say all that the address would. */
static gboolean needs_address(const SsAccess *access)
{
    gboolean is_strided = access && access->axes.length && access->base;
    for (guint i = 0; is_strided && i < access->axes.length; i++)
        is_strided = access->axes.items[i].stride && access->axes.items[i].offset;
    return access && (!is_strided || access->raise == SS_GUARDED);
}

static void read_facts(Reader *reader, gboolean with_address)
{
    const SsAccess *access = reader->access;
    read_word(reader, "tile", _("tile"), ss_arena_adopt(reader->arena, ss_format_tile(access), g_free), NULL);
    read_word(reader, "form", _("form"), ss_form_names[access->form], NULL);
    read_expression(reader, "address", _("address"), with_address ? access->address : NULL);
    read_expression(reader, "base", _("base"), access->base);
    read_axes(reader, "strides", _("strides"), G_STRUCT_OFFSET(SsAxis, stride), "?");
    read_axes(reader, "offsets", _("offsets"), G_STRUCT_OFFSET(SsAxis, offset), "?");
    read_axes(reader, "lower_bounds", _("from"), G_STRUCT_OFFSET(SsAxis, lower_bound), "-");
    read_axes(reader, "bounds", _("bounds"), G_STRUCT_OFFSET(SsAxis, bound), "-");
    read_expression(reader, "mask", _("mask"), access->mask == SS_MASK_OTHER ? access->predicate : NULL);
    read_expression(reader, "active_if", _("active if"), access->active_if);
    read_expression(reader, "guard", _("guard"), access->guard);
}

static void read_verdicts(Reader *reader)
{
    const SsAccess *access = reader->access;
    read_word(reader, "raise", _("raising"), ss_raise_names[access->raise], ss_raise_label(access->raise));
    read_word(reader, "verdict", _("verdict"), ss_verdict_names[access->verdict],
              ss_verdict_label(access->verdict));
    read_word(reader, "order", _("order"), ss_order_names[access->order], ss_order_label(access->order));
    read_word(reader, "compiler", _("compiler"), ss_compiler_choice_names[access->compiler_choice],
              ss_describe_compiler_choice(reader->arena, access));
}

/* What the compiler makes of an access as it is written, from the best to the worst. */
typedef enum { BLOCK_OP, CUT_SMALL, NO_BLOCK_OP } Outcome;

static Outcome outcome_of(const SsAccess *access)
{
    SsPrediction decision = ss_access_decision(access);
    if (!decision.is_block)
        return NO_BLOCK_OP;
    return decision.is_slow ? CUT_SMALL : BLOCK_OP;
}

/* An outcome that is not known is no difference. That a scalar or a single row is no block says nothing. */
static gboolean have_outcomes(const SsAccessPair *pair)
{
    gboolean matters = FALSE;
    for (guint side = 0; side < 2; side++) {
        const SsAccess *access = pair->accesses[side];
        if (access && !ss_access_decision(access).is_known)
            return FALSE;
        matters |= access && (access->verdict != SS_NOT_APPLICABLE || outcome_of(access) != NO_BLOCK_OP);
    }
    return matters;
}

static void read_outcome(Reader *reader)
{
    static const char *const names[] = {"block-op", "cut-small", "no-block-op"};
    SsPrediction decision = ss_access_decision(reader->access);
    read_word(reader, "as_written", _("as written"), names[outcome_of(reader->access)],
              ss_describe_prediction(reader->arena, &decision));
}

const SsCondition *ss_condition_with_code(const SsAccess *access, SsRemarkCode code)
{
    for (guint i = 0; access && i < access->conditions.length; i++)
        if (access->conditions.items[i].code == code)
            return &access->conditions.items[i];
    return NULL;
}

static gboolean is_in_the_way(const SsCondition *condition)
{
    return condition && condition->state >= SS_UNKNOWN;
}

static void add_aspect(SsArena *arena, SsAccessPair *pair, const Reading *first, const Reading *second)
{
    if (!first->text && !second->text)
        return;
    const Reading *named = first->name ? first : second;
    SsAspect aspect = {named->name,
                       named->label,
                       {first->text, second->text},
                       {first->shown ? first->shown : "–", second->shown ? second->shown : "–"},
                       pair->accesses[0] && pair->accesses[1] && first->print != second->print};
    SS_APPEND(arena, pair->aspects, aspect);
    pair->differs |= aspect.differs;
}

static Reading read_condition(const SsCondition *condition)
{
    if (!condition)
        return (Reading){0};
    return (Reading){ss_code_name(condition->code), ss_code_name(condition->code),
                     ss_condition_state_names[condition->state], ss_condition_state_label(condition->state),
                     1 + condition->state};
}

/* Only those that stand in the way of either access. */
static void add_conditions(SsArena *arena, SsAccessPair *pair)
{
    for (guint side = 0; side < 2; side++) {
        for (guint i = 0; pair->accesses[side] && i < pair->accesses[side]->conditions.length; i++) {
            SsRemarkCode code = pair->accesses[side]->conditions.items[i].code;
            const SsCondition *both[] = {ss_condition_with_code(pair->accesses[0], code),
                                         ss_condition_with_code(pair->accesses[1], code)};
            Reading readings[] = {read_condition(both[0]), read_condition(both[1])};
            if (is_in_the_way(both[side]) && !(side && is_in_the_way(both[0])))
                add_aspect(arena, pair, &readings[0], &readings[1]);
        }
    }
}

/* How far an access is from a block op: by its verdict, then its raising, then the compiler's mark. */
static guint distance(const SsAccess *access)
{
    enum { RAISINGS = SS_SKIPPED + 1 };
    guint raise = access->raise == SS_NOT_NEEDED ? SS_RAISED : access->raise;
    return (access->verdict * RAISINGS + raise) * 2 + (access->compiler_choice == SS_COMPILER_UNMARKED);
}

/* What the compiler does counts before what it could do. */
static guint worse_of(const SsAccessPair *pair)
{
    const SsAccess *first = pair->accesses[0];
    const SsAccess *second = pair->accesses[1];
    if (!first || !second)
        return SS_NEITHER_SIDE;
    if (have_outcomes(pair) && outcome_of(first) != outcome_of(second))
        return outcome_of(second) > outcome_of(first);
    return distance(first) == distance(second) ? SS_NEITHER_SIDE : distance(second) > distance(first);
}

void ss_compare_aspects(SsArena *arena, const SsMatch *match, SsAccessPair *pair)
{
    const SsAccess *const *accesses = pair->accesses;
    Reader readers[2] = {0};
    for (guint side = 0; side < 2; side++) {
        if (!accesses[side])
            continue;
        readers[side] = (Reader){arena, match->meanings[side], accesses[side], pair->ops[side], {0}};
        read_facts(&readers[side], needs_address(accesses[0]) || needs_address(accesses[1]));
        read_verdicts(&readers[side]);
        if (have_outcomes(pair))
            read_outcome(&readers[side]);
    }
    const Reading none = {0};
    for (guint i = 0; i < MAX(readers[0].readings.length, readers[1].readings.length); i++) {
        const Reading *first = accesses[0] ? &readers[0].readings.items[i] : &none;
        const Reading *second = accesses[1] ? &readers[1].readings.items[i] : &none;
        add_aspect(arena, pair, first, second);
    }
    add_conditions(arena, pair);
    pair->differs |= !accesses[0] || !accesses[1];
    pair->worse = worse_of(pair);
}
