#pragma once

#include "graph/layout.h"
#include "ui/graph/canvas.h"
#include "ui/graph/graph-pane.h"
#include "ui/widgets/busy.h"

struct _SsGraphPane {
    SsPane parent_instance;
    SsCanvas *canvas;
    SsBusy *busy;
    GtkLabel *caption;
    GtkMenuButton *graph_button;
    GtkSearchBar *search_bar;
    GtkEditable *search_entry;
    GtkLabel *search_count;
    GSimpleActionGroup *actions;

    SsScope scope;
    SsScope scope_outside_step; /* to go back to, if stepping through the solver left the slice */
    guint access;
    SsSubject focus; /* the op whose slice is shown in place of the access's */
    guint widening;
    GArray *folded_ops;
    guint opening_stage; /* 1 + the stage that the kernel opened on, until another is shown; then 0 */

    SsLayouter *layouter;
    GCancellable *building;  /* NULL unless a graph is being made */
    gboolean is_stale;       /* what is being made is already out of date */
    SsSuccession succession; /* of the next graph */
    char *title;
};

void ss_graph_pane_rebuild(SsGraphPane *self, gboolean starts_afresh);
void ss_graph_pane_set_scope(SsGraphPane *self, SsScope scope);

void ss_graph_pane_add_actions(SsGraphPane *self);
void ss_graph_pane_open(SsGraphPane *self, guint op, guint value);

/* Shows breakpoints and the matches of the search. */
void ss_graph_pane_update_marks(SsGraphPane *self);
void ss_graph_pane_connect_search(SsGraphPane *self);
