/* Triton's text in. Stock MLIR has no Triton dialects, so those ops are turned into generic form first. */
#pragma once

#include "engine/ir/module.h"

/* Fills an empty module, which is then verified. On failure the diagnostic lives as long as the module. */
gboolean ss_module_read(SsModule *module, const char *text, guint lines_before, SsDiagnostic *diagnostic);
