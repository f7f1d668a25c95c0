#include "ui/overview/overview-page.h"

#include <glib/gi18n.h>

#include "ui/overview/accepting.h"
#include "ui/overview/filter-bar.h"
#include "ui/overview/row-details.h"
#include "ui/overview/table.h"
#include "ui/panes/pane.h"

struct _SsOverviewPage {
    AdwBin parent_instance;
    SsSession *session;
    GtkToggleButton *causes_button;
    SsFilterBar *filters;
    GtkSearchEntry *search;
    GtkMenuButton *sort_button;
    GtkProgressBar *progress;
    GtkLabel *notices;
    GtkStack *tables;
    SsTable *kernels;
    SsTable *causes;
    AdwStatusPage *nothing;
    GtkWidget *details;
    GtkLabel *heading;
    GtkLabel *message;
    GtkLabel *statement;
    GtkLabel *advice;
    GtkWidget *open_button;
    GtkButton *accept_button;
    char *query;         /* that the table shows, in lower case */
    gboolean is_filling; /* so that the selection's steps on the way are not shown */
};

G_DEFINE_FINAL_TYPE(SsOverviewPage, ss_overview_page, ADW_TYPE_BIN)

static SsTable *table_of(SsOverviewPage *self)
{
    return gtk_toggle_button_get_active(self->causes_button) ? self->causes : self->kernels;
}

static void show_details(SsOverviewPage *self)
{
    if (self->is_filling || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    const SsRowItem *item = ss_table_selected(table_of(self));
    gtk_widget_set_visible(self->details, item != NULL);
    if (!item)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsRowDetails details = ss_row_details(arena, item);
    const SsCase *top = &item->lead->top;
    gboolean is_fault = top->finding && top->finding->is_fault;
    gtk_label_set_markup(self->heading, details.heading);
    gtk_label_set_markup(self->message, details.message);
    gtk_label_set_markup(self->statement, details.statement);
    gtk_label_set_markup(self->advice, details.advice);
    gtk_button_set_label(self->accept_button, top->acceptance ? _("_Withdraw…") : _("Acc_ept…"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->accept_button),
                                is_fault ? _("A fault cannot be accepted") : NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "overview.accept", top->cause && !is_fault);
}

/* Whether an entry matches nothing is known only at the end. */
static void show_notices(SsOverviewPage *self, const SsOverview *overview, gboolean is_finished)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsStrings notices = {0};
    SS_EACH (file, overview->accepted->all) {
        g_autofree char *path = g_filename_display_name((*file)->path);
        if ((*file)->error.message)
            SS_APPEND(arena, notices,
                      ss_arena_printf(arena, _("%s:%u: %s. None of its entries counts."), path,
                                      (*file)->error.line, (*file)->error.message));
    }
    if (is_finished)
        ss_strings_add_missing(arena, &notices, ss_accepted_files_notices(overview->accepted, arena));
    gtk_widget_set_visible(GTK_WIDGET(self->notices), notices.length > 0);
    if (notices.length == 0)
        return;
    guint more = notices.length - 1;
    const char *text = notices.items[0];
    if (more)
        text = ss_arena_printf(arena, ngettext("%s, and %u more", "%s, and %u more", more), text, more);
    gtk_label_set_text(self->notices, text);
    SS_APPEND(arena, notices, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)notices.items);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->notices), all);
}

static void show_table_or_why_not(SsOverviewPage *self, gboolean is_narrowed, gboolean is_finished)
{
    SsTable *table = table_of(self);
    gboolean is_empty = !ss_table_selected(table) && (is_narrowed || is_finished);
    gtk_stack_set_visible_child(self->tables, is_empty ? GTK_WIDGET(self->nothing) : GTK_WIDGET(table));
    adw_status_page_set_icon_name(self->nothing,
                                  is_narrowed ? "edit-find-symbolic" : "object-select-symbolic");
    adw_status_page_set_title(self->nothing, is_narrowed ? _("Nothing Matches") : _("Nothing Is Missed"));
    adw_status_page_set_description(
        self->nothing, is_narrowed ? _("A search looks at names, files, hashes, tiles and causes.") : NULL);
}

