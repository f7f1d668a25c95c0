/* Random values of a kernel. Most are what real kernels compute; `wildness` decides how often one is not. */
#pragma once

#include "writer.h"

/* Where each axis of a tile lies in its parent: a tensor of one axis for each. */
struct Tile {
    Value coordinates[MAX_RANK];
};

typedef struct {
    Writer *writer;
    GRand *random;
    int wildness;                    /* percent */
    Values scope;                    /* cut back at the end of each region */
    Values pointers, sizes, strides; /* the kernel's arguments */
    Value table;
    gboolean has_pages; /* rows may be found through a page table */
} Generator;

#define PICK(generator, array) ((array)[below(generator, G_N_ELEMENTS(array))])
#define PICK_FROM(generator, list) ((list).items[below(generator, (int)(list).length)])

int below(Generator *generator, int limit);
gboolean chance(Generator *generator, int percent);
Value remember(Generator *generator, Value value);

Shape random_shape(Generator *generator);
/* `depth` bounds how far the expression nests. */
Value random_value(Generator *generator, Kind kind, Shape shape, int depth);
/* To another kind of integer; mostly keeps the sign. */
Value random_conversion(Generator *generator, Value value, Kind kind);
/* A scalar that moves a tile: mostly a multiple of `size`. */
Value random_offset(Generator *generator, int size, int depth);
/* Bounds on some axes of `tile`, which may be NULL. */
Value random_mask(Generator *generator, Shape shape, const Tile *tile, int depth);
/* The same values in another shape. */
Value random_rearrangement(Generator *generator, Value value);
/* What a loop might make of `value` in one iteration. */
Value random_update(Generator *generator, Value value);
/* An offset for each axis of a block. */
const char *random_block_offsets(Generator *generator, Shape shape);
