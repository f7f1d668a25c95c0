/* Every remark and every condition: its code, its kind and its wording. docs/remarks.md lists them.
 *
 * A {name} stands for an argument, and a sentence that names a missing one is left out. The IR does not say
 * where a tensor ends. So a hint that would touch more memory, or drop an op that may be meant, states the
 * condition under which that is right. */
// clang-format off

SS_CODE(RAISED_TO_BLOCK_POINTER, "raised-to-block-pointer", PASSED,
    .message = N_("Raised to a block pointer."))
SS_CODE(RAISED_TO_DESCRIPTOR, "raised-to-descriptor", PASSED, .message = N_("Raised to a tensor descriptor."))
SS_CODE(GUARDED, "guarded", PASSED,
    .message = N_("The raised access runs when {guard}; otherwise the original one does."))
SS_CODE(LOWERED_TO_POINTERS, "lowered-to-pointers", PASSED,
    .message = N_("This Triton has no block pointers, so plain pointers are used wherever a descriptor cannot be."))
SS_CODE(BLOCK_OP, "block-op", PASSED, .message = N_("Generated {op}."))

SS_CODE(INDEX_WRAPS, "index-wraps", MISSED, .message = N_("Axis {axis} can wrap at `{term}`."),
    .hint = N_("If the `% {divisor}` only keeps the index in range, drop it and mask the index with `< "
               "{divisor}` instead, or use a descriptor."),
    .inductor_hint = TILING_HINT)
SS_CODE(INDEX_DIVIDED, "index-divided", MISSED, .message = N_("Axis {axis} repeats each index several times, at `{term}`."),
    .hint = N_("Give the quotient a `tl.arange` of its own, and repeat or `tl.reshape` the tile."),
    .inductor_hint = TILING_HINT)
SS_CODE(INDEX_NARROWED, "index-narrowed", MISSED,
    .message = N_("Axis {axis} can wrap where it is narrowed, at `{term}`."),
    .hint = N_("Unless it is meant to wrap, compute the index in a wider type."))
SS_CODE(INDEX_CLAMPED, "index-clamped", MISSED, .message = N_("Axis {axis} can be clamped, at `{term}`."),
    .hint = MASK_INSTEAD_HINT)
SS_CODE(INDEX_SELECTED, "index-selected", MISSED,
    .message = N_("Each lane of axis {axis} picks its own index, at `{term}`."), .hint = MASK_INSTEAD_HINT)
SS_CODE(INDEX_GATHERED, "index-gathered", MISSED,
    .message = N_("Axis {axis} is gathered through the loaded indices `{term}`."),
    .hint = N_("If whole blocks are indexed, load one index as a scalar for each block and add a "
               "`tl.arange` to it."))
SS_CODE(INDEX_PRODUCT, "index-product", MISSED,
    .message = N_("Axis {axis} has no stride, since indices are multiplied: `{term}`."))
SS_CODE(INDEX_CARRIED, "index-carried", MISSED,
    .message = N_("Control flow moves each lane of axis {axis} by its own amount, in `{term}`."),
    .hint = N_("Carry a scalar of the same type instead, and add the `tl.arange` at the access. What "
               "replaces a pointer must be a pointer, or a `tl.int64`."))
SS_CODE(INDEX_ARGUMENT, "index-argument", MISSED,
    .message = N_("The address depends on the tensor argument `{term}`."))
SS_CODE(INDEX_OPAQUE, "index-opaque", MISSED,
    .message = N_("The address depends on `{term}`, and {op} has no strides to follow."))
SS_CODE(STRIDE_NOT_WHOLE, "stride-not-whole", MISSED,
    .message = N_("The stride of axis {axis}, {term} bytes, is not a whole number of elements."))

SS_CODE(MASK_COUPLES_AXES, "mask-couples-axes", MISSED,
    .message = N_("The mask is not a box: `{term}` ties two axes together."), .hint = WHERE_HINT,
    .inductor_hint = TILING_HINT)
SS_CODE(MASK_ENDS_IN_ROW, "mask-ends-in-row", MISSED,
    .message = N_("The mask can end in the middle of a row of the block: `{term}`."),
    .hint = N_("Give rows and columns a `tl.arange` and a bound each."), .inductor_hint = TILING_HINT)
