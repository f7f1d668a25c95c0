/* Paths inside text that leaves this machine. Free each result. */
#pragma once

#include <glib.h>

/* Any text, with the paths in it as ss_path_for_sharing() writes them. */
char *ss_text_for_sharing(const char *text);

/* The same for IR, whose strings have escapes. Lines keep their numbers. */
char *ss_ir_for_sharing(const char *ir);

/* `ir` with the file of each location replaced by what `rename` returns for it, which is then freed. */
typedef char *(*SsRenameFunc)(const char *file, void *data);
char *ss_ir_rename_files(const char *ir, SsRenameFunc rename, void *data);

/* Calls `visit` with the file and the line of each location in `ir`. */
typedef void (*SsLocationFunc)(const char *file, guint line, void *data);
void ss_ir_each_location(const char *ir, SsLocationFunc visit, void *data);
