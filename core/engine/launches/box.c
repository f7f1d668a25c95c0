#include "engine/launches/box.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"

enum { LONGEST_SCAN = 512 };

/* Whatever gets this far has no bound. */
#define FAR ((__int128)1 << 100)
#define ANYTHING ((SsInterval){-FAR, FAR})

struct SsEnclosure {
    guint epoch;
    SsInterval interval;
    guint variable; /* 1 + its index, or 0 */
};

static void collect(SsBox *box, const SsExpr *expr)
{
    SS_EACH (term, expr->terms)
        SS_EACH (each, term->monomial->atoms) {
            const SsAtom *atom = *each;
            if (g_hash_table_contains(box->enclosures, atom))
                continue;
            SsEnclosure *enclosure = SS_NEW(box->arena, SsEnclosure);
            g_hash_table_insert(box->enclosures, (void *)atom, enclosure);
            if (atom->kind == SS_ATOM_INDEX || (atom->symbol && !ss_binding_table(box->binding, atom))) {
                SS_APPEND(box->arena, box->variables, ((SsVariable){atom, ss_range(atom->alone)}));
                enclosure->variable = box->variables.length;
                continue;
            }
            SS_EACH (argument, atom->arguments)
                collect(box, *argument);
        }
}

SsBox *ss_box_new(const SsBinding *binding, SsExprs exprs)
{
    SsArena *arena = ss_arena_new();
    SsBox *box = SS_NEW(arena, SsBox);
    *box = (SsBox){
        .binding = binding, .arena = arena, .enclosures = ss_arena_table(arena, NULL, NULL), .epoch = 1};
    SS_EACH (expr, exprs)
        collect(box, *expr);
    return box;
}

void ss_box_free(SsBox *box)
{
    ss_arena_free(box->arena);
}

void ss_box_narrow(SsBox *box, SsVariable *variable, SsRange range)
{
    variable->range = range;
    box->epoch++;
}

static gboolean is_unbounded(SsInterval x)
{
    return x.low <= -FAR || x.high >= FAR;
}

static SsInterval hull(SsInterval a, SsInterval b)
{
    return (SsInterval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static SsInterval of_corners(const __int128 corners[4])
{
    return (SsInterval){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                        MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))};
}

