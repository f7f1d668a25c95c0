/* The pool counts the searches that a limit cuts short, and no others. */
#include "engine/algebra/operators.h"
#include "engine/algebra/prover.h"

static const SsExpr *unknown(SsPool *pool, guint number)
{
    SsSymbol symbol = {.kind = SS_SYMBOL_PROGRAM_ID, .axis = number, .range = SS_ANY_RANGE, .divisor = 1};
    return ss_scalar_symbol(pool, ss_symbol(pool, symbol));
}

/* Tries x0 >= 0, given x0 >= x1 >= ... in `links` steps, and that the last is at least `least`. */
static void assert_chain(guint links, gint64 least, gboolean is_proved, guint limits_hit)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPool *pool = ss_pool_new(arena);
    SsKnowledge knowledge = {0};
    for (guint i = 0; i < links; i++)
        ss_knowledge_add(&knowledge, ss_less_or_equal(unknown(pool, i + 1), unknown(pool, i)));
    ss_knowledge_add(&knowledge, ss_nonnegative(ss_plus(unknown(pool, links), -least)));
    for (guint round = 1; round <= 2; round++) {
        g_assert_cmpint(ss_prove_nonnegative(&knowledge, unknown(pool, 0)), ==, is_proved);
        g_assert_cmpuint(ss_pool_limits_hit(pool), ==, round * limits_hit);
    }
}

static void test_depth(void)
{
    assert_chain(5, 0, TRUE, 0);
    assert_chain(6, 0, FALSE, 1);
    assert_chain(5, -1, FALSE, 0);
}

/* The search tries every subset of the known multiples. */
static guint limits_hit_by_sum_of(guint multiples)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPool *pool = ss_pool_new(arena);
    SsKnowledge knowledge = {0};
    const SsExpr *sum = ss_constant(pool, 0);
    for (guint i = 0; i < multiples; i++) {
        ss_knowledge_add(&knowledge, ss_multiple_of(unknown(pool, i), 16));
        sum = ss_add(sum, unknown(pool, i));
    }
    g_assert_cmpint(ss_known_divisor(&knowledge, sum), ==, 16);
    return ss_pool_limits_hit(pool);
}

static void test_steps(void)
{
    g_assert_cmpuint(limits_hit_by_sum_of(8), ==, 0);
    g_assert_cmpuint(limits_hit_by_sum_of(9), ==, 1);
}

static void test_lost(void)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPool *pool = ss_pool_new(arena);
    g_assert_false(ss_prove(&(SsKnowledge){0}, ss_lost(pool)));
    g_assert_cmpuint(ss_pool_limits_hit(pool), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/depth", test_depth);
    g_test_add_func("/limits/steps", test_steps);
    g_test_add_func("/limits/lost", test_lost);
    return g_test_run();
}
