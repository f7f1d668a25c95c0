/* Offers the unsaved notes of a window that is no longer running. */
#pragma once

#include <adwaita.h>

#include "ui/session/session.h"

#define SS_TYPE_RECOVERY_BAR (ss_recovery_bar_get_type())
G_DECLARE_FINAL_TYPE(SsRecoveryBar, ss_recovery_bar, SS, RECOVERY_BAR, AdwBin)

/* Looks for such notes now, and whenever the session opens something or the window becomes active. */
void ss_recovery_bar_attach(SsRecoveryBar *self, GtkWindow *window, SsSession *session);
