/* An expression as a tree, in the user's own names and with its terms in the order in which they are shown.
 *
 * A tree is one array of nodes, each followed by its operands, so a pointer to any node is a formula too:
 *
 *     64*row + i0      SUM  PRODUCT  NUMBER 64  NAME row  INDEX 0
 *     size             5    3        1          1         1
 */
#pragma once

#include "base/arena.h"

typedef enum {
    SS_FORMULA_UNKNOWN, /* ? */
    SS_FORMULA_NUMBER,
    SS_FORMULA_NAME, /* a variable or an SSA value */
    /* Of the axis `number`. A variable may be spelt like one of these, and is still another thing. */
    SS_FORMULA_INDEX,         /* i0 */
    SS_FORMULA_PROGRAM_ID,    /* pid_x */
    SS_FORMULA_PROGRAM_COUNT, /* programs_x */
    SS_FORMULA_SUM,
    SS_FORMULA_NEGATION, /* only in a sum */
    SS_FORMULA_PRODUCT,
    SS_FORMULA_QUOTIENT,
    SS_FORMULA_REMAINDER,
    SS_FORMULA_LESS,
    SS_FORMULA_AT_MOST,
    SS_FORMULA_GREATER,
    SS_FORMULA_AT_LEAST,
    SS_FORMULA_EQUAL,
    SS_FORMULA_UNEQUAL,
    SS_FORMULA_NOT,
    SS_FORMULA_AND,
    SS_FORMULA_OR,
    SS_FORMULA_MIN,
    SS_FORMULA_MAX,
    SS_FORMULA_SELECT,
    SS_FORMULA_SIGNED,     /* int32(x): the low `number` bits */
    SS_FORMULA_UNSIGNED,   /* uint32(x) */
    SS_FORMULA_BYTES,      /* bytes(x): an offset that is no whole number of elements */
    SS_FORMULA_ITERATION,  /* iteration(k): those that the loop of that name has finished */
    SS_FORMULA_ITERATIONS, /* iterations(k): the same, after the loop */
    SS_FORMULA_FIELD,      /* at.offset: two names */
    SS_FORMULA_ELEMENT,    /* ids[i0]: a name or a field, and its indices */
    SS_FORMULA_INDICES,
    SS_FORMULA_VIEW, /* a block pointer or descriptor: its base, and the three lists below */
    SS_FORMULA_SHAPE,
    SS_FORMULA_STRIDES,
    SS_FORMULA_OFFSETS,
} SsFormulaKind;

typedef struct {
    SsFormulaKind kind;
    guint size; /* in nodes, with this one */
    union {
        gint64 number;
        const char *name; /* of SS_FORMULA_NAME alone */
    };
} SsFormula;

/* Leaves, as initialisers. */
#define SS_NUMBER_NODE(value) ((SsFormula){SS_FORMULA_NUMBER, 1, .number = (value)})
#define SS_NAME_NODE(text) ((SsFormula){SS_FORMULA_NAME, 1, .name = (text)})
#define SS_AXIS_NODE(kind, axis) ((SsFormula){kind, 1, .number = (axis)})

#define SS_EACH_OPERAND(operand, formula)                                                                    \
    for (const SsFormula *operand = (formula) + 1; operand < (formula) + (formula)->size;                    \
         operand += operand->size)

extern const SsFormula ss_formula_zero, ss_formula_unknown;

/* All of these take NULL, and give NULL or FALSE for it. */
const SsFormula *ss_formula_copy(SsArena *arena, const SsFormula *formula);
gboolean ss_formula_is_number(const SsFormula *formula, gint64 number);
gboolean ss_formula_is_name(const SsFormula *formula, const char *name);
/* For showing only. */
const char *ss_formula_text(SsArena *arena, const SsFormula *formula);
/* The same, to be freed. */
char *ss_formula_to_string(const SsFormula *formula);
