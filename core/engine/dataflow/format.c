#include "engine/dataflow/format.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

/* How tightly the text around an expression binds. */
typedef enum { IN_LIST, IN_OR, IN_AND, IN_SUM, IN_PRODUCT, IN_DIVISOR } Context;

typedef struct {
    SsFormatter *formatter;
    GString *out;
} Writer;

static void write_expr(Writer *writer, const SsExpr *expr, Context context);

static void write_text(Writer *writer, const char *text)
{
    g_string_append(writer->out, text);
}

static void write_list(Writer *writer, const SsExpr *const *items, guint count, const char *separator,
                       Context context)
{
    for (guint i = 0; i < count; i++) {
        write_text(writer, i ? separator : "");
        write_expr(writer, items[i], context);
    }
}

static void write_call(Writer *writer, const char *name, const SsAtom *atom)
{
    write_text(writer, name);
    write_text(writer, "(");
    write_list(writer, atom->arguments.items, atom->arguments.length, ", ", IN_LIST);
    write_text(writer, ")");
}

static const char *loop_name(const SsFormatter *formatter, const SsJoin *loop)
{
    if (loop->kind == SS_JOIN_FOR)
        return ss_value_display_name(formatter->names, ss_block_argument(loop->op->module, loop->block, 0));
    guint line = loop->values.length ? loop->values.items[0]->line : loop->op->line;
    return ss_arena_printf(formatter->analysis->arena, "line %u", line);
}

static void write_symbol(Writer *writer, const SsAtom *atom)
{
    SsFormatter *formatter = writer->formatter;
    const SsSymbol *symbol = atom->symbol;
    if (symbol->kind == SS_SYMBOL_PROGRAM_ID || symbol->kind == SS_SYMBOL_PROGRAM_COUNT) {
        gboolean is_id = symbol->kind == SS_SYMBOL_PROGRAM_ID;
        g_string_append_printf(writer->out, "%s_%c", is_id ? "pid" : "programs", 'x' + symbol->axis);
        return;
    }
    const char *name = symbol->value ? ss_value_display_name(formatter->names, symbol->value)
                                     : loop_name(formatter, symbol->join);
    if (symbol->value)
        g_string_append(writer->out, name);
    else
        g_string_append_printf(writer->out, "%s(%s)",
                               symbol->kind == SS_SYMBOL_COUNTER ? "iteration" : "iterations", name);
    if (symbol->kind == SS_SYMBOL_CARRIED || symbol->kind == SS_SYMBOL_REST)
        g_string_append_printf(writer->out, ".%s", symbol->role ? symbol->role : "moved");
    const char *separator = "[";
    SS_EACH (index, atom->arguments)
        if (!ss_equals(*index, 0)) {
            write_text(writer, separator);
            write_expr(writer, *index, IN_LIST);
            separator = ", ";
        }
    write_text(writer, separator[0] == '[' ? "" : "]");
}

static const SsExpr *folded(const SsFormatter *formatter, const SsExpr *expr)
{
    const SsExpr *shorter = ss_fold(ss_names_folder(formatter->names), expr);
    const SsAtom *alias = ss_as(shorter, SS_ATOM_SYMBOL);
    return alias && formatter->subject && alias->symbol->value == formatter->subject &&
                   !formatter->subject->is_argument
               ? expr
               : shorter;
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
        write_list(writer, SS_EXPRS(positive, ss_plus(negative, -x->constant)).items, 2,
                   atom->kind == SS_ATOM_ZERO ? " == " : " != ", IN_SUM);
    } else if (ss_equals(negative, 0) || (positive->axes && !negative->axes)) {
        gboolean is_strict = x->constant == -1;
        write_list(writer, SS_EXPRS(positive, ss_plus(negative, -x->constant - is_strict)).items, 2,
                   is_strict ? " > " : " >= ", IN_SUM);
    } else if (x->constant < -1 && !negative->axes && !ss_equals(positive, 0)) {
        write_list(writer, SS_EXPRS(ss_plus(negative, -x->constant), positive).items, 2, " <= ", IN_SUM);
    } else {
        gboolean is_strict = x->constant != 0;
        write_list(writer, SS_EXPRS(negative, ss_plus(positive, x->constant + is_strict)).items, 2,
                   is_strict ? " < " : " <= ", IN_SUM);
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
    if (x->terms.items[0].coefficient < 0)
        write_text(writer, "!");
    write_symbol(writer, named);
    return TRUE;
}

