#include "ui/compare/compare-window.h"

#include <glib/gi18n.h>

#include "compare/words.h"
#include "graph/lines.h"
#include "present/comparison.h"
#include "present/html/html.h"
#include "ui/compare/compare-table.h"
#include "ui/panes/pane.h"
#include "ui/session/files.h"
#include "ui/widgets/action.h"
#include "ui/widgets/code-view.h"
#include "ui/window/overwrite.h"

struct _SsCompareWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *heading;
    GtkMenuButton *comparison_button;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkLabel *failure;
    GtkStringList *rows;
    GtkSingleSelection *selection;
    GtkLabel *renamings;
    AdwBin *table;
    GtkToggleButton *shows_python;
    GtkToggleButton *shows_departure;
    SsCodeView *first_code;
    SsCodeView *second_code;
    SsReplay *run;
    SsDocument *document; /* of the run */
    GFile *other;
    GCancellable *loading;
    SsCompared *compared; /* NULL until it is loaded */
};

G_DEFINE_FINAL_TYPE(SsCompareWindow, ss_compare_window, ADW_TYPE_APPLICATION_WINDOW)

static const SsAccessPair *pair_at(SsCompareWindow *self, guint position)
{
    const SsComparison *comparison = self->compared ? self->compared->comparison : NULL;
    return comparison && position < comparison->pairs.length ? &comparison->pairs.items[position] : NULL;
}

static const SsAccessPair *selected_pair(SsCompareWindow *self)
{
    return pair_at(self, gtk_single_selection_get_selected(self->selection));
}

/* A side whose Python is not at hand shows its IR. */
static void show_code_of(SsCompareWindow *self, guint side, const SsOp *op)
{
    SsCodeView *view = side ? self->second_code : self->first_code;
    const SsSnapshot *snapshot = self->compared->sides[side].snapshot;
    const SsOp *placed = op || !snapshot->ops.length ? op : snapshot->ops.items;
    const char *file = placed ? placed->place.source.file : NULL;
    const char *python = NULL;
    if (file && gtk_toggle_button_get_active(self->shows_python))
        python = g_hash_table_lookup(self->compared->sources[side], file);
    ss_code_view_set_language(view, python ? "python3" : "mlir");
    ss_code_view_set_text(view, python ? python : snapshot->text);
    ss_code_view_mark_line(view, python && op ? op->place.source.line : ss_line_of_op(snapshot, op));
    gtk_source_view_set_show_line_numbers(GTK_SOURCE_VIEW(view), python != NULL);
}

static void show_code(SsCompareWindow *self)
{
    const SsAccessPair *pair = selected_pair(self);
    if (!pair)
        return;
    gboolean at_departure = pair->departure && gtk_toggle_button_get_active(self->shows_departure);
    for (guint side = 0; side < 2; side++)
        show_code_of(self, side, at_departure ? pair->departure->ops[side] : pair->ops[side]);
}

static void show_pair(SsCompareWindow *self)
{
    const SsAccessPair *pair = selected_pair(self);
    if (!pair)
        return;
    adw_bin_set_child(self->table, ss_compare_table_new(self->compared, pair));
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->shows_departure)), pair->departure != NULL);
    show_code(self);
}

/* File names would not fit the list. */
static const char *brief_outcome(const SsAccessPair *pair)
{
    if (!pair->accesses[0] || !pair->accesses[1])
        return pair->accesses[0] ? _("only on the left") : _("only on the right");
    if (pair->worse != SS_NEITHER_SIDE)
        return pair->worse ? _("worse on the right") : _("worse on the left");
    return pair->differs ? _("differs") : _("same");
}

static void bind_row(SsCompareWindow *self, GtkListItem *item)
{
    const SsAccessPair *pair = pair_at(self, gtk_list_item_get_position(item));
    if (!pair)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsBadge badge = ss_pair_badge(pair);
    const char *title = ss_describe_access_title(arena, pair->accesses[!pair->accesses[0]]);
    const char *outcome = ss_describe_pair(arena, self->compared->comparison, pair);
    GtkWidget *labels[] = {ss_label_new(ss_markup_ink(arena, SS_INK_TEXT, title), "heading"),
                           ss_label_new(ss_markup_ink(arena, badge.ink, brief_outcome(pair)), "caption")};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "tooltip-text", outcome, NULL);
    gtk_grid_attach(grid, ss_label_new(ss_markup_badge(arena, badge), "badge"), 0, 0, 1, 2);
    for (int row = 0; row < 2; row++) {
        gtk_label_set_ellipsize(GTK_LABEL(labels[row]), PANGO_ELLIPSIZE_END);
        gtk_grid_attach(grid, labels[row], 1, row, 1, 1);
    }
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static void fill_list(SsCompareWindow *self, guint selected)
{
    const SsComparison *comparison = self->compared->comparison;
    g_autofree const char **blanks = g_new0(const char *, comparison->pairs.length + 1);
    for (guint i = 0; i < comparison->pairs.length; i++)
        blanks[i] = "";
    gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)), blanks);
    gtk_single_selection_set_selected(self->selection, selected);
    show_pair(self);
}

