/* Transfer functions for integer arithmetic. An i1 is 0 or 1; every wider integer is read as signed. */
#include "engine/dataflow/analysis-private.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

enum { WIDEST_WRAP = 62, MAX_TABLE_CONSTANT = 4096 };

typedef struct {
    const SsIrOp *op;
    SsPool *pool;
    const SsType *type;
    const SsType *operand_type;
    const SsExpr *x, *y, *z;
} Operands;

typedef const SsExpr *(*Transfer)(const Operands *in);

static const SsExpr *wrapped(const Operands *in, const SsExpr *exact)
{
    if (in->type->bits <= WIDEST_WRAP)
        return ss_wrap(exact, in->type->bits, TRUE);
    SsRange range = ss_range(exact);
    return range.low > G_MININT64 && range.high < G_MAXINT64 ? exact : NULL;
}

/* i32 and i64 are assumed not to overflow, unless the constants alone show that they do. */
static const SsExpr *arithmetic(const Operands *in, const SsExpr *exact)
{
    gboolean may_wrap = in->type->bits < 32 || (!exact->is_lost && !ss_symbol_in(exact));
    return may_wrap ? wrapped(in, exact) : exact;
}

/* A table such as dense<[0, 4, 8, 12]> is as good as a range. */
static const SsExpr *affine_table(const Operands *in, MlirAttribute table)
{
    gint64 count = ss_type_element_count(in->type);
    g_autofree gint64 *numbers = count <= MAX_TABLE_CONSTANT ? g_new(gint64, count) : NULL;
    if (!numbers || ss_attribute_integers(table, numbers, count) != count)
        return NULL;
    const SsExpr *fact = ss_constant(in->pool, numbers[0]);
    gint64 inner = 1;
    for (guint axis = in->type->rank; axis-- > 0; inner *= in->type->shape[axis]) {
        gint64 size = in->type->shape[axis];
        __int128 stride = size > 1 ? (__int128)numbers[inner] - numbers[0] : 0;
        for (gint64 i = 0; i < count; i++)
            if (i / inner % size > 0 &&
                (stride != (gint64)stride || (__int128)numbers[i] - numbers[i - inner] != stride))
                return NULL;
        fact = ss_add(fact, ss_times(ss_index(in->pool, axis, size), (gint64)stride));
    }
    return fact;
}

static const SsExpr *transfer_constant(const Operands *in)
{
    MlirAttribute uniform = ss_value_constant(ss_op_result(in->op));
    gint64 number = 0;
    if (mlirAttributeIsNull(uniform))
        return affine_table(in, ss_op_attribute(in->op, "value"));
    return ss_attribute_integers(uniform, &number, 1) && number != G_MININT64 ? ss_constant(in->pool, number)
                                                                              : NULL;
}

static const SsExpr *transfer_add(const Operands *in)
{
    return arithmetic(in, ss_recombine(ss_add(in->x, in->y)));
}

static const SsExpr *transfer_subtract(const Operands *in)
{
    return arithmetic(in, ss_sub(in->x, in->y));
}

static const SsExpr *transfer_multiply(const Operands *in)
{
    return arithmetic(in, ss_mul(in->x, in->y));
}

static const SsExpr *transfer_divide(const Operands *in)
{
    const SsExpr *quotient = ss_div(in->x, in->y);
    return in->type->bits < 32 ? wrapped(in, quotient) : quotient;
}

static const SsExpr *transfer_remainder(const Operands *in)
{
    return ss_rem(in->x, in->y);
}

static const SsExpr *as_unsigned(const Operands *in, const SsExpr *x)
{
    if (in->operand_type->bits <= WIDEST_WRAP)
        return ss_wrap(x, in->operand_type->bits, FALSE);
    return ss_is_nonnegative(x) ? x : NULL;
}

/* -1 unless x is a power of two that a wrap can be made from. */
static int exponent_of(const SsExpr *x)
{
    gboolean is_power = ss_is_constant(x) && x->constant > 0 && (x->constant & (x->constant - 1)) == 0;
    return is_power ? __builtin_ctzll(x->constant) : -1;
}

static const SsExpr *low_bits(const SsExpr *x, int count)
{
    return count ? ss_wrap(x, count, FALSE) : ss_constant(x->pool, 0);
}

static const SsExpr *transfer_unsigned(const Operands *in)
{
    static const SsExpr *(*const OPERATORS[])(const SsExpr *, const SsExpr *) = {[SS_ARITH_DIVUI] = ss_div,
                                                                                 [SS_ARITH_REMUI] = ss_rem,
                                                                                 [SS_ARITH_MINUI] = ss_min,
                                                                                 [SS_ARITH_MAXUI] = ss_max};
    if (ss_op_is(in->op, SS_ARITH_REMUI) && exponent_of(in->y) >= 0)
        return low_bits(in->x, exponent_of(in->y));
    const SsExpr *x = as_unsigned(in, in->x);
    const SsExpr *y = as_unsigned(in, in->y);
    if (!x || !y)
        return NULL;
    const SsExpr *exact = OPERATORS[in->op->kind](x, y);
    return x == in->x && y == in->y ? exact : wrapped(in, exact);
}