static SsInterval multiply(SsInterval a, SsInterval b)
{
    /* Most are a coefficient times a range, and this small. */
    if (a.low == a.high && a.low == (gint32)a.low && b.low == (gint64)b.low && b.high == (gint64)b.high)
        return a.low < 0 ? (SsInterval){a.low * b.high, a.low * b.low}
                         : (SsInterval){a.low * b.low, a.low * b.high};
    __int128 size = 0;
    if (__builtin_mul_overflow(MAX(-a.low, a.high), MAX(-b.low, b.high), &size) || size >= FAR)
        return ANYTHING;
    return of_corners((__int128[]){a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

static SsInterval divide(SsInterval x, SsInterval by)
{
    return of_corners((__int128[]){x.low / by.low, x.low / by.high, x.high / by.low, x.high / by.high});
}

/* `step` divides every remainder. */
static SsInterval remainder_of(SsInterval x, SsInterval by, gint64 step)
{
    SsInterval quotient = divide(x, by);
    if (by.low == by.high && quotient.low == quotient.high)
        return (SsInterval){x.low - quotient.low * by.low, x.high - quotient.low * by.low};
    __int128 most = MAX(-by.low, by.high) - MAX(step, 1);
    return (SsInterval){x.low < 0 ? MAX(x.low, -most) : 0, x.high > 0 ? MIN(x.high, most) : 0};
}

static SsInterval wrap(SsInterval x, guint bits, gboolean is_signed)
{
    __int128 period = (__int128)1 << bits;
    __int128 least = is_signed ? -period / 2 : 0;
    __int128 turns = (x.low - least) >> bits;
    if (is_unbounded(x) || turns != (x.high - least) >> bits)
        return (SsInterval){least, least + period - 1};
    return (SsInterval){x.low - turns * period, x.high - turns * period};
}

/* The load is proved to stay inside, so an index outside the table is never used. */
static SsInterval look_up(const SsAtom *atom, SsNumbers table, SsInterval index)
{
    gint64 first = (gint64)CLAMP(index.low, 0, table.length - 1);
    gint64 last = (gint64)CLAMP(index.high, 0, table.length - 1);
    if (last - first > LONGEST_SCAN)
        return (SsInterval){atom->symbol->range.low, atom->symbol->range.high};
    SsInterval found = {table.items[first], table.items[first]};
    for (gint64 i = first + 1; i <= last; i++)
        found = hull(found, (SsInterval){table.items[i], table.items[i]});
    return found;
}

static SsInterval connect(SsBox *box, const SsAtom *atom)
{
    gboolean is_and = atom->kind == SS_ATOM_AND;
    SsInterval all = {is_and, is_and};
    SS_EACH (argument, atom->arguments) {
        SsInterval one = ss_box_enclose(box, *argument);
        gboolean must = one.low > 0;
        gboolean may = one.high > 0;
        all = is_and ? (SsInterval){all.low && must, all.high && may}
                     : (SsInterval){all.low || must, all.high || may};
    }
    return all;
}

static SsInterval choose(SsBox *box, const SsExpr *const *arguments)
{
    SsInterval condition = ss_box_enclose(box, arguments[0]);
    if (condition.low == condition.high)
        return ss_box_enclose(box, arguments[condition.low ? 1 : 2]);
    return hull(ss_box_enclose(box, arguments[1]), ss_box_enclose(box, arguments[2]));
}

static SsInterval operate(SsBox *box, const SsAtom *atom)
{
    const SsExpr *const *arguments = atom->arguments.items;
    if (atom->kind == SS_ATOM_AND || atom->kind == SS_ATOM_OR)
        return connect(box, atom);
    if (atom->kind == SS_ATOM_SELECT)
        return choose(box, arguments);
    SsInterval x = ss_box_enclose(box, arguments[0]);
    SsInterval y = atom->arguments.length > 1 ? ss_box_enclose(box, arguments[1]) : x;
    gboolean may_be_zero = y.low <= 0 && y.high >= 0;
    gboolean is_zero = y.low == 0 && y.high == 0;
    gboolean can_divide = !may_be_zero && !is_unbounded(x) && !is_unbounded(y);
    switch (atom->kind) {
    case SS_ATOM_SYMBOL:
        return look_up(atom, ss_binding_table(box->binding, atom)->data, x);
    case SS_ATOM_DIV:
        return can_divide ? divide(x, y) : ANYTHING;
    case SS_ATOM_REM:
        return can_divide ? remainder_of(x, y, ss_divisor(atom->alone)) : ANYTHING;
    case SS_ATOM_MIN:
        return (SsInterval){MIN(x.low, y.low), MIN(x.high, y.high)};
    case SS_ATOM_MAX:
        return (SsInterval){MAX(x.low, y.low), MAX(x.high, y.high)};
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return wrap(x, atom->number, atom->kind == SS_ATOM_WRAP_SIGNED);
    case SS_ATOM_NONNEGATIVE:
        return (SsInterval){x.low >= 0, x.high >= 0};
    case SS_ATOM_ZERO:
        return (SsInterval){is_zero, may_be_zero};
    case SS_ATOM_NONZERO:
        return (SsInterval){!may_be_zero, !is_zero};
    default:
        return ANYTHING;
    }
}

static SsInterval enclose_atom(SsBox *box, const SsAtom *atom)
{
    SsEnclosure *known = g_hash_table_lookup(box->enclosures, atom);
    if (known->variable) {
        SsRange range = box->variables.items[known->variable - 1].range;
        return (SsInterval){range.low, range.high};
    }
    if (known->epoch != box->epoch) {
        known->interval = operate(box, atom);
        known->epoch = box->epoch;
    }
    return known->interval;
}

static SsInterval enclose_term(SsBox *box, const SsTerm *term)
{
    SsInterval product = {term->coefficient, term->coefficient};
    SS_EACH (atom, term->monomial->atoms)
        product = multiply(product, enclose_atom(box, *atom));
    return product;
}

SsInterval ss_box_enclose(SsBox *box, const SsExpr *expr)
{
    SsInterval sum = {expr->constant, expr->constant};
    SS_EACH (term, expr->terms) {
        SsInterval part = enclose_term(box, term);
        if (is_unbounded(part))
            return ANYTHING;
        sum = (SsInterval){sum.low + part.low, sum.high + part.high};
    }
    return expr->is_lost || is_unbounded(sum) ? ANYTHING : sum;
}

static __int128 width(SsInterval x)
{
    return x.high - x.low;
}

static SsVariable *widest_in_atom(SsBox *box, const SsAtom *atom)
{
    const SsEnclosure *known = g_hash_table_lookup(box->enclosures, atom);
    const SsExpr *const *arguments = atom->arguments.items;
    if (width(enclose_atom(box, atom)) == 0)
        return NULL;
    if (known->variable)
        return &box->variables.items[known->variable - 1];
    if (atom->kind == SS_ATOM_SELECT) {
        SsInterval condition = ss_box_enclose(box, arguments[0]);
        if (width(condition) == 0)
            return ss_box_widest(box, arguments[condition.low ? 1 : 2]);
    }
    /* Little can be said of a quotient until its divisor is one number. */
    gboolean divides = atom->kind == SS_ATOM_DIV || atom->kind == SS_ATOM_REM;
    SsVariable *found = divides ? ss_box_widest(box, arguments[1]) : NULL;
    for (guint i = 0; !found && i < atom->arguments.length; i++)
        found = ss_box_widest(box, arguments[i]);
    return found;
}

SsVariable *ss_box_widest(SsBox *box, const SsExpr *expr)
{
    const SsTerm *widest = NULL;
    __int128 most = 0;
    SS_EACH (term, expr->terms) {
        __int128 its = width(enclose_term(box, term));
        widest = its > most ? term : widest;
        most = MAX(most, its);
    }
    SsVariable *found = NULL;
    for (guint i = 0; widest && !found && i < widest->monomial->atoms.length; i++)
        found = widest_in_atom(box, widest->monomial->atoms.items[i]);
    return found;
}

typedef struct {
    const SsBox *box;
    gboolean with_lane;
} Corner;

static const SsExpr *value_at_corner(const SsAtom *atom, void *data)
{
    const Corner *corner = data;
    const SsBox *box = corner->box;
    SsPool *pool = atom->alone->pool;
    const SsLaunchArgument *table = ss_binding_table(box->binding, atom);
    if (table && ss_is_constant(atom->arguments.items[0])) {
        gint64 index = CLAMP(atom->arguments.items[0]->constant, 0, (gint64)table->data.length - 1);
        return ss_constant(pool, table->data.items[index]);
    }
    if (!ss_atom_is_coordinate(atom) || (atom->kind == SS_ATOM_INDEX && !corner->with_lane))
        return NULL;
    const SsEnclosure *known = g_hash_table_lookup(box->enclosures, atom);
    return ss_constant(pool, known ? box->variables.items[known->variable - 1].range.low : 0);
}

const SsExpr *ss_box_at_corner(const SsBox *box, const SsExpr *expr, gboolean with_lane)
{
    return ss_rewrite(expr, value_at_corner, &(Corner){box, with_lane});
}

void ss_box_program(const SsBox *box, gint64 program[SS_GRID_AXES])
{
    memset(program, 0, SS_GRID_AXES * sizeof *program);
    SS_EACH (variable, box->variables)
        if (variable->atom->symbol && variable->atom->symbol->kind == SS_SYMBOL_PROGRAM_ID)
            program[variable->atom->symbol->axis] = variable->range.low;
}
