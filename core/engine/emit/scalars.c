/* Polynomials, their atoms and conditions as arith ops. Sums and products may wrap, since only the result
 * matters; whatever looks at a value's size gets it in a type that holds it. */
#include "engine/emit/emit.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

static const SsType *integer(SsSite site, guint bits)
{
    return ss_integer_type(site.at.before->module, bits);
}

static SsIrValue *number_in(SsSite site, gint64 number, guint bits)
{
    return ss_emit_constant(site, integer(site, bits), bits == 32 ? (gint32)(guint32)number : number);
}

static SsIrValue *unary(SsSite site, SsOpKind kind, SsIrValue *x, const SsType *type)
{
    g_autofree char *stem =
        x->label && !type->pointee ? g_strdup_printf("%s_%s", x->label, type->text) : NULL;
    return ss_emit_op(site, kind, SS_VALUES(x), type, stem);
}

static SsIrValue *binary(SsSite site, SsOpKind kind, SsIrValue *x, SsIrValue *y)
{
    return ss_emit_op(site, kind, SS_VALUES(x, y), x->type, NULL);
}

static SsIrValue *choose(SsSite site, SsIrValue *condition, SsIrValue *then, SsIrValue *otherwise)
{
    return ss_emit_op(site, SS_ARITH_SELECT, SS_VALUES(condition, then, otherwise), then->type, NULL);
}

static SsIrValue *convert(SsSite site, SsIrValue *value, guint bits)
{
    const SsType *type = integer(site, bits);
    if (value->type->kind == SS_TYPE_POINTER)
        value = unary(site, SS_TT_PTR_TO_INT, value, integer(site, 64));
    if (value->type == type)
        return value;
    if (g_str_equal(value->type->text, "index"))
        return unary(site, SS_ARITH_INDEX_CAST, value, type);
    if (value->type->bits > bits)
        return unary(site, SS_ARITH_TRUNCI, value, type);
    SsOpKind extension = value->type->bits == 1 ? SS_ARITH_EXTUI : SS_ARITH_EXTSI;
    return unary(site, extension, value, type);
}

static gboolean fits_32_bits(SsSite site, const SsExpr *expr)
{
    const SsAtom *named = ss_as(ss_fold(site.folder, expr), SS_ATOM_SYMBOL);
    if (named && named->symbol->kind == SS_SYMBOL_VALUE)
        return named->symbol->value->type->bits <= 32;
    return !ss_pointer_atom(expr) && ss_range_contains(ss_range_of_bits(32), ss_range(expr));
}

static guint bits_for(SsSite site, const SsExpr *x, const SsExpr *y)
{
    return fits_32_bits(site, x) && fits_32_bits(site, y) ? 32 : 64;
}

/* It may run where the kernel's own division would not, so it must not trap. */
static SsIrValue *emit_division(SsSite site, const SsAtom *atom)
{
    const SsExpr *x = atom->arguments.items[0];
    const SsExpr *divisor = atom->arguments.items[1];
    SsRange range = ss_range(divisor);
    guint bits = range.low >= 0 ? bits_for(site, x, divisor) : 64;
    SsIrValue *by = ss_emit_integer(site, divisor, bits);
    if (range.low <= 0 && range.high >= 0) {
        SsIrValue *is_zero = ss_emit_comparison(site, SS_EQ, by, number_in(site, 0, bits));
        by = choose(site, is_zero, number_in(site, 1, bits), by);
    }
    return binary(site, atom->kind == SS_ATOM_DIV ? SS_ARITH_DIVSI : SS_ARITH_REMSI,
                  ss_emit_integer(site, x, bits), by);
}

static SsIrValue *emit_wrap(SsSite site, const SsAtom *atom)
{
    gint64 period = G_GINT64_CONSTANT(1) << atom->number;
    gint64 bias = atom->kind == SS_ATOM_WRAP_SIGNED ? period / 2 : 0;
    SsIrValue *biased = ss_emit_integer(site, ss_plus(atom->arguments.items[0], bias), 64);
    SsIrValue *low_bits = binary(site, SS_ARITH_ANDI, biased, number_in(site, period - 1, 64));
    return bias ? binary(site, SS_ARITH_SUBI, low_bits, number_in(site, bias, 64)) : low_bits;
}

