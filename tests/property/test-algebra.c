/* The simplifier and the prover, on random expressions whose values are worked out beside them. Numbers are
 * small and need no kernel, so boundaries are met far more often than in test-facts. */
#include "cases.h"
#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/algebra/prover.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/numbers.h"

enum { USUAL_CASES = 4000, SYMBOLS = 3, AXES = 2, POINTS = 96, STEPS = 12, LARGEST = 1 << 20 };

typedef struct {
    const SsExpr *expr;
    const char *text;
    gint64 values[POINTS];
    gboolean is_boolean;
} Sample;

typedef struct {
    SsArena *arena;
    SsPool *pool;
    GRand *random;
    SS_LIST(const Sample *) samples; /* the symbols and the indices come first */
    gboolean is_void[POINTS];        /* something divides by zero or grows large there */
} World;

static int below(World *world, int limit)
{
    return g_rand_int_range(world->random, 0, limit);
}

static Sample *new_sample(World *world, const SsExpr *expr, const char *text)
{
    Sample *sample = SS_NEW(world->arena, Sample);
    sample->expr = expr;
    sample->text = text;
    return sample;
}

static void add_symbol(World *world, guint number)
{
    static const SsRange RANGES[] = {{G_MININT32, G_MAXINT32},
                                     {0, G_MAXINT32},
                                     {0, G_MAXINT64},
                                     {G_MININT64, G_MAXINT64},
                                     {1, 100},
                                     {-20, 0},
                                     {0, 16}};
    static const gint64 DIVISORS[] = {1, 1, 1, 2, 3, 4, 16};
    SsRange range = RANGES[below(world, G_N_ELEMENTS(RANGES))];
    gint64 divisor = DIVISORS[below(world, G_N_ELEMENTS(DIVISORS))];
    SsSymbol *symbol = ss_symbol(world->pool, (SsSymbol){.axis = number, .range = range, .divisor = divisor});
    Sample *sample = new_sample(world, ss_scalar_symbol(world->pool, symbol),
                                ss_arena_printf(world->arena, "%c", 'x' + number));
    for (guint point = 0; point < POINTS; point++) {
        int reach = below(world, 4) ? 4 : 70;
        do
            sample->values[point] = divisor * (below(world, 2 * reach + 1) - reach);
        while (sample->values[point] < range.low || sample->values[point] > range.high);
    }
    SS_APPEND(world->arena, world->samples, sample);
}

static void add_index(World *world, guint axis)
{
    int size = 2 << below(world, 4);
    Sample *sample = new_sample(world, ss_index(world->pool, axis, size),
                                ss_arena_printf(world->arena, "i%u<%d>", axis, size));
    for (guint point = 0; point < POINTS; point++)
        sample->values[point] = below(world, size);
    SS_APPEND(world->arena, world->samples, sample);
}

static const Sample *pick_constant(World *world)
{
    static const gint64 NUMBERS[] = {0, 1, 1, 2, 2, 3, 4, 4, 6, 7, 8, 8, 15, 16, 16, 32, -1, -1, -2, -4, -7};
    gint64 number = NUMBERS[below(world, G_N_ELEMENTS(NUMBERS))];
    Sample *sample =
        new_sample(world, ss_constant(world->pool, number), ss_arena_printf(world->arena, "%d", (int)number));
    for (guint point = 0; point < POINTS; point++)
        sample->values[point] = number;
    return sample;
}

static const Sample *pick(World *world)
{
    int count = (int)world->samples.length;
    int kind = below(world, 3);
    return world->samples.items[kind == 0 ? count - 1 : below(world, kind == 1 ? SYMBOLS + AXES : count)];
}

/* NULL if a few tries find none. */
static const Sample *pick_boolean(World *world)
{
    for (int tries = 0; tries < STEPS; tries++) {
        const Sample *sample = world->samples.items[below(world, (int)world->samples.length)];
        if (sample->is_boolean)
            return sample;
    }
    return NULL;
}

typedef enum {
    ADD,
    SUB,
    MUL,
    DIV,
    REM,
    LEAST,
    GREATEST,
    WRAP,
    WRAP_UNSIGNED,
    SELECT,
    LESS,
    EQUAL,
    MULTIPLE,
    AND,
    OR,
    NOT
} Operator;

