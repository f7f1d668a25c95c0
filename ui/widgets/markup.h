/* Pango markup in the colours of the current theme. Everything passed in is plain text. */
#pragma once

#include <adwaita.h>

#include "graph/describe.h"

SsTheme ss_current_theme(void);
GdkRGBA ss_ink_rgba(SsInk ink, float opacity);

const char *ss_markup_ink(SsArena *arena, SsInk ink, const char *text);
/* What a message has between backticks is set as code. */
const char *ss_markup_prose(SsArena *arena, const char *text);
/* One line of IR, or its start: the op is bold, and its types are dim. */
const char *ss_markup_ir(SsArena *arena, const char *line);
const char *ss_markup_badge(SsArena *arena, SsBadge badge);
const char *ss_markup_tag(SsArena *arena, SsInk ink, const char *label);
const char *ss_markup_facts(SsArena *arena, const SsFactLines *lines, const char *separator);

/* All that is known of a value or an access, for a tooltip. Either may be NULL. */
const char *ss_markup_summary(SsArena *arena, const SsValue *value, const SsAccess *access);

/* For a translated sentence, whose format cannot hold a macro. */
const char *ss_number_text(SsArena *arena, gint64 number);

/* A left-aligned label. `css_classes` is separated by spaces, and may be empty. */
GtkWidget *ss_label_new(const char *markup, const char *css_classes);
