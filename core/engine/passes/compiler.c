/* What the target's compiler decided, where the input or its later stages show it, held against our verdicts.
 */
#include "engine/passes/passes.h"

#include "engine/ir/strings.h"

static gboolean is_intel_name(const char *name)
{
    return g_str_has_prefix(name, "ttig.") || g_str_has_prefix(name, "triton_intel_gpu.");
}

/* Intel's backend notes the device on the module before it gives tensors their layouts. */
static gboolean is_in_intel_module(SsArena *arena, const SsIrOp *op)
{
    for (op = ss_op_parent(op); op; op = ss_op_parent(op)) {
        for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op->handle); i++)
            if (is_intel_name(
                    ss_ref_text(arena, mlirIdentifierStr(mlirOperationGetAttribute(op->handle, i).name))))
                return TRUE;
        const char *target = ss_op_string(op, "ttg.target");
        target = target ? target : ss_op_string(op, "triton_gpu.target");
        if (target && g_str_has_prefix(target, "xpu"))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_intel_layout(const SsType *data)
{
    return data->encoding &&
           (strstr(data->encoding, "#ttig.") || strstr(data->encoding, "#triton_intel_gpu."));
}

static void read_intel_marks(SsRun *run, SsAccess *access, const SsIrAccess *found)
{
    const SsIrOp *op = found->op;
    const char *mark = ss_op_string(op, "ttig.block_io");
    access->block_mark = ss_run_keep(run, mark ? mark : ss_op_string(op, "triton_intel_gpu.block_io"));
    if (ss_op_is_intel_block_load(op)) {
        access->compiler_choice = SS_COMPILER_BLOCK_OP;
        access->block_mark =
            ss_order_names[ss_op_mentions(op, "column_major") ? SS_COLUMN_MAJOR : SS_ROW_MAJOR];
    } else if (access->block_mark) {
        access->compiler_choice = SS_COMPILER_CANDIDATE;
    } else if (has_intel_layout(found->data) ||
               (found->data->encoding && is_in_intel_module(run->analysis->arena, op))) {
        access->compiler_choice = SS_COMPILER_UNMARKED;
    }
}

/* The accesses and the block calls of one kind at one position in Python. */
typedef struct {
    SsCallKind kind;
    guint accesses;
    const SsBlockCall *call; /* the largest, where copies of an access differ; or NULL */
    SsCompilerChoice choice;
} Site;

static SsVendor vendor_of(const SsRun *run)
{
    return ss_hardware(run->job->target)->is_tma ? SS_VENDOR_NVIDIA : SS_VENDOR_INTEL;
}

static SsCallKind call_kind_of(const SsIrAccess *access)
{
    if (ss_access_is_prefetch(access))
        return SS_CALL_PREFETCH;
    if (access->direction == SS_LOAD)
        return SS_CALL_LOAD;
    return access->direction == SS_STORE ? SS_CALL_STORE : SS_CALL_REDUCE;
}

static const char *position_of(SsArena *arena, const SsLocation *location)
{
    g_autoptr(GString) position = g_string_new(NULL);
    const SsCallSite innermost = {location->source, location->caller};
    for (const SsCallSite *site = &innermost; site && site->source.file; site = site->caller)
        ss_position_append(position, site->source.line, site->source.column + location->is_from_triton_3_8);
    return ss_arena_strdup(arena, position->str);
}

static Site *site_at(SsArena *arena, GHashTable *sites, SsCallKind kind, const char *position)
{
    char *key = ss_arena_printf(arena, "%u%s", kind, position);
    if (!g_hash_table_contains(sites, key))
        g_hash_table_insert(sites, key, ss_arena_copy(arena, &(Site){.kind = kind}, sizeof(Site)));
    return g_hash_table_lookup(sites, key);
}

/* 0 if the call does not show its size. */
static double bits_moved(const SsBlockCall *call)
{
    return (double)call->element_bits * call->width * call->height * call->array_length;
}

/* SsIrOp -> Site, for the accesses of functions that the later stage holds. */
static GHashTable *tie_calls_to_accesses(const SsRun *run)
{
    const SsBlockCalls *later = &run->job->block_calls;
    SsArena *arena = run->module->arena;
    GHashTable *sites = ss_arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *ties = ss_arena_table(arena, NULL, NULL);
    GHashTable *functions = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (name, later->functions)
        g_hash_table_add(functions, (char *)*name);
    SS_EACH (op, run->accesses) {
        SsIrAccess access;
        if (!ss_op_as_access(*op, &access) || access.direction == SS_UNKNOWN_DIRECTION ||
            !g_hash_table_contains(functions, ss_function_name(ss_op_function(*op))))
            continue;
        Site *site = site_at(arena, sites, call_kind_of(&access), position_of(arena, &(*op)->location));
        site->accesses++;
        g_hash_table_insert(ties, *op, site);
    }
    /* A call that no access claims may belong to any of its kind. */
    gboolean has_stray[SS_CALL_KIND_COUNT] = {0};
    SS_EACH (call, later->calls) {
        Site *site = site_at(arena, sites, call->kind, call->position);
        if (!site->accesses || !*call->position)
            has_stray[call->kind] = TRUE;
        else if (!site->call || bits_moved(call) > bits_moved(site->call))
            site->call = call;
    }
    SS_EACH (op, run->accesses) {
        Site *site = g_hash_table_lookup(ties, *op);
        if (!site || (later->has_only_loads && site->kind != SS_CALL_LOAD))
            continue;
        /* The copies of an unrolled access share a position, and need not share a decision. */
        if (site->call && site->accesses == 1)
            site->choice = SS_COMPILER_BLOCK_OP;
        else if (!site->call && !has_stray[site->kind])
            site->choice = SS_COMPILER_NO_BLOCK_OP;
    }
    return ties;
}

