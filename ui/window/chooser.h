/* A searchable drop-down of the kernels in a folder, a test file or a log. Hidden if there is only one. */
#pragma once

#include <adwaita.h>

#include "ui/session/session.h"

#define SS_TYPE_CHOOSER (ss_chooser_get_type())
G_DECLARE_FINAL_TYPE(SsChooser, ss_chooser, SS, CHOOSER, AdwBin)

/* `choices` belong to the session's outline. */
void ss_chooser_offer(SsChooser *self, SsSession *session, const SsChoices *choices);
