/* Shows the chart of an access's lanes, and says what is under the pointer. */
#pragma once

#include <adwaita.h>

#include "graph/lane-map.h"

#define SS_TYPE_MEMORY_PICTURE (ss_memory_picture_get_type())
G_DECLARE_FINAL_TYPE(SsMemoryPicture, ss_memory_picture, SS, MEMORY_PICTURE, GtkWidget)

/* With NULL, or a probe that has no lanes, nothing is drawn. */
void ss_memory_picture_show(SsMemoryPicture *self, SsProbe *probe, const SsAccess *access);

/* What is drawn, in one plain sentence. NULL if nothing is. */
const char *ss_memory_picture_summary(SsMemoryPicture *self);
