/* A box gives each coordinate and each unknown of some bound expressions a range. Interval arithmetic then
 * encloses what they come to anywhere in it, exactly so where the box is a point. */
#pragma once

#include "engine/launches/binding.h"

typedef struct {
    __int128 low, high;
} SsInterval;

typedef struct {
    const SsAtom *atom;
    SsRange range;
} SsVariable;

typedef struct SsEnclosure SsEnclosure;

typedef struct {
    const SsBinding *binding;
    SsArena *arena;
    SS_LIST(SsVariable) variables;
    GHashTable *enclosures; /* SsAtom -> SsEnclosure */
    guint epoch;
} SsBox;

/* The whole of the launch, for these expressions. */
SsBox *ss_box_new(const SsBinding *binding, SsExprs exprs);
void ss_box_free(SsBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsBox, ss_box_free)

void ss_box_narrow(SsBox *box, SsVariable *variable, SsRange range);
SsInterval ss_box_enclose(SsBox *box, const SsExpr *expr);
/* The variable that does most to widen `expr`; NULL if all that matter are single numbers. */
SsVariable *ss_box_widest(SsBox *box, const SsExpr *expr);

/* `expr` with the box's lowest program ids and loop counters put in, and its indices too if `with_lane`. */
const SsExpr *ss_box_at_corner(const SsBox *box, const SsExpr *expr, gboolean with_lane);
void ss_box_program(const SsBox *box, gint64 program[SS_GRID_AXES]);
