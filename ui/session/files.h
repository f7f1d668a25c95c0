/* The file chooser, and saving to what it gives. */
#pragma once

#include <gtk/gtk.h>

/* Called for each chosen file, unless `owner` has gone by then. */
typedef void (*SsFileFunc)(GtkWidget *owner, GFile *file);

/* `suffixes` is separated by spaces. Any other file can be chosen too. */
void ss_choose_file(GtkWidget *owner, const char *title, const char *kind, const char *suffixes,
                    SsFileFunc use);
void ss_choose_files(GtkWidget *owner, const char *title, const char *kind, const char *suffixes,
                     SsFileFunc use);
void ss_choose_folder(GtkWidget *owner, const char *title, SsFileFunc use);
void ss_choose_file_to_save(GtkWidget *owner, const char *title, const char *name, SsFileFunc use);

/* Blocks. A failure leaves any earlier file whole. */
gboolean ss_save_bytes(GFile *file, const void *data, gsize size, GError **error);

/* Its path, or in the Flatpak its name, since a portal's path means nothing to the user. */
char *ss_chosen_file_label(GFile *file);

/* Under any name or link. `first` may be NULL. */
gboolean ss_is_same_file(GFile *first, GFile *second);
