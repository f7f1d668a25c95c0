// clang-format off
SS_CODE(OWN_DISTRIBUTION, "own-distribution", ANALYSIS,
    .message = N_("MLIR 22 cannot be relied on to distribute this {op}, so the step `distribute` gives each lane "
                  "its part."))
SS_CODE(BLOCK_BY_LANES, "block-by-lanes", ANALYSIS,
    .message = N_("In the whole kernel, each lane moves its own elements of {block}: no 2D instruction gives a "
                  "lane a column of it."))
