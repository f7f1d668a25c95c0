/* From a function to the instructions of a machine. */
#include "engine/interpreter/ops.h"

#include "engine/interpreter/workgroup.h"
#include "engine/ir/strings.h"

enum { MAX_LANES = 1 << 26, MAX_CALL_DEPTH = 64, COST_OF_AN_OP = 8 };

typedef struct {
    SsMachine *machine;
    GHashTable *blocks;   /* MlirBlock -> SsBlock */
    GHashTable *callers;  /* the functions that are being decoded */
    GHashTable *unknowns; /* SsType -> the tensor whose lanes its values share */
    gint64 lanes;
} Decoder;

const SsOpRule *ss_op_rule(SsOpKind kind)
{
    static const SsOpRule RULES[SS_OP_KIND_COUNT] = {
#define SS_OP(op, name, role, traits, verifier, transfer, interpreter, ...) [SS_##op] = SS_RULE_##interpreter,
#include "model/op-table.h"
    };
    return RULES[kind].prepare || RULES[kind].execute ? &RULES[kind] : NULL;
}

char *ss_op_keyword(const SsIrOp *op, const char *attribute)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (ss_op_has_attribute(op, attribute))
        mlirAttributePrint(ss_op_attribute(op, attribute), ss_append_to_string, text);
    gsize end = strcspn(text->str, ">");
    gsize start = end;
    while (start > 0 && g_ascii_isalnum(text->str[start - 1]))
        start--;
    return g_strndup(text->str + start, end - start);
}

static void refuse(Decoder *decoder, const SsIrOp *op, SsIncidentKind kind)
{
    if (!decoder->machine->refusal.kind)
        decoder->machine->refusal = (SsIncident){.kind = kind, .op = op};
}

static gboolean is_view(const SsType *type)
{
    return ss_type_is_view(type) || g_str_has_prefix(type->text, "!xegpu.tensor_desc<");
}

static gboolean is_llvm_pointer(const SsType *type)
{
    return g_str_has_prefix(type->text, "!llvm.ptr");
}

static gint64 lane_count(const SsType *type)
{
    if (is_llvm_pointer(type))
        return 1;
    if (is_view(type))
        return sizeof(SsView) / sizeof(gint64);
    gboolean is_held =
        type->kind == SS_TYPE_FLOAT ? ss_float_format(type) != NULL : type->kind != SS_TYPE_OTHER;
    return is_held ? ss_type_element_count(type) : 0;
}

void ss_tensor_unshare(SsMachine *machine, SsTensor *tensor)
{
    tensor->lanes = SS_NEW_ARRAY(machine->arena, gint64, tensor->count);
    tensor->taints = SS_NEW_ARRAY(machine->arena, guint8, tensor->count);
    tensor->is_shared = FALSE;
}

static void share_lanes(Decoder *decoder, SsTensor *tensor)
{
    SsTensor *unknown = g_hash_table_lookup(decoder->unknowns, tensor->type);
    if (!unknown) {
        unknown = ss_arena_copy(decoder->machine->arena, tensor, sizeof *tensor);
        ss_tensor_unshare(decoder->machine, unknown);
        memset(unknown->taints, SS_TAINT_UNKNOWN, unknown->count);
        g_hash_table_insert(decoder->unknowns, (void *)tensor->type, unknown);
    }
    tensor->lanes = unknown->lanes;
    tensor->taints = unknown->taints;
    tensor->is_shared = TRUE;
}

static SsTensor *tensor_of(Decoder *decoder, const SsIrValue *value)
{
    SsArena *arena = decoder->machine->arena;
    SsTensor **known = &decoder->machine->tensors[value->id];
    if (*known)
        return *known;
    gint64 count = lane_count(value->type);
    decoder->lanes += count;
    if (decoder->lanes > MAX_LANES) {
        refuse(decoder, value->op, SS_LIMIT_SIZE);
        count = 0;
    }
    SsTensor *tensor = *known = SS_NEW(arena, SsTensor);
    *tensor = (SsTensor){.type = value->type, .format = ss_float_format(value->type), .count = count};
    /* An op without operands may fill in its lanes as it is decoded. */
    if (decoder->machine->role == SS_MACHINE_PARTIAL && !decoder->machine->workgroup && !value->is_argument &&
        ss_op_operand_count(value->op))
        share_lanes(decoder, tensor);
    else
        ss_tensor_unshare(decoder->machine, tensor);
    if (value->is_argument) {
        tensor->next_lanes = SS_NEW_ARRAY(arena, gint64, count);
        tensor->next_taints = SS_NEW_ARRAY(arena, guint8, count);
    }
    return tensor;
}

static gboolean fits_letter(const SsTensor *tensor, char letter)
{
    SsTypeKind kind = tensor->type->kind;
    if (!tensor->count || is_view(tensor->type))
        return tensor->count && letter == 'w';
    if (letter == 'n')
        return TRUE;
    if (kind == SS_TYPE_INTEGER)
        return letter == 'i';
    return letter == (kind == SS_TYPE_FLOAT ? 'f' : 'p');
}

/* Returns the rest of `letters`, or NULL. */
static const char *match_letters(const char *letters, SsTensors tensors)
{
    guint next = 0;
    for (; g_ascii_isalpha(*letters); letters++) {
        if (letters[1] == '*') {
            while (next < tensors.length && fits_letter(tensors.items[next], *letters))
                next++;
            letters++;
        } else if (next == tensors.length || !fits_letter(tensors.items[next++], *letters)) {
            return NULL;
        }
    }
    return next == tensors.length ? letters : NULL;
}