static void write_view(Writer *writer, const SsAtom *atom)
{
    static const char *const FIELDS[] = {", shape [", "], strides [", "], offsets ["};
    guint rank = (atom->arguments.length - SS_VIEW_AXES) / 3;
    const SsIrValue *subject = writer->formatter->subject;
    guint bytes =
        subject && ss_type_is_view(subject->type) ? ss_type_element_bytes(subject->type->pointee) : 1;
    write_text(writer, ss_format_address(writer->formatter, atom->arguments.items[SS_VIEW_BASE], bytes));
    for (guint field = 0; field < G_N_ELEMENTS(FIELDS); field++) {
        write_text(writer, FIELDS[field]);
        write_list(writer, atom->arguments.items + SS_VIEW_AXES + (gsize)field * rank, rank, ", ", IN_LIST);
    }
    write_text(writer, "]");
}

static gboolean needs_brackets(const SsAtom *atom, Context context)
{
    if (atom->kind == SS_ATOM_DIV || atom->kind == SS_ATOM_REM)
        return context >= IN_PRODUCT;
    if (!ss_atom_is_boolean(atom))
        return FALSE;
    if (atom->kind == SS_ATOM_OR)
        return context >= IN_AND;
    return context >= (atom->kind == SS_ATOM_AND ? IN_OR : IN_SUM);
}

static void write_atom(Writer *writer, const SsAtom *atom, Context context)
{
    if (ss_atom_is_boolean(atom) && write_if_named_boolean(writer, atom))
        return;
    gboolean is_bracketed = needs_brackets(atom, context);
    write_text(writer, is_bracketed ? "(" : "");
    switch (atom->kind) {
    case SS_ATOM_INDEX:
        g_string_append_printf(writer->out, "i%u", atom->axis);
        break;
    case SS_ATOM_SYMBOL:
        write_symbol(writer, atom);
        break;
    case SS_ATOM_DIV:
    case SS_ATOM_REM:
        write_list(writer, atom->arguments.items, 2, atom->kind == SS_ATOM_REM ? " % " : " / ", IN_DIVISOR);
        break;
    case SS_ATOM_MIN:
        write_call(writer, "min", atom);
        break;
    case SS_ATOM_MAX:
        write_call(writer, "max", atom);
        break;
    case SS_ATOM_SELECT:
        write_call(writer, "select", atom);
        break;
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        g_string_append_printf(writer->out, "%sint%d", atom->kind == SS_ATOM_WRAP_SIGNED ? "" : "u",
                               (int)atom->number);
        write_call(writer, "", atom);
        break;
    case SS_ATOM_AND:
        write_list(writer, atom->arguments.items, atom->arguments.length, " && ", IN_AND);
        break;
    case SS_ATOM_OR:
        write_list(writer, atom->arguments.items, atom->arguments.length, " || ", IN_OR);
        break;
    case SS_ATOM_VIEW:
        write_view(writer, atom);
        break;
    default:
        write_comparison(writer, atom);
    }
    write_text(writer, is_bracketed ? ")" : "");
}

