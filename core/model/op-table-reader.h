// clang-format off
/* tt: new in Triton 3.9 */
SS_OP(TT_APPROX_DIVF,  "tt.approx_divf",  PLAIN, NONE, NONE,                   NONE, BINARY(ss_float_divide),                                LOWER(NULL, lower_by_renaming, SS_ARITH_DIVF))
SS_OP(TT_ATOMIC_LOAD,  "tt.atomic_load",  PLAIN, NONE, CHECK(1, check_access), NONE, PREPARE("pi*>n", ss_prepare_access, ss_execute_access), NONE)
SS_OP(TT_ATOMIC_POLL,  "tt.atomic_poll",  PLAIN, NONE, CHECK(1, check_poll),   NONE, PREPARE("pii*>i", ss_prepare_access, ss_execute_access), NONE)
SS_OP(TT_ATOMIC_STORE, "tt.atomic_store", PLAIN, NONE, CHECK(0, check_access), NONE, PREPARE("pni*>", ss_prepare_access, ss_execute_access), NONE)
SS_OP(TT_GRID_DEPENDENCY_LAUNCH_DEPENDENTS, "tt.grid_dependency_launch_dependents", PLAIN, NONE, NONE, NONE, EXECUTE(">", ss_execute_nothing), NONE)
SS_OP(TT_GRID_DEPENDENCY_WAIT,              "tt.grid_dependency_wait",              PLAIN, NONE, NONE, NONE, EXECUTE(">", ss_execute_nothing), NONE)
