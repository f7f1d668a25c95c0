#include "model/op-kind.h"

static const struct {
    const char *name;
    SsOpRole role;
} OPS[SS_OP_KIND_COUNT] = {
#define SS_OP(kind, name, role, ...) [SS_##kind] = {name, SS_ROLE_##role},
#include "model/op-table.h"
};

SsOpKind ss_op_kind_named(const char *name)
{
    static GHashTable *kinds;
    if (g_once_init_enter(&kinds)) {
        GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
        for (SsOpKind kind = SS_OTHER_OP + 1; kind < SS_OP_KIND_COUNT; kind++)
            g_hash_table_insert(table, (char *)OPS[kind].name, GUINT_TO_POINTER(kind));
        g_once_init_leave(&kinds, table);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(kinds, name));
}

SsDialect ss_dialect_of(const char *name)
{
    /* In the order of SsDialect. */
    static const char *const PREFIXES[] = {NULL,    "arith.",   "math.",   "scf.",   "cf.",
                                           "ub.",   "func.",    "vector.", "xegpu.", "gpu.",
                                           "llvm.", "builtin.", "tt.",     "ttg.",   "ttig."};
    for (SsDialect dialect = SS_OTHER_DIALECT + 1; dialect < G_N_ELEMENTS(PREFIXES); dialect++)
        if (name[0] == PREFIXES[dialect][0] && g_str_has_prefix(name, PREFIXES[dialect]))
            return dialect;
    return SS_OTHER_DIALECT;
}

const char *ss_op_kind_name(SsOpKind kind)
{
    return OPS[kind].name;
}

SsOpRole ss_op_kind_role(SsOpKind kind)
{
    return OPS[kind].role;
}
