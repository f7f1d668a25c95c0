/* Labels that wrap. `css_classes` is separated by spaces, and may be empty. */
#pragma once

#include <gtk/gtk.h>

/* As wide as its text, if there is room. */
GtkWidget *ss_wrapping_label_new(const char *markup, const char *css_classes);
/* As wide as its parent lets it be, which makes it much cheaper to measure. */
GtkWidget *ss_filling_label_new(const char *markup, const char *css_classes);
/* A filling label whose text can be selected. */
GtkWidget *ss_paragraph_new(const char *markup, const char *css_classes);
/* Lines of code, each of which goes on `columns` in after a tab or a wrap. A table costs a tenth as many
 * widgets this way as in a grid. */
GtkWidget *ss_hanging_paragraph_new(const char *markup, int columns);
