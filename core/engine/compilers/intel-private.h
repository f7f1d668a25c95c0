/* The parts of the model of Intel's compiler. Each file stands for one of its analyses or passes. */
#pragma once

#include "engine/compilers/axis-info-private.h"
#include "engine/compilers/intel-tile.h"

enum {
    SS_INTEL_PITCH_BYTES = 16, /* what must divide a pitch */
    SS_INTEL_BASE_BYTES = 4,   /* and a base */
    SS_INTEL_LEAST_PITCH = 64,
    SS_INTEL_SURFACE_LIMIT = 1 << 24,
    /* The most values that one walk back through the IR looks at, which keeps the whole cost linear. */
    SS_INTEL_WALK_LIMIT = 256,
};

typedef struct {
    gboolean is_reached;
    gint64 least;
    gint64 greatest;
} SsIntelRange;

typedef enum { SS_ANY_SIGN, SS_NOT_NEGATIVE, SS_POSITIVE } SsIntelSign;

/* What the syntactic tests make of a value. */
typedef struct {
    const SsIrValue *core; /* beneath casts and broadcasts; for what a loop carries, its start */
    gint64 multiple;       /* the greatest power of two that is seen to divide it */
} SsIntelSpelling;

#define SS_UNKNOWN_STRIDE (-1)

typedef struct {
    gint64 elements; /* between neighbours, or SS_UNKNOWN_STRIDE */
    /* For an unknown stride: */
    const SsIrOp *cause;
    const SsIrValue *factor; /* a run-time scalar, if it is all that the compiler does not know */
    gboolean is_factor;      /* the stride is that scalar itself, and the compiler can name it */
} SsIntelStride;

/* Where a descriptor comes from. */
typedef struct {
    const SsIrValue *source; /* made by an op, or a kernel's argument; the worst, if there are several */
    const SsIrOp *obstacle;  /* what hides its sources, or mixes unlike ones */
} SsIntelOrigin;

typedef enum {
    SS_MASK_ALWAYS_TRUE = 1 << 0, /* over the constant range of its loop */
    SS_MASK_INVARIANT = 1 << 1,   /* one comparison before the loop shows it all true */
    SS_MASK_LAST_BLOCK = 1 << 2,  /* it cuts only the last of cdiv(N, BLOCK) blocks */
} SsIntelMaskForm;

typedef struct {
    const SsLinearLayout *chosen;      /* by coalescing, or for the result of a dot */
    const SsLinearLayout *operands[2]; /* of a dot on DPAS */
    const SsLinearLayout *final;       /* of a load or store, once conversions are removed */
    gboolean is_one_matrix;            /* of a load: see SsIntelTileRequest */
    gboolean is_converted_at_once;     /* of a load: the conversion to a dot's operand is moved up to it */
} SsIntelOpLayouts;

struct SsIntelModel {
    SsArena *arena;
    SsIntelOptions options;
    SsThreads threads;
    gboolean is_malformed; /* then it has only its graph */
    gboolean has_dpas;
    gboolean has_scaled_dot;
    const SsValueGraph *graph;
    GHashTable *blamed;         /* a value -> how the searches for a culprit that started there have ended */
    const SsAxisAnalysis *axes; /* with comparisons folded */
    const SsAxisAnalysis *pointer_axes; /* and without the hints that rebuilt pointers lose */
    /* By value id. */
    SsIntelRange *ranges;
    SsIntelSign *signs;
    SsIntelSpelling *spellings;
    SsIntelStride **strides; /* one for each axis */
    SsIntelOrigin *origins;
    SsIntelMaskForm *mask_forms;
    /* By op id. */
    SsIntelOpLayouts *layouts;
};

/* In the order in which they run. Each fills its part of the model. */
void ss_intel_find_ranges(SsIntelModel *model);
void ss_intel_find_signs(SsIntelModel *model);
void ss_intel_find_axes(SsIntelModel *model);
void ss_intel_find_spellings(SsIntelModel *model);
void ss_intel_find_strides(SsIntelModel *model);
void ss_intel_find_origins(SsIntelModel *model);
void ss_intel_find_mask_forms(SsIntelModel *model);
void ss_intel_choose_threads(SsIntelModel *model);
void ss_intel_lay_out_dots(SsIntelModel *model);
void ss_intel_coalesce(SsIntelModel *model);
void ss_intel_remove_conversions(SsIntelModel *model);

/* Whether the compiler folds `value` to one number. */
gboolean ss_intel_constant(const SsIntelModel *model, const SsIrValue *value, gint64 *number);
gboolean ss_intel_becomes_unsigned(const SsIntelModel *model, const SsIrValue *value);
/* Whether it removes `op` with a branch that is never taken. */
gboolean ss_intel_is_dead(const SsIntelModel *model, const SsIrOp *op);
SsIntelStride ss_intel_stride(const SsIntelModel *model, const SsIrValue *value, guint axis);
/* The ways in which it takes the mask off a load; 0 if there is none. */
SsIntelMaskForm ss_intel_mask_removal(const SsIntelModel *model, const SsIrOp *load);
const SsLinearLayout *ss_intel_default_layout(const SsIntelModel *model, const SsIrOp *origin,
                                              const SsType *type);

