#include "engine/emit/replace.h"

#include "engine/ir/query.h"

/* As Triton numbers them. */
enum { CACHE_CA = 2, CACHE_CG, CACHE_WB, CACHE_CS, CACHE_WT, CACHE_CV };
enum { EVICT_FIRST = 2 };

typedef struct {
    SsCaching caching; /* 0 fits any */
    const char *l1;
    const char *l3;
} Hint;

/* The first row that fits wins. MLIR makes an access with no hint uncached, so the last row spells out
 * Triton's default. The others are the choices of Intel's Triton. */
static const Hint LOADS[] = {
    {{.cache = CACHE_CA}, "cached", "cached"},
    {{.cache = CACHE_CG}, "uncached", "cached"},
    {{.cache = CACHE_CV}, "uncached", "uncached"},
    {{.evict = EVICT_FIRST}, "read_invalidate", "cached"},
    {{0}, "cached", "cached"},
};

/* XeGPU has no streaming store, so one passes the first cache by. XeVM has none that writes through L3. */
static const Hint STORES[] = {
    {{.cache = CACHE_WB}, "write_back", "write_back"},  {{.cache = CACHE_CG}, "uncached", "write_back"},
    {{.cache = CACHE_CS}, "uncached", "write_back"},    {{.cache = CACHE_WT}, "write_through", "uncached"},
    {{.evict = EVICT_FIRST}, "uncached", "write_back"}, {{0}, "write_back", "write_back"},
};

static gboolean fits(SsCaching row, SsCaching caching)
{
    return (!row.cache || row.cache == caching.cache) && (!row.evict || row.evict == caching.evict);
}

void ss_set_cache_hints(SsIrOp *made, SsCaching caching, gboolean is_store)
{
    const Hint *hint = is_store ? STORES : LOADS;
    while (!fits(hint->caching, caching))
        hint++;
    ss_op_set_attribute(made, "l1_hint", "#xegpu.cache_hint<%s>", hint->l1);
    ss_op_set_attribute(made, "l3_hint", "#xegpu.cache_hint<%s>", hint->l3);
}
