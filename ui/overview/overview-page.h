/* The page on which a folder opens: its kernels or their causes, with filters, a search and the details of
 * the selected row. */
#pragma once

#include <adwaita.h>

#include "ui/session/library.h"

#define SS_TYPE_OVERVIEW_PAGE (ss_overview_page_get_type())
G_DECLARE_FINAL_TYPE(SsOverviewPage, ss_overview_page, SS, OVERVIEW_PAGE, AdwBin)

void ss_overview_page_attach(SsOverviewPage *self, SsSession *session);
/* Gives the selected row the keyboard. */
void ss_overview_page_focus(SsOverviewPage *self);
