#include "base/paths.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Without the links by which it was reached, so that its parents are the real ones. */
static char *current_folder(void)
{
    char *real = realpath(".", NULL);
    return real ? real : g_get_current_dir();
}

/* Links give one folder many names. */
static gboolean is_same_folder(const char *first, const char *second)
{
    struct stat one, other;
    if (g_str_equal(first, second))
        return TRUE;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

/* What is left of `path` below `folder`: "." for the folder itself, and NULL if it lies elsewhere. */
static char *path_below(const char *folder, const char *path)
{
    g_autofree char *current = current_folder();
    g_autofree char *whole = g_canonicalize_filename(path, current);
    if (is_same_folder(whole, folder))
        return g_strdup(".");
    for (const char *slash = whole; slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *ancestor = g_strndup(whole, MAX(slash - whole, 1));
        if (is_same_folder(ancestor, folder))
            return g_strdup(slash + 1);
    }
    return NULL;
}

char *ss_path_relative(const char *path)
{
    g_autofree char *current = current_folder();
    char *relative = g_path_is_absolute(path) ? path_below(current, path) : NULL;
    return relative ? relative : g_strdup(path);
}

char *ss_path_from_home(const char *path)
{
    /* Accounts that have no home folder are given the root as one. */
    g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), NULL);
    g_autofree char *below = g_str_equal(home, "/") ? NULL : path_below(home, path);
    if (!below)
        return NULL;
    return g_str_equal(below, ".") ? g_strdup("~") : g_build_filename("~", below, NULL);
}

char *ss_path_for_sharing(const char *path)
{
    if (!*path)
        return g_strdup(path);
    g_autofree char *current = current_folder();
    g_autofree char *relative = g_str_equal(current, "/") ? NULL : path_below(current, path);
    g_autofree char *from_home = ss_path_from_home(path);
    g_autofree char *current_from_home = ss_path_from_home(current);
    /* From a folder above the home folder, a relative path would still name it. */
    if (from_home && !(relative && current_from_home))
        return g_steal_pointer(&from_home);
    return relative ? g_steal_pointer(&relative) : g_strdup(path);
}
