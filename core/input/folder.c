#include "config.h"

#include "input/folder.h"

#include <glib/gi18n.h>

#include "base/error.h"

static const char *const IR_SUFFIXES[] = {".ttir", ".ttgir", ".source", ".mlir", ".mlirbc", NULL};
static const char *const LOG_SUFFIXES[] = {".log", ".txt", ".out", ".err", NULL};

typedef struct {
    SsArena *arena;
    GCancellable *cancellable;
    SsFolderFiles files;
} Lister;

static void add_file(Lister *lister, const char *path, GHashTable *entries)
{
    const char *suffix = strrchr(path, '.');
    gboolean is_doubtful = suffix && g_strv_contains(LOG_SUFFIXES, suffix);
    if (!suffix || !(is_doubtful || g_strv_contains(IR_SUFFIXES, suffix)) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    const char *stem = ss_arena_strndup(lister->arena, path, suffix - path);
    const SsCacheEntry *entry = NULL;
    if (ss_is_cache_stage(suffix + 1)) {
        if (g_hash_table_contains(entries, stem))
            return;
        entry = ss_cache_entry_find(stem, lister->arena);
    }
    if (entry)
        g_hash_table_add(entries, (char *)stem);
    const char *listed =
        entry ? entry->stages.items[entry->main_stage].path : ss_arena_strdup(lister->arena, path);
    SS_APPEND(lister->arena, lister->files, ((SsFolderFile){listed, entry, is_doubtful, NULL}));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(Lister *lister, const char *folder)
{
    GError *error = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &error);
    if (!listing) {
        SsFolderFile *file = SS_PUSH(lister->arena, lister->files);
        file->path = ss_arena_strdup(lister->arena, folder);
        file->error = ss_arena_adopt(lister->arena, error, (GDestroyNotify)g_error_free);
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(listing));)
        /* Triton writes each file in a tmp.pid_ folder first, and macOS adds ._ files to archives. */
        if (!g_str_equal(name, ".git") && !g_str_has_prefix(name, "tmp.pid_") &&
            !g_str_has_prefix(name, "._"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_clear_pointer(&listing, g_dir_close);
    g_ptr_array_sort(paths, compare_names);
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len && !g_cancellable_is_cancelled(lister->cancellable); i++) {
        const char *path = paths->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            add_file(lister, path, entries);
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            add_folder(lister, path);
    }
}

SsFolderFiles ss_folder_list(const char *folder, SsArena *arena, GCancellable *cancellable)
{
    Lister lister = {arena, cancellable, {0}};
    add_folder(&lister, folder);
    return lister.files;
}

SsDocument *ss_folder_file_open(const SsFolderFile *file, GCancellable *cancellable, GError **error)
{
    if (file->error) {
        g_propagate_error(error, g_error_copy(file->error));
        return NULL;
    }
    g_autoptr(SsDocument) document =
        ss_document_open(file->path, cancellable, file->is_doubtful ? NULL : error);
    if (document && file->is_doubtful && document->kind != SS_DOCUMENT_DUMP_LOG)
        return NULL;
    return g_steal_pointer(&document);
}

GError *ss_folder_error_empty(void)
{
    return g_error_new_literal(SS_ERROR, SS_ERROR_USAGE,
                               _("this folder has no .ttir, .ttgir, .source or .mlir file, and no dump log"));
}
