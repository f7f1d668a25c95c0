/* Reading XeVM's ops. */
#pragma once

#include "engine/ir/query.h"

/* Of an xevm.blockload2d, blockstore2d or blockprefetch2d. */
static inline SsBlockInstruction ss_xevm_instruction(const SsIrOp *op)
{
    SsInstructionKind kind = SS_PLAIN_LOAD;
    if (ss_op_is(op, SS_XEVM_BLOCK_STORE_2D))
        kind = SS_BLOCK_STORE;
    else if (ss_op_is(op, SS_XEVM_BLOCK_PREFETCH_2D))
        kind = SS_BLOCK_PREFETCH;
    else if (ss_op_integer(op, "transpose", FALSE))
        kind = SS_TRANSPOSED_LOAD;
    else if (ss_op_integer(op, "pack_register", FALSE))
        kind = SS_PACKED_LOAD;
    return (SsBlockInstruction){.kind = kind,
                                .element_bits = ss_op_integer(op, "elem_size_in_bits", 0),
                                .height = ss_op_integer(op, "tile_height", 0),
                                .width = ss_op_integer(op, "tile_width", 0),
                                .array_length = ss_op_integer(op, "v_blocks", 1),
                                .count = 1};
}
