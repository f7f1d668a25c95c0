/* Two kernels side by side, their accesses paired by meaning. */
#pragma once

#include <adwaita.h>

#include "input/document.h"
#include "ui/session/replay.h"

#define SS_TYPE_COMPARE_WINDOW (ss_compare_window_get_type())
G_DECLARE_FINAL_TYPE(SsCompareWindow, ss_compare_window, SS, COMPARE_WINDOW, AdwApplicationWindow)

/* The kernel in `other` is run with the options of `run`, whose input is in `document`. */
GtkWindow *ss_compare_window_new(GtkApplication *application, SsReplay *run, SsDocument *document,
                                 GFile *other);
/* Whether `file` is one of the two. */
gboolean ss_compare_window_reads(SsCompareWindow *self, GFile *file);
