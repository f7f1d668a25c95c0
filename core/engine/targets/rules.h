/* Rules are data. The hardware's limits and the descriptor contract are tables of named predicates over the
 * fields of a surface, and one evaluator serves them all. The row
 *
 *     {SS_CODE_PITCH_ALIGNMENT, ss_stride_bytes, SS_ROWS, .modulus = 16}
 *
 * is held against `x + i0*pitch + i1`, in f16, as the predicate `2*pitch % 16 == 0`. It is proved if Triton
 * has specialised `pitch`, and refuted if that is 1001. Otherwise it is left open as `pitch % 8 == 0`, which
 * a verdict calls unknown and a rewrite puts in its guard. */
#pragma once

#include "engine/targets/hints.h"
#include "engine/targets/plane.h"
#include "engine/targets/scalars.h"
#include "engine/tiles/surface.h"

/* What rules are held against. */
typedef struct {
    SsTile *tile;
    SsSurface surface;    /* its last two axes are rows and columns; a field that the IR lacks is NULL */
    const SsPlane *plane; /* NULL for a descriptor's surface */
    const SsHints *hints; /* may be NULL */
    SsFormatter formatter;
    /* Where the surface is an instruction's operands: the bytes by which its base was moved back. Else NULL.
     */
    const SsExpr *compensation;
} SsSubject;

/* What to blame if a rule is not met: a bound of an axis, or else a scalar of the address. */
typedef struct {
    const SsExpr *scalar; /* may be NULL */
    enum { SS_NO_BOUND, SS_LOWER_BOUND, SS_UPPER_BOUND } bound;
    guint axis;
} SsSuspect;

typedef enum { SS_IN_BYTES, SS_IN_ELEMENTS, SS_AS_ADDRESS } SsUnit;

/* The value of a field. Only the first three are always set. */
typedef struct {
    const SsExpr *value; /* NULL if the IR does not have it */
    SsUnit unit;
    SsSuspect suspect;
    const SsExpr *worst;    /* what must be in range too for a proof, where `value` is only what is certain */
    gint64 least_modulus;   /* in place of a rule's smaller one */
    SsPhrase found, needed; /* in place of the usual words */
} SsQuantity;

typedef struct SsRule SsRule;

/* One rule, as it stands for one access. */
typedef struct {
    const SsRule *rule;
    SsCondition condition;
    SsQuantity quantity;
    gint64 modulus;         /* of a rule on alignment, in bytes */
    gboolean is_too_large;  /* it is violated above its range */
    SsNamedScalars scalars; /* that an unknown condition hangs on */
} SsRuleFinding;

typedef SS_LIST(SsRuleFinding) SsRuleFindings;

typedef enum { SS_COLUMNS, SS_ROWS, SS_OUTER_AXES, SS_ALL_AXES } SsRuleAxes;

/* A table of them ends with one that has neither a field nor a test. */
struct SsRule {
    SsRemarkCode code; /* of its condition or its fault; SS_NO_CODE if only rewrites heed it */
    SsQuantity (*field)(SsSubject *subject, guint axis);
    SsRuleAxes axes;
    gint64 modulus; /* the field is a multiple of this, and no hint may take it above `range`; */
    SsRange range;  /* or, with no modulus, it lies within `range` */
    const SsExpr *(*unless)(const SsSubject *subject, guint axis); /* where it asks nothing; may be NULL */
    /* For a rule that is about no number. FALSE if it does not apply. */
    gboolean (*test)(SsSubject *subject, SsRuleFinding *finding);
    const guint *element_bits; /* for ss_test_element_size(); ended by 0 */
    gboolean is_for_stores;
    SsRemarkCode obstacle;     /* if a rewrite guards it: why there is none where it is refuted */
    gint64 descriptor_modulus; /* what to ask a descriptor for, once the rule is in doubt */
    gboolean is_untested;      /* the compiler makes a block op of a descriptor that breaks it */
    const SsExpr *(*predicate)(const SsSubject *subject); /* what a guard asks for where `test` is open */
    const char *source;                                   /* as the target's file abbreviates it */
};

#define SS_AT_LEAST(low)                                                                                     \
    {                                                                                                        \
        (low), G_MAXINT64                                                                                    \
    }

/* Proves or refutes each rule. One that is left open is unknown if it is on alignment, and else assumed. */
SsRuleFindings ss_evaluate_rules(SsSubject *subject, const SsRule *rules);
/* Adds what is open of each rule that has an obstacle to the tile's guard. Stops at one that is refuted. */
SsObstacle ss_guard_rules(SsSubject *subject, const SsRule *rules);
/* The same for every rule, with or without an obstacle. Returns the code of one that is refuted. */
SsRemarkCode ss_guard_every_rule(SsSubject *subject, const SsRule *rules);

/* "2*pitch bytes". */
SsPhrase ss_quantity_text(SsSubject *subject, const SsQuantity *quantity);
/* Notes the scalars, and the --assume made by putting `relation` after the first. */
void ss_finding_suggest(SsSubject *subject, SsRuleFinding *finding, SsNamedScalars scalars,
                        const char *relation);

/* fields.c */

SsQuantity ss_base_address(SsSubject *subject, guint axis);
SsQuantity ss_stride_elements(SsSubject *subject, guint axis);
SsQuantity ss_stride_bytes(SsSubject *subject, guint axis);
SsQuantity ss_shape_elements(SsSubject *subject, guint axis);
SsQuantity ss_shape_bytes(SsSubject *subject, guint axis);
SsQuantity ss_offset_elements(SsSubject *subject, guint axis);
SsQuantity ss_offset_bytes(SsSubject *subject, guint axis);
SsQuantity ss_block_bytes(SsSubject *subject, guint axis);
/* The pitch less a width, which is in elements, and less `extra` bytes. */
SsQuantity ss_room_in_pitch(SsSubject *subject, const SsExpr *width, gint64 extra);

/* tests.c: for a subject with a plane. */

gboolean ss_test_operation(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_regular_address(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_mask_shape(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_element_size(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_tile_width(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_unit_stride(SsSubject *subject, SsRuleFinding *finding);
gboolean ss_test_uniform_padding(SsSubject *subject, SsRuleFinding *finding);
const SsExpr *ss_has_unit_stride(const SsSubject *subject);

static inline SsArena *ss_subject_arena(const SsSubject *subject)
{
    return subject->tile->analysis->arena;
}
