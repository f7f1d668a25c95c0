#include "config.h"

#include "present/descriptor.h"

#include <glib/gi18n.h>

static void add_line(GString *text, const char *label, const char *value)
{
    if (value)
        g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "", label, value);
}

static void add_item(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "[", item);
}

const char *ss_describe_descriptor(SsArena *arena, const SsDescriptor *descriptor)
{
    if (!descriptor->base)
        return NULL;
    g_autoptr(GString) shape = g_string_new(NULL);
    g_autoptr(GString) strides = g_string_new(NULL);
    g_autoptr(GString) block = g_string_new(NULL);
    g_autoptr(GString) offsets = g_string_new(NULL);
    SS_EACH (axis, descriptor->axes) {
        add_item(shape, axis->bound);
        add_item(strides, axis->stride);
        add_item(block, ss_arena_printf(arena, "%" G_GINT64_FORMAT, axis->size));
        add_item(offsets, axis->offset);
    }
    g_string_append_c(block, ']');
    if (descriptor->is_transposed)
        g_string_append_printf(block, ", %s", _("transposed"));
    g_autoptr(GString) text = g_string_new(NULL);
    add_line(text, _("base"), descriptor->base);
    add_line(text, _("shape"), g_string_append_c(shape, ']')->str);
    add_line(text, _("strides"), g_string_append_c(strides, ']')->str);
    add_line(text, _("block"), block->str);
    add_line(text, _("offsets"), g_string_append_c(offsets, ']')->str);
    add_line(text, _("guard"), descriptor->guard);
    add_line(text, _("active if"), descriptor->runs_if);
    return ss_arena_strdup(arena, text->str);
}
