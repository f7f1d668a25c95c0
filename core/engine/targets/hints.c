#include "engine/targets/hints.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"

/* A run breaks at a constant stride other than one element, and at a constant modulus that the index reaches
 * and that is no whole number of runs. */
static gboolean breaks_contiguity(const SsExpr *fact, const SsType *type, guint axis, gint64 run)
{
    const SsExpr *stride = ss_stride(fact, axis);
    if (stride)
        return ss_is_constant(stride) && stride->constant != ss_contiguous_step(type);
    const SsAtom *wrap = ss_as(fact, SS_ATOM_REM);
    const SsExpr *modulus = wrap ? wrap->arguments.items[1] : NULL;
    return modulus && ss_is_constant(modulus) && modulus->constant % run &&
           ss_range(wrap->arguments.items[0]).high >= modulus->constant;
}

static void contradict(const SsTile *tile, SsHints *hints, const SsIrValue *value, const char *name,
                       gint64 number)
{
    SsArena *arena = tile->analysis->arena;
    SS_APPEND(arena, hints->contradicted,
              ((SsFalseHint){value, ss_arena_printf(arena, "%s = %" G_GINT64_FORMAT, name, number)}));
}

/* The hint is about the first of each run: so about the first lane, and every stride but the runs' own. */
static void read_divisibility(const SsTile *tile, SsHints *hints, const SsIrValue *value, guint axis)
{
    const SsExpr *fact = ss_fact(tile->analysis, value);
    gint64 modulus = ss_stated_along(ss_op_attribute(value->op, "tt.divisibility"), value->type, axis);
    if (modulus == 1)
        return;
    const SsExpr *first = ss_at_first_lane(fact);
    if (ss_find_witness(tile, first, ss_is_never_multiple, &modulus, NULL)) {
        contradict(tile, hints, value, "tt.divisibility", modulus);
        return;
    }
    ss_knowledge_add(&hints->believed, ss_multiple_of(first, modulus));
    for (guint other = 0; other < value->type->rank; other++) {
        const SsExpr *stride = ss_stride(fact, other);
        if (stride && !ss_is_constant(stride))
            ss_knowledge_add(&hints->believed, ss_multiple_of(stride, modulus));
    }
}

static void read_slice(const SsTile *tile, SsHints *hints, SsIrValues slice, GHashTable *seen)
{
    SS_EACH (each, slice) {
        const SsIrValue *value = *each;
        const SsExpr *fact = ss_fact(tile->analysis, value);
        if (!fact || value->is_argument || value->op->results.length != 1 || ss_type_is_view(value->type) ||
            !mlirOperationGetNumDiscardableAttributes(value->op->handle) || !g_hash_table_add(seen, *each))
            continue;
        for (guint axis = 0; axis < MAX(value->type->rank, 1); axis++) {
            gint64 stated = ss_stated_along(ss_op_attribute(value->op, "tt.contiguity"), value->type, axis);
            gint64 run = value->type->rank ? MIN(stated, value->type->shape[axis]) : 1;
            if (run > 1 && breaks_contiguity(fact, value->type, axis, run))
                contradict(tile, hints, value, "tt.contiguity", run);
            else
                read_divisibility(tile, hints, value, axis);
        }
    }
}

SsHints ss_read_hints(const SsTile *tile)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SsHints hints = {.believed = ss_knowledge_copy(&tile->knowledge, tile->analysis->pool)};
    read_slice(tile, &hints, tile->address_slice, seen);
    read_slice(tile, &hints, tile->mask_slice, seen);
    return hints;
}
