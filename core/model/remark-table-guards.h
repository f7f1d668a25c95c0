// clang-format off
SS_CODE(BLOCK_OP_GUARDED, "block-op-guarded", PASSED,
    .message = N_("The 2D block op runs when {guard}; otherwise a gather does."))
SS_CODE(BLOCK_OP_REFUSED, "block-op-refused", MISSED,
    .message = N_("No 2D block op is generated, since no guard can settle `{condition}` for its operands."))
SS_CODE(ROW_BROADCAST, "row-broadcast", ANALYSIS,
    .message = N_("Axis {axis} has stride 0, so one slice of the tile is loaded and broadcast."))
SS_CODE(ROW_GATHER, "row-gather", ANALYSIS,
    .message = N_("Only the choice of rows is irregular: the access moves {rows} contiguous rows of {bytes} "
                  "bytes each."))
