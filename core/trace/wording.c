#include "config.h"

#include "trace/wording.h"

#include <glib/gi18n.h>

/* The IR does not say where a tensor ends. So a hint that would touch more memory, or drop an op that may be
 * meant, states the condition under which that is right. */

/* Translators: keep each {name} as it is, and the code between backquotes. */
#define TILING_HINT                                                                                          \
    N_("Set `torch._inductor.config.triton.prefer_nd_tiling = True`, so that each dimension gets "           \
       "an axis of its own.")
#define SPECIALISE_HINT                                                                                      \
    N_("Lay the data out so that `{argument}` is a multiple of 16, on which Triton specialises. If it "      \
       "always is one, state that with `tl.assume({argument} % 16 == 0)`.")
#define WHERE_HINT                                                                                           \
    N_("If the lanes that this term turns off are inside the tensor too, load {loaded} with the "            \
       "tensor's bounds alone, and apply the term to it with `tl.where`.")
#define MASK_INSTEAD_HINT                                                                                    \
    N_("If this only keeps the index in range, use the index as it is, and mask the lanes that are "         \
       "out of range.")
#define WIDEN_HINT N_("Make the block wider along its contiguous axis, and mask the lanes that this adds.")
#define STATIC_SHAPES_HINT                                                                                   \
    N_("Compile with `torch.compile(dynamic=False)`, so that sizes and strides are constants.")

const SsWording ss_wordings[] = {
    {"raised-to-block-pointer", .message = N_("Raised to a block pointer.")},
    {"raised-to-descriptor", .message = N_("Raised to a tensor descriptor.")},
    {"guarded", .message = N_("The block access runs when {guard}; otherwise the original one does.")},
    {"block-op", .message = N_("Generated {op}.")},

    {"index-wraps", .message = N_("Axis {axis} can wrap at `{term}`."),
     .hint = N_("If the `% {divisor}` only keeps the index in range, drop it and mask the index with "
                "`< {divisor}` instead, or use a descriptor."),
     .inductor_hint = TILING_HINT},
    {"index-divided", .message = N_("Axis {axis} moves in stairs, at `{term}`."),
     .hint = N_("Give the quotient a `tl.arange` of its own, and repeat or `tl.reshape` the tile."),
     .inductor_hint = TILING_HINT},
    {"index-narrowed", .message = N_("Axis {axis} can wrap where it is narrowed, at `{term}`."),
     .hint = N_("Unless it is meant to wrap, keep the index in `tl.int32` or `tl.int64`.")},
    {"index-clamped", .message = N_("Axis {axis} can be clamped, at `{term}`."), .hint = MASK_INSTEAD_HINT},
    {"index-selected", .message = N_("Each lane of axis {axis} picks its own index, at `{term}`."),
     .hint = MASK_INSTEAD_HINT},
    {"index-gathered", .message = N_("Axis {axis} is gathered through the loaded indices `{term}`."),
     .hint = N_("If whole blocks are indexed, load one index as a scalar for each block and add a "
                "`tl.arange` to it.")},
    {"index-product", .message = N_("Axis {axis} has no stride, since indices are multiplied: `{term}`.")},
    {"index-carried",
     .message = N_("Control flow moves each lane of axis {axis} by its own amount, in `{term}`."),
     .hint = N_("Carry a scalar offset instead, and add the `tl.arange` at the access.")},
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
     .hint = N_("Pad the rows, and start the tile, at multiples of 16 bytes.")},
    {"descriptor-store-outside",
     .message = N_("A descriptor store cannot start before the tensor, and this one has the offset {term}.")},
    {"raise-off", .message = N_("The step `raise` is switched off.")},
    {"descriptor-volatile", .message = N_("A descriptor load cannot be volatile.")},

    {"element-size", .message = N_("2D block instructions move elements of {needed}, not {found}.")},
    {"unit-stride", .message = N_("No axis is contiguous: the strides are {found}."),
     .if_unknown = N_("No axis is known to be contiguous: the strides are {found}."),
     .hint = N_("Make the tensor contiguous along that axis, so that `{argument}` is 1, on which Triton "
                "specialises."),
     .plain_hint = N_("Load a contiguous tile, masked to the tensor's bounds, and pick the elements of "
                      "{loaded} with `tl.reshape` and `tl.split`."),
     .inductor_hint = TILING_HINT},
    {"tile-width",
     .message = N_("A row of the tile has {found}, and an instruction needs a multiple of {modulus} bytes."),
     .hint = WIDEN_HINT},
    {"base-alignment", .message = N_("The base, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The base, {found}, is not known to be a multiple of {modulus} bytes."),
     .hint = SPECIALISE_HINT, .plain_hint = N_("Start the tile at a multiple of 4 bytes."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"pitch-alignment", .message = N_("The pitch, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The pitch, {found}, is not known to be a multiple of {modulus} bytes."),
     .hint = SPECIALISE_HINT, .plain_hint = N_("Pad the rows to a multiple of 16 bytes."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"pitch-range", .message = N_("The pitch, {found}, is outside {needed}."),
     .hint = N_("Lay the tensor out with rows that ascend and are at least 64 bytes apart.")},
    {"pitch-covers-width", .message = N_("Rows overlap: {found}.")},
    {"width-alignment", .message = N_("The width, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The width, {found}, is not known to be a multiple of {modulus} bytes."),
     .hint = SPECIALISE_HINT,
     .plain_hint = N_("Pad the rows to a multiple of 4 bytes, and round the bound of the contiguous axis "
                      "up to that."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"width-range", .message = N_("The width, {found}, is outside {needed}.")},
    {"height-range", .message = N_("The height, {found}, is outside {needed}.")},
    {"x-alignment", .message = N_("The first column, {found}, is not a multiple of {modulus} bytes."),
     .if_unknown = N_("The first column, {found}, is not known to be a multiple of {modulus} bytes."),
     .hint = SPECIALISE_HINT, .plain_hint = N_("Start the tile, and move it, by multiples of 4 bytes."),
     .inductor_hint = STATIC_SHAPES_HINT},
    {"compensated-width",
     .message = N_("With its base moved back to 64 bytes, a row outgrows the pitch: {found}.")},
    {"left-edge",
     .message = N_("The tile can start left of column 0, at {found}, where an aligned base has real memory."),
     .hint = N_("Pad the tensor with zeros on the left, so that the lower bound is not needed.")},
    {"zero-padding", .message = N_("The load pads with NaN, and the hardware pads with zero only."),
     .hint = N_("Pad with zero, and put the NaN in with `tl.where`.")},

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
    {"step-failed", .message = N_("The step {step} failed: {reason}"),
     .hint = N_("To report it, save a reproducer: `stridescope-cli opt --reproducer=FILE` writes the IR "
                "before the step, which fails in `mlir-opt --pass-pipeline='{pipeline}'`.")},
    {0},
};
