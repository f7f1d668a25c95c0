/* Fills a list with All Launches, then each launch with its grid and a mark if it has a fault. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session.h"

/* Its model must be a GtkStringList. */
void ss_launch_chooser_set_up(GtkDropDown *chooser);
void ss_launch_chooser_show(GtkDropDown *chooser, const SsTrace *trace, SsNews news);