/* Markup carries its colours with it. */
static void repaint(SsCompareWindow *self)
{
    if (self->compared)
        fill_list(self, gtk_single_selection_get_selected(self->selection));
}

static void show_comparison(SsCompareWindow *self)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsComparison *comparison = self->compared->comparison;
    const char *renamings = ss_describe_renamings(arena, comparison);
    const char *summary = ss_describe_comparison(arena, comparison);
    gtk_window_set_title(GTK_WINDOW(self), ss_arena_printf(arena, _("%s and %s"), self->compared->captions[0],
                                                           self->compared->captions[1]));
    adw_window_title_set_subtitle(self->heading, summary);
    gtk_label_set_text(self->renamings, renamings ? ss_arena_printf(arena, _("Renamed: %s"), renamings) : "");
    gtk_label_set_text(self->failure, summary);
    gtk_stack_set_visible_child_name(self->pages, comparison->pairs.length ? "pairs" : "failure");
    fill_list(self, comparison->first_departure ? comparison->first_departure - comparison->pairs.items : 0);
    gtk_widget_child_focus(GTK_WIDGET(self->pages), GTK_DIR_TAB_FORWARD);
}

static void allow_export(SsCompareWindow *self)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "export-comparison");
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), self->compared != NULL);
}

static void loaded(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *window)
{
    g_autoptr(GError) error = NULL;
    SsCompared *compared = ss_compared_load_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    SsCompareWindow *self = window;
    G_GNUC_UNUSED g_autoptr(SsCompared) earlier = self->compared;
    self->compared = compared;
    allow_export(self);
    if (compared) {
        show_comparison(self);
    } else {
        adw_window_title_set_subtitle(self->heading, "");
        gtk_label_set_text(self->failure, error->message);
        gtk_stack_set_visible_child_name(self->pages, "failure");
    }
}

static void load(SsCompareWindow *self)
{
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    self->loading = g_cancellable_new();
    ss_compared_load_async(self->run, self->document, self->other, self->loading, loaded, self);
}

SS_ACTION(reload, window)
{
    load(window);
}

static char *render_for(const SsComparison *comparison, const char *name)
{
    if (g_str_has_suffix(name, ".html"))
        return ss_html_comparison(comparison, FALSE);
    return g_str_has_suffix(name, ".json") ? ss_comparison_json(comparison)
                                           : ss_comparison_text(comparison, FALSE);
}

static void export_to(GtkWidget *window, GFile *file)
{
    SsCompareWindow *self = SS_COMPARE_WINDOW(window);
    if (!self->compared)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = ss_chosen_file_label(file);
    g_autofree char *text = render_for(self->compared->comparison, name);
    gboolean is_saved =
        ss_check_export_target(file, &error) && ss_save_bytes(file, text, strlen(text), &error);
    g_autofree char *markup = is_saved ? g_markup_printf_escaped(_("Exported to %s"), name)
                                       : g_markup_printf_escaped(_("Not exported: %s"), error->message);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

SS_ACTION(choose_export, window)
{
    g_autofree char *name = g_strconcat("comparison.", g_variant_get_string(parameter, NULL), NULL);
    ss_choose_file_to_save(window, _("Export"), name, export_to);
}

static void ss_compare_window_dispose(GObject *object)
{
    SsCompareWindow *self = SS_COMPARE_WINDOW(object);
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    g_clear_object(&self->other);
    g_clear_pointer(&self->run, ss_replay_unref);
    g_clear_pointer(&self->document, ss_document_unref);
    g_clear_pointer(&self->compared, ss_compared_free);
    G_OBJECT_CLASS(ss_compare_window_parent_class)->dispose(object);
}

static void ss_compare_window_class_init(SsCompareWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ss_compare_window_dispose;
    g_type_ensure(SS_TYPE_CODE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/compare-window.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, heading);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, failure);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, rows);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, selection);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, renamings);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, table);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, shows_python);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, shows_departure);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, first_code);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, second_code);
    gtk_widget_class_bind_template_child(widget_class, SsCompareWindow, comparison_button);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, show_code);
    gtk_widget_class_bind_template_callback(widget_class, show_pair);
}

static void ss_compare_window_init(SsCompareWindow *self)
{
    static const GActionEntry entries[] = {
        {"reload", .activate = reload},
        {"export-comparison", choose_export, .parameter_type = "s"},
    };
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->comparison_button, "comparison");
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    allow_export(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(repaint), self,
                            G_CONNECT_SWAPPED);
}

GtkWindow *ss_compare_window_new(GtkApplication *application, SsReplay *run, SsDocument *document,
                                 GFile *other)
{
    SsCompareWindow *self = g_object_new(SS_TYPE_COMPARE_WINDOW, "application", application, NULL);
    self->run = ss_replay_ref(run);
    self->document = ss_document_ref(document);
    self->other = g_object_ref(other);
    load(self);
    return GTK_WINDOW(self);
}

gboolean ss_compare_window_reads(SsCompareWindow *self, GFile *file)
{
    g_autoptr(GFile) first = g_file_parse_name(self->run->job.path);
    return ss_is_same_file(first, file) || ss_is_same_file(self->other, file);
}