static const char *const OPERATOR_NAMES[] = {"add",      "sub",  "mul",   "div",    "rem",  "min",
                                             "max",      "wrap", "uwrap", "select", "less", "equal",
                                             "multiple", "and",  "or",    "not"};

static const SsExpr *apply(Operator op, const SsExpr *a, const SsExpr *b, const SsExpr *condition, guint bits)
{
    static const SsExpr *(*const BINARY[])(const SsExpr *, const SsExpr *) = {
        ss_add, ss_sub,           ss_mul,   ss_div,         ss_rem, ss_min,
        ss_max, [LESS] = ss_less, ss_equal, [AND] = ss_and, ss_or};
    switch (op) {
    case WRAP:
    case WRAP_UNSIGNED:
        return ss_wrap(a, bits, op == WRAP);
    case SELECT:
        return ss_select(condition, a, b);
    case MULTIPLE:
        return ss_multiple_of(a, bits);
    case NOT:
        return ss_not(a);
    default:
        return ss_recombine(BINARY[op](a, b));
    }
}

static gint64 compute(Operator op, gint64 a, gint64 b, gint64 condition, guint bits)
{
    const gint64 results[] = {a + b,
                              a - b,
                              a * b,
                              b ? a / b : 0,
                              b ? a % b : 0,
                              MIN(a, b),
                              MAX(a, b),
                              ss_sign_extend(a, bits),
                              (gint64)ss_zero_extend(a, bits),
                              condition ? a : b,
                              a < b,
                              a == b,
                              a % bits == 0,
                              a && b,
                              a || b,
                              !a};
    return results[op];
}

/* Index arithmetic is mostly this. */
static void add_linear(World *world)
{
    const Sample *a = pick(world);
    const Sample *b = pick(world);
    gint64 factor = pick_constant(world)->values[0];
    gint64 offset = below(world, 2) ? pick_constant(world)->values[0] : 0;
    Sample *sample = new_sample(world, ss_plus(ss_add(ss_times(a->expr, factor), b->expr), offset),
                                ss_arena_printf(world->arena, "(%d*%.200s + %.200s + %d)", (int)factor,
                                                a->text, b->text, (int)offset));
    for (guint point = 0; point < POINTS; point++) {
        gint64 value = factor * a->values[point] + b->values[point] + offset;
        world->is_void[point] |= ABS(value) > LARGEST;
        sample->values[point] = world->is_void[point] ? 0 : value;
    }
    SS_APPEND(world->arena, world->samples, sample);
}

static void add_operation(World *world)
{
    static const Operator OPERATORS[] = {
        ADD,      ADD,  ADD,           ADD,    SUB,  SUB,  MUL,  MUL,  MUL,   DIV,      DIV, REM, REM, LEAST,
        GREATEST, WRAP, WRAP_UNSIGNED, SELECT, LESS, LESS, LESS, LESS, EQUAL, MULTIPLE, AND, OR,  NOT};
    Operator op = OPERATORS[below(world, G_N_ELEMENTS(OPERATORS))];
    const Sample *a = op >= AND ? pick_boolean(world) : pick(world);
    const Sample *b = op >= AND                                          ? pick_boolean(world)
                      : below(world, op >= MUL && op <= REM ? 4 : 8) < 3 ? pick_constant(world)
                                                                         : pick(world);
    const Sample *condition = op == SELECT ? pick_boolean(world) : a;
    guint bits = 2 + below(world, 7);
    if (!a || !b || !condition || ((op == DIV || op == REM) && ss_equals(b->expr, 0)))
        return;
    Sample *sample =
        new_sample(world, apply(op, a->expr, b->expr, condition->expr, bits),
                   ss_arena_printf(world->arena, "%s/%u(%.200s, %.200s, %.200s)", OPERATOR_NAMES[op], bits,
                                   a->text, b->text, op == SELECT ? condition->text : ""));
    sample->is_boolean = op >= LESS;
    for (guint point = 0; point < POINTS; point++) {
        gint64 value = compute(op, a->values[point], b->values[point], condition->values[point], bits);
        world->is_void[point] |= ABS(value) > LARGEST || ((op == DIV || op == REM) && !b->values[point]);
        sample->values[point] = world->is_void[point] ? 0 : value;
    }
    SS_APPEND(world->arena, world->samples, sample);
}

