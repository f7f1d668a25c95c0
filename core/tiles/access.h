/* The ops that touch memory, whatever kind of pointer they take. */
#pragma once

#include "ir/query.h"

typedef struct {
    SsIrOp *op;
    SsDirection direction;
    SsForm form;
    SsIrValue *pointer; /* pointers, a block pointer or a descriptor */
    SsIrValue *mask;    /* these three may be NULL */
    SsIrValue *other;
    SsIrValue *stored;
    SsIrValues indices;  /* into a descriptor */
    const SsType *data;  /* of what is moved */
    const char *refusal; /* the remark code, if this kind of op is never rewritten */
} SsIrAccess;

/* FALSE if `op` is no access. */
gboolean ss_op_as_access(SsIrOp *op, SsIrAccess *access);

/* Whether a block pointer or descriptor checks its bounds there. */
gboolean ss_access_checks_axis(const SsIrAccess *access, guint axis);

/* Gives each access of the module its number, in the order of the text, and returns them. */
SsIrOps ss_number_accesses(SsModule *module);
