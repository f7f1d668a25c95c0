#include "input/document.h"

#include <gio/gunixinputstream.h>
#include <unistd.h>

#include "trace/input.h"

SsDocument *ss_document_new(const char *path, char *text, G_GNUC_UNUSED GError **error)
{
    SsDocument *document = g_atomic_rc_box_new0(SsDocument);
    document->arena = ss_arena_new();
    document->path = ss_arena_adopt(document->arena, g_utf8_make_valid(path, -1), g_free);
    document->text = ss_arena_adopt(document->arena, text, g_free);
    SS_PUSH(document->arena, document->sections)->length = strlen(text);
    return document;
}

SsDocument *ss_document_read(const char *path, GInputStream *stream, GCancellable *cancellable,
                             GError **error)
{
    char *text = ss_input_read(stream, cancellable, error);
    return text ? ss_document_new(path, text, error) : NULL;
}

SsDocument *ss_document_open(const char *path, GCancellable *cancellable, GError **error)
{
    if (g_str_equal(path, "-")) {
        g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, FALSE);
        return ss_document_read("<stdin>", stream, cancellable, error);
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    return stream ? ss_document_read(path, G_INPUT_STREAM(stream), cancellable, error) : NULL;
}

SsDocument *ss_document_ref(SsDocument *document)
{
    return g_atomic_rc_box_acquire(document);
}

static void clear_document(void *document)
{
    ss_arena_free(((SsDocument *)document)->arena);
}

void ss_document_unref(SsDocument *document)
{
    g_atomic_rc_box_release_full(document, clear_document);
}

const SsSection *ss_document_section(const SsDocument *document, guint number)
{
    SS_EACH (section, document->sections)
        if (section->number == number)
            return section;
    return NULL;
}

const SsSection *ss_document_main_section(const SsDocument *document)
{
    return document->sections.items;
}

SsJob ss_document_job(const SsDocument *document, const SsSection *section, const SsJob *options,
                      SsArena *arena)
{
    SsJob job = *options;
    job.path = document->path;
    job.text = ss_arena_strndup(arena, document->text + section->start, section->length);
    job.lines_before = section->lines_before;
    return job;
}