SS_CODE(MASK_UNION, "mask-union", MISSED, .message = N_("The mask is not a box: `{term}` is a union."),
    .hint = WHERE_HINT)
SS_CODE(MASK_HOLES, "mask-holes", MISSED, .message = N_("The mask is not a box: `{term}` leaves holes."),
    .hint = WHERE_HINT, .inductor_hint = TILING_HINT)
SS_CODE(MASK_DATA, "mask-data", MISSED,
    .message = N_("The mask is not a box: `{term}` depends on a value of each lane."), .hint = WHERE_HINT)

SS_CODE(TOO_COMPLEX, "too-complex", ANALYSIS, .message = N_("The expression of {op} is too large to follow."))
SS_CODE(NOT_UNDERSTOOD, "not-understood", MISSED,
    .message = N_("{op} is given a pointer and may touch memory, but what it does is not known."))
SS_CODE(ATOMIC, "atomic", MISSED, .message = N_("An atomic cannot be a block op."))
SS_CODE(ELEMENT_UNSUPPORTED, "element-unsupported", MISSED,
    .message = N_("A block cannot hold elements of type {term}."),
    .hint = N_("Cast the pointer to an integer type of the same size, and convert after the access."))
SS_CODE(ADDRESS_SPACE, "address-space", MISSED,
    .message = N_("Blocks exist only in global memory, and the pointer is {term}."))
SS_CODE(LAYOUT_FIXED, "layout-fixed", MISSED,
    .message = N_("The block would need a reshape or a transpose, and its layout is fixed."),
    .hint = N_("Open the kernel's `.ttir`, which has no layouts yet."))
SS_CODE(HOST_DESCRIPTOR, "host-descriptor", MISSED,
    .message = N_("The descriptor `{term}` is made on the host: the IR has no base for it."),
    .hint = N_("Pass the pointer, shape and strides, and call `tl.make_tensor_descriptor` in the kernel."))
SS_CODE(WINDOW_OPAQUE, "window-opaque", MISSED,
    .message = N_("The base, shape and strides of `{term}` cannot be seen from here."))
SS_CODE(DESCRIPTOR_INDEXED, "descriptor-indexed", MISSED,
    .message = N_("{op} has no block pointer form, so its descriptor stays."))
SS_CODE(PADDING_VARIES, "padding-varies", MISSED,
    .message = N_("The padding differs between the descriptors that reach this load."),
    .hint = N_("Give all of them the same `padding_option`."))
SS_CODE(DESCRIPTOR_RANK, "descriptor-rank", MISSED,
    .message = N_("A descriptor has 5 axes at most, and the block has {term}."))
SS_CODE(DESCRIPTOR_STRIDE, "descriptor-stride", MISSED,
    .message = N_("A descriptor needs one stride of 1 and none below 0, and the strides are {term}."))
SS_CODE(DESCRIPTOR_NARROW, "descriptor-narrow", MISSED,
    .message = N_("A descriptor needs 16 contiguous bytes in a row of the block, and there are {term}."),
    .hint = WIDEN_HINT)
SS_CODE(DESCRIPTOR_MISALIGNED, "descriptor-misaligned", MISSED,
    .message = N_("A descriptor needs multiples of 16 bytes, and {term} is not one."),
    .hint = ALIGN_DESCRIPTOR_HINT)
SS_CODE(DESCRIPTOR_STORE_OUTSIDE, "descriptor-store-outside", MISSED,
    .message = N_("A descriptor store cannot start before the tensor, and this one has the offset {term}."))
SS_CODE(DESCRIPTOR_IN_LOOP, "descriptor-in-loop", MISSED,
    .message = N_("Triton cannot pipeline a loop that makes a descriptor, and `{term}` changes in the loop and is not an offset."))
SS_CODE(DESCRIPTOR_PITCH, "descriptor-pitch", MISSED,
    .message = N_("Intel's compiler would make an illegal block op of a descriptor: the pitch, {term} "
                  "elements, is under 64 bytes or under the width."))
SS_CODE(DESCRIPTOR_SURFACE, "descriptor-surface", MISSED,
    .message = N_("Intel's compiler would make an illegal block op of a descriptor: the access breaks a "
                  "condition that it does not test."))
