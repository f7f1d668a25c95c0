/* Chooses an execution of an access: the launch, the program, the iteration and the arguments.
 *
 * Signals: "changed" when the user has chosen another, but "launch-chosen" (guint) for another launch. */
#pragma once

#include <adwaita.h>

#include "model/launch.h"

#define SS_TYPE_MEMORY_CONTROLS (ss_memory_controls_get_type())
G_DECLARE_FINAL_TYPE(SsMemoryControls, ss_memory_controls, SS, MEMORY_CONTROLS, AdwBin)

/* Fills in all but the access and the launch file. */
void ss_memory_controls_read(SsMemoryControls *self, SsArena *arena, SsProbeRequest *request);

/* Offers what `probe` says there is. Returns FALSE if that has moved a slider, so that it must be asked
 * again. */
gboolean ss_memory_controls_offer(SsMemoryControls *self, const SsProbe *probe);

/* Goes to that launch with its own arguments, and to its witness if it has one. */
void ss_memory_controls_follow(SsMemoryControls *self, const SsLaunchResult *result);

/* Goes back to the first launch, with its own arguments. */
void ss_memory_controls_reset(SsMemoryControls *self);
