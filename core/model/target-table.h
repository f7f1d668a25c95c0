/* Every target: its id, its name for --target, its title, and its rules, which a file in engine/targets has.
 */
// clang-format off
SS_TARGET(PVC, "pvc", N_("Data Center GPU Max (PVC)"), ss_xe2)
SS_TARGET(BMG, "bmg", N_("Arc B-Series (BMG)"), ss_xe2)
SS_TARGET(HOPPER, "hopper", N_("NVIDIA Hopper (TMA)"), ss_hopper)