SS_CODE(RAISE_OFF, "raise-off", MISSED, .message = N_("The step `raise` is switched off."))
SS_CODE(DESCRIPTOR_VOLATILE, "descriptor-volatile", MISSED,
    .message = N_("A descriptor load cannot be volatile."))

/* The cause of an access that is worse than in a baseline, and has no other. */
SS_CODE(MISSED, "missed", MISSED, .message = NULL)

/* Conditions that an obstacle explains, so they have no message. */
SS_CODE(OPERATION, "operation", MISSED, .title = N_("Kind of access"))
SS_CODE(REGULAR_ADDRESS, "regular-address", MISSED, .title = N_("Strided address"))
SS_CODE(MASK_SHAPE, "mask-shape", MISSED, .title = N_("Mask is a box"))
SS_CODE(UNIFORM_PADDING, "uniform-padding", MISSED, .title = N_("Padding"))

SS_CODE(ELEMENT_SIZE, "element-size", MISSED, .title = N_("Element size"),
    .message = N_("The target's instructions move elements of {needed}, not {found}."))
SS_CODE(UNIT_STRIDE, "unit-stride", MISSED, .title = N_("Contiguous axis"),
    .message = N_("No axis is contiguous: the strides are {found}."),
    .if_unknown = N_("No axis is known to be contiguous: the strides are {found}."), .hints = UNIT_HINTS,
    .hint = N_("Load a contiguous tile, masked to the tensor's bounds, and pick the elements of {loaded} "
               "with `tl.reshape` and `tl.split`."),
    .inductor_hint = TILING_HINT)
SS_CODE(TILE_WIDTH, "tile-width", MISSED, .title = N_("Tile width"),
    .message = N_("A row of the tile has {found}, and an instruction needs a multiple of {modulus} bytes."),
    .hint = WIDEN_HINT)
SS_CODE(BASE_ALIGNMENT, "base-alignment", MISSED, .title = N_("Base alignment"),
    .message = N_("The base, {found}, is not a multiple of {modulus} bytes."),
    .if_unknown = N_("The base, {found}, is not known to be a multiple of {modulus} bytes."),
    .hints = MULTIPLE_HINTS, .hint = N_("Start the tile at a multiple of {step} bytes."),
    .inductor_hint = STATIC_SHAPES_HINT)
SS_CODE(PITCH_ALIGNMENT, "pitch-alignment", MISSED, .title = N_("Pitch alignment"),
    .message = N_("The pitch, {found}, is not a multiple of {modulus} bytes."),
    .if_unknown = N_("The pitch, {found}, is not known to be a multiple of {modulus} bytes."),
    .hints = MULTIPLE_HINTS,
    .hint = N_("Pad the rows to a multiple of 16 bytes. If that takes the tensor past 2^31 elements, "
               "compute its offsets in `tl.int64`."),
    .inductor_hint = STATIC_SHAPES_HINT)
SS_CODE(PITCH_RANGE, "pitch-range", MISSED, .title = N_("Pitch size"),
    .message = N_("The pitch, {found}, is outside {needed}."),
    .hint = N_("Lay the tensor out with rows that ascend and are at least {least_pitch} bytes apart. If "
               "that takes it past 2^31 elements, compute its offsets in `tl.int64`."),
    .plain_hint = N_("Lay the tensor out with the tile's two axes innermost, so that its rows are closer."))
SS_CODE(PITCH_COVERS_WIDTH, "pitch-covers-width", MISSED, .title = N_("Row fits the pitch"),
    .message = N_("Rows overlap: {found}."))
SS_CODE(WIDTH_ALIGNMENT, "width-alignment", MISSED, .title = N_("Width alignment"),
    .message = N_("The width, {found}, is not a multiple of {modulus} bytes."),
    .if_unknown = N_("The width, {found}, is not known to be a multiple of {modulus} bytes."),
    .hints = MULTIPLE_HINTS,
    .hint = N_("Pad the rows to a multiple of {step} bytes, and round the bound of the contiguous axis up "
               "to that. If that takes the tensor past 2^31 elements, compute its offsets in `tl.int64`."),
    .inductor_hint = STATIC_SHAPES_HINT)
SS_CODE(WIDTH_RANGE, "width-range", MISSED, .title = N_("Width size"),
    .message = N_("The width, {found}, is outside {needed}."))
