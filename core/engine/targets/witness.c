#include "engine/targets/witness.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/dataflow/format.h"

enum { MAX_VARIABLES = 8, LAST_TRIED = 2 };

typedef struct {
    const SsIrOp *access;
    const SsAtom *variables[MAX_VARIABLES];
    guint count;
    const SsAtom *raised; /* the one that is not 0, or NULL */
    gint64 value;
} Execution;

static gboolean is_free(const Execution *execution, const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    if (symbol && symbol->kind == SS_SYMBOL_COUNTER)
        return symbol->join->kind != SS_JOIN_BLOCK && ss_op_is_inside(execution->access, symbol->join->op);
    return atom->kind == SS_ATOM_INDEX || (symbol && symbol->kind == SS_SYMBOL_PROGRAM_ID);
}

static gboolean note_variable(const SsAtom *atom, const void *data)
{
    Execution *execution = (Execution *)data;
    gboolean is_new = is_free(execution, atom) && execution->count < MAX_VARIABLES;
    for (guint i = 0; is_new && i < execution->count; i++)
        is_new = execution->variables[i] != atom;
    if (is_new)
        execution->variables[execution->count++] = atom;
    return FALSE;
}

static const SsExpr *value_in(const SsAtom *atom, void *data)
{
    const Execution *execution = data;
    if (!is_free(execution, atom))
        return NULL;
    return ss_constant(atom->alone->pool, atom == execution->raised ? execution->value : 0);
}

/* What is known in that execution. FALSE if it does not reach the access. */
static gboolean is_allowed(const SsTile *tile, Execution *execution, SsKnowledge *known)
{
    if (execution->raised && execution->value > ss_range(execution->raised->alone).high)
        return FALSE;
    const SsExpr *all = ss_constant(tile->analysis->pool, TRUE);
    SS_EACH (condition, tile->knowledge.others)
        all = ss_and(all, ss_rewrite(*condition, value_in, execution));
    ss_knowledge_add(known, all);
    SS_EACH (multiple, tile->knowledge.multiples)
        if (multiple->modulus)
            ss_knowledge_add(
                known, ss_multiple_of(ss_rewrite(multiple->expr, value_in, execution), multiple->modulus));
    return !all->is_lost && !ss_equals(ss_unproved_part(&(SsKnowledge){0}, all), FALSE);
}

static SsPhrase describe(const SsTile *tile, const Execution *execution)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, execution->access);
    SsArena *arena = tile->analysis->arena;
    SsPhrase all = {0};
    for (guint i = 0; i < execution->count; i++) {
        const SsAtom *atom = execution->variables[i];
        g_assert(atom);
        long long value = atom == execution->raised ? execution->value : 0;
        SsPhrase one = ss_phrase(arena, "iteration %lld", value);
        if (!atom->symbol || !atom->symbol->join)
            one = ss_verbatim(ss_arena_printf(arena, "%s = %lld", ss_format(&formatter, atom->alone), value));
        all = i ? ss_phrase_of(arena, "%s, %s", all, one) : one;
    }
    return all;
}

const SsExpr *ss_find_witness(const SsTile *tile, const SsExpr *x, SsFailureTest fails, const void *data,
                              SsPhrase *where)
{
    if (fails(&tile->knowledge, x, data) && ss_is_constant(x))
        return x;
    Execution execution = {.access = tile->access.op};
    ss_find_atom(x, note_variable, &execution);
    for (guint trial = 0; trial <= LAST_TRIED * execution.count; trial++) {
        execution.raised = trial ? execution.variables[(trial - 1) % execution.count] : NULL;
        execution.value = trial ? 1 + (trial - 1) / execution.count : 0;
        const SsExpr *there = ss_rewrite(x, value_in, &execution);
        SsKnowledge known = {0};
        if (!there->is_lost && fails(&tile->knowledge, there, data) && is_allowed(tile, &execution, &known) &&
            fails(&known, there, data)) {
            if (where)
                *where = describe(tile, &execution);
            return there;
        }
    }
    return NULL;
}

gboolean ss_is_never_multiple(const SsKnowledge *knowledge, const SsExpr *x, const void *modulus)
{
    gint64 unit = ss_gcd(ss_known_divisor(knowledge, ss_plus(x, -x->constant)), *(const gint64 *)modulus);
    return x->constant % unit != 0;
}

gboolean ss_is_never_within(const SsKnowledge *knowledge, const SsExpr *x, const void *range)
{
    const SsRange *allowed = range;
    return ss_prove_nonnegative(knowledge, ss_plus(ss_times(x, -1), allowed->low - 1)) ||
           (allowed->high < G_MAXINT64 && ss_prove_nonnegative(knowledge, ss_plus(x, -allowed->high - 1)));
}
