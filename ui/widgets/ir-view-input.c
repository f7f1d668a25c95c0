/* The keyboard and the pointer in the IR, and copying from it. */
#include "ui/widgets/ir-view-private.h"

#include <glib/gi18n.h>

static const char *text_at(SsIrView *self, SsTextPlace place)
{
    return self->text + g_array_index(self->line_starts, guint, place.line - 1) + place.index;
}

static SsTextPlace end_of_line(SsIrView *self, guint line)
{
    return (SsTextPlace){line, ss_ir_view_line_length(self, line)};
}

static SsTextPlace character_beside(SsIrView *self, SsTextPlace place, int direction)
{
    const char *at = text_at(self, place);
    if (direction < 0 && place.index == 0)
        return place.line > 1 ? end_of_line(self, place.line - 1) : place;
    if (direction > 0 && place.index == ss_ir_view_line_length(self, place.line))
        return place.line < ss_ir_view_line_count(self) ? (SsTextPlace){place.line + 1, 0} : place;
    place.index += g_utf8_offset_to_pointer(at, direction) - at;
    return place;
}

/* Values are the words of the IR. It stops at the ends of a line too. */
static SsTextPlace value_beside(SsIrView *self, SsTextPlace place, int direction)
{
    do
        place = character_beside(self, place, direction);
    while (*text_at(self, place) != '%' && place.index > 0 &&
           place.index < ss_ir_view_line_length(self, place.line));
    return place;
}

static SsTextPlace lines_down(SsIrView *self, SsTextPlace place, int lines)
{
    place.line = CLAMP((int)place.line + lines, 1, (int)ss_ir_view_line_count(self));
    place.index = MIN(place.index, ss_ir_view_line_length(self, place.line));
    while (place.index > 0 && (*text_at(self, place) & 0xc0) == 0x80)
        place.index--;
    return place;
}

/* Its line is 0 for a key that does not move the cursor. */
static SsTextPlace place_for_key(SsIrView *self, guint key, gboolean has_control)
{
    SsTextPlace cursor = self->cursor;
    int page = MAX(gtk_widget_get_height(GTK_WIDGET(self)) / self->line_height - 1, 1);
    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        return (has_control ? value_beside : character_beside)(self, cursor, key == GDK_KEY_Left ? -1 : 1);
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        return lines_down(self, cursor, key == GDK_KEY_Up ? -1 : 1);
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
        return lines_down(self, cursor, key == GDK_KEY_Page_Up ? -page : page);
    case GDK_KEY_Home:
        return (SsTextPlace){has_control ? 1 : cursor.line, 0};
    case GDK_KEY_End:
        return end_of_line(self, has_control ? ss_ir_view_line_count(self) : cursor.line);
    default:
        return (SsTextPlace){0};
    }
}

static gboolean press_key(SsIrView *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    /* Keys in the menu come here too. */
    if (held & GDK_ALT_MASK || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return FALSE;
    ss_ir_view_measure_font(self);
    SsTextPlace place = place_for_key(self, key, (held & GDK_CONTROL_MASK) != 0);
    if (place.line)
        ss_ir_view_move_cursor(self, place, (held & GDK_SHIFT_MASK) != 0);
    return place.line != 0;
}

static void copy_selection(SsIrView *self, GdkClipboard *clipboard)
{
    SsTextPlace start;
    SsTextPlace end;
    ss_ir_view_selection(self, &start, &end);
    g_autofree char *text = g_strndup(text_at(self, start), text_at(self, end) - text_at(self, start));
    if (*text)
        gdk_clipboard_set_text(clipboard, text);
}

static void select_between(SsIrView *self, SsTextPlace start, SsTextPlace end)
{
    self->anchor = start;
    self->cursor = end;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean is_in_word(char character)
{
    return g_ascii_isalnum(character) || (character && strchr("%_.$#@!", character));
}

static void select_word(SsIrView *self, SsTextPlace start)
{
    SsTextPlace end = start;
    while (start.index > 0 && is_in_word(text_at(self, start)[-1]))
        start.index--;
    while (is_in_word(*text_at(self, end)))
        end.index++;
    select_between(self, start, end);
}

static void press(SsIrView *self, int presses, double x, double y, GtkEventController *click)
{
    SsTextPlace place;
    ss_ir_view_place_at(self, x, y, &place);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (presses == 1)
        ss_ir_view_move_cursor(self, place,
                               (gtk_event_controller_get_current_event_state(click) & GDK_SHIFT_MASK) != 0);
    else if (presses == 2)
        select_word(self, place);
    else
        select_between(self, (SsTextPlace){place.line, 0}, end_of_line(self, place.line));
}

static void drag(SsIrView *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double x = 0;
    double y = 0;
    SsTextPlace place;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    ss_ir_view_place_at(self, x + dx, y + dy, &place);
    /* A finger scrolls instead. */
    if (gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)dx, (int)dy) &&
        !gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)))
        ss_ir_view_move_cursor(self, place, TRUE);
}

static void end_drag(SsIrView *self)
{
    copy_selection(self, gtk_widget_get_primary_clipboard(GTK_WIDGET(self)));
}

static void show_menu(SsIrView *self, G_GNUC_UNUSED int presses, double x, double y)
{
    if (!self->menu) {
        g_autoptr(GMenu) items = g_menu_new();
        g_menu_append(items, _("_Copy"), "text.copy");
        g_menu_append(items, _("Select _All"), "text.select-all");
        self->menu = gtk_popover_menu_new_from_model(G_MENU_MODEL(items));
        gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
        gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    }
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void copy(GtkWidget *view, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter)
{
    copy_selection(SS_IR_VIEW(view), gtk_widget_get_clipboard(view));
}

static void select_all(GtkWidget *view, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter)
{
    SsIrView *self = SS_IR_VIEW(view);
    select_between(self, (SsTextPlace){1, 0}, end_of_line(self, ss_ir_view_line_count(self)));
}

void ss_ir_view_add_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "text.copy", NULL, copy);
    gtk_widget_class_install_action(class, "text.select-all", NULL, select_all);
    gtk_widget_class_add_binding_action(class, GDK_KEY_c, GDK_CONTROL_MASK, "text.copy", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_a, GDK_CONTROL_MASK, "text.select-all", NULL);
}

static void *add(SsIrView *self, void *controller, const char *signal, GCallback handler)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    g_signal_connect_swapped(controller, signal, handler, self);
    return controller;
}

void ss_ir_view_add_controllers(SsIrView *self)
{
    add(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
    add(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(press));
    gtk_gesture_single_set_button(add(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(show_menu)),
                                  GDK_BUTTON_SECONDARY);
    void *dragger = add(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(drag));
    g_signal_connect_swapped(dragger, "drag-end", G_CALLBACK(end_drag), self);
}