SS_CODE(HEIGHT_RANGE, "height-range", MISSED, .title = N_("Height size"),
    .message = N_("The height, {found}, is outside {needed}."))
SS_CODE(X_ALIGNMENT, "x-alignment", MISSED, .title = N_("Column alignment"),
    .message = N_("The first column, {found}, is not a multiple of {modulus} bytes."),
    .if_unknown = N_("The first column, {found}, is not known to be a multiple of {modulus} bytes."),
    .hints = MULTIPLE_HINTS, .hint = N_("Start the tile, and move it, by multiples of {step} bytes."),
    .inductor_hint = STATIC_SHAPES_HINT)
SS_CODE(COMPENSATED_WIDTH, "compensated-width", MISSED, .title = N_("Row fits after aligning the base"),
    .message = N_("With its base moved back to 64 bytes, a row outgrows the pitch: {found}."))
SS_CODE(LEFT_EDGE, "left-edge", MISSED, .title = N_("Left edge"),
    .message = N_("The tile can start left of column 0, at {found}, where an aligned base has real memory."),
    .hint = N_("Pad the tensor with zeros on the left, so that the lower bound is not needed."))

SS_CODE(OFFSET_OVERFLOWS, "offset-overflows", FAILURE,
    .message = N_("The offset overflows 32 bits, whatever the arguments are."),
    .hint = N_("Widen the index with `.to(tl.int64)` before multiplying."))
SS_CODE(CONTRACT_BASE, "contract-base", FAILURE,
    .message = N_("A descriptor's base must be a multiple of 16 bytes, and {found} is not."),
    .hint = N_("Start the descriptor at a multiple of 16 bytes."))
SS_CODE(CONTRACT_STRIDE, "contract-stride", FAILURE,
    .message = N_("A descriptor's strides must be multiples of 16 bytes, and one has {found}."),
    .hint = N_("Pad the rows to a multiple of 16 bytes. If that takes the tensor past 2^31 elements, "
               "compute its offsets in `tl.int64`."))
SS_CODE(CONTRACT_LAST_STRIDE, "contract-last-stride", FAILURE,
    .message = N_("A descriptor's last stride must be 1, and it is {found}."),
    .hint = N_("Put the contiguous axis last, and transpose the block."))
SS_CODE(CONTRACT_SHAPE, "contract-shape", FAILURE,
    .message = N_("A descriptor's shape must be positive, and it has {found}."))
SS_CODE(CONTRACT_INDEX, "contract-index", FAILURE,
    .message = N_("A descriptor's last index must be a multiple of 16 bytes, and it is at {found}."),
    .hint = N_("Start the block, and move it, by multiples of 16 bytes, or use pointers."))
SS_CODE(CONTRACT_BLOCK, "contract-block", FAILURE,
    .message = N_("A row of a descriptor's block must have 16 bytes or more, and it has {found}."),
    .hint = N_("Make the tile wider along its last axis."))

/* The tests of Intel's compiler. It was seen to honour each hint. */
SS_CODE(COMPILER_RANK, "compiler-rank", MISSED,
    .message = N_("Intel's compiler sees a tensor of one axis, and no rows."),
    .hints = HINTS(N_("Index by rows and columns, each with a `tl.arange` of its own."), RAISING_HINT))
SS_CODE(COMPILER_CONTIGUITY, "compiler-contiguity", MISSED,
    .message = N_("Along axis {axis}, Intel's compiler sees a contiguity of {found}, and needs {needed}."),
    .hints = HINTS(UNWRAP_HINT, CUT_SMALL_HINT, RAISING_HINT))
SS_CODE(COMPILER_ROW_STRIDE, "compiler-row-stride", MISSED,
    .message = N_("Intel's compiler does not see that the rows are evenly spaced."),
    .hints = HINTS(UNWRAP_HINT, CUT_SMALL_HINT, RAISING_HINT))
SS_CODE(COMPILER_RUN_TIME_PITCH, "compiler-run-time-pitch", MISSED,
    .message = N_("Intel's compiler needs a constant pitch for pointers, and this one comes at run time."),
    .hints = HINTS(N_("Make `{argument}` a `tl.constexpr`."), CUT_SMALL_HINT, RAISING_HINT))
SS_CODE(COMPILER_PITCH_ALIGNMENT, "compiler-pitch-alignment", MISSED,
    .message = N_("Intel's compiler needs a pitch that is a multiple of {needed} bytes, not {found}."))
