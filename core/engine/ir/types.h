/* Types, taken apart once. MLIR holds Triton's own as opaque text. */
#pragma once

#include <mlir-c/IR.h>

#include "base/arena.h"

enum { SS_MAX_RANK = 16 };

typedef enum {
    SS_TYPE_OTHER,   /* also a tensor with a dynamic shape or too many axes */
    SS_TYPE_INTEGER, /* i1 and index too */
    SS_TYPE_FLOAT,
    SS_TYPE_POINTER,
    SS_TYPE_BLOCK_POINTER,
    SS_TYPE_DESCRIPTOR,
} SsTypeKind;

/* There is one for each type of a module, so they compare by address. */
typedef struct SsType SsType;
struct SsType {
    MlirType handle;
    const char *text;
    SsTypeKind kind;    /* of the elements, for a tensor or vector */
    guint bits;         /* of one element */
    gboolean is_shaped; /* a tensor or a vector */
    gboolean is_vector;
    guint rank;
    gint64 shape[SS_MAX_RANK];
    const SsType *element; /* itself, for a scalar */
    const SsType *pointee; /* what a pointer points at; the tile of a block pointer or descriptor */
    gboolean has_address_space;
    const char *encoding; /* the layout of a tensor, or NULL */
};

typedef struct SsTypes SsTypes;

SsTypes *ss_types_new(SsArena *arena, MlirContext context);
const SsType *ss_type_of(SsTypes *types, MlirType handle);
/* NULL if MLIR rejects the text. */
const SsType *ss_type_parse(SsTypes *types, const char *text);
const SsType *ss_type_format(SsTypes *types, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `container` is "tensor" or "vector". */
const SsType *ss_type_shaped(SsTypes *types, const char *container, guint rank, const gint64 *shape,
                             const SsType *element);
/* The same shape and layout with other elements. */
const SsType *ss_type_with_element(SsTypes *types, const SsType *type, const SsType *element);
/* What a load through `type` gives; NULL if it is no pointer. */
const SsType *ss_type_loaded(SsTypes *types, const SsType *type);
/* A pointer to `pointee` that is "constant" if `like` is: Triton 3.9 has no cast between the two. */
const SsType *ss_type_pointer_like(SsTypes *types, const SsType *like, const SsType *pointee);

gint64 ss_type_element_count(const SsType *type);
gboolean ss_type_same_shape(const SsType *a, const SsType *b);

static inline guint ss_type_element_bytes(const SsType *type)
{
    return MAX((type->bits + 7) / 8, 1);
}

static inline gboolean ss_type_is_view(const SsType *type)
{
    return type->kind == SS_TYPE_BLOCK_POINTER || type->kind == SS_TYPE_DESCRIPTOR;
}

static inline gboolean ss_type_is_boolean(const SsType *type)
{
    return type->kind == SS_TYPE_INTEGER && type->bits == 1;
}
