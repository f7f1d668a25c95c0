/* Every target: its id, its name for --target, and its rules, which a file in engine/targets defines. */
// clang-format off
SS_TARGET(PVC, "pvc", ss_xe2)
SS_TARGET(BMG, "bmg", ss_xe2)