SS_CODE(COMPILER_BASE_ALIGNMENT, "compiler-base-alignment", MISSED,
    .message = N_("Intel's compiler sees that rows start at multiples of {found} bytes, and needs {needed}."),
    .hints = HINTS(N_("If `{scalar}` is always a multiple of 16, write it as `{scalar} // 16 * 16`."),
                   RAISING_HINT))
SS_CODE(COMPILER_DESCRIPTOR_ORIGIN, "compiler-descriptor-origin", MISSED,
    .message = N_("Intel's compiler cannot trace the descriptor to one shape and one padding."),
    .hint = N_("Give all descriptors that can reach this access the same shape and padding."))
SS_CODE(COMPILER_DESCRIPTOR_BASE, "compiler-descriptor-base", MISSED,
    .message = N_("Intel's compiler sees that the base is a multiple of {found} bytes, and needs {needed}."),
    .hint = N_("Make the descriptor from `tl.multiple_of(base, 16)`, which is true of every valid descriptor."))
SS_CODE(COMPILER_DESCRIPTOR_WIDTH, "compiler-descriptor-width", MISSED,
    .message = N_("Intel's compiler needs the last shape to be spelled as a multiple of {needed}."),
    .hint = N_("If it always is one, write it as `x // {needed} * {needed}`."))
SS_CODE(COMPILER_DESCRIPTOR_INDEX, "compiler-descriptor-index", MISSED,
    .message = N_("Intel's compiler needs the last index to be spelled as a multiple of {needed}."),
    .hint = N_("Count blocks and multiply by their size, or write the index as `x // {needed} * {needed}`."))
SS_CODE(COMPILER_DESCRIPTOR_PITCH, "compiler-descriptor-pitch", MISSED,
    .message = N_("Intel's compiler sees that the pitch is a multiple of {found} bytes, and needs {needed}."),
    .hint = N_("Spell the pitch as a product with a factor of 16 bytes, as its contract promises."))
SS_CODE(COMPILER_STORE_RANK, "compiler-store-rank", MISSED,
    .message = N_("Intel's compiler makes block stores of two axes, and this one has {found}."),
    .hints = HINTS(N_("Store one plane at a time."), RAISING_HINT))
SS_CODE(COMPILER_LAYOUT, "compiler-layout", MISSED,
    .message = N_("No block op fits the layout that Intel's compiler gives this tile."),
    .hints = HINTS(RAISING_HINT),
    .hint = N_("A tile that feeds no dot may have at most 64 bits for each lane: make it smaller, or use more "
               "warps."))
SS_CODE(COMPILER_MASK, "compiler-mask", MISSED,
    .message = N_("Intel's compiler needs the mask constant over an instruction, and along axis {axis} its "
                  "constancy is {found}."),
    .hints = HINTS(RAISING_HINT), .hint = N_("Bound the axis by a multiple of 16."))
SS_CODE(COMPILER_BATCH_AXIS, "compiler-batch-axis", MISSED,
    .message = N_("Intel's compiler would lay its instructions along the batch axis {axis}."),
    .hint = N_("Use a descriptor of two axes."))
SS_CODE(COMPILER_SURFACE_SIZE, "compiler-surface-size", MISSED,
    .message = N_("Intel's compiler takes a width or pitch of {needed} bytes at most, not {found}."))
SS_CODE(COMPILER_PITCH_VALUE, "compiler-pitch-value", MISSED,
    .message = N_("Intel's compiler cannot read a pitch from these pointers."),
    .hints = HINTS(N_("Write the offsets as `rows[:, None] * PITCH + columns[None, :]`."), RAISING_HINT))
SS_CODE(COMPILER_PITCH_RANGE, "compiler-pitch-range", MISSED,
    .message = N_("The pitch, {found} bytes, is past the limit of {needed} bytes that Intel's compiler has."))
SS_CODE(COMPILER_REPEATED_ROWS, "compiler-repeated-rows", MISSED,
    .message = N_("All rows have one address, and Intel's compiler has no instruction for these."))
SS_CODE(MASK_CUTS_TILES, "mask-cuts-tiles", MISSED,
    .message = N_("Intel's compiler needs the mask constant over an instruction, so it cuts axis {axis} into "
                  "pieces of {found} where the layout allows {needed}. That can be slower than no block op."),
    .hints = HINTS(RAISING_HINT))
