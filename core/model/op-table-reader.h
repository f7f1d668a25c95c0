// clang-format off
SS_OP(TT_ATOMIC_LOAD, "tt.atomic_load", PLAIN, NONE, NONE, NONE, NONE, NONE)
SS_OP(TT_ATOMIC_STORE, "tt.atomic_store", PLAIN, NONE, NONE, NONE, NONE, NONE)
SS_OP(TT_ATOMIC_POLL, "tt.atomic_poll", PLAIN, NONE, NONE, NONE, NONE, NONE)
