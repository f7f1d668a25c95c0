/* Writes the ops of a kernel as Triton's text. Where an op can be spelled in several ways, `spelling` picks
 * one; nothing else depends on it. */
#pragma once

#include "base/arena.h"

enum { MAX_RANK = 3 };

typedef enum {
    BOOLEAN,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    DATA, /* what the kernel's pointers point at */
    POINTER,
    BYTE_POINTER,
    TABLE_POINTER, /* to i32 */
    BLOCK_POINTER,
    DESCRIPTOR,
} Kind;

typedef struct {
    guint rank;
    int sizes[MAX_RANK];
} Shape;

#define SCALAR ((Shape){0})

typedef struct Tile Tile;

typedef struct {
    const char *name;
    Kind kind;
    Shape shape; /* of the block, for a block pointer or a descriptor */
    gboolean is_constant;
    gint64 constant;
    const Tile *tile; /* the coordinates that a pointer was made from, or NULL */
} Value;

typedef SS_LIST(Value) Values;

typedef struct {
    SsArena *arena;
    GString *text;
    GRand *spelling; /* NULL for the plainest */
    const char *element;
    guint element_bytes;
    guint depth;
    guint names;
} Writer;

int shape_count(Shape shape);
gboolean shape_equal(Shape a, Shape b);

const char *type_text(Writer *writer, Kind kind, Shape shape);
const char *type_of(Writer *writer, Value value);
/* "%a, %b" and "i32, i64". */
const char *names_of(Writer *writer, Values values);
const char *types_of(Writer *writer, Values values);

Value new_value(Writer *writer, Kind kind, Shape shape);
void write_line(Writer *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The format is what follows "%name = ". */
Value write_op(Writer *writer, Kind kind, Shape shape, const char *format, ...) G_GNUC_PRINTF(4, 5);

Value write_constant(Writer *writer, Kind kind, Shape shape, gint64 number);
Value write_range(Writer *writer, int start, int size);
/* `op` is an op of arith, without the dialect. */
Value write_binary(Writer *writer, const char *op, Value a, Value b);
Value write_compare(Writer *writer, const char *predicate, Value a, Value b);
Value write_not(Writer *writer, Value mask);
Value write_select(Writer *writer, Value condition, Value then, Value otherwise);
Value write_cast(Writer *writer, const char *op, Value value, Kind kind);
Value write_add_pointer(Writer *writer, Value pointer, Value offset);
/* pointer + a + b. */
Value write_add_pointer_twice(Writer *writer, Value pointer, Value a, Value b);
/* (a + b) * factor. */
Value write_scaled_sum(Writer *writer, Value a, Value b, Value factor);

/* `value` is a scalar, or has the rank of `shape`. */
Value write_broadcast(Writer *writer, Value value, Shape shape);
Value write_expand(Writer *writer, Value value, guint axis);
/* Lays a value of one axis along `axis` of `shape`. */
Value write_along(Writer *writer, Value value, Shape shape, guint axis);