SS_CODE(COMPILER_FEW_ROWS, "compiler-few-rows", MISSED,
    .message = N_("With the layout that Intel's compiler gives this tile, an instruction's height is {found}."),
    .hints = HINTS(RAISING_HINT), .hint = N_("Make the tile taller and narrower."))
SS_CODE(KEPT_AS_BLOCK_OP, "kept-as-block-op", PASSED,
    .message = N_("Intel's compiler makes a better block op of this access than of its descriptor, so it stays."))
SS_CODE(FALLBACK, "fallback", ANALYSIS,
    .message = N_("This access is the fallback of the descriptor access in the other branch."))
SS_CODE(PREDICTED_NOT_OBSERVED, "predicted-not-observed", MISSED,
    .message = N_("The compiler made no block op of this access, though our model of {compiler} does."))
SS_CODE(OBSERVED_NOT_PREDICTED, "observed-not-predicted", ANALYSIS,
    .message = N_("The compiler made a block op of this access, though our model of {compiler} does not."))
SS_CODE(TMA_NEEDS_DESCRIPTOR, "tma-needs-descriptor", MISSED,
    .message = N_("Triton uses TMA for tensor descriptors alone."))
SS_CODE(TMA_COSTS_MORE, "tma-costs-more", ANALYSIS,
    .message = N_("A descriptor made in the kernel is unlikely to pay here: it took 1.03 to 3.25 times as long as "
                  "pointers wherever it moved one tile, or tiles under 8 KiB."),
    .hint = N_("Use pointers here, or time a descriptor made on the host."))
SS_CODE(STORE_TRANSPOSED, "store-transposed", ANALYSIS,
    .message = N_("No store transposes, so the tile is transposed in registers first."),
    .hint = N_("Compute the tile with its contiguous axis last."))
SS_CODE(COMPILER_MISSED, "compiler-missed", MISSED,
    .message = N_("The hardware allows a block op, but Intel's compiler has not marked this access as a candidate."),
    .hint = N_("Make the access through a tensor descriptor. In a dump, the mark comes only with the pass "
               "`tritonintelgpu-materialize-block-pointer`."))
SS_CODE(CANDIDATE_BREAKS_RULE, "candidate-breaks-rule", MISSED,
    .message = N_("Intel's compiler marks this as a candidate, though it breaks {rules}. A later pass must "
                  "refuse it or work around that."))
SS_CODE(COMPILER_BREAKS_RULE, "compiler-breaks-rule", MISSED,
    .message = N_("Intel's compiler made this a 2D block op, though it breaks {rules}."))
SS_CODE(COMPILER_ORDER, "compiler-order", ANALYSIS,
    .message = N_("Intel's compiler says {found}, and by its strides the tile is {needed}."))
SS_CODE(BLOCK_CALLS_EMITTED, "block-calls-emitted", ANALYSIS,
    .message = N_("2D block calls emitted in {file}: {total} (loads {loads}, stores {stores}, prefetches "
                  "{prefetches})."))


SS_CODE(OUT_OF_BOUNDS, "out-of-bounds", FAILURE,
    .message = N_("In the launch `{launch}`, program {program} touches `{address}`, outside its buffer."),
    .hints = ((const char *const[]){
        N_("The buffer ends before `{end}`."),
        N_("The buffer starts at `{start}`."),
        N_("`{expanded}` looks expanded, with a stride of 0 that the kernel is not given. Call `.contiguous()` "
           "on it, or pass its strides."),
        N_("`{strided}` is not contiguous: it has the strides {layout}, which the kernel is not given. Call "
           "`.contiguous()` on it, or pass them."),
        N_("Axis {early} starts before it: mask the indices below 0."),
        N_("Axis {axis} has no bound: mask it."),
        N_("The address comes from a loaded index: check that against the size of `{indexed}`."),
        N_("Check that each bound of the mask is the size of `{bounded}`, and that the grid is no larger than "
           "that needs."),
        NULL}))
SS_CODE(LAUNCH_OVERFLOWS, "launch-overflows", FAILURE,
    .message = N_("In the launch `{launch}`, {bits}-bit arithmetic overflows in program {program}, on the way to "
                  "the access at `{address}`."),
    .hint = N_("Widen the index with `.to(tl.int{wider})` before multiplying."))