static gboolean look_up(const SsValuation *valuation, const SsSymbol *symbol,
                        G_GNUC_UNUSED const gint64 *indices, gint64 *number)
{
    *number = ((const gint64 *)valuation->data)[symbol->axis];
    return TRUE;
}

static gboolean may_equal(const World *world, const SsExpr *expr, guint point, gint64 value)
{
    gint64 symbols[SYMBOLS];
    SsValuation valuation = {.symbol = look_up, .data = symbols};
    for (guint i = 0; i < SYMBOLS + AXES; i++)
        *(i < SYMBOLS ? &symbols[i] : &valuation.indices[i - SYMBOLS]) =
            world->samples.items[i]->values[point];
    gint64 number = 0;
    return !ss_evaluate(expr, &valuation, &number) || number == value;
}

/* Names the claim that is false at some point where `premises` hold. */
static const char *find_false_claim(World *world, const Sample *sample, const Sample *const premises[2])
{
    SsKnowledge knowledge = {0};
    for (int i = 0; i < 2; i++)
        if (premises[i])
            ss_knowledge_add(&knowledge, premises[i]->expr);
    const SsExpr *expr = sample->expr;
    const SsExpr *simplified = ss_simplify_lanes(&knowledge, expr);
    const SsExpr *unproved = sample->is_boolean ? ss_unproved_part(&knowledge, expr) : expr;
    SsRange seen = {G_MAXINT64, G_MININT64};
    gint64 divisor = ss_known_divisor(&knowledge, expr);
    SsRange range = ss_range(expr);
    for (guint point = 0; point < POINTS; point++) {
        gint64 value = sample->values[point];
        if (world->is_void[point] || (premises[0] && !premises[0]->values[point]) ||
            (premises[1] && !premises[1]->values[point]))
            continue;
        const char *claim = !may_equal(world, expr, point, value)         ? "its canonical form"
                            : value < range.low || value > range.high     ? "its range"
                            : (divisor ? value % divisor : value) != 0    ? "its divisor"
                            : !may_equal(world, simplified, point, value) ? "its simplified form"
                            : !may_equal(world, unproved, point, value)   ? "its unproved part"
                                                                          : NULL;
        if (claim)
            return claim;
        seen = ss_range_union(seen, (SsRange){value, value});
    }
    /* Bounds that only just fail are the likeliest to be proved by mistake. */
    gboolean is_too_tight =
        seen.low <= seen.high && (ss_prove(&knowledge, ss_less(ss_constant(world->pool, seen.low), expr)) ||
                                  ss_prove(&knowledge, ss_less(expr, ss_constant(world->pool, seen.high))));
    return is_too_tight ? "a proved bound" : NULL;
}

static char *find_fault(guint seed, G_GNUC_UNUSED void *data)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    World world = {.arena = arena, .pool = ss_pool_new(arena), .random = random};
    for (guint i = 0; i < SYMBOLS; i++)
        add_symbol(&world, i);
    for (guint axis = 0; axis < AXES; axis++)
        add_index(&world, axis);
    for (int step = 0; step < STEPS; step++)
        (below(&world, 4) ? add_operation : add_linear)(&world);
    const Sample *const premises[][2] = {{NULL, NULL}, {pick_boolean(&world), pick_boolean(&world)}};
    for (gsize i = 0; i < G_N_ELEMENTS(premises); i++)
        SS_EACH (sample, world.samples) {
            const char *claim = find_false_claim(&world, *sample, premises[i]);
            if (claim)
                return g_strdup_printf("%s: %s is wrong, given %s and %s", (*sample)->text, claim,
                                       premises[i][0] ? premises[i][0]->text : "true",
                                       premises[i][1] ? premises[i][1]->text : "true");
        }
    return NULL;
}

static void test_random_expressions(void)
{
    try_cases(USUAL_CASES, find_fault, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/algebra/random-expressions", test_random_expressions);
    return g_test_run();
}
