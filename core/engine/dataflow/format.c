#include "engine/dataflow/format.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

typedef struct {
    SsFormatter *formatter;
    GArray *nodes; /* of SsFormula */
} Writer;

static void write_expr(Writer *writer, const SsExpr *expr);
static void write_address(Writer *writer, const SsExpr *address, guint element_bytes);

static void write_leaf(Writer *writer, SsFormula leaf)
{
    g_array_append_val(writer->nodes, leaf);
}

static SsFormula *node_at(const Writer *writer, guint position)
{
    return &g_array_index(writer->nodes, SsFormula, position);
}

/* Returns the node's position. What is written until end_node() is its operands. */
static guint begin_node(Writer *writer, SsFormulaKind kind)
{
    write_leaf(writer, (SsFormula){.kind = kind});
    return writer->nodes->len - 1;
}

static void end_node(Writer *writer, guint position)
{
    node_at(writer, position)->size = writer->nodes->len - position;
}

static void write_node(Writer *writer, SsFormulaKind kind, SsExprs operands)
{
    guint node = begin_node(writer, kind);
    SS_EACH (operand, operands)
        write_expr(writer, *operand);
    end_node(writer, node);
}

/* Makes all that was written since `start` the operands of a new node. */
static void enclose(Writer *writer, guint start, SsFormulaKind kind)
{
    SsFormula node = {.kind = kind};
    g_array_insert_val(writer->nodes, start, node);
    end_node(writer, start);
}

static const char *loop_name(const SsFormatter *formatter, const SsJoin *loop)
{
    if (loop->kind == SS_JOIN_FOR)
        return ss_value_display_name(formatter->names, ss_block_argument(loop->op->module, loop->block, 0));
    guint line = loop->values.length ? loop->values.items[0]->line : loop->op->line;
    return ss_arena_printf(formatter->analysis->arena, "line %u", line);
}

static void write_symbol_name(Writer *writer, const SsSymbol *symbol)
{
    if (symbol->kind == SS_SYMBOL_PROGRAM_ID) {
        write_leaf(writer, SS_AXIS_NODE(SS_FORMULA_PROGRAM_ID, symbol->axis));
    } else if (symbol->kind == SS_SYMBOL_PROGRAM_COUNT) {
        write_leaf(writer, SS_AXIS_NODE(SS_FORMULA_PROGRAM_COUNT, symbol->axis));
    } else if (symbol->value) {
        write_leaf(writer, SS_NAME_NODE(ss_value_display_name(writer->formatter->names, symbol->value)));
    } else {
        guint node = begin_node(writer, symbol->kind == SS_SYMBOL_COUNTER ? SS_FORMULA_ITERATION
                                                                          : SS_FORMULA_ITERATIONS);
        write_leaf(writer, SS_NAME_NODE(loop_name(writer->formatter, symbol->join)));
        end_node(writer, node);
    }
}

static void write_symbol(Writer *writer, const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    guint start = writer->nodes->len;
    write_symbol_name(writer, symbol);
    if (symbol->kind == SS_SYMBOL_CARRIED || symbol->kind == SS_SYMBOL_REST) {
        write_leaf(writer, SS_NAME_NODE(symbol->role ? symbol->role : "moved"));
        enclose(writer, start, SS_FORMULA_FIELD);
    }
    guint indices = writer->nodes->len;
    SS_EACH (index, atom->arguments)
        if (!ss_equals(*index, 0))
            write_expr(writer, *index);
    if (writer->nodes->len > indices) {
        enclose(writer, indices, SS_FORMULA_INDICES);
        enclose(writer, start, SS_FORMULA_ELEMENT);
    }
}

static const SsExpr *folded(const SsFormatter *formatter, const SsExpr *expr)
{
    const SsExpr *shorter = ss_fold(ss_names_folder(formatter->names), expr);
    const SsAtom *alias = ss_as(shorter, SS_ATOM_SYMBOL);
    const SsIrValue *subject = formatter->subject;
    gboolean is_own_name = alias && subject && alias->symbol->value == subject && !subject->is_argument;
    return is_own_name ? expr : shorter;
}

