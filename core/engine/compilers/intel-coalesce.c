/* The layout that each access starts with: neighbours in memory go to one lane, up to 128 bits of them.
 * Sources: Coalesce.cpp and CoalesceUtils.cpp. */
#include "engine/compilers/intel-private.h"

enum { VECTOR_BYTES = 16 };

static guint find_set(guint *sets, guint id)
{
    while (sets[id] != id) {
        sets[id] = sets[sets[id]];
        id = sets[id];
    }
    return id;
}

static gboolean connects(const SsIrOp *op, const SsIrValue *operand, gboolean within_blocks)
{
    if (!within_blocks)
        return !ss_value_is_parameter(operand);
    return !operand->is_argument &&
           mlirBlockEqual(ss_value_block(operand), mlirOperationGetBlock(op->handle));
}

guint *ss_intel_connect_ops(const SsIntelModel *model, gboolean within_blocks)
{
    guint count = model->graph->module->ops.length;
    guint *sets = SS_NEW_ARRAY(model->arena, guint, count);
    for (guint id = 0; id < count; id++)
        sets[id] = id;
    SS_EACH (op, model->graph->ops) {
        for (guint i = 0; i < ss_op_operand_count(*op); i++) {
            const SsIrValue *operand = ss_op_operand(*op, i);
            guint set = find_set(sets, operand->op->id);
            if (connects(*op, operand, within_blocks))
                sets[find_set(sets, (*op)->id)] = set;
        }
    }
    for (guint id = 0; id < count; id++)
        sets[id] = find_set(sets, id);
    return sets;
}

static void block_along_first(const SsIntelModel *model, SsLinearLayout *layout, const SsType *type,
                              gint64 wanted)
{
    gint64 share = ss_type_element_count(type) / ((gint64)model->threads.warps * model->threads.lanes);
    gint64 per_lane[SS_MAX_RANK];
    for (guint axis = 0; axis < SS_MAX_RANK; axis++)
        per_lane[axis] = 1;
    per_lane[layout->order[0]] = CLAMP(share, 1, wanted);
    ss_linear_layout_block(layout, type->shape, per_lane, model->threads);
}

const SsLinearLayout *ss_intel_default_layout(const SsIntelModel *model, const SsIrOp *origin,
                                              const SsType *type)
{
    SsLinearLayout *layout = ss_linear_layout_new(model->arena, origin, type->rank);
    block_along_first(model, layout, type, 1);
    return layout;
}

/* The most contiguous axis first; of equals, the last. */
static void order_by_contiguity(SsLinearLayout *layout, const SsTritonInfo *info)
{
    for (guint i = 1; i < layout->rank; i++) {
        guint axis = layout->order[i];
        gint64 contiguity = ss_triton_axis(info, axis).contiguity;
        guint place = i;
        for (; place > 0 && ss_triton_axis(info, layout->order[place - 1]).contiguity < contiguity; place--)
            layout->order[place] = layout->order[place - 1];
        layout->order[place] = axis;
    }
}

typedef struct {
    SsIntelAccess access;
    SsLinearLayout *layout;
    gint64 vector;         /* the elements that its own alignment lets a lane move at once */
    gint64 *widest_vector; /* among connected accesses of its shape and order */
} Candidate;

static gint64 *widest_vector_of(SsArena *arena, GHashTable *groups, guint set, const Candidate *candidate)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_append_printf(key, "%u", set);
    for (guint axis = 0; axis < candidate->layout->rank; axis++)
        g_string_append_printf(key, " %u %" G_GINT64_FORMAT, candidate->layout->order[axis],
                               candidate->access.shape[axis]);
    if (!g_hash_table_contains(groups, key->str))
        g_hash_table_insert(groups, ss_arena_strdup(arena, key->str), SS_NEW(arena, gint64));
    return g_hash_table_lookup(groups, key->str);
}

static gint64 vector_of(const SsIntelAccess *access, const SsTritonInfo *info, guint axis)
{
    SsTritonAxis runs = ss_triton_axis(info, axis);
    gint64 aligned = MIN(runs.divisibility, VECTOR_BYTES) / access->bytes;
    return CLAMP(aligned, 1, MIN(runs.contiguity, MAX(access->shape[axis], 1)));
}

void ss_intel_coalesce(SsIntelModel *model)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    GHashTable *groups = ss_arena_table(scratch, g_str_hash, g_str_equal);
    const guint *sets = ss_intel_connect_ops(model, FALSE);
    SS_LIST(Candidate) candidates = {0};

    SS_EACH (op, model->graph->ops) {
        Candidate candidate = {0};
        const SsIntelAccess *access = &candidate.access;
        if (!ss_intel_access_init(&candidate.access, model, *op) || !access->rank)
            continue;
        candidate.layout = ss_linear_layout_new(model->arena, *op, access->rank);
        model->layouts[(*op)->id].chosen = candidate.layout;
        if (access->is_descriptor) {
            block_along_first(model, candidate.layout, access->data->type, VECTOR_BYTES / access->bytes);
            continue;
        }
        const SsTritonInfo *info = ss_triton_info(model->axes, access->address);
        order_by_contiguity(candidate.layout, info);
        candidate.vector = vector_of(access, info, candidate.layout->order[0]);
        candidate.widest_vector = widest_vector_of(scratch, groups, sets[(*op)->id], &candidate);
        *candidate.widest_vector = MAX(*candidate.widest_vector, candidate.vector);
        SS_APPEND(scratch, candidates, candidate);
    }

    /* A load follows the widest of its group, so that no conversion comes between them. */
    SS_EACH (candidate, candidates) {
        gint64 vector = candidate->access.is_store ? candidate->vector : *candidate->widest_vector;
        block_along_first(model, candidate->layout, candidate->access.data->type, vector);
    }
}
