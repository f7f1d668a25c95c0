// clang-format off

SS_CODE(OUT_OF_BOUNDS, "out-of-bounds", FAILURE,
    .message = N_("In the launch {launch}, program {program} touches `{address}`, outside its buffer."),
    .hints = ((const char *const[]){
        N_("The buffer ends before `{end}`."),
        N_("The buffer starts at `{start}`."),
        N_("`{expanded}` looks expanded, with a stride of 0 that the kernel is not given. Call `.contiguous()` "
           "on it, or pass its strides."),
        N_("`{strided}` is not contiguous: it has the strides {layout}, which the kernel is not given. Call "
           "`.contiguous()` on it, or pass them."),
        N_("Axis {axis} has no bound: mask it."),
        N_("Check that each bound of the mask is the size of `{bounded}`, and that the grid is no larger than "
           "that needs."),
        NULL}))
SS_CODE(LAUNCH_OVERFLOWS, "launch-overflows", FAILURE,
    .message = N_("In the launch {launch}, {bits}-bit arithmetic overflows in program {program}, on the way to "
                  "the access at `{address}`."),
    .hint = N_("Widen the index with `.to(tl.int{wider})` before multiplying."))
SS_CODE(FALSE_ASSUME, "false-assume", FAILURE,
    .message = N_("In the launch {launch}, this `tl.assume` is false in program {program}."),
    .hint = N_("The compiler may generate anything where it is false. Weaken it, or drop it."))
SS_CODE(FALSE_HINT, "false-hint", FAILURE,
    .message = N_("In the launch {launch}, `{claim}` is false in program {program}."),
    .hint = N_("The compiler merges lanes into wide accesses on its word. State a number that is true, or drop it."))
SS_CODE(FALSE_DIVISIBILITY, "false-divisibility", FAILURE,
    .message = N_("In the launch {launch}, `{argument}` is no multiple of {multiple}, which this kernel was "
                  "compiled for."),
    .hint = N_("Compile the kernel for these arguments, or record its launches again."))
SS_CODE(LAUNCH_FILE_UNUSED, "launch-file-unused", ANALYSIS,
    .message = N_("No launch is checked, since the launch file does not fit this kernel: {place}: {reason}."),
    .hint = N_("Record the launches again, or name the file with `--launch` and its kernel with `--section`."))
