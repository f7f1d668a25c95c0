/* The ops that touch memory, whatever kind of pointer they take. */
#pragma once

#include "engine/ir/query.h"

/* Triton's `cache` and `evict`, as it numbers them; 0 if the op has none. */
typedef struct {
    gint64 cache;
    gint64 evict;
} SsCaching;

typedef struct {
    SsIrOp *op;
    SsDirection direction;
    SsForm form;
    SsIrValue *pointer; /* pointers, a block pointer or a descriptor */
    SsIrValue *offsets; /* of a buffer op, in elements from its one pointer; else NULL */
    SsIrValue *mask;    /* these three may be NULL */
    SsIrValue *other;
    SsIrValue *stored;
    SsIrValues indices;   /* into a descriptor */
    const SsType *data;   /* of what is moved */
    SsRemarkCode refusal; /* the remark code, if this kind of op is never rewritten */
    gboolean is_lowered;  /* an op of a GPU dialect, which is judged but left as it is */
    SsCaching caching;
} SsIrAccess;

/* FALSE if `op` is no access. */
gboolean ss_op_as_access(SsIrOp *op, SsIrAccess *access);

/* Whether a block pointer or descriptor checks its bounds there. */
gboolean ss_access_checks_axis(const SsIrAccess *access, guint axis);

static inline gboolean ss_access_is_prefetch(const SsIrAccess *access)
{
    return g_str_has_suffix(access->op->name, "prefetch") || ss_op_is(access->op, SS_XEGPU_PREFETCH_ND);
}

/* What has one element for each lane, unless the access is through a view. */
static inline SsIrValue *ss_access_varying(const SsIrAccess *access)
{
    return access->offsets ? access->offsets : access->pointer;
}

/* Gives each access of the module its number, in the order of the text, and returns them. */
SsIrOps ss_number_accesses(SsModule *module);

SsForm ss_form_of(const SsType *pointer);

/* transfer-op.c: like ss_op_as_access(), for ops with the traits `loads` or `stores`. */
gboolean ss_op_as_transfer(SsIrOp *op, SsIrAccess *access);

/* xegpu.c: load_nd, store_nd and prefetch_nd. The pointer is their descriptor, which has no pointee. */

gboolean ss_op_is_xegpu_block(const SsIrOp *op);
gboolean ss_op_as_xegpu_block(SsIrOp *op, SsIrAccess *access);

/* intel.c */

gboolean ss_op_is_intel_block_load(const SsIrOp *op);
gboolean ss_op_as_intel_block_load(SsIrOp *op, SsIrAccess *access);
/* Whether `word` stands in the text of an op of unknown syntax. */
gboolean ss_op_mentions(const SsIrOp *op, const char *word);