static const SsExpr *terms_of_sign(const SsExpr *x, int sign)
{
    const SsExpr *part = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if ((term->coefficient < 0) == (sign < 0))
            part = ss_add(part, ss_times(ss_term_expr(x->pool, term), sign));
    return part;
}

/* The side with the indices goes on the left, as people write masks. */
static void write_comparison(Writer *writer, const SsAtom *atom)
{
    const SsExpr *x = folded(writer->formatter, atom->arguments.items[0]);
    const SsExpr *positive = terms_of_sign(x, 1);
    const SsExpr *negative = terms_of_sign(x, -1);
    if (atom->kind != SS_ATOM_NONNEGATIVE) {
        SsFormulaKind relation = atom->kind == SS_ATOM_ZERO ? SS_FORMULA_EQUAL : SS_FORMULA_UNEQUAL;
        write_node(writer, relation, SS_EXPRS(positive, ss_plus(negative, -x->constant)));
    } else if (ss_equals(negative, 0) || (positive->axes && !negative->axes)) {
        if (x->constant == -1)
            write_node(writer, SS_FORMULA_GREATER, SS_EXPRS(positive, negative));
        else
            write_node(writer, SS_FORMULA_AT_LEAST, SS_EXPRS(positive, ss_plus(negative, -x->constant)));
    } else if (x->constant == 0 || (x->constant < -1 && !negative->axes && !ss_equals(positive, 0))) {
        write_node(writer, SS_FORMULA_AT_MOST, SS_EXPRS(ss_plus(negative, -x->constant), positive));
    } else {
        write_node(writer, SS_FORMULA_LESS, SS_EXPRS(negative, ss_plus(positive, x->constant + 1)));
    }
}

/* A boolean that is not seen into reads as its name, not as `name > 0`. */
static gboolean write_if_named_boolean(Writer *writer, const SsAtom *atom)
{
    const SsExpr *x = atom->arguments.items[0];
    const SsAtom *named =
        atom->kind == SS_ATOM_NONNEGATIVE && x->terms.length == 1 ? ss_term_atom(x->terms.items) : NULL;
    if (!named || !named->symbol || !named->symbol->is_boolean)
        return FALSE;
    guint start = writer->nodes->len;
    write_symbol(writer, named);
    if (x->terms.items[0].coefficient < 0)
        enclose(writer, start, SS_FORMULA_NOT);
    return TRUE;
}

static void write_view(Writer *writer, const SsAtom *atom)
{
    guint rank = (atom->arguments.length - SS_VIEW_AXES) / 3;
    const SsExpr **shape = atom->arguments.items + SS_VIEW_AXES;
    const SsExpr **strides = shape + rank;
    const SsIrValue *subject = writer->formatter->subject;
    guint bytes =
        subject && ss_type_is_view(subject->type) ? ss_type_element_bytes(subject->type->pointee) : 1;
    guint view = begin_node(writer, SS_FORMULA_VIEW);
    write_address(writer, atom->arguments.items[SS_VIEW_BASE], bytes);
    write_node(writer, SS_FORMULA_SHAPE, (SsExprs){shape, rank});
    write_node(writer, SS_FORMULA_STRIDES, (SsExprs){strides, rank});
    write_node(writer, SS_FORMULA_OFFSETS, (SsExprs){strides + rank, rank});
    end_node(writer, view);
}