static const SsExpr *transfer_rounded_division(const Operands *in)
{
    if (!ss_is_nonnegative(in->x) || ss_range(in->y).low < 1)
        return NULL;
    const SsExpr *dividend =
        ss_op_is(in->op, SS_ARITH_FLOORDIVSI) ? in->x : ss_add(in->x, ss_plus(in->y, -1));
    return ss_div(dividend, in->y);
}

static const SsExpr *transfer_minimum(const Operands *in)
{
    return ss_min(in->x, in->y);
}

static const SsExpr *transfer_maximum(const Operands *in)
{
    return ss_max(in->x, in->y);
}

static const SsExpr *transfer_absolute(const Operands *in)
{
    return arithmetic(in, ss_max(in->x, ss_times(in->x, -1)));
}

static const SsExpr *transfer_shift(const Operands *in)
{
    if (!ss_is_constant(in->y) || in->y->constant < 0 || in->y->constant >= MIN(in->type->bits, WIDEST_WRAP))
        return NULL;
    int amount = (int)in->y->constant;
    gint64 factor = G_GINT64_CONSTANT(1) << amount;
    if (ss_op_is(in->op, SS_ARITH_SHLI)) {
        /* Shifting data, unlike an index, is how its top bits are dropped on purpose. */
        gboolean is_data = ss_find_atom(in->x, ss_is_tensor_symbol, NULL) || amount >= 16;
        const SsExpr *product = ss_times(in->x, factor);
        return is_data ? wrapped(in, product) : arithmetic(in, product);
    }
    const SsExpr *x = amount && ss_op_is(in->op, SS_ARITH_SHRUI) ? as_unsigned(in, in->x) : in->x;
    if (!x)
        return NULL;
    /* A shift rounds down and a division toward zero; they agree on a multiple of the factor. */
    const SsExpr *dividend = ss_is_nonnegative(x) ? x : ss_sub(x, low_bits(x, amount));
    return ss_div_by(dividend, factor);
}

static const SsExpr *and_constant(const SsExpr *x, const SsExpr *mask)
{
    if (!ss_is_constant(mask))
        return NULL;
    if (ss_is_constant(x))
        return ss_constant(x->pool, x->constant & mask->constant);
    int kept = exponent_of(ss_plus(mask, 1));
    int cleared = exponent_of(ss_times(mask, -1));
    if (cleared >= 0 && ss_is_nonnegative(x))
        return ss_times(ss_div_by(x, -mask->constant), -mask->constant);
    if (kept >= 0)
        return low_bits(x, kept);
    return cleared >= 0 ? ss_sub(x, low_bits(x, cleared)) : NULL;
}

static const SsExpr *transfer_bitwise_and(const Operands *in)
{
    if (in->x == in->y)
        return in->x;
    return ss_is_constant(in->y) ? and_constant(in->x, in->y) : and_constant(in->y, in->x);
}

static gboolean fits_below(const SsExpr *small, const SsExpr *aligned)
{
    gint64 divisor = ss_divisor(aligned);
    return divisor == 0 || ss_range_contains((SsRange){0, (divisor & -divisor) - 1}, ss_range(small));
}

static const SsExpr *transfer_bitwise_or(const Operands *in)
{
    gboolean is_xor = ss_op_is(in->op, SS_ARITH_XORI);
    if (ss_is_constant(in->x) && ss_is_constant(in->y))
        return ss_constant(in->pool,
                           is_xor ? in->x->constant ^ in->y->constant : in->x->constant | in->y->constant);
    const SsExpr *flipped = ss_equals(in->x, -1) ? in->y : in->x;
    if (is_xor && (ss_equals(in->x, -1) || ss_equals(in->y, -1)))
        return ss_plus(ss_times(flipped, -1), -1);
    /* Flipping all the bits that a value can have counts down from the top. */
    for (int swapped = 0; is_xor && swapped < 2; swapped++) {
        const SsExpr *x = swapped ? in->y : in->x;
        const SsExpr *ones = swapped ? in->x : in->y;
        if (exponent_of(ss_plus(ones, 1)) >= 0 && fits_below(x, ss_plus(ones, 1)))
            return ss_sub(ones, x);
    }
    return fits_below(in->x, in->y) || fits_below(in->y, in->x) ? ss_add(in->x, in->y) : NULL;
}

