#include "ui/widgets/busy.h"

#include "ui/panes/pane.h"

enum { PATIENCE_MILLISECONDS = 350 };

struct _SsBusy {
    AdwBin parent_instance;
    GtkLabel *label;
    guint timeout;
};

G_DEFINE_FINAL_TYPE(SsBusy, ss_busy, ADW_TYPE_BIN)

static void ss_busy_dispose(GObject *object)
{
    g_clear_handle_id(&SS_BUSY(object)->timeout, g_source_remove);
    G_OBJECT_CLASS(ss_busy_parent_class)->dispose(object);
}

static void ss_busy_class_init(SsBusyClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ss_busy_dispose;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), SS_RESOURCE("ui/busy.ui"));
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), SsBusy, label);
}

static void ss_busy_init(SsBusy *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void appear(void *busy)
{
    SS_BUSY(busy)->timeout = 0;
    gtk_widget_set_visible(busy, TRUE);
}

void ss_busy_set_activity(SsBusy *self, const char *activity)
{
    if (!activity) {
        g_clear_handle_id(&self->timeout, g_source_remove);
        gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
        return;
    }
    gtk_label_set_text(self->label, activity);
    if (!self->timeout)
        self->timeout = g_timeout_add_once(PATIENCE_MILLISECONDS, appear, self);
}
