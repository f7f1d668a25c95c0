#include "engine/passes/outline.h"

#include <glib/gi18n.h>
#include <math.h>
#include <mlir-c/BuiltinAttributes.h>

#include "base/error.h"
#include "engine/emit/replace.h"
#include "engine/ir/printer.h"
#include "engine/ir/strings.h"
#include "engine/lower/vectors.h"
#include "engine/lower/xevm-ops.h"
#include "engine/targets/plane.h"
#include "model/catalogue.h"

#define OPTIMIZE "gpu.module(canonicalize, cse, xegpu-optimize-block-loads, canonicalize, cse),"
#define TO_XEVM                                                                                              \
    "gpu.module(xegpu-subgroup-distribute, canonicalize, cse, xegpu-vector-linearize,"                       \
    " convert-xegpu-to-xevm, canonicalize, cse)"

SsRun *ss_run_to_verdicts(const SsJob *job, GError **error)
{
    SsArena *arena = ss_arena_new();
    SsJob *whole = ss_arena_copy(arena, job, sizeof *job);
    whole->stage = SS_STAGE_INPUT;
    whole->wants_verdicts = TRUE;
    whole->access = whole->passes = NULL;
    SsRun *run = ss_run(whole, SS_LAST_MOMENT, NULL, NULL, error);
    if (run)
        run->arena = arena;
    else
        ss_arena_free(arena);
    return run;
}

static const char *hints_of(SsArena *arena, const SsIrAccess *access)
{
    SsIrOp *carrier =
        ss_build_zero((SsBuilder){access->op, access->op}, ss_index_type(access->op->module))->op;
    ss_set_cache_hints(carrier, access->caching, access->direction == SS_STORE);
    const char *hints = ss_arena_printf(arena, "l1_hint = %s, l3_hint = %s, ",
                                        ss_attribute_text(arena, ss_op_attribute(carrier, "l1_hint")),
                                        ss_attribute_text(arena, ss_op_attribute(carrier, "l3_hint")));
    ss_op_erase(carrier);
    return hints;
}

static const char *padding_of(SsArena *arena, const SsTile *tile, const SsType *element)
{
    const SsIrAccess *access = &tile->access;
    if (access->direction != SS_LOAD)
        return NULL;
    if (tile->padding == SS_PAD_NAN && element->kind == SS_TYPE_FLOAT)
        return ss_attribute_text(arena,
                                 mlirFloatAttrDoubleGet(access->op->module->context, element->handle, NAN));
    if (!access->other || !access->mask || ss_value_is_zero(access->other) || !ss_tile_masks_lanes(tile))
        return NULL;
    MlirAttribute constant = ss_value_constant(access->other);
    return mlirAttributeIsNull(constant) ? "" : ss_attribute_text(arena, constant);
}

static const char *location_of(SsArena *arena, const SsModule *module, const SsSource *source)
{
    if (!source->file)
        return "";
    const char *file = ss_attribute_text(arena, mlirStringAttrGet(module->context, ss_ref(source->file)));
    return ss_arena_printf(arena, " loc(%s:%u:%u)", file, source->line, source->column);
}

/* The hardware may have no instruction for the tile's own elements, and yet one for their halves. */
static SsInstructionKind kind_of(const SsAccess *access)
{
    if (access->instruction.kind)
        return access->instruction.kind;
    if (access->direction == SS_STORE)
        return SS_BLOCK_STORE;
    return access->order == SS_COLUMN_MAJOR ? SS_TRANSPOSED_LOAD : SS_PLAIN_LOAD;
}

static const SsOutline *refuse(const SsAccess *access, GError **error)
{
    if (access->verdict <= SS_CONDITIONAL)
        g_set_error(error, SS_ERROR, SS_ERROR_UNREACHED,
                    _("the rows of %s are too short for XeVM's 2D block instructions"), access->id);
    else
        g_set_error(error, SS_ERROR, SS_ERROR_UNREACHED, _("%s cannot be a 2D block op: it is %s"),
                    access->id, ss_verdict_label(access->verdict));
    return NULL;
}

static const SsOutline *outline_of(SsArena *arena, SsRun *run, const SsAccess *access, GError **error)
{
    SsIrAccess found;
    SsPlane plane;
    if (access->verdict > SS_CONDITIONAL ||
        !ss_op_as_access(run->accesses.items[access - run->trace->accesses.items], &found) ||
        !ss_tile_plane(ss_plan_tile(run->analysis, &found), &plane))
        return refuse(access, error);
    SsOutline *outline = SS_NEW(arena, SsOutline);
    const SsType *element = found.data->element;
    char *name = ss_arena_printf(arena, "%s%s", g_ascii_isalpha(*access->id) ? "" : "_", access->id);
    *outline = (SsOutline){
        .name = g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'),
        .chip = ss_target_names[run->job->target],
        .hints = hints_of(arena, &found),
        .location = location_of(arena, run->module, &access->place.source),
        .kind = kind_of(access),
        .element = element->kind == SS_TYPE_FLOAT ? element : ss_moved_element(run->module, element),
        .padding = padding_of(arena, plane.tile, element),
        .rows = plane.tile->axes[plane.row_axis].size,
        .columns = plane.tile->axes[plane.column_axis].size,
    };
    outline->planes = ss_type_element_count(found.data) / outline->rows / outline->columns;
    return ss_outline_choose_instruction(arena, outline, ss_hardware(run->job->target))
               ? outline
               : refuse(access, error);
}

