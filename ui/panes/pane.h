/* A part of the window that shows the session. It hears of changes only while there is a run and it is on
 * screen; what it misses meanwhile is saved up for it. */
#pragma once

#include <adwaita.h>

#include "ui/session/session.h"

#define SS_RESOURCE(path) "/io/github/stridescope/Stridescope/" path

#define SS_TYPE_PANE (ss_pane_get_type())
G_DECLARE_DERIVABLE_TYPE(SsPane, ss_pane, SS, PANE, AdwBin)

typedef void (*SsPaneUpdateFunc)(SsPane *pane, const SsScene *scene, SsNews news);

struct _SsPaneClass {
    AdwBinClass parent_class;
    SsPaneUpdateFunc update;
    /* Stops the pane's own work, on screen or not. May be NULL. */
    void (*cancel)(SsPane *pane);
};

/* Gives a subclass its template and its update(), and returns it for binding the template to. */
GtkWidgetClass *ss_pane_class_set_up(void *class, const char *resource, SsPaneUpdateFunc update);

/* Both take any pane. */
SsSession *ss_pane_session(void *pane);
const SsScene *ss_pane_scene(void *pane);

/* Whether update() is running, so that a widget's signal comes from the pane and not from the user. */
gboolean ss_pane_is_updating(void *pane);

void ss_box_empty(GtkBox *box);
/* `id` is that of a menu in menus.ui. GTK 4.8 never frees a button's menu, so all windows share theirs. */
void ss_use_shared_menu(GtkMenuButton *button, const char *id);

/* Puts an empty page into a scrolled window. */
GtkBox *ss_page_start(GtkWidget *scroller);
/* A scrolled window cannot tell the height of text that wraps, so it is told. */
void ss_page_fit(GtkBox *page, int width, int most_height);
