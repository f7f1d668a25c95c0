#include "ui/memory/memory-picture.h"

#include <glib/gi18n.h>

#include "ui/memory/lane-chart.h"
#include "ui/widgets/markup.h"

struct _SsMemoryPicture {
    GtkWidget parent_instance;
    SsCairoPainter *painter;
    SsArena *arena; /* holds the rest; NULL while nothing is drawn */
    const SsProbe *probe;
    const SsLaneMap *map;
    SsLaneChart *chart;
    const char *summary;
    int hovered_lane; /* or -1 */
};

G_DEFINE_FINAL_TYPE(SsMemoryPicture, ss_memory_picture, GTK_TYPE_WIDGET)

static void ss_memory_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SsMemoryPicture *self = SS_MEMORY_PICTURE(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    GdkRGBA paper = ss_ink_rgba(SS_INK_PAPER, 1);
    gtk_snapshot_append_color(snapshot, &paper, &bounds);
    if (!self->arena)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    ss_lane_chart_arrange(self->chart, (SsPoint){bounds.size.width, bounds.size.height});
    ss_lane_chart_paint(self->chart, ss_cairo_painter_begin(self->painter, cr), self->hovered_lane);
    cairo_destroy(cr);
}

static int lane_at(SsMemoryPicture *self, double x, double y)
{
    return self->arena ? ss_lane_chart_lane_at(self->chart, (SsPoint){x, y}) : -1;
}

static void move_pointer(SsMemoryPicture *self, double x, double y)
{
    self->hovered_lane = lane_at(self, x, y);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(SsMemoryPicture *self)
{
    move_pointer(self, -1, -1);
}

static gboolean ss_memory_picture_query_tooltip(GtkWidget *widget, int x, int y,
                                                G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    SsMemoryPicture *self = SS_MEMORY_PICTURE(widget);
    int lane = lane_at(self, x, y);
    if (lane < 0)
        return FALSE;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsProbe *probe = self->probe;
    const char *indices = "";
    gint64 rest = lane;
    for (guint axis = probe->axes.length; axis-- > 0; rest /= probe->axes.items[axis].size)
        indices = ss_arena_printf(arena, "%s%s%s", axis ? ", " : "",
                                  ss_number_text(arena, rest % probe->axes.items[axis].size), indices);
    SsCell cell = self->map->cells[lane];
    const char *where = self->map->is_folded ? ""
                                             : ss_arena_printf(arena, _(" (row %s, column %s)"),
                                                               ss_number_text(arena, cell.row),
                                                               ss_number_text(arena, cell.column));
    const char *state = probe->active.items[lane] ? "" : _(", masked off");
    if (ss_probe_is_outside(probe, lane))
        state = _(", outside the buffer");
    gtk_tooltip_set_text(tooltip,
                         ss_arena_printf(arena, "[%s] → %s + %s%s%s", indices,
                                         probe->buffer ? probe->buffer : _("base"),
                                         ss_number_text(arena, probe->offsets.items[lane]), where, state));
    return TRUE;
}

static const char *summarise(SsArena *arena, const SsLaneMap *map, const SsProbe *probe)
{
    guint lanes = probe->offsets.length;
    guint outside = ss_probe_count_outside(probe);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, ngettext("%u of %u lane active", "%u of %u lanes active", lanes), map->active_lanes,
                    lanes);
    if (outside > 0)
        g_string_append_printf(g_string_append(text, " · "),
                               ngettext("%u outside the buffer", "%u outside the buffer", outside), outside);
    if (!map->is_folded)
        g_string_append_printf(g_string_append(text, " · "), _("rows %s apart"),
                               ss_number_text(arena, map->pitch));
    else if (lanes > 1)
        g_string_append_printf(g_string_append(text, " · "), _("memory cut into rows of %s"),
                               ss_number_text(arena, map->pitch));
    if (map->is_transposed)
        g_string_append(g_string_append(text, " · "), _("transposed"));
    if (map->jumps > 0)
        g_string_append_printf(g_string_append(text, " · "), ngettext("%u jump", "%u jumps", map->jumps),
                               map->jumps);
    return ss_arena_strdup(arena, text->str);
}

void ss_memory_picture_show(SsMemoryPicture *self, SsProbe *probe, const SsAccess *access)
{
    g_clear_pointer(&self->arena, ss_arena_free);
    self->hovered_lane = -1;
    self->summary = NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!probe || probe->offsets.length == 0)
        return;
    self->arena = ss_arena_new();
    self->probe = ss_arena_adopt(self->arena, ss_probe_ref(probe), (GDestroyNotify)ss_probe_unref);
    self->map = ss_lane_map_new(self->arena, probe, access);
    self->summary = summarise(self->arena, self->map, probe);
    self->chart = ss_lane_chart_new(self->arena, probe, self->map, access);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, self->summary,
                                   -1);
}

const char *ss_memory_picture_summary(SsMemoryPicture *self)
{
    return self->summary;
}

static void ss_memory_picture_finalize(GObject *object)
{
    g_clear_pointer(&SS_MEMORY_PICTURE(object)->arena, ss_arena_free);
    ss_cairo_painter_free(SS_MEMORY_PICTURE(object)->painter);
    G_OBJECT_CLASS(ss_memory_picture_parent_class)->finalize(object);
}

static void ss_memory_picture_class_init(SsMemoryPictureClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_memory_picture_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = ss_memory_picture_snapshot;
    GTK_WIDGET_CLASS(class)->query_tooltip = ss_memory_picture_query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ss_memory_picture_init(SsMemoryPicture *self)
{
    self->painter = ss_cairo_painter_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(move_pointer), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Lanes of the access in memory"), -1);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
