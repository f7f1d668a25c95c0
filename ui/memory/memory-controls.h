/* Chooses an execution of an access: the launch, the program, the iteration and the arguments.
 *
 * Signal: "changed" when the user has chosen another. */
#pragma once

#include <adwaita.h>

#include "model/outcome.h"

#define SS_TYPE_MEMORY_CONTROLS (ss_memory_controls_get_type())
G_DECLARE_FINAL_TYPE(SsMemoryControls, ss_memory_controls, SS, MEMORY_CONTROLS, AdwBin)

/* Fills in all but the access and the launch file. */
void ss_memory_controls_read(SsMemoryControls *self, SsArena *arena, SsProbeRequest *request);

/* Offers what `probe` says there is. Returns FALSE if that has moved a slider, so that it must be asked
 * again. */
gboolean ss_memory_controls_offer(SsMemoryControls *self, const SsProbe *probe);

/* Goes back to the first launch, with its own arguments. */
void ss_memory_controls_reset(SsMemoryControls *self);