static const SsExpr *unsigned_less(const SsExpr *a, const SsExpr *b)
{
    const SsExpr *below = ss_less(a, b);
    const SsExpr *a_is_small = ss_nonnegative(a);
    const SsExpr *b_is_large = ss_not(ss_nonnegative(b));
    return ss_and(ss_or(a_is_small, b_is_large), ss_or(below, ss_and(a_is_small, b_is_large)));
}

static const SsExpr *differ(const SsExpr *a, const SsExpr *b)
{
    return ss_and(ss_or(a, b), ss_or(ss_not(a), ss_not(b)));
}

static const SsExpr *transfer_compare(const Operands *in)
{
    gint64 predicate = ss_op_integer(in->op, "predicate", -1);
    if (predicate < SS_EQ || predicate > SS_UGE || !in->y ||
        (predicate > SS_NE && ss_type_is_boolean(in->operand_type)) ||
        in->operand_type->kind != SS_TYPE_INTEGER)
        return NULL;
    if (ss_type_is_boolean(in->operand_type))
        return differ(in->x, predicate == SS_EQ ? ss_not(in->y) : in->y);
    if (predicate <= SS_NE)
        return predicate == SS_EQ ? ss_equal(in->x, in->y) : ss_not(ss_equal(in->x, in->y));
    const SsExpr *(*less)(const SsExpr *, const SsExpr *) = predicate >= SS_ULT ? unsigned_less : ss_less;
    SsPredicate order = predicate >= SS_ULT ? predicate - (SS_ULT - SS_SLT) : predicate;
    const SsExpr *strict = order == SS_SLT || order == SS_SGE ? less(in->x, in->y) : less(in->y, in->x);
    return order == SS_SLT || order == SS_SGT ? strict : ss_not(strict);
}

static const SsExpr *transfer_select(const Operands *in)
{
    return in->z && ss_type_is_boolean(in->operand_type) ? ss_select_facts(in->x, in->y, in->z, in->type)
                                                         : NULL;
}

static const SsExpr *transfer_cast(const Operands *in)
{
    if (in->type->bits < in->operand_type->bits)
        return ss_type_is_boolean(in->type) ? ss_not(ss_multiple_of(in->x, 2)) : wrapped(in, in->x);
    if (in->type->bits > in->operand_type->bits &&
        SS_OP_IS_ANY(in->op, SS_ARITH_EXTUI, SS_ARITH_INDEX_CASTUI))
        return as_unsigned(in, in->x);
    return ss_type_is_boolean(in->operand_type) ? ss_times(in->x, -1) : in->x;
}

/* Triton's front end casts each bound of a loop to the type that it has. */
static const SsExpr *transfer_bitcast(const Operands *in)
{
    return g_str_equal(in->type->text, in->operand_type->text) ? in->x : NULL;
}

static const SsExpr *transfer_logical(const Operands *in)
{
    if (ss_op_is(in->op, SS_ARITH_ANDI) || ss_op_is(in->op, SS_ARITH_MULI))
        return ss_and(in->x, in->y);
    if (ss_op_is(in->op, SS_ARITH_ORI))
        return ss_or(in->x, in->y);
    return differ(in->x, in->y);
}

// clang-format off
#define TRANSFER_NONE {0}
#define TRANSFER_TRITON(transfer) {0}
#define TRANSFER_HALVES(transfer) {0}
#define TRANSFER_ARITH(for_integers, for_booleans) {for_integers, for_booleans}
#define SS_OP(kind, name, role, traits, verifier, transfer, ...) [SS_##kind] = TRANSFER_##transfer,
// clang-format on

static const struct {
    Transfer for_integers, for_booleans;
} TRANSFERS[SS_OP_KIND_COUNT] = {
#include "model/op-table.h"
};

const SsExpr *ss_transfer_arith(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsExpr *facts[3] = {NULL};
    guint count = ss_op_operand_count(op);
    for (guint i = 0; i < MIN(count, G_N_ELEMENTS(facts)); i++)
        facts[i] = ss_fact(analysis, ss_op_operand(op, i));
    const SsType *type = ss_op_result(op)->type;
    Operands in = {op,       analysis->pool, type,    count ? ss_op_operand(op, 0)->type : type,
                   facts[0], facts[1],       facts[2]};
    /* Old Triton's own cmpi and select are read as arith's, but MLIR has not verified them. */
    for (guint i = 0; !op->is_upstream && i < count; i++)
        if (ss_op_operand(op, i)->type->is_shaped && !ss_type_same_shape(ss_op_operand(op, i)->type, type))
            return NULL;
    if (!op->is_upstream && !SS_OP_IS_ANY(op, SS_ARITH_CMPI, SS_ARITH_SELECT))
        return NULL;
    Transfer transfer =
        ss_type_is_boolean(type) ? TRANSFERS[op->kind].for_booleans : TRANSFERS[op->kind].for_integers;
    return transfer ? transfer(&in) : NULL;
}
