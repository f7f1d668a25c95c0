#include "engine/tiles/overflow.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/ir/channels.h"

enum { MAX_RANK_TRIED = 6, MAX_DEPTH = 32, MAX_VISITS = 256 };

/* One lane of one execution in the first program. */
typedef struct {
    const SsTile *tile;
    gboolean in_last_iteration;
    const gint64 *lane;
} Point;

static const SsExpr *value_of_atom(const SsAtom *atom, void *data)
{
    const Point *point = data;
    SsPool *pool = atom->alone->pool;
    const SsSymbol *symbol = atom->symbol;
    if (atom->kind == SS_ATOM_INDEX)
        return ss_constant(pool, point->lane[atom->axis]);
    if (symbol && symbol->kind == SS_SYMBOL_PROGRAM_ID)
        return ss_constant(pool, 0);
    if (!symbol || symbol->kind != SS_SYMBOL_COUNTER || symbol->join->kind != SS_JOIN_FOR ||
        !ss_op_is_inside(point->tile->access.op, symbol->join->op))
        return NULL;
    const SsExpr *trips = ss_trip_count(point->tile->analysis, symbol->join->op);
    gboolean is_last = point->in_last_iteration && trips && ss_is_constant(trips);
    return ss_constant(pool, is_last ? MAX(trips->constant - 1, 0) : 0);
}

static const SsExpr *at(Point point, const SsExpr *expr)
{
    return ss_rewrite(expr, value_of_atom, &point);
}

/* Facts keep a wrap that is certain. This is the sum that the kernel meant. A wrap under a shift or a
 * remainder stays, since a hash means it. */
static const SsExpr *without_wraps(const SsExpr *expr)
{
    const SsExpr *sum = ss_constant(expr->pool, expr->constant);
    SS_EACH (term, expr->terms) {
        const SsExpr *product = ss_constant(expr->pool, term->coefficient);
        SS_EACH (atom, term->monomial->atoms) {
            gboolean wraps = (*atom)->kind == SS_ATOM_WRAP_SIGNED && (*atom)->number == 32;
            product = ss_mul(product, wraps ? without_wraps((*atom)->arguments.items[0]) : (*atom)->alone);
        }
        sum = ss_add(sum, product);
    }
    return sum;
}

static gboolean outgrows_32_bits(const SsExpr *x)
{
    return ss_is_constant(x) && (x->constant < G_MININT32 || x->constant > G_MAXINT32);
}

static gboolean is_active(Point point)
{
    const SsTile *tile = point.tile;
    SsKnowledge known = ss_knowledge_at(tile->analysis, tile->access.op);
    SS_EACH (condition, known.others)
        if (ss_equals(at(point, *condition), FALSE))
            return FALSE;
    return !tile->access.mask || ss_equals(at(point, ss_fact(tile->analysis, tile->access.mask)), TRUE);
}

/* The ops that take every lane of their operands into an address. */
static gboolean passes_lanes_on(const SsIrOp *op)
{
    return ss_op_is(op, SS_TT_ADDPTR) || ss_op_is(op, SS_TT_SPLAT) || ss_op_is(op, SS_TT_BROADCAST) ||
           ss_op_is(op, SS_TT_EXPAND_DIMS) || ss_op_is(op, SS_ARITH_ADDI) || ss_op_is(op, SS_ARITH_SUBI) ||
           ss_op_is(op, SS_ARITH_MULI) || ss_op_is(op, SS_ARITH_SHLI) || ss_op_is(op, SS_ARITH_EXTSI);
}

/* The lane of an operand of `op` that becomes `lane` of its result. */
static void find_operand_lane(const SsIrOp *op, const SsType *operand, const gint64 *lane, gint64 *found)
{
    gint64 added = ss_op_is(op, SS_TT_EXPAND_DIMS) ? ss_op_integer(op, "axis", 0) : SS_MAX_RANK;
    for (guint axis = 0; axis < operand->rank; axis++)
        found[axis] = operand->shape[axis] > 1 ? lane[axis + (axis >= added)] : 0;
}

typedef struct {
    SsOverflow *overflow;
    guint visits_left;
} Search;

/* Goes back from `value` to a 32-bit one that does not fit, and on to the first op where that is so. One that
 * fits is right even if its operands have wrapped. */
