#include "engine/emit/replace.h"

#include "engine/ir/query.h"

/* As Triton numbers them. */
enum { CACHE_CA = 2, CACHE_CG, CACHE_WB, CACHE_CS, CACHE_WT, CACHE_CV };
enum { EVICT_FIRST = 2, EVICT_LAST };

typedef struct {
    const char *attribute;
    gint64 value;
    const char *l1;
    const char *l3;
} Hint;

/* The choices of Intel's Triton. The first row that fits wins. */
static const Hint LOADS[] = {
    {"cache", CACHE_CA, "cached", "cached"},     {"cache", CACHE_CG, "uncached", "cached"},
    {"cache", CACHE_CV, "uncached", "uncached"}, {"evict", EVICT_FIRST, "read_invalidate", "cached"},
    {"evict", EVICT_LAST, "cached", "cached"},   {0},
};

/* XeGPU has no streaming store, and XeVM none that writes through L3. */
static const Hint STORES[] = {
    {"cache", CACHE_WB, "write_back", "write_back"},
    {"cache", CACHE_CG, "uncached", "write_back"},
    {"cache", CACHE_WT, "write_through", "uncached"},
    {0},
};

void ss_set_cache_hints(SsIrOp *made, const SsIrOp *original, gboolean is_store)
{
    for (const Hint *hint = is_store ? STORES : LOADS; hint->attribute; hint++)
        if (ss_op_integer(original, hint->attribute, 0) == hint->value) {
            ss_op_set_attribute(made, "l1_hint", "#xegpu.cache_hint<%s>", hint->l1);
            ss_op_set_attribute(made, "l3_hint", "#xegpu.cache_hint<%s>", hint->l3);
            return;
        }
}