static SsIrValue *emit_extreme(SsSite site, const SsAtom *atom)
{
    const SsExpr *const *x = atom->arguments.items;
    guint bits = bits_for(site, x[0], x[1]);
    SsIrValue *first = ss_emit_integer(site, x[0], bits);
    return binary(site, atom->kind == SS_ATOM_MIN ? SS_ARITH_MINSI : SS_ARITH_MAXSI, first,
                  ss_emit_integer(site, x[1], bits));
}

static SsIrValue *emit_select(SsSite site, const SsAtom *atom, guint bits)
{
    SsIrValue *condition = ss_emit_boolean(site, atom->arguments.items[0]);
    SsIrValue *then = ss_emit_integer(site, atom->arguments.items[1], bits);
    return choose(site, condition, then, ss_emit_integer(site, atom->arguments.items[2], bits));
}

static SsIrValue *emit_atom(SsSite site, const SsAtom *atom, guint bits)
{
    switch (atom->kind) {
    case SS_ATOM_SYMBOL:
        return ss_emit_symbol_atom(site, atom);
    case SS_ATOM_DIV:
    case SS_ATOM_REM:
        return emit_division(site, atom);
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        return emit_extreme(site, atom);
    case SS_ATOM_SELECT:
        return emit_select(site, atom, bits);
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return emit_wrap(site, atom);
    default:
        g_assert(ss_atom_is_boolean(atom));
        return ss_emit_boolean(site, atom->alone);
    }
}

static SsIrValue *emit_product(SsSite site, gint64 coefficient, SsAtoms atoms, guint bits)
{
    SsIrValue *product = NULL;
    SS_EACH (atom, atoms) {
        SsIrValue *factor = convert(site, emit_atom(site, *atom, bits), bits);
        product = product ? binary(site, SS_ARITH_MULI, product, factor) : factor;
        if (atom == atoms.items && coefficient != 1)
            product = binary(site, SS_ARITH_MULI, product, number_in(site, coefficient, bits));
    }
    return product;
}

SsIrValue *ss_emit_integer(SsSite site, const SsExpr *expr, guint bits)
{
    g_assert(!expr->is_lost && !expr->axes);
    expr = ss_fold(site.folder, expr);
    SsIrValue *sum = NULL;
    gint64 constant = expr->constant;
    for (int sign = 1; sign >= -1; sign -= 2) {
        SS_EACH (term, expr->terms) {
            if ((term->coefficient < 0) != (sign < 0))
                continue;
            SsIrValue *part = emit_product(site, term->coefficient * sign, term->monomial->atoms, bits);
            SsOpKind joins = sign > 0 ? SS_ARITH_ADDI : SS_ARITH_SUBI;
            sum = sum ? binary(site, joins, sum, part) : part;
        }
        if (!sum) {
            sum = number_in(site, constant, bits);
            constant = 0;
        }
    }
    return constant ? binary(site, SS_ARITH_ADDI, sum, number_in(site, constant, bits)) : sum;
}

static SsIrValue *emit_test(SsSite site, const SsAtom *atom)
{
    const SsExpr *x = ss_fold(site.folder, atom->arguments.items[0]);
    const SsExpr *left = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if (term->coefficient > 0)
            left = ss_add(left, ss_term_expr(x->pool, term));
    gboolean is_strict = atom->kind == SS_ATOM_NONNEGATIVE && x->constant == -1;
    const SsExpr *right = ss_plus(ss_sub(left, x), -is_strict);
    const SsAtom *flag = ss_as(left, SS_ATOM_SYMBOL);
    if (flag && flag->symbol->is_boolean && is_strict && ss_equals(right, 0))
        return ss_emit_symbol(site, flag->symbol);
    guint bits = bits_for(site, left, right);
    SsIrValue *first = ss_emit_integer(site, is_strict ? right : left, bits);
    SsIrValue *second = ss_emit_integer(site, is_strict ? left : right, bits);
    if (atom->kind == SS_ATOM_ZERO || atom->kind == SS_ATOM_NONZERO)
        return ss_emit_comparison(site, atom->kind == SS_ATOM_ZERO ? SS_EQ : SS_NE, first, second);
    return ss_emit_comparison(site, is_strict ? SS_SLT : SS_SGE, first, second);
}

