/* Finds ops by name or by fact. It looks in the whole module, since selecting a match brings up its slice. */
#include "ui/graph/graph-pane-private.h"

#include <glib/gi18n.h>

typedef SS_LIST(SsSubject) Matches;

static gboolean mentions(const char *text, const char *word)
{
    return text && strcasestr(text, word);
}

static void match_values(SsArena *arena, Matches *matches, const SsSnapshot *snapshot, const SsIds *values,
                         const char *word)
{
    SS_EACH (id, *values) {
        const SsValue *value = ss_snapshot_value(snapshot, *id);
        if (mentions(value->name, word) || mentions(ss_formula_text(arena, value->fact.expression), word))
            SS_APPEND(arena, *matches, ((SsSubject){value->op, value->id, 0}));
    }
}

static Matches find_matches(SsGraphPane *self, SsArena *arena)
{
    const SsSnapshot *snapshot = ss_pane_scene(self)->frame.now;
    const char *word = gtk_editable_get_text(self->search_entry);
    Matches matches = {0};
    if (!snapshot || !*word)
        return matches;
    SS_EACH (op, snapshot->ops) {
        if (mentions(op->place.name, word))
            SS_APPEND(arena, matches, ((SsSubject){op->place.op, 0, 0}));
        else
            match_values(arena, &matches, snapshot, &op->results, word);
        match_values(arena, &matches, snapshot, &op->arguments, word);
    }
    return matches;
}

static SsIds keys_of(SsArena *arena, const SsGraph *graph, const SsSubject *subjects, guint count)
{
    SsIds keys = {0};
    for (guint i = 0; graph && i < count; i++) {
        const SsNode *node = ss_graph_find(graph, subjects[i].op, subjects[i].value);
        if (node)
            SS_APPEND(arena, keys, node->key);
    }
    return keys;
}

void ss_graph_pane_update_marks(SsGraphPane *self)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsGraph *graph = ss_canvas_graph(self->canvas);
    const GArray *set = ss_pane_scene(self)->breakpoints;
    Matches matches = find_matches(self, arena);
    SsIds found = keys_of(arena, graph, matches.items, matches.length);
    SsIds breakpoints = keys_of(arena, graph, (const SsSubject *)set->data, set->len);
    ss_canvas_set_marks(self->canvas, &found, &breakpoints);
    const char *count =
        ss_arena_printf(arena, ngettext("%u match", "%u matches", matches.length), matches.length);
    gtk_label_set_text(self->search_count, *gtk_editable_get_text(self->search_entry) ? count : "");
}

static void select_match(SsGraphPane *self, int direction)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Matches matches = find_matches(self, arena);
    if (matches.length == 0)
        return;
    const SsSubject *selection = &ss_pane_scene(self)->selection;
    guint next = direction > 0 ? 0 : matches.length - 1;
    for (guint i = 0; i < matches.length; i++)
        if (matches.items[i].value ? matches.items[i].value == selection->value
                                   : matches.items[i].op == selection->op)
            next = (i + matches.length + direction) % matches.length;
    ss_session_select(ss_pane_session(self), matches.items[next].op, matches.items[next].value);
}

static void select_next(SsGraphPane *self)
{
    select_match(self, 1);
}

static void select_previous(SsGraphPane *self)
{
    select_match(self, -1);
}

void ss_graph_pane_connect_search(SsGraphPane *self)
{
    gtk_search_bar_connect_entry(self->search_bar, self->search_entry);
    g_object_connect(self->search_entry, "swapped-signal::search-changed", ss_graph_pane_update_marks, self,
                     "swapped-signal::activate", select_next, self, "swapped-signal::next-match", select_next,
                     self, "swapped-signal::previous-match", select_previous, self, NULL);
    g_signal_connect_swapped(self->search_entry, "stop-search", G_CALLBACK(gtk_widget_grab_focus),
                             self->canvas);
}