SS_CODE(FALSE_ASSUME, "false-assume", FAILURE,
    .message = N_("In the launch `{launch}`, this `tl.assume` is false in program {program}."),
    .hint = N_("The compiler may generate anything where it is false. Weaken it, or drop it."))
SS_CODE(FALSE_HINT, "false-hint", FAILURE,
    .message = N_("In the launch `{launch}`, `{claim}` is false in program {program}."),
    .hint = N_("The compiler trusts it, and merges lanes into wide accesses. State a number that is true, or drop it."))
SS_CODE(FALSE_DIVISIBILITY, "false-divisibility", FAILURE,
    .message = N_("In the launch `{launch}`, `{argument}` is not a multiple of {multiple}, which this kernel was compiled for."),
    .hint = N_("Compile the kernel for these arguments, or record its launches again."))
SS_CODE(LAUNCH_FILE_UNUSED, "launch-file-unused", ANALYSIS,
    .message = N_("No launch is checked, since the launch file does not fit this kernel: {place}: {reason}."),
    .hint = N_("Record the launches again, or name the file with `--launch` and its kernel with `--section`."))

SS_CODE(HINT_CONTRADICTED, "hint-contradicted", ANALYSIS,
    .message = N_("The hint {hint} is false of `{term}`."),
    .hint = N_("Remove the `tl.multiple_of` or `tl.max_contiguous`: a compiler that believes it reads the "
               "wrong memory."))
SS_CODE(ORDER_CONTRADICTED, "order-contradicted", ANALYSIS,
    .message = N_("The order {order} contradicts the strides {found}."),
    .hint = N_("Write `order={needed}`."))
SS_CODE(UNKNOWN_OP, "unknown-op", ANALYSIS,
    .message = N_("The syntax of {op} is not known, so it is kept as it is and not analysed."))
SS_CODE(CALL_KEPT, "call-kept", ANALYSIS,
    .message = N_("The call of {callee} is not inlined, so its accesses are judged for any caller."))

SS_CODE(BLOCK_OP_GUARDED, "block-op-guarded", PASSED,
    .message = N_("The 2D block op runs when {guard}; otherwise a gather does."))
SS_CODE(BLOCK_OP_REFUSED, "block-op-refused", MISSED,
    .message = N_("No 2D block op is generated, since no guard can settle `{condition}` for its operands."))
SS_CODE(ROW_BROADCAST, "row-broadcast", ANALYSIS,
    .message = N_("Axis {axis} has stride 0, so one slice of the tile is loaded and broadcast."))
SS_CODE(ROW_GATHER, "row-gather", ANALYSIS,
    .message = N_("Only the choice of rows is irregular: the access moves {rows} contiguous rows of {bytes} "
                  "bytes each."))
SS_CODE(PREFETCHED, "prefetched", PASSED, .message = N_("The tile of the next iteration is prefetched."))
SS_CODE(GATHER, "gather", PASSED, .message = N_("Generated {op}, with an address for each lane."))
SS_CODE(CHUNKED_GATHER, "chunked-gather", PASSED,
    .message = N_("Generated {op}, with an address for each {chunk} elements."))
SS_CODE(GATHER_UNSUPPORTED, "gather-unsupported", ANALYSIS,
    .message = N_("XeGPU has no such access: it moves whole bytes of global memory, and is never atomic or "
                  "volatile."))
SS_CODE(GATHER_WINDOW, "gather-window", ANALYSIS,
    .message = N_("The access stays Triton's, since its base, shape or strides cannot be seen."))
SS_CODE(GATHER_UNALIGNED, "gather-unaligned", ANALYSIS,
    .message = N_("The access stays Triton's, since its pointers may not be whole elements apart."))
SS_CODE(OP_NOT_LOWERED, "op-not-lowered", MISSED,
    .message = N_("{op} has no exact lowering, so `{function}` keeps Triton's ops."))
SS_CODE(SIGNATURE_NOT_LOWERED, "signature-not-lowered", MISSED,
    .message = N_("`{function}` has no body, or an argument that no GPU kernel can take, so it keeps "
                  "Triton's ops."))