static gboolean search_sources(Search *search, Point point, const SsIrValue *value, guint depth)
{
    const SsExpr *fact = ss_fact(point.tile->analysis, value);
    if (!fact || depth == MAX_DEPTH || search->visits_left == 0)
        return FALSE;
    search->visits_left--;
    gboolean is_narrow = value->type->kind == SS_TYPE_INTEGER && value->type->bits <= 32;
    if (is_narrow) {
        const SsExpr *meant = at(point, without_wraps(fact));
        if (!outgrows_32_bits(meant))
            return FALSE;
        search->overflow->op = value->op;
        search->overflow->offset = meant->constant;
    }
    if (value->is_argument && ss_op_is(value->op, SS_SCF_FOR) && value->type->pointee &&
        !point.in_last_iteration) {
        const SsIrValue *start =
            ss_op_operand(value->op, SS_FOR_CONTROL_OPERANDS + ss_value_index(value) - 1);
        return search_sources(search, point, start, depth + 1);
    }
    const SsIrOp *op = ss_value_definer(value);
    for (guint i = 0; passes_lanes_on(op) && i < ss_op_operand_count(op); i++) {
        const SsIrValue *operand = ss_op_operand(op, i);
        gint64 lane[SS_MAX_RANK] = {0};
        find_operand_lane(op, operand->type, point.lane, lane);
        if (search_sources(search, (Point){point.tile, point.in_last_iteration, lane}, operand, depth + 1))
            return TRUE;
    }
    return is_narrow;
}

static gboolean overflows(const SsTile *tile, SsOverflow *overflow)
{
    Point point = {tile, overflow->in_last_iteration, overflow->lane};
    const SsExpr *address = at(point, without_wraps(ss_access_address(tile->analysis, &tile->access)));
    const SsExpr *elements = ss_constant(address->pool, address->constant / tile->element_bytes);
    return outgrows_32_bits(elements) && is_active(point) &&
           search_sources(&(Search){overflow, MAX_VISITS}, point, ss_access_varying(&tile->access), 0);
}

static void lower_each_index(const SsTile *tile, SsOverflow *overflow)
{
    for (guint axis = 0; axis < ss_access_varying(&tile->access)->type->rank; axis++)
        for (gint64 step = G_GINT64_CONSTANT(1) << g_bit_storage(overflow->lane[axis]); step; step /= 2) {
            SsOverflow lower = *overflow;
            lower.lane[axis] = MAX(lower.lane[axis] - step, 0);
            if (overflows(tile, &lower))
                *overflow = lower;
        }
}

/* The last index of an axis that a constant bound leaves active. */
static gint64 last_index(const SsTile *tile, const SsOverflow *trial, guint axis)
{
    const SsType *lanes = ss_access_varying(&tile->access)->type;
    const SsTileAxis *bounded = &tile->axes[axis];
    gint64 last = lanes->shape[axis] - 1;
    if (tile->rank != lanes->rank || !bounded->upper)
        return last;
    Point point = {tile, trial->in_last_iteration, trial->lane};
    const SsExpr *count = at(point, ss_sub(bounded->upper, bounded->offset));
    return ss_is_constant(count) ? CLAMP(count->constant - 1, 0, last) : last;
}

SsOverflow ss_find_overflow(const SsTile *tile)
{
    const SsIrAccess *access = &tile->access;
    guint rank = ss_access_varying(access)->type->rank;
    if (ss_type_is_view(access->pointer->type) || !ss_access_address(tile->analysis, access) ||
        (access->mask && !ss_fact(tile->analysis, access->mask)) || rank > MAX_RANK_TRIED)
        return (SsOverflow){0};
    for (int is_last = FALSE; is_last <= (ss_outermost_loop(access->op) != NULL); is_last++)
        for (guint corner = 0; corner < 1U << rank; corner++) {
            SsOverflow trial = {.in_last_iteration = is_last};
            for (guint axis = 0; axis < rank; axis++)
                trial.lane[axis] = corner >> axis & 1 ? last_index(tile, &trial, axis) : 0;
            if (overflows(tile, &trial)) {
                lower_each_index(tile, &trial);
                return trial;
            }
        }
    return (SsOverflow){0};
}
