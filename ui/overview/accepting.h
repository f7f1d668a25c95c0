/* The dialogs that accept misses, and that withdraw their acceptance. */
#pragma once

#include <adwaita.h>

#include "ui/session/library.h"

/* Accepts the cases, or withdraws their entries if they have some. They are all alike in that, and belong to
 * `overview`. `owner` is any widget of the window. */
void ss_ask_about_acceptance(GtkWidget *owner, SsSession *session, SsOverview *overview, SsCases cases);
