#include "model/remark-codes.h"

#include <glib/gi18n.h>

/* Translators: keep each {name} as it is, and the code between backquotes. */
#define TILING_HINT                                                                                          \
    N_("Set `torch._inductor.config.triton.prefer_nd_tiling = True`, so that each dimension gets "           \
       "an axis of its own. For three dimensions, also set `torch._inductor.config.triton.max_tiles = 3`.")
#define WHERE_HINT                                                                                           \
    N_("If the lanes that this term turns off are inside the tensor too, load {loaded} with the "            \
       "tensor's bounds alone, and apply the term to it with `tl.where`.")
#define MASK_INSTEAD_HINT                                                                                    \
    N_("If this only keeps the index in range, use the index as it is, and mask the lanes that are "         \
       "out of range.")
#define WIDEN_HINT N_("Make the block wider along its contiguous axis, and mask the lanes that this adds.")
#define STATIC_SHAPES_HINT                                                                                   \
    N_("Compile with `torch.compile(dynamic=False)`, so that sizes and strides are constants.")

#define ALIGN_DESCRIPTOR_HINT                                                                                \
    N_("Start the tensor, its rows and the block at multiples of 16 bytes. If padding takes the tensor "     \
       "past 2^31 elements, compute its offsets in `tl.int64`.")

/* Intel's compiler ignores tl.assume, and tl.multiple_of on an argument. It believes these. */
static const char *const MULTIPLE_HINTS[] = {
    N_("Lay the data out so that `{argument}` is a multiple of 16, on which Triton specialises unless it is "
       "in `do_not_specialize`."),
    N_("Triton has not specialised `{wide_argument}`, which has 64 bits, as with the annotation `tl.int64`. "
       "Drop the annotation, pass a multiple of 16, and widen it in the kernel with `.to(tl.int64)`. Or, if "
       "it always is such a multiple, begin the kernel with `{wide_argument} = {wide_argument} // 16 * 16`."),
    N_("Pass a tensor that starts at a multiple of 16 bytes as `{pointer}`, on which Triton specialises."),
    N_("If `{result}` is always a multiple of 16, put `tl.multiple_of(..., 16)` around the `tl.load` or the "
       "expression that gives it."),
    N_("If `{scalar}` is always a multiple of 16, write it as `{scalar} // 16 * 16`."),
    N_("These must be multiples of 16 too: {others}."),
    NULL,
};

static const char *const UNIT_HINTS[] = {
    N_("Make the tensor contiguous along that axis, so that `{argument}` is 1, on which Triton specialises "
       "unless it is annotated or in `do_not_specialize`."),
    N_("Make the tensor contiguous along that axis, and drop the annotation `tl.int64` of `{wide_argument}`: "
       "it keeps Triton from specialising on 1."),
    N_("If `{result}` is always 1, leave it out of the address."),
    N_("If `{scalar}` is always 1, leave it out of the address."),
    NULL,
};

#define HINTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RAISING_HINT N_("As a tensor descriptor it is a full-size block op; `{option}` shows that rewrite.")
#define CUT_SMALL_HINT N_("That makes a block op, but one that is cut small (`{next}`).")
#define UNWRAP_HINT N_("If the `{operator}` only keeps the index in range, drop it and mask instead.")

const SsCodeInfo ss_codes[SS_CODE_COUNT] = {
#define SS_CODE(code, name, kind, ...) [SS_CODE_##code] = {name, SS_REMARK_##kind, __VA_ARGS__},
#include "model/remark-table.h"
#undef SS_CODE
};