gboolean ss_instruction_adopt(SsMachine *machine, SsInstruction *instruction, const SsOpRule *rule)
{
    if (!rule)
        return FALSE;
    if (rule->signature) {
        const char *rest = match_letters(rule->signature, instruction->in);
        if (!rest || !match_letters(rest + 1, instruction->out))
            return FALSE;
    }
    instruction->rule = rule;
    return !rule->prepare || rule->prepare(machine, instruction);
}

static void execute_unknown(SsMachine *machine, SsInstruction *instruction)
{
    if (instruction->blocks.length)
        ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
    SS_EACH (result, instruction->out)
        memset((*result)->taints, SS_TAINT_UNKNOWN, (*result)->count);
}

static SsBlock *block_of(Decoder *decoder, MlirBlock handle)
{
    SsBlock *block = g_hash_table_lookup(decoder->blocks, handle.ptr);
    if (block || mlirBlockIsNull(handle))
        return block;
    SsMachine *machine = decoder->machine;
    block = SS_NEW(machine->arena, SsBlock);
    block->handle = handle;
    g_hash_table_insert(decoder->blocks, handle.ptr, block);
    for (guint i = 0; i < mlirBlockGetNumArguments(handle); i++)
        SS_APPEND(machine->arena, block->arguments,
                  tensor_of(decoder, ss_block_argument(machine->kernel->module, handle, i)));
    return block;
}

static SsInstruction *decode_op(Decoder *decoder, const SsIrOp *op);

static SsBlock *decode_region(Decoder *decoder, MlirRegion region)
{
    SS_EACH_BLOCK (handle, region) {
        SsBlock *block = block_of(decoder, handle);
        SS_EACH_OP (op, decoder->machine->kernel->module, handle)
            SS_APPEND(decoder->machine->arena, block->instructions, decode_op(decoder, op));
    }
    return block_of(decoder, mlirRegionGetFirstBlock(region));
}

static SsBlock *decode_function(Decoder *decoder, const SsIrOp *function, const SsIrOp *call)
{
    if (g_hash_table_contains(decoder->callers, function) ||
        g_hash_table_size(decoder->callers) > MAX_CALL_DEPTH) {
        refuse(decoder, call, SS_LIMIT_CALLS);
        return NULL;
    }
    SsBlock *entry = g_hash_table_lookup(decoder->blocks, ss_op_entry_block(function, 0).ptr);
    if (entry)
        return entry;
    g_hash_table_add(decoder->callers, (void *)function);
    entry = decode_region(decoder, mlirOperationGetRegion(function->handle, 0));
    g_hash_table_remove(decoder->callers, function);
    return entry;
}

static SsInstruction *decode_op(Decoder *decoder, const SsIrOp *op)
{
    static const SsOpRule UNKNOWN = {.execute = execute_unknown, .is_stand_in = TRUE};
    SsMachine *machine = decoder->machine;
    SsArena *arena = machine->arena;
    SsInstruction *instruction = SS_NEW(arena, SsInstruction);
    *instruction = (SsInstruction){.op = op, .cost = COST_OF_AN_OP};
    SS_APPEND(arena, machine->instructions, instruction);
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        SS_APPEND(arena, instruction->in, tensor_of(decoder, ss_op_operand(op, i)));
    SS_EACH (result, op->results) {
        SsTensor *tensor = tensor_of(decoder, *result);
        SS_APPEND(arena, instruction->out, tensor);
        instruction->cost += tensor->count;
    }
    for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op->handle); i++)
        SS_APPEND(arena, instruction->blocks, block_of(decoder, mlirOperationGetSuccessor(op->handle, i)));
    SS_EACH_REGION (region, op)
        SS_APPEND(arena, instruction->blocks, decode_region(decoder, region));
    const SsIrOp *callee = ss_op_callee(op);
    if (callee)
        SS_APPEND(arena, instruction->blocks, decode_function(decoder, callee, op));
    if (ss_op_mishandles_block_pointer(op))
        instruction->breach = SS_BREACH_CARRIED_BLOCK_POINTER;
    if (op->is_unknown || !ss_instruction_adopt(machine, instruction, ss_op_rule(op->kind))) {
        instruction->rule = &UNKNOWN;
        instruction->footprint = NULL;
        if (machine->role < SS_MACHINE_LENIENT)
            refuse(decoder, op, SS_LIMIT_OP);
    }
    return instruction;
}

SsMachine *ss_machine_new(const SsIrOp *kernel, SsMachineRole role)
{
    SsArena *arena = ss_arena_new();
    SsMachine *machine = SS_NEW(arena, SsMachine);
    *machine = (SsMachine){.arena = arena,
                           .kernel = kernel,
                           .role = role,
                           .tensors = SS_NEW_ARRAY(arena, SsTensor *, kernel->module->values.length)};
    machine->workgroup = ss_workgroup_new(arena, kernel);
    Decoder decoder = {machine, ss_arena_table(arena, NULL, NULL), ss_arena_table(arena, NULL, NULL),
                       ss_arena_table(arena, NULL, NULL), 0};
    machine->entry = decode_function(&decoder, kernel, kernel);
    if (machine->workgroup)
        ss_workgroup_widen(machine);
    return machine;
}

void ss_machine_free(SsMachine *machine)
{
    g_clear_pointer(&machine->memory, ss_memory_free);
    ss_arena_free(machine->arena);
}

SsIrOps ss_module_kernels(SsArena *arena, const SsModule *module)
{
    SsIrOps public = {0};
    SsIrOps all = {0};
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops) {
        if (!ss_op_is_function(*op) || mlirBlockIsNull(ss_op_entry_block(*op, 0)))
            continue;
        SS_APPEND(arena, all, *op);
        if (ss_op_is(*op, SS_GPU_FUNC) ? ss_op_has_attribute(*op, "gpu.kernel")
                                       : !ss_function_is_private(*op))
            SS_APPEND(arena, public, *op);
    }
    return public.length ? public : all;
}
