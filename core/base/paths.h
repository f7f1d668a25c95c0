/* Paths as they are written into files that leave this machine. Free each result. */
#pragma once

#include <glib.h>

/* Relative to the current folder if `path` lies under it, else unchanged. */
char *ss_path_relative(const char *path);

/* The same, but any other path under the home folder starts with "~". The home folder is never spelt out. */
char *ss_path_for_sharing(const char *path);

/* With "~" for the home folder, or NULL if `path` lies elsewhere. */
char *ss_path_from_home(const char *path);
