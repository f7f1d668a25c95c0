/* The passes, and what they record with. A pass changes the module one access at a time, and ends each such
 * sub-step with ss_run_event(). That is all that stepping needs:
 *
 *     for (guint i = 0; i < run->trace->accesses.length && !run->is_stopped; i++) {
 *         ... rewrite run->decisions[i].op, or add a remark to run->trace->accesses.items[i] ...
 *         ss_run_event(run, SS_EVENT_REWRITE, original, 0);
 *     }
 */
#pragma once

#include "engine/emit/emit.h"
#include "engine/passes/run.h"
#include "engine/targets/contract.h"

gboolean ss_pass_inline(SsRun *run, GError **error);
gboolean ss_pass_analyze(SsRun *run, GError **error);
gboolean ss_pass_decide(SsRun *run, GError **error);
gboolean ss_pass_raise(SsRun *run, GError **error);
gboolean ss_pass_cleanup(SsRun *run, GError **error);
gboolean ss_pass_block_io(SsRun *run, GError **error);
gboolean ss_pass_xegpu(SsRun *run, GError **error);
gboolean ss_pass_gathers(SsRun *run, GError **error);
gboolean ss_pass_lower(SsRun *run, GError **error);
gboolean ss_pass_layouts(SsRun *run, GError **error);
gboolean ss_pass_upstream(SsRun *run, GError **error);
gboolean ss_pass_array_length(SsRun *run, GError **error);
gboolean ss_pass_fill_layouts(SsRun *run, GError **error);
gboolean ss_pass_finish_xevm(SsRun *run, GError **error);

/* plan.c: chooses the stage and the steps. Fails with SS_ERROR_USAGE. */
gboolean ss_run_plan(SsRun *run, GError **error);

gboolean ss_module_has_calls(SsModule *module);

/* record.c */

/* Ends a sub-step. */
void ss_run_event(SsRun *run, SsEventKind kind, guint op, guint value);
/* The index of a step that this run has, whether it has come to it or not; otherwise of the current one. */
guint ss_run_step_index(const SsRun *run, const char *name);
gboolean ss_run_is_disabled(const SsRun *run, const char *step_name);
/* The trace outlives the module, so it gets copies. */
const char *ss_run_keep(const SsRun *run, const char *text);
SsPlace ss_run_place(const SsRun *run, const SsIrOp *op);
/* The address holds until the list's next remark. */
SsRemark *ss_run_remark(SsRun *run, SsRemarks *list, SsRemarkCode code, const SsIrOp *cause);
void ss_run_remark_with_number(SsRun *run, SsRemark *remark, const char *name, gint64 number);
/* Nothing is added for a NULL value. */
void ss_run_remark_with(SsRun *run, SsRemark *remark, const char *name, const char *value);
void ss_run_remark_with_phrase(SsRun *run, SsRemark *remark, const char *name, SsPhrase value);
/* Keeps the text of the ops that this step made for each access, if the job wants it. */
void ss_run_keep_code(SsRun *run);
void ss_run_keep_code_since(SsRun *run, guint step);
/* Ends the run, without the current step, which must have changed nothing. */
SsRemark *ss_run_fail(SsRun *run, SsRemarkCode code, const SsIrOp *cause);

/* describe.c: an access and its tile as plain data. */
void ss_record_access(SsRun *run, const SsTile *tile, SsAccess *access);
/* Just its base, axes and mask. */
void ss_record_tile(SsRun *run, const SsTile *tile, SsAccess *access);
SsDescriptor ss_record_descriptor(SsRun *run, const SsDescriptorPlan *plan);

/* explain.c: the remarks of an access. */

void ss_explain_finding(SsRun *run, SsAccess *access, const SsTile *tile, const SsRuleFinding *finding);
void ss_explain_obstacle(SsRun *run, SsAccess *access, const SsTile *tile, const SsObstacle *obstacle,
                         SsRemarkKind kind);
void ss_explain_judgement(SsRun *run, SsAccess *access, const SsTile *tile, const SsJudgement *judgement);
void ss_explain_hints(SsRun *run, SsAccess *access, const SsTile *tile, const SsHints *hints);
void ss_explain_order(SsRun *run, SsAccess *access, const SsTile *tile);

/* faults.c */
void ss_explain_faults(SsRun *run, SsAccess *access, const SsTile *tile);

/* block-pointers.c */

gboolean ss_run_lacks_block_pointers(const SsRun *run);
/* Does nothing unless the original access is still there, and its block pointer can be seen into. */
void ss_lower_block_pointer(SsRun *run, SsEmitter *emitter, SsDecision *decision, SsAccess *access);
/* Adds a failure remark if one is left in a module that is for such a Triton. */
void ss_refuse_block_pointers(SsRun *run);

/* instructions.c */
void ss_choose_instructions(SsRun *run, SsAccess *access, const SsTile *tile, const SsJudgement *judgement);

/* compiler.c: what Intel's compiler made of the input. */

void ss_read_compiler_choice(SsRun *run, SsAccess *access, const SsIrAccess *found);
void ss_compare_compiler_choice(SsRun *run, SsAccess *access, const SsJudgement *judgement);
void ss_note_compiler_output(SsRun *run);

/* block-loads.c: before and after xegpu-optimize-block-loads. */

typedef struct {
    SsIrOp *op;
    const SsType *block;
    const char *assumed; /* what must be even and is not proved to be, or NULL */
} SsTransposedLoad;

typedef SS_LIST(SsTransposedLoad) SsTransposedLoads;

/* FALSE with an error, or with the run failed since the pass would be wrong. */
gboolean ss_check_transposed_loads(SsRun *run, SsTransposedLoads *loads, GError **error);
void ss_explain_transposed_loads(SsRun *run, SsTransposedLoads loads);