static void fill(SsOverviewPage *self, gboolean from_top)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    SsLibrary *library = ss_session_library(self->session);
    SsOverview *overview = ss_library_overview(library);
    gboolean is_finished = overview->modules == ss_library_size(library);
    SsTable *table = table_of(self);
    SsFilter filter = ss_filter_bar_update(self->filters, &overview->totals, table == self->causes);
    g_auto(GStrv) words = g_strsplit(self->query, " ", -1);
    gboolean was_empty = !ss_table_selected(table);
    self->is_filling = TRUE;
    ss_table_fill(table, overview, table == self->causes ? overview->causes : overview->kernels, filter,
                  (const char *const *)words, from_top);
    self->is_filling = FALSE;
    show_table_or_why_not(self, *self->query || filter != SS_FILTER_ALL, is_finished);
    show_details(self);
    show_notices(self, overview, is_finished);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), !is_finished);
    gtk_progress_bar_set_fraction(self->progress,
                                  overview->modules / (double)MAX(ss_library_size(library), 1));
    /* The first rows take the keyboard, unless the user is typing. */
    if (was_empty && !*self->query)
        ss_table_focus(table);
}

static void refresh(SsOverviewPage *self)
{
    fill(self, FALSE);
}

static void filter_changed(SsOverviewPage *self)
{
    fill(self, TRUE);
    ss_overview_page_focus(self);
}

static void search_changed(SsOverviewPage *self)
{
    g_autofree char *query =
        g_strstrip(g_ascii_strdown(gtk_editable_get_text(GTK_EDITABLE(self->search)), -1));
    if (g_str_equal(query, self->query))
        return;
    g_free(self->query);
    self->query = g_steal_pointer(&query);
    fill(self, TRUE);
}

/* GTK 4.8 never frees a button's menu, so all windows share these. */
static GMenuModel *sort_menu(gboolean is_for_causes)
{
    static GMenu *menus[2];
    if (menus[is_for_causes])
        return G_MENU_MODEL(menus[is_for_causes]);
    GMenu *menu = menus[is_for_causes] = g_menu_new();
    const SsColumn *columns = is_for_causes ? ss_cause_columns : ss_kernel_columns;
    g_menu_append(menu, is_for_causes ? _("Most Shared First") : _("Worst First"), "overview.sort(-1)");
    for (int i = 0; columns[i].title; i++) {
        g_autofree char *action = g_strdup_printf("overview.sort(%d)", i);
        if (columns[i].compare || columns[i].kind == SS_CELL_NUMBER)
            g_menu_append(menu, _(columns[i].title), action);
    }
    return G_MENU_MODEL(menu);
}

