#include "input/folder.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/decode.h"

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
    if (!suffix || !(is_doubtful || g_strv_contains(IR_SUFFIXES, suffix)))
        return;
    /* A pipe would hang us. A broken link is listed, and fails to open. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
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

/* Triton writes each file in a tmp.pid_ folder first, macOS adds ._ files to archives, and Emacs locks a file
 * with a broken .# link. */
static gboolean is_clutter(const char *name)
{
    return g_str_equal(name, ".git") || g_str_has_prefix(name, "tmp.pid_") || g_str_has_prefix(name, "._") ||
           g_str_has_prefix(name, ".#");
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
        if (!is_clutter(name))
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

/* For a file that did not open. FALSE only if all of it can be searched, and it has no dump's header. */
static gboolean may_hold_dumps(const char *path)
{
    static const char header[] = "// IR Dump ";
    static const char utf16_header[] = "I\0R\0 \0D\0u\0m\0p";
    static const char gzip_magic[] = "\x1f\x8b";
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || g_mapped_file_get_length(file) > SS_MAX_INPUT_BYTES)
        return TRUE;
    const char *data = g_mapped_file_get_contents(file);
    gsize size = g_mapped_file_get_length(file);
    if (size < strlen(header))
        return FALSE;
    return memcmp(data, gzip_magic, strlen(gzip_magic)) == 0 || memmem(data, size, header, strlen(header)) ||
           memmem(data, size, utf16_header, sizeof utf16_header - 1);
}

SsDocument *ss_folder_file_open(const SsFolderFile *file, GCancellable *cancellable, GError **error)
{
    if (file->error) {
        g_propagate_error(error, g_error_copy(file->error));
        return NULL;
    }
    if (!file->is_doubtful)
        return ss_document_open(file->path, cancellable, error);
    g_autoptr(GError) failure = NULL;
    g_autoptr(SsDocument) document = ss_document_open(file->path, cancellable, &failure);
    if (failure && may_hold_dumps(file->path))
        g_propagate_error(error, g_steal_pointer(&failure));
    return document && document->kind == SS_DOCUMENT_DUMP_LOG ? g_steal_pointer(&document) : NULL;
}

GError *ss_folder_error_empty(void)
{
    return g_error_new_literal(SS_ERROR, SS_ERROR_USAGE,
                               _("this folder has no .ttir, .ttgir, .source or .mlir file, and no dump log"));
}
