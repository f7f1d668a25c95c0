/* An access's XeVM instruction, with the pictures of its tile and its lanes. The engine is asked on a thread,
 * and only once the view has been on screen for a moment, so that going through the accesses stays fast. */
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/markup.h"

#include <gtk/gtk.h>

#define SS_TYPE_CUT_VIEW (ss_cut_view_get_type())
G_DECLARE_FINAL_TYPE(SsCutView, ss_cut_view, SS, CUT_VIEW, GtkBox)

/* It is hidden while the scene's access has no instruction, or with a NULL scene. */
void ss_cut_view_show(SsCutView *self, const SsScene *scene);
