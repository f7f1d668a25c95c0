/* The contract of tl.make_tensor_descriptor, which `check` holds a run to as well. */
#pragma once

#include "engine/targets/verdict.h"
#include "engine/tiles/descriptor.h"

/* A tile with no obstacle as a descriptor, with the contract and the target's rules proved or guarded. */
SsDescriptorPlan ss_plan_target_descriptor(const SsTile *tile, const SsJudgement *judgement,
                                           const SsHardware *hardware);

/* How the descriptor of an access in the input stands to the contract. */
SsRuleFindings ss_evaluate_contract(const SsTile *tile);
