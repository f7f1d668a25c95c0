/* One access as a kernel of its own, which moves the tile between memory and a buffer of registers.
 *
 * The surface and the tile's place on it are arguments. The buffer has a row of 64 bytes for each register
 * and a column for each lane, so comparing it also shows which lane got which element. */
#pragma once

#include "engine/ir/query.h"
#include "engine/targets/hardware.h"

enum { SS_REGISTER_ROW_BYTES = 64 };

typedef struct {
    const char *name; /* of the kernel */
    const char *chip;
    const char *hints;    /* as attributes of the access, each followed by a comma */
    const char *location; /* " loc(...)", or empty */
    SsInstructionKind kind;
    const SsType *element;
    const char *padding; /* an attribute; empty if it is an argument; NULL for zero */
    gint64 planes, rows, columns;

    /* ss_outline_choose_instruction() sets the rest. */
    const char *unit; /* the type that is moved: XeVM has none of 64 bits, nor floats of 8 */
    guint unit_bits;
    gint64 units;         /* in an element */
    gint64 height, width; /* of one block, in units */
    gint64 blocks;        /* side by side in an instruction */
    gint64 covered_rows;  /* more than `rows`, where the tile is too small to fill the lanes */
} SsOutline;

/* FALSE if there is none. */
gboolean ss_outline_choose_instruction(SsArena *arena, SsOutline *outline, const SsHardware *hardware);

/* In XeGPU, for one subgroup, with a layout for lanes on every vector. */
char *ss_outline_kernel(SsArena *arena, const SsOutline *outline);

/* outline-reference.c */

/* What the kernel must do, in Triton's plain pointers and masks. */
char *ss_outline_reference(SsArena *arena, const SsOutline *outline);
/* A launch file that has the tile inside its surface, over each edge, and outside. */
char *ss_outline_launches(SsArena *arena, const SsOutline *outline);

/* For both kernels. `pointer` is the type of the two buffers. The padding's units are %padding_0 and so on.
 */
void ss_outline_append_arguments(GString *out, const SsOutline *outline, const char *pointer);
void ss_outline_append_padding(GString *out, const SsOutline *outline);

/* The units in a row of the registers: 8-bit blocks of 32 columns give each lane two. */
static inline gint64 ss_outline_register_width(const SsOutline *outline)
{
    return outline->kind == SS_TRANSPOSED_LOAD ? 16 : MAX(outline->width, 16);
}