const SsOutline *ss_outline_access(SsArena *arena, SsRun *run, const char *id, GError **error)
{
    if (ss_hardware(run->job->target)->is_tma) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                    _("the stage %s is for Intel's GPUs, and the target is %s"),
                    ss_stage_names[SS_STAGE_XEVM], ss_target_names[run->job->target]);
        return NULL;
    }
    SS_EACH (access, run->trace->accesses)
        if (g_str_equal(access->id, id))
            return outline_of(arena, run, access, error);
    g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("there is no access '%s'; `report` lists their ids"), id);
    return NULL;
}

const SsJob *ss_outline_job(SsArena *arena, const SsJob *job, const SsOutline *outline)
{
    /* Folding would take the layouts from the constants of a padding. */
    SsJob *own = SS_NEW(arena, SsJob);
    *own = (SsJob){.path = job->path,
                   .text = ss_outline_kernel(arena, outline),
                   .stage = SS_STAGE_XEVM,
                   .target = job->target,
                   .passes = outline->padding ? TO_XEVM : OPTIMIZE TO_XEVM};
    return own;
}

char *ss_outline_comment(const SsRun *outlined)
{
    const SsOutline *outline = outlined->outline;
    if (!outline)
        return g_strdup("");
    return g_strdup_printf(
        "// %s moves %" G_GINT64_FORMAT " plane(s) of %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
        "x%s, in memory order, at row %%y and column %%x of a surface.\n"
        "// Sizes are in elements. The caller sees to the hardware's rules, as the whole kernel's guard "
        "does.\n"
        "// %%registers has a row of 64 bytes for each register, with a column for each lane.\n",
        outline->name, outline->planes, outline->rows, outline->columns, outline->element->text);
}

static const SsIrOp *find_instruction(SsArena *arena, const SsModule *module, SsInstructionKind kind)
{
    SsOpKind wanted = SS_XEVM_BLOCK_LOAD_2D;
    if (kind >= SS_BLOCK_STORE)
        wanted = kind == SS_BLOCK_STORE ? SS_XEVM_BLOCK_STORE_2D : SS_XEVM_BLOCK_PREFETCH_2D;
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops)
        if (ss_op_is(*op, wanted))
            return *op;
    return NULL;
}

/* Its operands are named for what they are, since their definitions are not shown. */
static const char *line_of(SsArena *arena, const SsIrOp *op)
{
    g_autofree SsLineSpan *spans = g_new0(SsLineSpan, op->module->ops.length);
    g_autofree char *text = ss_module_print(op->module, (SsPrintOptions){0}, spans);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *attributes = strstr(lines[spans[op->id].first - 1], " <{");
    return ss_arena_printf(arena, "%s%s %%base, %%width, %%height, %%pitch, %%x, %%y%s%s",
                           op->results.length ? "%values = " : "", op->name,
                           ss_op_is(op, SS_XEVM_BLOCK_STORE_2D) ? ", %values" : "",
                           attributes ? attributes : "");
}

static SsBlockCut cut_of(SsArena *arena, const SsJob *job, const SsOutline *outline)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsRun) run = ss_run(job, SS_LAST_MOMENT, NULL, NULL, &error);
    if (!run || run->trace->errors.length)
        return (SsBlockCut){
            .failure = ss_arena_strdup(arena, run ? run->trace->errors.items->message : error->message)};
    if (run->has_failed)
        return (SsBlockCut){
            .failure = ss_arena_adopt(arena, ss_remark_message(ss_trace_failure(run->trace), SS_TRANSLATED),
                                      g_free)};
    const SsIrOp *op = find_instruction(arena, run->module, outline->kind);
    if (!op)
        return (SsBlockCut){.failure = _("MLIR's passes left no 2D block instruction")};
    SsBlockCut cut = {
        NULL,          line_of(arena, op), ss_xevm_instruction(op), outline->element->bits, outline->planes,
        outline->rows, outline->columns};
    const SsBlockInstruction *made = &cut.instruction;
    gint64 bits = (gint64)made->height * made->width * made->array_length * made->element_bits;
    cut.instruction.count =
        outline->planes * outline->covered_rows * outline->columns * cut.element_bits / bits;
    return cut;
}

SsBlockCuts ss_cut_accesses(SsArena *arena, SsRun *run, SsStrings ids)
{
    SsBlockCuts cuts = {0};
    GHashTable *known =
        ss_arena_table(arena, g_str_hash, g_str_equal); /* a kernel's text -> its SsBlockCut */
    SS_EACH (id, ids) {
        g_autoptr(GError) error = NULL;
        const SsOutline *own = ss_outline_access(arena, run, *id, &error);
        if (!own) {
            SS_APPEND(arena, cuts, (SsBlockCut){.failure = ss_arena_strdup(arena, error->message)});
            continue;
        }
        /* Most accesses of a kernel differ only in these. */
        SsOutline outline = *own;
        outline.name = "access";
        outline.location = "";
        const SsJob *job = ss_outline_job(arena, run->job, &outline);
        const char *key = ss_arena_printf(arena, "%s %s", outline.element->text, job->text);
        if (!g_hash_table_contains(known, key)) {
            SsBlockCut cut = cut_of(arena, job, &outline);
            g_hash_table_insert(known, (char *)key, ss_arena_copy(arena, &cut, sizeof cut));
        }
        SS_APPEND(arena, cuts, *(SsBlockCut *)g_hash_table_lookup(known, key));
    }
    return cuts;
}
