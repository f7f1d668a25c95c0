/* A bar that shows how a row's accesses divide into red, amber and green. */
#pragma once

#include <gtk/gtk.h>

#include "present/digest.h"

#define SS_TYPE_SHARE_BAR (ss_share_bar_get_type())
G_DECLARE_FINAL_TYPE(SsShareBar, ss_share_bar, SS, SHARE_BAR, GtkWidget)

void ss_share_bar_set_counts(SsShareBar *self, const SsCounts *counts);