SS_CODE(SUBGROUP_GRID, "subgroup-grid", ANALYSIS,
    .message = N_("`{function}` is shared among {grid} subgroups of 16 lanes."))
SS_CODE(ONE_SUBGROUP, "one-subgroup", ANALYSIS,
    .message = N_("`{function}` runs in one subgroup, since MLIR cannot share {op} among several here."))
SS_CODE(TRANSPOSED_LOAD, "transposed-load", PASSED,
    .message = N_("The transposed load of {block} became a load of 32-bit elements and a bitcast."))
SS_CODE(TRANSPOSED_LOAD_ASSUMED, "transposed-load-assumed", PASSED,
    .message = N_("The transposed load of {block} became a load of 32-bit elements and a bitcast. That is "
                  "right only if these are multiples of {needed} elements, which is not proved: {found}."))
SS_CODE(TRANSPOSED_LOAD_MISSED, "transposed-load-missed", MISSED,
    .message = N_("The hardware transposes only 32-bit elements, and MLIR did not rewrite this load of "
                  "{block}."),
    .hint = N_("MLIR rewrites the right operand of a dot, for the chips pvc and bmg."))
SS_CODE(TRANSPOSED_LOAD_ODD, "transposed-load-odd", FAILURE,
    .message = N_("The step {step} would read other memory: it divides the {found} of this transposed load "
                  "by {needed}, which leaves a remainder."),
    .hint = N_("Make the width, the pitch and the first column multiples of 4 bytes."))
SS_CODE(ARRAY_LENGTH, "array-length", PASSED,
    .message = N_("The load of {block} became one instruction for {count} blocks of {part}."))
SS_CODE(ARRAY_LENGTH_TRANSPOSED, "array-length-transposed", MISSED,
    .message = N_("The load of {block} is transposed or packed, so it gets no array length."))
SS_CODE(ARRAY_LENGTH_TOO_LARGE, "array-length-too-large", MISSED,
    .message = N_("The load of {block} gets no array length: one instruction moves 32 rows of 64 bytes at "
                  "most."),
    .hint = N_("Give it an `inst_data` of at most that size, and run `xegpu-blocking` first."))
SS_CODE(ARRAY_LENGTH_FIXED, "array-length-fixed", MISSED,
    .message = N_("The load of {block} gets no array length, since its descriptor is passed in or has "
                  "attributes."),
    .hint = N_("Run `array-length` after `xegpu-blocking` and before `xegpu-propagate-layout`."))
SS_CODE(LAYOUTS_NOT_PROPAGATED, "layouts-not-propagated", ANALYSIS,
    .message = N_("MLIR's propagation fails at this op, so the step `fill-layouts` gives each lane a "
                  "column instead."))
SS_CODE(XEVM_NEEDS_LOWERING, "xevm-needs-lowering", FAILURE,
    .message = N_("XeVM is not reached, since {op} is not lowered."))
SS_CODE(NOT_DISTRIBUTED, "not-distributed", FAILURE,
    .message = N_("XeVM is not reached, since this {op} cannot be distributed to lanes."))
SS_CODE(OWN_DISTRIBUTION, "own-distribution", ANALYSIS,
    .message = N_("MLIR 22 cannot be relied on to distribute this {op}, so the step `distribute` gives each lane "
                  "its part."))
SS_CODE(BLOCK_BY_LANES, "block-by-lanes", ANALYSIS,
    .message = N_("In the whole kernel, each lane moves its own elements of {block}: no 2D instruction gives a "
                  "lane a column of it."))
SS_CODE(XEVM_LEFTOVER, "xevm-leftover", FAILURE,
    .message = N_("XeVM is not reached, since MLIR's passes left this {op}."))
SS_CODE(BLOCK_POINTER_LEFT, "block-pointer-left", FAILURE,
    .message = N_("A block pointer is left, and this Triton cannot read it."),
    .hint = N_("Raise to descriptors, with the steps `inline` and `raise` on. A block pointer that is a "
               "function's argument stays."))
SS_CODE(STEP_FAILED, "step-failed", FAILURE, .message = N_("The step {step} failed: {reason}"),
    .hint = N_("To report it, save a reproducer: `stridescope-cli opt --reproducer=FILE` writes the IR "
               "before the step, which fails in `mlir-opt --pass-pipeline='{pipeline}'`."))
