/* Kernels that TorchInductor wrote. An edit of its file would be lost, so they get options instead. */
#pragma once

#include "edits/judge.h"

/* Translated sentences. None if no option would help. */
SsStrings ss_generated_advice(SsJudge *judge, const SsRecording *recording);
