#pragma once

#include "ui/graph/graph-pane.h"
#include "ui/overview/overview-page.h"
#include "ui/panes/panes.h"
#include "ui/widgets/busy.h"
#include "ui/window/recovery-bar.h"
#include "ui/window/window.h"

struct _SsWindow {
    AdwApplicationWindow parent_instance;
    SsSession *session;
    AdwToastOverlay *toasts;
    AdwToast *toast; /* the one on show, or NULL */
    AdwWindowTitle *heading;
    GtkWidget *stepper;
    GtkWidget *tools;
    GtkMenuButton *export_button;
    GtkMenuButton *main_button;
    GtkStack *pages;
    GtkLabel *failure;
    SsRecoveryBar *recovery_bar;
    GtkRevealer *banner;
    GtkLabel *banner_text;
    SsBusy *busy;
    GtkPaned *sidebar_split;
    GtkPaned *inspector_split;
    GtkPaned *code_split;
    GtkPaned *steps_split;
    double first_shares[4]; /* of those four */
    GtkStack *code_pages;
    GtkStack *views;
    SsGraphPane *graph_pane;
    SsCheckPane *check_pane;
    SsOverviewPage *overview_page;
    GtkWidget *overview_button;
    GtkMenuButton *target_button;
    GtkStack *step_lists;
    gboolean closes_once_saved;
    gboolean discards_notes;
};

/* Replaces the message on show. */
void ss_window_tell(SsWindow *self, const char *text);

void ss_window_show_heading(SsWindow *self);
/* Whether a kernel is on show, and not the overview. */
gboolean ss_window_shows_run(SsWindow *self);

void ss_window_add_actions(SsWindow *self);
void ss_window_update_actions(SsWindow *self);

/* Opening, pasting and dropping. */
void ss_window_add_file_actions(SsWindow *self);
void ss_window_add_export_actions(SsWindow *self);
/* The name of the module's file, with another suffix. */
char *ss_window_suggest_name(SsWindow *self, const char *suffix);

void ss_window_add_overview(SsWindow *self);
const char *ss_window_overview_subtitle(SsWindow *self, SsArena *arena);

void ss_window_add_note_actions(SsWindow *self);
/* Returns whether closing must wait for the user's answer. */
gboolean ss_window_asks_about_notes(SsWindow *self);
