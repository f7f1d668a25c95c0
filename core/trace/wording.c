#include "config.h"

#include "trace/wording.h"

#include <glib/gi18n.h>

/* The IR does not say where a tensor ends. So a hint that would touch more memory, or drop an op that may be
 * meant, states the condition under which that is right. */

/* Translators: keep each {name} as it is, and the code between backquotes. */
#define TILING_HINT                                                                                          \
    N_("Set `torch._inductor.config.triton.prefer_nd_tiling = True`, so that each dimension gets "           \
       "an axis of its own.")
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

const SsWording ss_wordings[] = {
    {"raised-to-block-pointer", .message = N_("Raised to a block pointer.")},
    {"raised-to-descriptor", .message = N_("Raised to a tensor descriptor.")},
    {"guarded", .message = N_("The block access runs when {guard}; otherwise the original one does.")},
    {"lowered-to-pointers", .message = N_("Where it is no descriptor, the block pointer became plain "
                                          "pointers: this Triton has no block pointers.")},
    {"block-op", .message = N_("Generated {op}.")},

    {"index-wraps", .message = N_("Axis {axis} can wrap at `{term}`."),
     .hint = N_("If the `% {divisor}` only keeps the index in range, drop it and mask the index with "
                "`< {divisor}` instead, or use a descriptor."),
     .inductor_hint = TILING_HINT},
    {"index-divided", .message = N_("Axis {axis} moves in stairs, at `{term}`."),
     .hint = N_("Give the quotient a `tl.arange` of its own, and repeat or `tl.reshape` the tile."),
     .inductor_hint = TILING_HINT},
    {"index-narrowed", .message = N_("Axis {axis} can wrap where it is narrowed, at `{term}`."),
     .hint = N_("Unless it is meant to wrap, compute the index in a wider type.")},
    {"index-clamped", .message = N_("Axis {axis} can be clamped, at `{term}`."), .hint = MASK_INSTEAD_HINT},
    {"index-selected", .message = N_("Each lane of axis {axis} picks its own index, at `{term}`."),
     .hint = MASK_INSTEAD_HINT},
    {"index-gathered", .message = N_("Axis {axis} is gathered through the loaded indices `{term}`."),
     .hint = N_("If whole blocks are indexed, load one index as a scalar for each block and add a "
                "`tl.arange` to it.")},
    {"index-product", .message = N_("Axis {axis} has no stride, since indices are multiplied: `{term}`.")},
    {"index-carried",
     .message = N_("Control flow moves each lane of axis {axis} by its own amount, in `{term}`."),
     .hint = N_("Carry a scalar of the same type instead, and add the `tl.arange` at the access. What "
                "replaces a pointer must be a pointer, or a `tl.int64`.")},
    {"index-argument", .message = N_("The address depends on the tensor argument `{term}`.")},
    {"index-opaque", .message = N_("The address depends on `{term}`, and {op} has no strides to follow.")},
    {"stride-not-whole", .message = N_("The stride of axis {axis}, {term} bytes, is no whole element.")},

    {"mask-couples-axes", .message = N_("The mask is no box: `{term}` ties two axes together."),
     .hint = WHERE_HINT, .inductor_hint = TILING_HINT},
    {"mask-ends-in-row", .message = N_("The mask can end in the middle of a row of the block: `{term}`."),
     .hint = N_("Give rows and columns a `tl.arange` and a bound each."), .inductor_hint = TILING_HINT},
    {"mask-union", .message = N_("The mask is no box: `{term}` is a union."), .hint = WHERE_HINT},
    {"mask-holes", .message = N_("The mask is no box: `{term}` leaves holes."), .hint = WHERE_HINT,
     .inductor_hint = TILING_HINT},
    {"mask-data", .message = N_("The mask is no box: `{term}` depends on a value of each lane."),
     .hint = WHERE_HINT},

    {"too-complex", .message = N_("The expression of {op} is too large to follow.")},
    {"not-understood",
     .message = N_("{op} is given a pointer and may touch memory, but what it does is not known.")},
    {"atomic", .message = N_("Atomics have no block form.")},
    {"element-unsupported", .message = N_("A block cannot hold elements of type {term}."),
     .hint = N_("Cast the pointer to an integer type of the same size, and convert after the access.")},
    {"address-space", .message = N_("Blocks exist only in global memory, and the pointer is {term}.")},
    {"layout-fixed", .message = N_("The block would need a reshape or a transpose, and its layout is fixed."),
     .hint = N_("Open the kernel's `.ttir`, which has no layouts yet.")},
    {"host-descriptor",
     .message = N_("The descriptor `{term}` is made on the host: the IR has no base for it."),
     .hint = N_("Pass the pointer, shape and strides, and call `tl.make_tensor_descriptor` in the kernel.")},
    {"window-opaque", .message = N_("The base, shape and strides of `{term}` cannot be seen from here.")},
    {"descriptor-indexed", .message = N_("{op} has no block pointer form, so its descriptor stays.")},
    {"padding-varies", .message = N_("The padding differs between the descriptors that reach this load."),
     .hint = N_("Give all of them the same `padding_option`.")},
    {"descriptor-rank", .message = N_("A descriptor has 5 axes at most, and the block has {term}.")},
    {"descriptor-stride",
     .message = N_("A descriptor needs one stride of 1 and none below 0, and the strides are {term}.")},
    {"descriptor-narrow",
     .message = N_("A descriptor needs 16 contiguous bytes in a row of the block, and there are {term}."),
     .hint = WIDEN_HINT},
    {"descriptor-misaligned", .message = N_("A descriptor needs multiples of 16 bytes, and {term} is none."),
     .hint = ALIGN_DESCRIPTOR_HINT},
    {"descriptor-store-outside",
     .message = N_("A descriptor store cannot start before the tensor, and this one has the offset {term}.")},
    {"descriptor-in-loop", .message = N_("Triton cannot pipeline a loop that makes a descriptor, and "
                                         "`{term}` changes in the loop and is no offset.")},
    {"descriptor-pitch", .message = N_("Intel's compiler would make an illegal block op of a descriptor: the "
                                       "pitch, {term} elements, is under 64 bytes or under the width.")},
    {"descriptor-surface", .message = N_("Intel's compiler would make an illegal block op of a descriptor: "
                                         "the access breaks a condition that it does not test.")},
    {"raise-off", .message = N_("The step `raise` is switched off.")},
    {"descriptor-volatile", .message = N_("A descriptor load cannot be volatile.")},

    {"element-size", .message = N_("2D block instructions move elements of {needed}, not {found}.")},
    {"unit-stride", .message = N_("No axis is contiguous: the strides are {found}."),
     .if_unknown = N_("No axis is known to be contiguous: the strides are {found}."), .hints = UNIT_HINTS,
     .hint = N_("Load a contiguous tile, masked to the tensor's bounds, and pick the elements of "
                "{loaded} with `tl.reshape` and `tl.split`."),
     .inductor_hint = TILING_HINT},
    {"tile-width",
     .message = N_("A row of the tile has {found}, and an instruction needs a multiple of {modulus} bytes."),
     .hint = WIDEN_HINT},
    {"base-alignment", .message = N_("The base, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The base, {found}, is not known to be a multiple of {modulus} bytes."),
     .hints = MULTIPLE_HINTS, .hint = N_("Start the tile at a multiple of {step} bytes."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"pitch-alignment", .message = N_("The pitch, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The pitch, {found}, is not known to be a multiple of {modulus} bytes."),
     .hints = MULTIPLE_HINTS,
     .hint = N_("Pad the rows to a multiple of 16 bytes. If that takes the tensor past 2^31 elements, "
                "compute its offsets in `tl.int64`."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"pitch-range", .message = N_("The pitch, {found}, is outside {needed}."),
     .hint = N_("Lay the tensor out with rows that ascend and are at least {least_pitch} bytes apart. If "
                "that takes it past 2^31 elements, compute its offsets in `tl.int64`."),
     .plain_hint = N_("Lay the tensor out with the tile's two axes innermost, so that its rows are closer.")},
    {"pitch-covers-width", .message = N_("Rows overlap: {found}.")},
    {"width-alignment", .message = N_("The width, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The width, {found}, is not known to be a multiple of {modulus} bytes."),
     .hints = MULTIPLE_HINTS,
     .hint = N_("Pad the rows to a multiple of {step} bytes, and round the bound of the contiguous axis up "
                "to that. If that takes the tensor past 2^31 elements, compute its offsets in `tl.int64`."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"width-range", .message = N_("The width, {found}, is outside {needed}.")},
    {"height-range", .message = N_("The height, {found}, is outside {needed}.")},
    {"x-alignment", .message = N_("The first column, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The first column, {found}, is not known to be a multiple of {modulus} bytes."),
     .hints = MULTIPLE_HINTS, .hint = N_("Start the tile, and move it, by multiples of {step} bytes."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"compensated-width",
     .message = N_("With its base moved back to 64 bytes, a row outgrows the pitch: {found}.")},
    {"left-edge",
     .message = N_("The tile can start left of column 0, at {found}, where an aligned base has real memory."),
     .hint = N_("Pad the tensor with zeros on the left, so that the lower bound is not needed.")},

    {"offset-overflows", .message = N_("The offset overflows 32 bits, whatever the arguments are."),
     .hint = N_("Widen the index with `.to(tl.int64)` before multiplying.")},
    {"contract-base",
     .message = N_("A descriptor's base must be a multiple of 16 bytes, and {found} is none."),
     .hint = N_("Start the descriptor at a multiple of 16 bytes.")},
    {"contract-stride",
     .message = N_("A descriptor's strides must be multiples of 16 bytes, and one has {found} bytes."),
     .hint = N_("Pad the rows to a multiple of 16 bytes. If that takes the tensor past 2^31 elements, "
                "compute its offsets in `tl.int64`.")},
    {"contract-last-stride", .message = N_("A descriptor's last stride must be 1, and it is {found}."),
     .hint = N_("Put the contiguous axis last, and transpose the block.")},
    {"contract-shape", .message = N_("A descriptor's shape must be positive, and it has {found}.")},
    {"contract-index",
     .message = N_("A descriptor's last index must be a multiple of 16 bytes, and it is at {found} bytes."),
     .hint = N_("Start the block, and move it, by multiples of 16 bytes, or use pointers.")},
    {"contract-block",
     .message = N_("A row of a descriptor's block must have 16 bytes or more, and it has {found}."),
     .hint = N_("Make the block wider along its last axis.")},

    {"mask-cuts-tiles",
     .message =
         N_("Intel's compiler needs the mask constant over an instruction, so it cuts axis {axis} into "
            "pieces of {found} where the hardware takes {needed}. That can be slower than no block access."),
     .hint = N_("Use a tensor descriptor, whose bounds the hardware checks, or pad the tensor so "
                "that `{argument}` is a multiple of 16."),
     .plain_hint = N_("Use a tensor descriptor, whose bounds the hardware checks.")},
    {"store-transposed", .message = N_("No store transposes, so the tile is transposed in registers first."),
     .hint = N_("Compute the tile with its contiguous axis last.")},
    {"compiler-missed",
     .message =
         N_("The hardware allows a block access, and Intel's compiler has not marked this as a candidate."),
     .hint = N_("Make the access through a tensor descriptor. In a dump, the mark comes only with the pass "
                "`tritonintelgpu-materialize-block-pointer`.")},
    {"candidate-breaks-rule", .message = N_("Intel's compiler marks this as a candidate, though it breaks "
                                            "{rules}. A later pass must refuse it or work around that.")},
    {"compiler-breaks-rule",
     .message = N_("Intel's compiler made this a 2D block op, though it breaks {rules}.")},
    {"compiler-order",
     .message = N_("Intel's compiler says {found}, and by its strides the tile is {needed}.")},
    {"block-calls-emitted", .message = N_("2D block calls emitted in {file}: {total} (loads {loads}, stores "
                                          "{stores}, prefetches {prefetches}).")},

    {"hint-contradicted", .message = N_("The hint {hint} is false of `{term}`."),
     .hint = N_("Remove the `tl.multiple_of` or `tl.max_contiguous`: a compiler that believes it reads the "
                "wrong memory.")},
    {"order-contradicted", .message = N_("The order {order} contradicts the strides {found}."),
     .hint = N_("Write `order={needed}`.")},
    {"unknown-op",
     .message = N_("The syntax of {op} is not known, so it is kept as it is and not seen into.")},
    {"call-kept",
     .message = N_("The call of {callee} is not inlined, so its accesses are judged for any caller.")},

    {"prefetched", .message = N_("The tile of the next iteration is prefetched.")},
    {"gather", .message = N_("Generated {op}, with an address for each lane.")},
    {"chunked-gather", .message = N_("Generated {op}, with an address for each {chunk} elements.")},
    {"gather-unsupported", .message = N_("XeGPU has no such access: it moves whole bytes of global memory, "
                                         "and is never atomic or volatile.")},
    {"gather-window",
     .message = N_("The access stays Triton's, since its base, shape or strides cannot be seen.")},
    {"gather-unaligned",
     .message = N_("The access stays Triton's, since its pointers may not be whole elements apart.")},
    {"op-not-lowered", .message = N_("{op} has no exact lowering, so `{function}` keeps Triton's ops.")},
    {"signature-not-lowered",
     .message = N_(
         "`{function}` has no body, or an argument that no GPU kernel can take, so it keeps Triton's ops.")},
    {"subgroup-grid", .message = N_("`{function}` is shared among {grid} subgroups of 16 lanes.")},
    {"one-subgroup",
     .message = N_("`{function}` runs in one subgroup, since MLIR cannot share {op} among several here.")},
    {"transposed-load",
     .message = N_("The transposed load of {block} became a load of 32-bit elements and a bitcast.")},
    {"transposed-load-assumed",
     .message = N_("The transposed load of {block} became a load of 32-bit elements and a bitcast. That is "
                   "right only if these are multiples of {needed} elements, which is not proved: {found}.")},
    {"transposed-load-missed",
     .message =
         N_("The hardware transposes only 32-bit elements, and MLIR did not rewrite this load of {block}."),
     .hint = N_("MLIR rewrites the right operand of a dot, for the chips pvc and bmg.")},
    {"transposed-load-odd",
     .message = N_("The step {step} would read other memory: it divides the {found} of this transposed load "
                   "by {needed}, which leaves a remainder."),
     .hint = N_("Make the width, the pitch and the first column multiples of 4 bytes.")},
    {"array-length",
     .message = N_("The load of {block} became one instruction for {count} blocks of {part}.")},
    {"array-length-transposed",
     .message = N_("The load of {block} is transposed or packed, so it gets no array length.")},
    {"array-length-too-large",
     .message =
         N_("The load of {block} gets no array length: one instruction moves 32 rows of 64 bytes at most."),
     .hint = N_("Give it an `inst_data` of at most that size, and run `xegpu-blocking` first.")},
    {"array-length-fixed",
     .message =
         N_("The load of {block} gets no array length, since its descriptor is passed in or has attributes."),
     .hint = N_("Run `array-length` after `xegpu-blocking` and before `xegpu-propagate-layout`.")},
    {"layouts-not-propagated", .message = N_("MLIR's propagation fails at this op, so the step "
                                             "`fill-layouts` gives each lane a column instead.")},
    {"xevm-needs-lowering", .message = N_("XeVM is not reached, since {op} is not lowered.")},
    {"not-distributed",
     .message = N_("XeVM is not reached, since MLIR cannot distribute this {op} to lanes.")},
    {"too-many-rows",
     .message =
         N_("XeVM is not reached: row by row, the kernel has more ops than MLIR distributes in good time."),
     .hint = N_("Use smaller tiles, or make the accesses eligible for 2D block ops.")},
    {"xevm-leftover", .message = N_("XeVM is not reached, since MLIR's passes left this {op}.")},
    {"block-pointer-left", .message = N_("A block pointer is left, and this Triton cannot read it."),
     .hint = N_("Raise to descriptors, with the steps `inline` and `raise` on. A block pointer that is a "
                "function's argument stays.")},
    {"step-failed", .message = N_("The step {step} failed: {reason}"),
     .hint = N_("To report it, save a reproducer: `stridescope-cli opt --reproducer=FILE` writes the IR "
                "before the step, which fails in `mlir-opt --pass-pipeline='{pipeline}'`.")},
    {0},
};
