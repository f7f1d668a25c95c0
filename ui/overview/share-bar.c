#include "ui/overview/share-bar.h"

#include "ui/widgets/markup.h"

enum { HEIGHT = 6 };

struct _SsShareBar {
    GtkWidget parent_instance;
    SsCounts counts;
};

G_DEFINE_FINAL_TYPE(SsShareBar, ss_share_bar, GTK_TYPE_WIDGET)

/* The ink of amber text is dark enough to be read, and as an area it would look brown. */
static GdkRGBA colour_of(SsLight light)
{
    if (light == SS_AMBER && ss_current_theme() == SS_THEME_LIGHT)
        return (GdkRGBA){0.90F, 0.65F, 0.04F, 1};
    return ss_ink_rgba(ss_light_badge(light).ink, 0.85F);
}

static void ss_share_bar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const SsCounts *counts = &SS_SHARE_BAR(widget)->counts;
    float width = (float)gtk_widget_get_width(widget);
    graphene_rect_t part = GRAPHENE_RECT_INIT(0, 0, width, HEIGHT);
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &part, HEIGHT / 2.0F);
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    GdkRGBA colour = ss_ink_rgba(SS_INK_DIM, 0.18F);
    gtk_snapshot_append_color(snapshot, &colour, &part);
    for (SsLight light = SS_RED; light > SS_NO_LIGHT; light--) {
        if (!counts->lights[light])
            continue;
        colour = colour_of(light);
        part.size.width = width * (float)counts->lights[light] / (float)counts->accesses;
        gtk_snapshot_append_color(snapshot, &colour, &part);
        part.origin.x += part.size.width;
    }
    gtk_snapshot_pop(snapshot);
}

void ss_share_bar_set_counts(SsShareBar *self, const SsCounts *counts)
{
    self->counts = *counts;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ss_share_bar_class_init(SsShareBarClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = ss_share_bar_snapshot;
    /* The numbers beside it say the same. */
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void ss_share_bar_init(SsShareBar *self)
{
    g_object_set(self, "height-request", HEIGHT, "valign", GTK_ALIGN_CENTER, "margin-start", 10, NULL);
}
