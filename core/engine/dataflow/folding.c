#include "engine/dataflow/folding.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"

enum { MAX_CANDIDATES_FOR_ATOM = 32, MAX_FOLDS = 64 };

typedef struct {
    SsIrValue *value;
    const SsExpr *fact;
    const SsExpr *lead; /* its term with its newest atom */
} Candidate;

typedef SS_LIST(Candidate) Candidates;

struct SsFolder {
    const SsAnalysis *analysis;
    GHashTable *by_atom; /* the newest atom of a fact -> Candidates */
    GHashTable *avoided;
};

SsFolder *ss_folder_new(const SsAnalysis *analysis)
{
    SsFolder *folder = SS_NEW(analysis->arena, SsFolder);
    *folder = (SsFolder){analysis, ss_arena_table(analysis->arena, NULL, NULL),
                         ss_arena_table(analysis->arena, NULL, NULL)};
    return folder;
}

void ss_folder_avoid(SsFolder *folder, const SsIrValue *value)
{
    g_hash_table_add(folder->avoided, (void *)value);
}

gboolean ss_folder_avoids(const SsFolder *folder, const SsAtom *atom)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_VALUE &&
           g_hash_table_contains(folder->avoided, atom->symbol->value);
}

static gboolean is_counter(const SsAtom *atom)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_COUNTER;
}

void ss_folder_add(SsFolder *folder, SsIrValue *value)
{
    const SsExpr *fact = ss_fact(folder->analysis, value);
    const SsAtom *newest = NULL;
    const SsTerm *lead = NULL;
    SS_EACH (term, fact->terms)
        SS_EACH (atom, term->monomial->atoms)
            if (!newest || (*atom)->id > newest->id) {
                newest = *atom;
                lead = term;
            }
    if (!newest || (ss_as(fact, SS_ATOM_SYMBOL) && newest->symbol->kind == SS_SYMBOL_VALUE &&
                    !newest->symbol->rank && !ss_folder_avoids(folder, newest)))
        return;
    Candidates *candidates = g_hash_table_lookup(folder->by_atom, newest);
    if (!candidates)
        g_hash_table_insert(folder->by_atom, (void *)newest,
                            candidates = SS_NEW(folder->analysis->arena, Candidates));
    if (candidates->length < MAX_CANDIDATES_FOR_ATOM)
        SS_APPEND(folder->analysis->arena, *candidates,
                  ((Candidate){value, fact, ss_term_expr(fact->pool, lead)}));
}

static const SsExpr *alias_of(const Candidate *candidate)
{
    const SsType *type = candidate->value->type;
    SsSymbol alias = {.kind = SS_SYMBOL_VALUE,
                      .value = candidate->value,
                      .is_pointer = type->kind == SS_TYPE_POINTER,
                      .is_boolean = ss_type_is_boolean(type),
                      .range = ss_range(candidate->fact),
                      .divisor = ss_divisor(candidate->fact)};
    return ss_scalar_symbol(candidate->fact->pool, ss_symbol(candidate->fact->pool, alias));
}

/* Counters and program ids cost more than their size: they have no name, and no value at hand. */
static guint cost(const SsFolder *folder, const SsExpr *expr)
{
    guint total = 2 * expr->size;
    SS_EACH (term, expr->terms)
        SS_EACH (atom, term->monomial->atoms)
            if (is_counter(*atom) || ss_folder_avoids(folder, *atom))
                total += 9;
            else if ((*atom)->symbol && (*atom)->symbol->kind != SS_SYMBOL_VALUE)
                total += 1;
    return total;
}

static const SsExpr *best_fold(const SsFolder *folder, const SsExpr *expr)
{
    const SsExpr *best = expr;
    SS_EACH (term, expr->terms)
        SS_EACH (atom, term->monomial->atoms) {
            const Candidates *candidates = g_hash_table_lookup(folder->by_atom, *atom);
            for (guint i = 0; candidates && i < candidates->length; i++) {
                const Candidate *candidate = &candidates->items[i];
                const SsExpr *share = ss_divide_by_term(ss_term_expr(expr->pool, term), candidate->lead);
                const SsAtom *pointer = ss_pointer_atom(candidate->fact);
                if (!share || (pointer && (!ss_equals(share, 1) || pointer != ss_pointer_atom(expr))))
                    continue;
                const SsExpr *folded =
                    ss_add(expr, ss_mul(share, ss_sub(alias_of(candidate), candidate->fact)));
                if (cost(folder, folded) < cost(folder, best))
                    best = folded;
            }
        }
    return best;
}

const SsExpr *ss_fold(const SsFolder *folder, const SsExpr *expr)
{
    const SsExpr *previous = NULL;
    for (guint i = 0; i < MAX_FOLDS && expr != previous; i++) {
        previous = expr;
        expr = best_fold(folder, expr);
    }
    return expr;
}