static void write_atom(Writer *writer, const SsAtom *atom)
{
    static const SsFormulaKind OPERATORS[] = {
        [SS_ATOM_DIV] = SS_FORMULA_QUOTIENT,
        [SS_ATOM_REM] = SS_FORMULA_REMAINDER,
        [SS_ATOM_MIN] = SS_FORMULA_MIN,
        [SS_ATOM_MAX] = SS_FORMULA_MAX,
        [SS_ATOM_SELECT] = SS_FORMULA_SELECT,
        [SS_ATOM_WRAP_SIGNED] = SS_FORMULA_SIGNED,
        [SS_ATOM_WRAP_UNSIGNED] = SS_FORMULA_UNSIGNED,
        [SS_ATOM_AND] = SS_FORMULA_AND,
        [SS_ATOM_OR] = SS_FORMULA_OR,
    };
    guint start = writer->nodes->len;
    switch (atom->kind) {
    case SS_ATOM_INDEX:
        write_leaf(writer, SS_AXIS_NODE(SS_FORMULA_INDEX, atom->axis));
        break;
    case SS_ATOM_SYMBOL:
        write_symbol(writer, atom);
        break;
    case SS_ATOM_VIEW:
        write_view(writer, atom);
        break;
    case SS_ATOM_NONNEGATIVE:
    case SS_ATOM_ZERO:
    case SS_ATOM_NONZERO:
        if (!write_if_named_boolean(writer, atom))
            write_comparison(writer, atom);
        break;
    default:
        write_node(writer, OPERATORS[atom->kind], atom->arguments);
        node_at(writer, start)->number = atom->number;
    }
}

/* Arguments last, since they are the strides: 64*pid_x*lda. */
static void write_term(Writer *writer, const SsTerm *term)
{
    guint start = writer->nodes->len;
    gboolean has_coefficient = ABS(term->coefficient) != 1;
    if (has_coefficient)
        write_leaf(writer, SS_NUMBER_NODE(ABS(term->coefficient)));
    for (int arguments = 0; arguments < 2; arguments++)
        SS_EACH (atom, term->monomial->atoms)
            if (ss_is_scalar_argument(*atom, NULL) == arguments)
                write_atom(writer, *atom);
    if (has_coefficient || term->monomial->atoms.length > 1)
        enclose(writer, start, SS_FORMULA_PRODUCT);
    if (term->coefficient < 0)
        enclose(writer, start, SS_FORMULA_NEGATION);
}

/* Writes (64*pid_x + i0)*lda for a stride that several terms share, and returns the other terms. */
static const SsExpr *write_strided_groups(Writer *writer, const SsExpr *expr)
{
    SS_EACH (term, expr->terms) {
        const SsExpr *lanes = NULL;
        const SsExpr *stride = NULL;
        ss_term_factors(expr->pool, term, &lanes, &stride);
        if (!term->monomial->axes || ss_is_constant(stride))
            continue;
        stride = ss_divide_content(stride, term->coefficient);
        const SsExpr *index = ss_share_of(expr, stride);
        write_node(writer, SS_FORMULA_PRODUCT, SS_EXPRS(index, stride));
        return write_strided_groups(writer, ss_sub(expr, ss_mul(index, stride)));
    }
    return expr;
}

static void write_terms(Writer *writer, const SsExpr *expr)
{
    guint start = writer->nodes->len;
    const SsAtom *pointer = ss_pointer_atom(expr);
    if (pointer)
        write_atom(writer, pointer);
    expr = write_strided_groups(writer, ss_pointer_offset(expr));
    /* 63 - i0, not -i0 + 63. */
    gboolean constant_leads =
        writer->nodes->len == start && expr->constant > 0 && ss_equals(terms_of_sign(expr, 1), 0);
    if (constant_leads)
        write_leaf(writer, SS_NUMBER_NODE(expr->constant));
    /* What is added before what is taken away, and in each the indices last. */
    for (int pass = 0; pass < 4; pass++)
        SS_EACH (term, expr->terms)
            if (pass == 2 * (term->coefficient < 0) + (term->monomial->axes != 0))
                write_term(writer, term);
    if (expr->constant && !constant_leads) {
        write_leaf(writer, SS_NUMBER_NODE(ABS(expr->constant)));
        if (expr->constant < 0)
            enclose(writer, writer->nodes->len - 1, SS_FORMULA_NEGATION);
    }
}