/* The fields of a descriptor that the gates look at. All NULL if it does not have them. */
typedef struct {
    const SsIrValue *base; /* NULL for a kernel's argument, which keeps the contract */
    const SsIrValue *width;
    const SsIrValue *pitch;
} SsIntelSurface;

/* Ops that are joined by their values. Each op's set is named by one id, which comes back by op id. */
guint *ss_intel_connect_ops(const SsIntelModel *model, gboolean within_blocks);

/* One load or store on its way through the gates. */
typedef struct {
    const SsIntelModel *model;
    const SsIrOp *op;
    gboolean is_store;
    gboolean is_descriptor;
    const SsIrValue *address; /* the pointers or the descriptor */
    const SsIrValue *data;    /* what is loaded or stored */
    const SsIrValue *mask;    /* NULL if it has none, or the compiler takes it off */
    struct {
        guint axis;
        gint64 constancy; /* 0 if there is none */
    } added_mask;         /* that a hint would have the author write */
    guint rank;
    const gint64 *shape;
    guint bytes; /* of an element */
    guint contiguous_axis;
    guint row_axis;
    /* A load of one axis that is reshaped to two has these. */
    const SsLinearLayout *flat_layout;
    gint64 flat_stride;
    SsIntelSurface surface; /* of a descriptor, once it is traced */
    SsIntelTile tile;
    SsIntelPrediction prediction;
} SsIntelAccess;

/* FALSE if it is nothing that the model knows. */
gboolean ss_intel_access_init(SsIntelAccess *access, const SsIntelModel *model, const SsIrOp *op);
/* Runs the first gate, and says whether the access is marked. */
gboolean ss_intel_mark(SsIntelAccess *access);
void ss_intel_reshape_flat_load(SsIntelAccess *access);
SsIntelTileRequest ss_intel_tile_request(const SsIntelAccess *access, const SsLinearLayout *layout);

/* The tests. One that fails has written its culprit and its numbers into the prediction. */
gboolean ss_intel_has_two_axes(SsIntelAccess *access);
gboolean ss_intel_rows_are_contiguous(SsIntelAccess *access);
gboolean ss_intel_rows_are_spaced(SsIntelAccess *access);
gboolean ss_intel_pitch_is_constant(SsIntelAccess *access);
gboolean ss_intel_pitch_is_aligned(SsIntelAccess *access);
gboolean ss_intel_base_is_aligned(SsIntelAccess *access);
gboolean ss_intel_descriptor_is_traced(SsIntelAccess *access);
gboolean ss_intel_descriptor_base_is_aligned(SsIntelAccess *access);
gboolean ss_intel_descriptor_width_divides(SsIntelAccess *access);
gboolean ss_intel_descriptor_index_divides(SsIntelAccess *access);
gboolean ss_intel_descriptor_pitch_is_aligned(SsIntelAccess *access);
gboolean ss_intel_store_has_two_axes(SsIntelAccess *access);
gboolean ss_intel_layout_has_tile(SsIntelAccess *access);
gboolean ss_intel_mask_allows_tile(SsIntelAccess *access);
gboolean ss_intel_tile_avoids_batch(SsIntelAccess *access);
gboolean ss_intel_surface_fits(SsIntelAccess *access);
gboolean ss_intel_pitch_has_value(SsIntelAccess *access);
gboolean ss_intel_pitch_is_in_range(SsIntelAccess *access);
gboolean ss_intel_rows_can_repeat(SsIntelAccess *access);
gboolean ss_intel_mask_keeps_tile(SsIntelAccess *access);
gboolean ss_intel_tile_has_rows(SsIntelAccess *access);

/* Records both numbers, and passes `holds` on. */
static inline gboolean ss_intel_compare(SsIntelAccess *access, gboolean holds, gint64 found, gint64 needed)
{
    if (!holds) {
        access->prediction.found = found;
        access->prediction.needed = needed;
    }
    return holds;
}

typedef enum {
    SS_LACKS_CONTIGUITY,
    SS_LACKS_ALIGNMENT,
    SS_LACKS_CONSTANCY,
    SS_LACKS_GOOD_STRIDE, /* it has a constant one, which is no pitch */
    SS_LACKS_MULTIPLE,    /* by the syntactic test */
} SsIntelLack;

/* Follows the lack back from `value` to where it starts, and makes that the culprit. `needed` is in the
 * units of that value. */
void ss_intel_blame(SsIntelAccess *access, SsIntelLack lack, const SsIrValue *value, guint axis,
                    gint64 needed);
