/* Calls of libdevice, of Intel's IMF and of AMD's OCML that MLIR has an op for. */
#pragma once

#include "engine/ir/query.h"

/* The op that a tt.extern_elementwise can become, or SS_OTHER_OP. */
SsOpKind ss_library_op(const SsIrOp *call);