static void write_expr(Writer *writer, const SsExpr *expr)
{
    if (expr->is_lost) {
        write_leaf(writer, ss_formula_unknown);
        return;
    }
    expr = folded(writer->formatter, expr);
    if (expr->terms.length == 0) {
        write_leaf(writer, SS_NUMBER_NODE(expr->constant));
    } else if (ss_as_atom(expr)) {
        write_atom(writer, ss_as_atom(expr));
    } else {
        guint start = writer->nodes->len;
        write_terms(writer, expr);
        if (expr->terms.length > 1 || expr->constant || expr->terms.items[0].coefficient < 0 ||
            ss_pointer_atom(expr))
            enclose(writer, start, SS_FORMULA_SUM);
    }
}

static void write_address(Writer *writer, const SsExpr *address, guint element_bytes)
{
    const SsAtom *pointer = ss_pointer_atom(address);
    if (!pointer) {
        write_expr(writer, address);
        return;
    }
    const SsExpr *offset = ss_pointer_offset(address);
    const SsExpr *odd_bytes = ss_constant(address->pool, offset->constant % element_bytes);
    SS_EACH (term, offset->terms)
        if (term->coefficient % element_bytes)
            odd_bytes = ss_add(odd_bytes, ss_term_expr(address->pool, term));
    guint start = writer->nodes->len;
    write_expr(writer, ss_add(pointer->alone, ss_divide_content(ss_sub(offset, odd_bytes), element_bytes)));
    if (!ss_equals(odd_bytes, 0)) {
        write_node(writer, SS_FORMULA_BYTES, SS_EXPRS(odd_bytes));
        enclose(writer, start, SS_FORMULA_SUM);
    }
}

static Writer start_formula(SsFormatter *formatter)
{
    return (Writer){formatter, g_array_sized_new(FALSE, FALSE, sizeof(SsFormula), 32)};
}

static const SsFormula *finish_formula(Writer *writer, SsArena *arena)
{
    const SsFormula *formula = ss_formula_copy(arena, node_at(writer, 0));
    g_array_unref(writer->nodes);
    return formula;
}

SsFormatter ss_formatter_at(SsAnalysis *analysis, const SsIrOp *op)
{
    return (SsFormatter){.analysis = analysis,
                         .names = ss_names_of(analysis, ss_op_is_function(op) ? op : ss_op_function(op))};
}

const SsFormula *ss_formula_of(SsArena *arena, SsFormatter *formatter, const SsExpr *expr)
{
    if (!expr)
        return NULL;
    Writer writer = start_formula(formatter);
    write_expr(&writer, expr);
    return finish_formula(&writer, arena);
}

const SsFormula *ss_formula_of_address(SsArena *arena, SsFormatter *formatter, const SsExpr *address,
                                       guint element_bytes)
{
    Writer writer = start_formula(formatter);
    write_address(&writer, address, element_bytes);
    return finish_formula(&writer, arena);
}

const SsFormula *ss_formula_of_distance(SsArena *arena, SsFormatter *formatter, const SsExpr *bytes,
                                        guint element_bytes)
{
    const SsExpr *elements = bytes ? ss_divide_content(bytes, element_bytes) : NULL;
    if (elements || !bytes)
        return ss_formula_of(arena, formatter, elements);
    Writer writer = start_formula(formatter);
    write_node(&writer, SS_FORMULA_BYTES, SS_EXPRS(bytes));
    return finish_formula(&writer, arena);
}

const char *ss_format(SsFormatter *formatter, const SsExpr *expr)
{
    SsArena *arena = formatter->analysis->arena;
    return ss_formula_text(arena, ss_formula_of(arena, formatter, expr));
}

const char *ss_format_address(SsFormatter *formatter, const SsExpr *address, guint element_bytes)
{
    SsArena *arena = formatter->analysis->arena;
    return ss_formula_text(arena, ss_formula_of_address(arena, formatter, address, element_bytes));
}
