/* A spinner, a few words and a button for the action win.cancel. It shows only if the work lasts. */
#pragma once

#include <adwaita.h>

#define SS_TYPE_BUSY (ss_busy_get_type())
G_DECLARE_FINAL_TYPE(SsBusy, ss_busy, SS, BUSY, AdwBin)

/* NULL when the work is over. */
void ss_busy_set_activity(SsBusy *self, const char *activity);
