#include "engine/server/take-snapshot.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/printer.h"
#include "engine/ir/strings.h"
#include "engine/lower/descriptors.h"
#include "model/schemas.h"

enum { MAX_DETAIL_BYTES = 48 };

typedef struct {
    SsSnapshot *snapshot;
    SsAnalysis *facts;            /* NULL before the analysis starts */
    const SsAnalysis *flow;       /* a finished analysis, which knows every join */
    const SsAxisAnalysis *triton; /* NULL unless the facts are finished, and of the user's own kernel */
} Builder;

static const char *predicate_of(const SsIrOp *op)
{
    static const char *const INTEGER[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
    static const char *const FLOAT[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                        "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};
    guint64 predicate = ss_op_integer(op, "predicate", -1);
    if (ss_op_is(op, SS_ARITH_CMPI))
        return predicate < G_N_ELEMENTS(INTEGER) ? INTEGER[predicate] : NULL;
    return predicate < G_N_ELEMENTS(FLOAT) ? FLOAT[predicate] : NULL;
}

static const char *constant_of(SsArena *arena, const SsIrOp *op)
{
    MlirAttribute uniform = ss_value_constant(ss_op_result(op));
    if (mlirAttributeIsNull(uniform))
        return "[…]";
    char *text = ss_attribute_text(arena, uniform);
    text[MIN(strcspn(text, " "), MAX_DETAIL_BYTES)] = '\0';
    if (ss_op_result(op)->type->kind != SS_TYPE_FLOAT || !mlirAttributeIsAFloat(uniform))
        return text;
    char shortest[G_ASCII_DTOSTR_BUF_SIZE];
    return ss_arena_strdup(
        arena, g_ascii_formatd(shortest, sizeof shortest, "%g", mlirFloatAttrGetValueDouble(uniform)));
}

static const char *detail_of(SsArena *arena, const SsIrOp *op)
{
    if (op->is_unknown)
        return NULL;
    if (ss_op_is(op, SS_ARITH_CONSTANT))
        return constant_of(arena, op);
    if (ss_op_is(op, SS_ARITH_CMPI) || ss_op_is(op, SS_ARITH_CMPF))
        return predicate_of(op);
    if (ss_op_is(op, SS_TT_GET_PROGRAM_ID) || ss_op_is(op, SS_TT_GET_NUM_PROGRAMS))
        return ss_arena_printf(arena, "%c", (char)('x' + CLAMP(ss_op_integer(op, "axis", 0), 0, 2)));
    if (ss_op_is(op, SS_TT_MAKE_RANGE))
        return ss_arena_printf(arena, "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT,
                               ss_op_integer(op, "start", 0), ss_op_integer(op, "end", 0));
    const SsIrOp *function = ss_op_is_function(op) ? op : ss_op_callee(op);
    return function ? ss_arena_printf(arena, "@%s", ss_function_name(function)) : NULL;
}

static SsIds ids_of(SsArena *arena, SsIrValues values)
{
    SsIds ids = {0};
    SS_EACH (value, values)
        SS_APPEND(arena, ids, (*value)->id);
    return ids;
}

static SsIds add_values(const Builder *builder, SsIrValues values)
{
    SsArena *arena = builder->snapshot->arena;
    SS_EACH (each, values) {
        const SsIrValue *value = *each;
        SsFact fact = builder->facts ? ss_describe_fact(builder->facts, value) : (SsFact){0};
        if (builder->triton)
            ss_add_triton_runs(arena, ss_triton_info(builder->triton, value), &fact);
        SS_APPEND(arena, builder->snapshot->values,
                  ((SsValue){.id = value->id,
                             .name = ss_value_name(arena, value),
                             .label = value->label,
                             .type = value->type->text,
                             .op = value->op->id,
                             .line = value->line,
                             .is_argument = value->is_argument,
                             .layout = ss_value_layout_text(arena, value),
                             .incoming = ids_of(arena, ss_value_incoming(arena, builder->flow, value)),
                             .fact = fact}));
    }
    return ids_of(arena, values);
}

static void add_ops(const Builder *builder, const SsIrOp *parent, const SsLineSpan *spans)
{
    SsArena *arena = builder->snapshot->arena;
    guint region_index = 0;
    SS_EACH_REGION (region, parent) {
        SS_EACH_BLOCK (block, region)
            SS_EACH_OP (op, parent->module, block) {
                SsOp shown = {.place = ss_op_place(op),
                              .kind = op->kind,
                              .parent = parent == parent->module->root ? 0 : parent->id,
                              .region = region_index,
                              .first_line = spans[op->id].first,
                              .last_line = spans[op->id].last,
                              .origin = op->origin,
                              .born_step = op->born_step,
                              .changed_step = op->changed_step,
                              .access = op->access,
                              .detail = detail_of(arena, op),
                              .is_opaque = op->is_unknown};
                for (guint i = 0; i < ss_op_operand_count(op); i++)
                    SS_APPEND(arena, shown.operands, ss_op_operand(op, i)->id);
                shown.results = add_values(builder, op->results);
                shown.arguments = add_values(builder, ss_op_arguments(arena, op));
                SS_APPEND(arena, builder->snapshot->ops, shown);
                add_ops(builder, op, spans);
            }
        region_index++;
    }
}

GVariant *ss_encode_snapshot(const SsRun *run)
{
    SsModule *module = run->module;
    gboolean is_rewritten = ss_run_has_rewritten(run);
    gboolean is_current = run->analysis && !is_rewritten && !run->changed_value;
    SsStrings assumptions = is_rewritten ? run->lasting_assumptions : (SsStrings){0};
    g_autoptr(SsAnalysis) fresh = is_current ? NULL : ss_analyze(module, assumptions, NULL, NULL, NULL);
    if (!is_current && !fresh)
        fresh = ss_analyze(module, (SsStrings){0}, NULL, NULL, NULL);
    g_autoptr(SsSnapshot) snapshot = ss_snapshot_new();
    g_autofree SsLineSpan *spans = g_new0(SsLineSpan, module->ops.length);
    g_autofree char *text = ss_module_print(module, (SsPrintOptions){.triton = run->job->triton}, spans);
    snapshot->text = text;
    Builder builder = {
        .snapshot = snapshot,
        .facts = is_rewritten ? fresh : run->analysis,
        .flow = fresh ? fresh : run->analysis,
    };
    if (is_current && !run->trace->is_xegpu_input)
        builder.triton = ss_axis_analysis_new(ss_value_graph_new(snapshot->arena, module));
    add_ops(&builder, module->root, spans);
    if (run->changed_value) {
        snapshot->changed_value = run->changed_value->id;
        snapshot->previous_expression =
            ss_formula_of_fact(run->analysis, run->changed_value, run->previous_fact);
    }
    return ss_encode(&ss_snapshot_schema, snapshot);
}
