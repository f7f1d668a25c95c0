#include "ui/memory/memory-controls.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/panes/pane.h"
#include "ui/widgets/markup.h"

enum { ITERATION = SS_GRID_AXES, SLIDER_COUNT };

struct _SsMemoryControls {
    AdwBin parent_instance;
    GtkDropDown *launch;
    GtkStringList *launches;
    GtkGrid *slider_grid;
    GtkGrid *argument_grid;
    GtkRange *sliders[SLIDER_COUNT];
    GHashTable *edits;   /* the name of an argument -> its new value */
    guint launch_number; /* the list may not have it yet */
    gboolean is_offering;
};

G_DEFINE_FINAL_TYPE(SsMemoryControls, ss_memory_controls, ADW_TYPE_BIN)

static void announce(SsMemoryControls *self)
{
    if (!self->is_offering)
        g_signal_emit_by_name(self, "changed");
}

static void choose_launch(SsMemoryControls *self)
{
    guint launch = gtk_drop_down_get_selected(self->launch);
    if (!self->is_offering && launch != GTK_INVALID_LIST_POSITION)
        g_signal_emit_by_name(self, "launch-chosen", launch);
}

void ss_memory_controls_read(SsMemoryControls *self, SsArena *arena, SsProbeRequest *request)
{
    request->launch = self->launch_number;
    request->execution = (guint)round(gtk_range_get_value(self->sliders[ITERATION]));
    for (int axis = 0; axis < SS_GRID_AXES; axis++)
        SS_APPEND(arena, request->program, (gint64)round(gtk_range_get_value(self->sliders[axis])));
    GHashTableIter edits;
    g_hash_table_iter_init(&edits, self->edits);
    for (void *name, *value; g_hash_table_iter_next(&edits, &name, &value);)
        SS_APPEND(arena, request->arguments,
                  ((SsArgument){ss_arena_strdup(arena, name), ss_arena_strdup(arena, value)}));
}

static gboolean lists(GtkStringList *list, const SsStrings *strings)
{
    for (guint i = 0; i < strings->length; i++)
        if (g_strcmp0(gtk_string_list_get_string(list, i), strings->items[i]) != 0)
            return FALSE;
    return g_list_model_get_n_items(G_LIST_MODEL(list)) == strings->length;
}

static void offer_launches(SsMemoryControls *self, const SsStrings *names)
{
    gtk_widget_set_visible(GTK_WIDGET(self->launch), names->length > 0);
    if (lists(self->launches, names))
        return;
    gtk_string_list_splice(self->launches, 0, g_list_model_get_n_items(G_LIST_MODEL(self->launches)), NULL);
    SS_EACH (name, *names)
        gtk_string_list_append(self->launches, *name);
}

static gboolean offer_positions(SsMemoryControls *self, int slider, gint64 count)
{
    double before = gtk_range_get_value(self->sliders[slider]);
    gtk_range_set_range(self->sliders[slider], 0, (double)MAX(count - 1, 0));
    for (int column = 0; column < 2; column++)
        gtk_widget_set_visible(gtk_grid_get_child_at(self->slider_grid, column, slider), count > 1);
    return gtk_range_get_value(self->sliders[slider]) == before;
}

/* An emptied entry goes back to the launch's own value. */
static void edit_argument(SsMemoryControls *self, GtkEditable *entry)
{
    if (self->is_offering)
        return;
    char *value = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    const char *name = gtk_widget_get_name(GTK_WIDGET(entry));
    g_hash_table_insert(self->edits, g_strdup(name), value);
    if (!*value)
        g_hash_table_remove(self->edits, name);
    announce(self);
}

static GtkWidget *add_argument(SsMemoryControls *self, int row, const char *name)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "width-chars", 6, "max-width-chars", 6,
                                    "xalign", 1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "xalign", 0.0, "hexpand", TRUE,
                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "mnemonic-widget", entry, NULL);
    gtk_widget_add_css_class(label, "code");
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(edit_argument), self);
    gtk_grid_attach(self->argument_grid, label, 0, row, 1, 1);
    gtk_grid_attach(self->argument_grid, entry, 1, row, 1, 1);
    return entry;
}

