/* One value's fact, as the formulas of an SsFact. */
#include "engine/server/take-snapshot.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/dataflow/format.h"

/* From here on a divisibility stands for that of 0, which the two analyses cap differently. */
enum { ENDLESS_DIVISIBILITY = 1 << 30 };

static guint element_bytes(const SsType *type)
{
    return type->pointee ? ss_type_element_bytes(type->pointee) : 1;
}

static SsFormatter formatter_for(SsAnalysis *analysis, const SsIrValue *value)
{
    SsFormatter formatter = ss_formatter_at(analysis, value->op);
    formatter.subject = value;
    return formatter;
}

const SsFormula *ss_formula_of_fact(SsAnalysis *analysis, const SsIrValue *value, const SsExpr *fact)
{
    SsFormatter formatter = formatter_for(analysis, value);
    return fact ? ss_formula_of_address(analysis->arena, &formatter, fact, element_bytes(value->type)) : NULL;
}

static void describe_linear(SsFormatter *formatter, const SsExpr *fact, SsFact *shown)
{
    SsArena *arena = formatter->analysis->arena;
    const SsType *type = formatter->subject->type;
    const SsAtom *pointer = ss_pointer_atom(fact);
    shown->kind = type->pointee ? SS_FACT_POINTER : SS_FACT_INTEGER;
    shown->regular = ss_is_affine(fact);
    shown->base = pointer && !pointer->axes ? ss_formula_of(arena, formatter, pointer->alone) : NULL;
    shown->offset = ss_formula_of_distance(arena, formatter, ss_uniform_part(ss_pointer_offset(fact)),
                                           element_bytes(type));
    for (guint axis = 0; axis < type->rank; axis++)
        SS_APPEND(arena, shown->axes,
                  ((SsAxis){.size = type->shape[axis],
                            .stride = ss_formula_of_distance(arena, formatter, ss_stride(fact, axis),
                                                             element_bytes(type))}));
}

static void describe_mask(SsFormatter *formatter, const SsExpr *fact, SsFact *shown)
{
    SsArena *arena = formatter->analysis->arena;
    const SsType *type = formatter->subject->type;
    SsTileAxis axes[SS_MAX_RANK];
    shown->kind = SS_FACT_MASK;
    shown->regular = ss_mask_as_box(formatter->analysis, fact, type, axes);
    for (guint axis = 0; axis < type->rank; axis++)
        SS_APPEND(arena, shown->axes,
                  ((SsAxis){.size = type->shape[axis],
                            .stride = ss_stride(fact, axis) ? &ss_formula_zero : NULL,
                            .lower_bound = ss_formula_of(arena, formatter, axes[axis].lower),
                            .bound = ss_formula_of(arena, formatter, axes[axis].upper)}));
}

static void describe_view(SsFormatter *formatter, const SsExpr *fact, SsFact *shown)
{
    SsArena *arena = formatter->analysis->arena;
    const SsType *type = formatter->subject->type;
    const SsAtom *view = ss_as(fact, SS_ATOM_VIEW);
    guint rank = type->pointee->rank;
    shown->kind = SS_FACT_VIEW;
    shown->regular = view != NULL;
    shown->base = view ? ss_formula_of_address(arena, formatter, view->arguments.items[SS_VIEW_BASE],
                                               element_bytes(type))
                       : NULL;
    for (guint axis = 0; axis < rank; axis++) {
        SsAxis *out = SS_PUSH(arena, shown->axes);
        out->size = type->pointee->shape[axis];
        if (!view)
            continue;
        const SsExpr *const *fields = view->arguments.items + SS_VIEW_AXES + axis;
        out->bound = ss_formula_of(arena, formatter, fields[0]);
        out->stride = ss_formula_of(arena, formatter, fields[rank]);
        out->offset = ss_formula_of(arena, formatter, fields[(gsize)2 * rank]);
    }
}

SsFact ss_describe_fact(SsAnalysis *analysis, const SsIrValue *value)
{
    const SsExpr *fact = ss_fact(analysis, value);
    const SsType *type = value->type;
    if (!fact)
        return (SsFact){0};
    SsFormatter formatter = formatter_for(analysis, value);
    SsFact shown = {.expression = ss_formula_of_fact(analysis, value, fact),
                    .constant =
                        ss_is_constant(fact) ? ss_formula_of(analysis->arena, &formatter, fact) : NULL};
    if (ss_type_is_view(type))
        describe_view(&formatter, fact, &shown);
    else if (ss_type_is_boolean(type))
        describe_mask(&formatter, fact, &shown);
    else
        describe_linear(&formatter, fact, &shown);
    for (guint axis = 0; axis < MAX(type->rank, 1); axis++) {
        SsAxisInfo runs = ss_type_is_view(type) ? (SsAxisInfo){1, 1, 1} : ss_axis_info(fact, type, axis);
        SS_APPEND(analysis->arena, shown.runs.contiguity, runs.contiguity);
        SS_APPEND(analysis->arena, shown.runs.divisibility, runs.divisibility);
        SS_APPEND(analysis->arena, shown.runs.constancy, runs.constancy);
    }
    return shown;
}

static SsNumbers unless_same(SsNumbers found, SsNumbers ours)
{
    for (guint axis = 0; axis < found.length; axis++)
        if (found.items[axis] != ours.items[axis])
            return found;
    return (SsNumbers){0};
}

void ss_add_triton_runs(SsArena *arena, const SsTritonInfo *info, SsFact *fact)
{
    if (fact->kind == SS_FACT_NONE || fact->kind == SS_FACT_VIEW || (fact->constant && info->is_constant))
        return;
    SsRuns found = {0};
    for (guint axis = 0; axis < fact->runs.contiguity.length; axis++) {
        SsTritonAxis runs = ss_triton_axis(info, axis);
        gint64 ours = fact->runs.divisibility.items[axis];
        gboolean is_endless = MIN(runs.divisibility, ours) >= ENDLESS_DIVISIBILITY;
        SS_APPEND(arena, found.contiguity, runs.contiguity);
        SS_APPEND(arena, found.divisibility,
                  is_endless || fact->kind == SS_FACT_MASK ? ours : runs.divisibility);
        SS_APPEND(arena, found.constancy, runs.constancy);
    }
    fact->triton_runs = (SsRuns){unless_same(found.contiguity, fact->runs.contiguity),
                                 unless_same(found.divisibility, fact->runs.divisibility),
                                 unless_same(found.constancy, fact->runs.constancy)};
}