static void write_sign(Writer *writer, gint64 coefficient, gboolean *is_first)
{
    write_text(writer, *is_first ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + "));
    *is_first = FALSE;
}

/* Arguments last, since they are the strides: 64*pid_x*lda. */
static void write_term(Writer *writer, const SsTerm *term, gboolean *is_first)
{
    gboolean is_alone =
        ss_term_atom(term) && (term->coefficient == 1 || (term->coefficient == -1 && !*is_first));
    write_sign(writer, term->coefficient, is_first);
    const char *separator = "";
    if (ABS(term->coefficient) != 1) {
        g_string_append_printf(writer->out, "%" G_GINT64_FORMAT, ABS(term->coefficient));
        separator = "*";
    }
    for (int arguments = 0; arguments < 2; arguments++)
        SS_EACH (atom, term->monomial->atoms)
            if (ss_is_scalar_argument(*atom, NULL) == arguments) {
                write_text(writer, separator);
                write_atom(writer, *atom, is_alone ? IN_SUM : IN_PRODUCT);
                separator = "*";
            }
}

/* Writes (64*pid_x + i0)*lda for a stride that several terms share, and returns the other terms. */
static const SsExpr *write_strided_groups(Writer *writer, const SsExpr *expr, gboolean *is_first)
{
    SS_EACH (term, expr->terms) {
        const SsExpr *lanes = NULL;
        const SsExpr *stride = NULL;
        ss_term_factors(expr->pool, term, &lanes, &stride);
        if (!term->monomial->axes || ss_is_constant(stride))
            continue;
        stride = ss_divide_content(stride, term->coefficient);
        const SsExpr *index = ss_share_of(expr, stride);
        write_sign(writer, 1, is_first);
        write_list(writer, SS_EXPRS(index, stride).items, 2, "*", IN_PRODUCT);
        return write_strided_groups(writer, ss_sub(expr, ss_mul(index, stride)), is_first);
    }
    return expr;
}

static void write_sum(Writer *writer, const SsExpr *expr)
{
    gboolean is_first = TRUE;
    const SsAtom *pointer = ss_pointer_atom(expr);
    if (pointer)
        write_term(writer, pointer->alone->terms.items, &is_first);
    expr = write_strided_groups(writer, ss_pointer_offset(expr), &is_first);
    gint64 constant = expr->constant;
    if (is_first && constant > 0 && ss_equals(terms_of_sign(expr, 1), 0)) {
        g_string_append_printf(writer->out, "%" G_GINT64_FORMAT, constant);
        is_first = FALSE;
        constant = 0;
    }
    /* What is added before what is taken away, and in each the indices last. */
    for (int pass = 0; pass < 4; pass++)
        SS_EACH (term, expr->terms)
            if (pass == 2 * (term->coefficient < 0) + (term->monomial->axes != 0))
                write_term(writer, term, &is_first);
    if (constant || is_first) {
        write_sign(writer, constant, &is_first);
        g_string_append_printf(writer->out, "%" G_GINT64_FORMAT, ABS(constant));
    }
}

static void write_expr(Writer *writer, const SsExpr *expr, Context context)
{
    if (expr->is_lost) {
        write_text(writer, "?");
        return;
    }
    expr = folded(writer->formatter, expr);
    if (ss_as_atom(expr)) {
        write_atom(writer, ss_as_atom(expr), context);
        return;
    }
    guint parts = expr->terms.length + (expr->constant != 0);
    gboolean is_negative = expr->terms.length ? expr->terms.items[0].coefficient < 0 : expr->constant < 0;
    gboolean is_bracketed =
        context >= IN_PRODUCT && (parts > 1 || is_negative || (context == IN_DIVISOR && expr->terms.length));
    write_text(writer, is_bracketed ? "(" : "");
    write_sum(writer, expr);
    write_text(writer, is_bracketed ? ")" : "");
}

SsFormatter ss_formatter_at(SsAnalysis *analysis, const SsIrOp *op)
{
    return (SsFormatter){.analysis = analysis,
                         .names = ss_names_of(analysis, ss_op_is_function(op) ? op : ss_op_function(op))};
}

const char *ss_format(SsFormatter *formatter, const SsExpr *expr)
{
    if (!expr)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    write_expr(&(Writer){formatter, text}, expr, IN_LIST);
    return ss_arena_strdup(formatter->analysis->arena, text->str);
}

const char *ss_format_address(SsFormatter *formatter, const SsExpr *address, guint element_bytes)
{
    const SsAtom *pointer = ss_pointer_atom(address);
    if (!pointer)
        return ss_format(formatter, address);
    const SsExpr *offset = ss_pointer_offset(address);
    const SsExpr *odd_bytes = ss_constant(address->pool, offset->constant % element_bytes);
    SS_EACH (term, offset->terms)
        if (term->coefficient % element_bytes)
            odd_bytes = ss_add(odd_bytes, ss_term_expr(address->pool, term));
    const char *whole = ss_format(
        formatter, ss_add(pointer->alone, ss_divide_content(ss_sub(offset, odd_bytes), element_bytes)));
    if (ss_equals(odd_bytes, 0))
        return whole;
    return ss_arena_printf(formatter->analysis->arena, "%s + bytes(%s)", whole,
                           ss_format(formatter, odd_bytes));
}