static void remove_arguments_from(SsMemoryControls *self, int row)
{
    while (gtk_grid_get_child_at(self->argument_grid, 1, row))
        gtk_grid_remove_row(self->argument_grid, row);
}

/* Entries are kept, and the one being typed in is left alone. */
static void offer_arguments(SsMemoryControls *self, const SsParameters *arguments)
{
    int row = 0;
    SS_EACH (argument, *arguments) {
        if (argument->kind != SS_PARAMETER_INTEGER)
            continue;
        GtkWidget *entry = gtk_grid_get_child_at(self->argument_grid, 1, row);
        if (!entry || !g_str_equal(gtk_widget_get_name(entry), argument->name)) {
            remove_arguments_from(self, row);
            entry = add_argument(self, row, argument->name);
        }
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), argument->value);
        if (!gtk_widget_get_focus_child(entry))
            gtk_editable_set_text(GTK_EDITABLE(entry), argument->value);
        row++;
    }
    remove_arguments_from(self, row);
}

gboolean ss_memory_controls_offer(SsMemoryControls *self, const SsProbe *probe)
{
    self->is_offering = TRUE;
    offer_launches(self, &probe->launches);
    gtk_drop_down_set_selected(self->launch, self->launch_number);
    offer_arguments(self, &probe->arguments);
    gboolean holds = offer_positions(self, ITERATION, probe->executions);
    for (guint axis = 0; axis < SS_GRID_AXES; axis++)
        holds &= offer_positions(self, (int)axis, axis < probe->grid.length ? probe->grid.items[axis] : 1);
    self->is_offering = FALSE;
    return holds;
}

static void move_slider(GtkRange *slider, gint64 position)
{
    GtkAdjustment *range = gtk_range_get_adjustment(slider);
    gtk_adjustment_set_upper(range, fmax(gtk_adjustment_get_upper(range), (double)position));
    gtk_range_set_value(slider, (double)position);
}

void ss_memory_controls_follow(SsMemoryControls *self, const SsLaunchResult *result)
{
    const SsWitness *witness = &result->witness;
    if (result->number != self->launch_number || result->fault)
        g_hash_table_remove_all(self->edits);
    self->launch_number = result->number;
    self->is_offering = TRUE;
    for (guint axis = 0; axis < witness->program.length; axis++)
        move_slider(self->sliders[axis], witness->program.items[axis]);
    if (result->fault)
        move_slider(self->sliders[ITERATION], witness->execution);
    self->is_offering = FALSE;
}

void ss_memory_controls_reset(SsMemoryControls *self)
{
    self->launch_number = 0;
    ss_memory_controls_offer(self, &(SsProbe){0});
    g_hash_table_remove_all(self->edits);
}

static void ss_memory_controls_finalize(GObject *object)
{
    g_hash_table_unref(SS_MEMORY_CONTROLS(object)->edits);
    G_OBJECT_CLASS(ss_memory_controls_parent_class)->finalize(object);
}

static void ss_memory_controls_class_init(SsMemoryControlsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_memory_controls_finalize;
    g_signal_new("changed", SS_TYPE_MEMORY_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("launch-chosen", SS_TYPE_MEMORY_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/memory-controls.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsMemoryControls, launch);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryControls, launches);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryControls, slider_grid);
    gtk_widget_class_bind_template_child(widget_class, SsMemoryControls, argument_grid);
    gtk_widget_class_bind_template_callback(widget_class, choose_launch);
}

static void ss_memory_controls_init(SsMemoryControls *self)
{
    const char *names[] = {"pid_x", "pid_y", "pid_z", _("iteration")};
    self->edits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int i = 0; i < SLIDER_COUNT; i++) {
        GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
        g_object_set(slider, "name", names[i], "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, "round-digits",
                     0, "hexpand", TRUE, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(slider), GTK_ACCESSIBLE_PROPERTY_LABEL, names[i], -1);
        g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(announce), self);
        gtk_grid_attach(self->slider_grid, ss_label_new(names[i], "code"), 0, i, 1, 1);
        gtk_grid_attach(self->slider_grid, slider, 1, i, 1, 1);
        self->sliders[i] = GTK_RANGE(slider);
    }
    ss_memory_controls_reset(self);
}
