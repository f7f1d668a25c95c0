#include "engine/emit/spelling.h"

#include "engine/compilers/value-graph.h"
#include "engine/tiles/descriptor.h"

enum { MOST_DEPTH = 4, DWORD = 4 };

/* The commonest spellings that compilers/intel-spellings.c accepts. To miss one costs two ops. */
static gboolean shows_multiple(const SsIrValue *value, gint64 multiple, guint depth)
{
    gint64 number;
    if (ss_value_literal(value, &number))
        return number % multiple == 0;
    if (ss_value_is_parameter(value))
        return ss_attribute_integers(ss_argument_attribute(value, "tt.divisibility"), &number, 1) == 1 &&
               number % multiple == 0;
    if (depth == MOST_DEPTH)
        return FALSE;

    gboolean is_counter = ss_value_is_loop_counter(value) && !ss_op_outermost(value->op, SS_SCF_FOR);
    SsOpKind kind = ss_value_kind(value);
    if (!is_counter && kind != SS_ARITH_MULI && kind != SS_ARITH_ADDI)
        return FALSE;
    gboolean first = shows_multiple(ss_op_operand(value->op, 0), multiple, depth + 1);
    gboolean second = shows_multiple(ss_op_operand(value->op, is_counter ? 2 : 1), multiple, depth + 1);
    return kind == SS_ARITH_MULI ? first || second : first && second;
}

static SsIrValue *with_number(SsSite site, SsOpKind kind, SsIrValue *value, gint64 number)
{
    return ss_emit_op(site, kind, SS_VALUES(value, ss_emit_constant(site, value->type, number)), value->type,
                      NULL);
}

SsIrValue *ss_spell_multiple(SsSite site, SsIrValue *value, gint64 multiple, gboolean forces_positive)
{
    if (multiple == 1)
        return forces_positive ? with_number(site, SS_ARITH_MAXSI, value, 1) : value;
    if (!forces_positive && shows_multiple(value, multiple, 0))
        return value;
    SsIrValue *quotient = with_number(site, SS_ARITH_DIVSI, value, multiple);
    if (forces_positive)
        quotient = with_number(site, SS_ARITH_MAXSI, quotient, 1);
    return with_number(site, SS_ARITH_MULI, quotient, multiple);
}

/* The compiler gives a pointer that was moved the alignment of one element, and needs a dword's. The hint
 * goes on a copy, since it need not be true at the pointer's other uses. */
SsIrValue *ss_spell_alignment(SsBuilder at, SsIrValue *base)
{
    if (ss_value_kind(base) != SS_TT_ADDPTR || ss_type_element_bytes(base->type->pointee) >= DWORD)
        return base;
    SsIrValues operands = SS_VALUES(ss_op_operand(base->op, 0), ss_op_operand(base->op, 1));
    SsIrOp *copy = ss_build(at, SS_TT_ADDPTR, operands, base->type, base->label);
    ss_op_set_attribute(copy, "tt.divisibility", "dense<%d> : tensor<1xi32>", SS_DESCRIPTOR_ALIGNMENT);
    return ss_op_result(copy);
}
