#include "input/collection.h"

#include "input/folder.h"

static const char *keep(SsCollection *collection, char *text)
{
    return ss_arena_adopt(collection->arena, text, g_free);
}

static void add_document(SsCollection *collection, SsDocument *document)
{
    SsArena *arena = collection->arena;
    ss_arena_adopt(arena, ss_document_ref(document), (GDestroyNotify)ss_document_unref);
    guint first = collection->kernels.length;
    for (guint run = 0; run < document->run_results.length; run++) {
        const SsSection *result = ss_document_run_result(document, run);
        g_autofree char *tile = ss_section_tile(document, result);
        SsKernel *kernel = SS_PUSH(arena, collection->kernels);
        kernel->name =
            result->function ? result->function : keep(collection, g_path_get_basename(document->path));
        kernel->details = keep(collection, ss_kernel_details(NULL, tile));
    }
    SS_EACH (section, document->sections) {
        SsKernel *kernel = &collection->kernels.items[first + section->run];
        if (section == ss_document_run_result(document, section->run))
            kernel->main_stage = kernel->stages.length;
        SS_APPEND(arena, kernel->stages,
                  ((SsKernelStage){keep(collection, ss_section_title(section)), document->path, TRUE,
                                   section->is_unchanged, document, section}));
    }
}

/* A cache may hold thousands of entries, so their text is not kept. */
static void add_entry(SsCollection *collection, const SsCacheEntry *entry, const SsDocument *main_document)
{
    g_autofree char *tile =
        main_document ? ss_section_tile(main_document, ss_document_main_section(main_document)) : NULL;
    SsKernel kernel = {entry->name, keep(collection, ss_kernel_details(entry, tile)), {0}, entry->main_stage};
    SS_EACH (stage, entry->stages)
        SS_APPEND(collection->arena, kernel.stages,
                  ((SsKernelStage){.name = stage->name, .path = stage->path, .is_mlir = stage->is_mlir}));
    SS_APPEND(collection->arena, collection->kernels, kernel);
}

static void add_unreadable(SsCollection *collection, const char *path)
{
    SsKernel kernel = {keep(collection, g_filename_display_basename(path)), "", {0}, 0};
    SS_APPEND(collection->arena, kernel.stages,
              ((SsKernelStage){.name = kernel.name, .path = path, .is_mlir = TRUE}));
    SS_APPEND(collection->arena, collection->kernels, kernel);
}

static SsCollection *open_folder(const char *folder, GCancellable *cancellable, GError **error)
{
    g_autoptr(SsCollection) collection = ss_shared_new(sizeof(SsCollection));
    collection->is_folder = TRUE;
    SsFolderFiles files = ss_folder_list(folder, collection->arena, cancellable);
    SS_EACH (file, files) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(SsDocument) document = ss_folder_file_open(file, cancellable, &failure);
        if (file->entry)
            add_entry(collection, file->entry, document);
        else if (document)
            add_document(collection, document);
        else if (failure)
            add_unreadable(collection, file->path);
    }
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    if (collection->kernels.length == 0) {
        g_propagate_error(error, ss_folder_error_empty());
        return NULL;
    }
    return g_steal_pointer(&collection);
}

SsCollection *ss_collection_open(GFile *file, GCancellable *cancellable, GError **error)
{
    g_autofree char *path = g_file_get_path(file);
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        return open_folder(path, cancellable, error);
    g_autofree char *name = g_file_get_parse_name(file);
    g_autoptr(SsDocument) document = ss_document_open_file(file, name, cancellable, error);
    return document ? ss_collection_new(document) : NULL;
}

SsCollection *ss_collection_new(SsDocument *document)
{
    SsCollection *collection = ss_shared_new(sizeof(SsCollection));
    add_document(collection, document);
    return collection;
}

SsDocument *ss_kernel_stage_load(const SsKernelStage *stage, const SsSection **section,
                                 GCancellable *cancellable, GError **error)
{
    SsDocument *document = stage->document ? ss_document_ref(stage->document)
                                           : ss_document_open(stage->path, cancellable, error);
    if (document)
        *section = stage->section ? stage->section : ss_document_main_section(document);
    return document;
}