static guint loop_depth(const SsIrValue *value)
{
    guint depth = 0;
    for (const SsIrOp *op = value->is_argument ? value->op : ss_op_parent(value->op); op;
         op = ss_op_parent(op))
        depth += ss_op_is_loop(op);
    return depth;
}

/* The outermost parts are joined first, so that a loop is left with only those that change in it. */
static SsIrValue *emit_junction(SsSite site, const SsAtom *atom)
{
    SsIrValues parts = {0};
    guint deepest = 0;
    SS_EACH (argument, atom->arguments) {
        SsIrValue *part = ss_emit_boolean(site, *argument);
        SS_APPEND(site.emitter->analysis->arena, parts, part);
        deepest = MAX(deepest, loop_depth(part));
    }
    SsOpKind joins = atom->kind == SS_ATOM_AND ? SS_ARITH_ANDI : SS_ARITH_ORI;
    SsIrValue *all = NULL;
    for (guint depth = 0; depth <= deepest; depth++)
        SS_EACH (part, parts)
            if (loop_depth(*part) == depth)
                all = all ? binary(site, joins, all, *part) : *part;
    return all;
}

SsIrValue *ss_emit_boolean(SsSite site, const SsExpr *condition)
{
    if (ss_is_constant(condition))
        return number_in(site, condition->constant != 0, 1);
    const SsAtom *named = ss_as(ss_fold(site.folder, condition), SS_ATOM_SYMBOL);
    if (named && named->symbol->is_boolean)
        return ss_emit_symbol(site, named->symbol);
    const SsAtom *atom = ss_as_atom(condition);
    if (atom->kind != SS_ATOM_AND && atom->kind != SS_ATOM_OR)
        return emit_test(site, atom);
    return emit_junction(site, atom);
}

static SsIrValue *pointing_at(SsSite site, SsIrValue *pointer, const SsType *pointee)
{
    const SsType *type = ss_type_pointer_like(site.at.before->module->types, pointer->type, pointee);
    return pointer->type == type ? pointer : unary(site, SS_TT_BITCAST, pointer, type);
}

static SsIrValue *emit_pointer_atom(SsSite site, const SsAtom *atom, const SsType *pointee)
{
    if (atom->kind == SS_ATOM_SYMBOL)
        return ss_emit_symbol(site, atom->symbol);
    SsIrValue *condition = ss_emit_boolean(site, atom->arguments.items[0]);
    SsIrValue *then = ss_emit_pointer(site, atom->arguments.items[1], pointee);
    return choose(site, condition, then, ss_emit_pointer(site, atom->arguments.items[2], pointee));
}

SsIrValue *ss_emit_pointer(SsSite site, const SsExpr *address, const SsType *pointee)
{
    address = ss_fold(site.folder, address);
    SsIrValue *pointer = emit_pointer_atom(site, ss_pointer_atom(address), pointee);
    const SsExpr *bytes = ss_pointer_offset(address);
    if (ss_equals(bytes, 0))
        return pointing_at(site, pointer, pointee);
    const SsType *unit = ss_content(bytes) % ss_type_element_bytes(pointee) ? integer(site, 8) : pointee;
    pointer = pointing_at(site, pointer, unit);
    const SsExpr *offset = ss_divide_content(bytes, ss_type_element_bytes(unit));
    SsIrValue *count = ss_emit_integer(site, offset, bits_for(site, offset, offset));
    pointer = ss_emit_op(site, SS_TT_ADDPTR, SS_VALUES(pointer, count), pointer->type, "base");
    return pointing_at(site, pointer, pointee);
}
