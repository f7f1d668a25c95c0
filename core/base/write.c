#include "base/write.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static gboolean write_in_place(const char *path, const void *data, gsize size, GError **error)
{
    FILE *file = fopen(path, "we");
    gboolean written = file && fwrite(data, 1, size, file) == size;
    if (file && fclose(file) == 0 && written)
        return TRUE;
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    return FALSE;
}

gboolean ss_write_file(const char *path, const void *data, gsize size, GError **error)
{
    struct stat earlier;
    gboolean exists = stat(path, &earlier) == 0;
    if (exists && !S_ISREG(earlier.st_mode))
        return write_in_place(path, data, size, error);
    g_autofree char *target = realpath(path, NULL);
    return g_file_set_contents_full(target ? target : path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT,
                                    exists ? (int)(earlier.st_mode & ACCESSPERMS) : DEFFILEMODE, error);
}