void ss_overview_page_focus(SsOverviewPage *self)
{
    if (ss_table_selected(table_of(self)))
        ss_table_focus(table_of(self));
    else
        gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void view_changed(SsOverviewPage *self)
{
    gtk_menu_button_set_menu_model(self->sort_button, sort_menu(table_of(self) == self->causes));
    refresh(self);
    ss_overview_page_focus(self);
}

static void open_selected(SsOverviewPage *self)
{
    search_changed(self);
    const SsRowItem *item = ss_table_selected(table_of(self));
    const SsCase *top = item ? &item->lead->top : NULL;
    if (top)
        ss_session_enter_kernel(self->session, top->digest->name.number,
                                top->finding ? top->finding->access : 0);
}

/* What is typed in the table comes here, and the keys that edit it should too. */
static void search_edited(SsOverviewPage *self)
{
    GtkEditable *search = GTK_EDITABLE(self->search);
    if (*gtk_editable_get_text(search))
        gtk_text_grab_focus_without_selecting(GTK_TEXT(gtk_editable_get_delegate(search)));
}

static void start_search(SsOverviewPage *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

static void stop_search(SsOverviewPage *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    search_changed(self);
    ss_overview_page_focus(self);
}

static gboolean search_key_pressed(SsOverviewPage *self, guint key)
{
    if (key != GDK_KEY_Down)
        return FALSE;
    search_changed(self);
    ss_overview_page_focus(self);
    return TRUE;
}

static void leave_table(SsOverviewPage *self, gboolean is_forward)
{
    gtk_widget_grab_focus(is_forward ? self->open_button : GTK_WIDGET(self->sort_button));
}

static void ask_about_selected(SsOverviewPage *self)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsRowItem *item = ss_table_selected(table_of(self));
    if (item)
        ss_ask_about_acceptance(GTK_WIDGET(self), self->session, item->overview,
                                ss_row_cases_like_top(arena, item->lead));
}

static void sort(SsOverviewPage *self, int column)
{
    ss_table_sort(table_of(self), column);
    ss_overview_page_focus(self);
}

static void act(GtkWidget *widget, const char *name, GVariant *parameter)
{
    SsOverviewPage *self = SS_OVERVIEW_PAGE(widget);
    if (g_str_equal(name, "overview.accept"))
        ask_about_selected(self);
    else if (g_str_equal(name, "overview.search"))
        start_search(self);
    else if (g_str_equal(name, "overview.stop-search"))
        stop_search(self);
    else
        sort(self, g_variant_get_int32(parameter));
}

static void ss_overview_page_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ss_overview_page_parent_class)->map(widget);
    refresh(SS_OVERVIEW_PAGE(widget));
}

void ss_overview_page_attach(SsOverviewPage *self, SsSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_object(ss_session_library(session), "changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
}

static void ss_overview_page_finalize(GObject *object)
{
    g_clear_object(&SS_OVERVIEW_PAGE(object)->session);
    g_free(SS_OVERVIEW_PAGE(object)->query);
    G_OBJECT_CLASS(ss_overview_page_parent_class)->finalize(object);
}

static void ss_overview_page_class_init(SsOverviewPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_overview_page_finalize;
    widget_class->map = ss_overview_page_map;
    g_type_ensure(SS_TYPE_FILTER_BAR);
    g_type_ensure(SS_TYPE_TABLE);
    gtk_widget_class_install_action(widget_class, "overview.accept", NULL, act);
    gtk_widget_class_install_action(widget_class, "overview.search", NULL, act);
    gtk_widget_class_install_action(widget_class, "overview.stop-search", NULL, act);
    gtk_widget_class_install_action(widget_class, "overview.sort", "i", act);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/overview-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, causes_button);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, filters);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, search);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, sort_button);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, progress);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, notices);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, tables);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, kernels);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, causes);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, nothing);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, details);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, heading);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, message);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, statement);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, advice);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, open_button);
    gtk_widget_class_bind_template_child(widget_class, SsOverviewPage, accept_button);
    gtk_widget_class_bind_template_callback(widget_class, filter_changed);
    gtk_widget_class_bind_template_callback(widget_class, leave_table);
    gtk_widget_class_bind_template_callback(widget_class, open_selected);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, search_changed);
    gtk_widget_class_bind_template_callback(widget_class, search_edited);
    gtk_widget_class_bind_template_callback(widget_class, search_key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, show_details);
    gtk_widget_class_bind_template_callback(widget_class, stop_search);
    gtk_widget_class_bind_template_callback(widget_class, view_changed);
}

static void ss_overview_page_init(SsOverviewPage *self)
{
    self->query = g_strdup("");
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_table_set_columns(self->kernels, ss_kernel_columns);
    ss_table_set_columns(self->causes, ss_cause_columns);
    gtk_menu_button_set_menu_model(self->sort_button, sort_menu(FALSE));
    gtk_search_entry_set_key_capture_widget(self->search, GTK_WIDGET(self->tables));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
}