static SsInstructionKind instruction_kind_of(const SsBlockCall *call)
{
    if (call->kind != SS_CALL_LOAD)
        return call->kind == SS_CALL_PREFETCH ? SS_BLOCK_PREFETCH : SS_BLOCK_STORE;
    if (call->is_transposed)
        return SS_TRANSPOSED_LOAD;
    return call->is_packed ? SS_PACKED_LOAD : SS_PLAIN_LOAD;
}

/* The text has calls for one warp, and again for each copy of a loop. So the count is what covers the tile.
 */
static SsBlockInstruction instruction_of(const SsBlockCall *call, const SsType *tile)
{
    double bits = (double)ss_type_element_count(tile) * MAX(tile->bits, 8);
    return (SsBlockInstruction){.kind = instruction_kind_of(call),
                                .element_bits = call->element_bits,
                                .height = call->height,
                                .width = call->width,
                                .array_length = call->array_length,
                                .count = (guint)CLAMP(bits / bits_moved(call), 1, G_MAXUINT)};
}

static void read_later_stage(SsRun *run, SsAccess *access, const SsIrAccess *found)
{
    SsModule *module = run->module;
    if (!module->observations)
        module->observations = tie_calls_to_accesses(run);
    const Site *site = g_hash_table_lookup(module->observations, found->op);
    if (site && site->choice && access->compiler_choice != SS_COMPILER_BLOCK_OP)
        access->compiler_choice = site->choice;
    if (site && site->choice == SS_COMPILER_BLOCK_OP && bits_moved(site->call) > 0)
        access->observed = instruction_of(site->call, found->data);
}

void ss_read_compiler_choice(SsRun *run, SsAccess *access, const SsIrAccess *found)
{
    if (vendor_of(run) == SS_VENDOR_INTEL)
        read_intel_marks(run, access, found);
    else if (g_str_has_prefix(found->op->name, "ttng.async_tma_"))
        access->compiler_choice = SS_COMPILER_BLOCK_OP;
    if (run->job->block_calls.vendor == vendor_of(run))
        read_later_stage(run, access, found);
}

/* NULL if none is violated. */
static const char *broken_rules(SsArena *arena, const SsJudgement *judgement)
{
    g_autoptr(GString) names = g_string_new(NULL);
    SS_EACH (finding, judgement->findings)
        if (finding->condition.state == SS_VIOLATED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   ss_code_name(finding->condition.code));
    return names->len ? ss_arena_strdup(arena, names->str) : NULL;
}

static SsRemark *disagree(SsRun *run, SsAccess *access, SsRemarkCode code)
{
    access->compiler_disagrees = TRUE;
    return ss_run_remark(run, &access->remarks, code, NULL);
}

void ss_compare_compiler_choice(SsRun *run, SsAccess *access, const SsJudgement *judgement)
{
    if (vendor_of(run) != SS_VENDOR_INTEL)
        return;
    gboolean is_block_op = access->compiler_choice == SS_COMPILER_BLOCK_OP;
    gboolean is_chosen = is_block_op || access->compiler_choice == SS_COMPILER_CANDIDATE;
    const char *broken = is_chosen ? broken_rules(run->analysis->arena, judgement) : NULL;
    if (access->compiler_choice == SS_COMPILER_UNMARKED && access->verdict == SS_ELIGIBLE)
        disagree(run, access, SS_CODE_COMPILER_MISSED);
    access->compiler_disagrees |=
        access->compiler_choice == SS_COMPILER_NO_BLOCK_OP && access->verdict == SS_ELIGIBLE;
    SsRemarkCode code = is_block_op ? SS_CODE_COMPILER_BREAKS_RULE : SS_CODE_CANDIDATE_BREAKS_RULE;
    if (broken)
        ss_run_remark_with(run, disagree(run, access, code), "rules", broken);
    if (access->block_mark && access->order &&
        !g_str_equal(access->block_mark, ss_order_names[access->order])) {
        SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_COMPILER_ORDER, NULL);
        ss_run_remark_with(run, remark, "found", access->block_mark);
        ss_run_remark_with(run, remark, "needed", ss_order_names[access->order]);
    }
}

void ss_note_compiler_output(SsRun *run)
{
    const SsBlockCalls *later = &run->job->block_calls;
    if (!later->file || later->vendor != SS_VENDOR_INTEL || vendor_of(run) != SS_VENDOR_INTEL)
        return;
    guint counts[SS_CALL_KIND_COUNT] = {0};
    SS_EACH (call, later->calls)
        counts[call->kind]++;
    SsRemark *remark = ss_run_remark(run, &run->trace->remarks, SS_CODE_BLOCK_CALLS_EMITTED, NULL);
    ss_run_remark_with(run, remark, "file", later->file);
    ss_run_remark_with_number(run, remark, "total", later->calls.length);
    ss_run_remark_with_number(run, remark, "loads", counts[SS_CALL_LOAD]);
    ss_run_remark_with_number(run, remark, "stores", counts[SS_CALL_STORE]);
    ss_run_remark_with_number(run, remark, "prefetches", counts[SS_CALL_PREFETCH]);
}
