/* The kinds of op. Code asks for an op's kind or role; only model/op-table.h has the names. */
#pragma once

#include <glib.h>

typedef enum {
    SS_OTHER_OP,
#define SS_OP(kind, ...) SS_##kind,
#include "model/op-table.h"
    SS_OP_KIND_COUNT,
} SsOpKind;

typedef enum {
    SS_ROLE_PLAIN,
    SS_ROLE_SPREADS,    /* adds or stretches axes */
    SS_ROLE_REARRANGES, /* keeps every element, in another shape or place */
    SS_ROLE_CONVERTS,   /* keeps every number, in another width */
    SS_ROLE_SUMS,       /* joins terms of an address or a mask */
    SS_ROLE_COMBINES,   /* its region says how elements combine */
    SS_ROLE_FUNCTION,
    SS_ROLE_MODULE,
    SS_ROLE_RETURN,
    SS_ROLE_LOOP,
    SS_ROLE_CALL,
    SS_ROLE_XEGPU_LOAD,
    SS_ROLE_XEGPU_STORE,
} SsOpRole;

/* An op has a dialect even if it has no kind. */
typedef enum {
    SS_OTHER_DIALECT,
    SS_DIALECT_ARITH,
    SS_DIALECT_MATH,
    SS_DIALECT_SCF,
    SS_DIALECT_CF,
    SS_DIALECT_UB,
    SS_DIALECT_FUNC,
    SS_DIALECT_VECTOR,
    SS_DIALECT_XEGPU,
    SS_DIALECT_GPU,
    SS_DIALECT_LLVM,
    SS_DIALECT_BUILTIN,
    SS_DIALECT_TT,
    SS_DIALECT_TTG,
    SS_DIALECT_TTIG,
} SsDialect;

/* `name` is as current Triton spells it. */
SsOpKind ss_op_kind_named(const char *name);
SsDialect ss_dialect_of(const char *name);
const char *ss_op_kind_name(SsOpKind kind);
SsOpRole ss_op_kind_role(SsOpKind kind);
