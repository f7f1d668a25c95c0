/* A window shows one input. */
#pragma once

#include <adwaita.h>

#include "ui/session/session.h"

#define SS_TYPE_WINDOW (ss_window_get_type())
G_DECLARE_FINAL_TYPE(SsWindow, ss_window, SS, WINDOW, AdwApplicationWindow)

SsWindow *ss_window_new(GtkApplication *application);
SsSession *ss_window_session(SsWindow *self);

/* Uses the window that already shows the file, else an empty one, else a new one. Returns it. */
SsWindow *ss_open_in_window(GtkApplication *application, GFile *file);
SsWindow *ss_open_text_in_window(GtkApplication *application, const char *name, const char *text);
