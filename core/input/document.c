#include "input/document.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/error.h"
#include "client/client.h"
#include "input/block-calls.h"
#include "input/cache-entry.h"
#include "input/nul-bytes.h"
#include "input/section-text.h"
#include "input/split.h"
#include "model/decode.h"

enum { FIRST_TRY_BYTES = 1 << 20, TRY_GROWTH = 4 };

/* Blank lines stand for the rest of the file that the input came from, so that its lines keep their numbers.
 */
static gboolean unpack_review(SsDocument *document, GError **error)
{
    document->review = ss_review_parse(document->arena, document->text, error);
    if (!document->review)
        return FALSE;
    g_autofree char *blank_lines = g_strnfill(document->review->job.lines_before, '\n');
    document->text =
        ss_arena_adopt(document->arena, g_strconcat(blank_lines, document->review->job.text, NULL), g_free);
    return TRUE;
}

gboolean ss_section_check_unmixed(const SsSection *section, GError **error)
{
    if (section->is_mixed)
        g_set_error_literal(
            error, SS_ERROR, SS_ERROR_INPUT,
            _("the lines of several ranks or processes are interleaved, and no prefix tells them apart; "
              "label each line with its rank, or give each rank a file of its own"));
    return !section->is_mixed;
}

/* Fails if mixing has left no section whole. */
static gboolean check_unmixed(const SsDocument *document, GError **error)
{
    const SsSection *worst = document->sections.items;
    SS_EACH (section, document->sections) {
        if (!section->is_mixed && !section->is_cut)
            return TRUE;
        worst = section->is_mixed ? section : worst;
    }
    return ss_section_check_unmixed(worst, error);
}

SsDocument *ss_document_new(const char *path, char *text, GError **error)
{
    g_autoptr(SsDocument) document = ss_shared_new(sizeof(SsDocument));
    document->path = ss_arena_adopt(document->arena, g_utf8_make_valid(path, -1), g_free);
    document->text = ss_arena_adopt(document->arena, text, g_free);
    g_auto(SsDecoration) decoration = ss_remove_decoration(text);
    document->may_have_ranks = decoration.may_have_ranks;
    if (ss_is_review(text) && !unpack_review(document, error))
        return NULL;
    /* The input in a review had its prefixes blanked before it was saved. */
    if (document->review)
        g_array_set_size(decoration.prefixes, 0);
    ss_document_split(document, &decoration);
    if (document->sections.length == 0) {
        ss_explain_foreign(text, strlen(text), NULL, error);
        return NULL;
    }
    ss_document_find_runs(document);
    if (!check_unmixed(document, error))
        return NULL;
    ss_document_find_block_calls(document);
    return g_steal_pointer(&document);
}

static char *text_of(GString **bytes, GCancellable *cancellable, GError **error)
{
    if (ss_input_is_bytecode((*bytes)->str, (*bytes)->len)) {
        g_autoptr(GBytes) bytecode = g_string_free_to_bytes(g_steal_pointer(bytes));
        g_autoptr(SsWorker) engine = ss_engine_new();
        return ss_engine_disassemble(engine, bytecode, cancellable, error);
    }
    g_autoptr(GError) cause = NULL;
    char *text = ss_input_decode(bytes, &cause);
    if (!text)
        ss_explain_foreign((*bytes)->str, (*bytes)->len, cause->message, error);
    return text;
}

SsDocument *ss_document_read(const char *path, GInputStream *stream, GCancellable *cancellable,
                             GError **error)
{
    g_autoptr(GString) bytes = ss_read_past_nul_bytes(stream, cancellable, error);
    char *text = bytes ? text_of(&bytes, cancellable, error) : NULL;
    return text ? ss_document_new(path, text, error) : NULL;
}

/* A kernel that was compiled for an earlier GPU says nothing of what Hopper's compiler does. */
static gboolean is_compiled_for_tma(const SsCacheEntry *entry)
{
    enum { FIRST_WITH_TMA = 90 };
    return entry && entry->target && g_str_has_prefix(entry->target, "cuda:") &&
           g_ascii_strtoull(entry->target + strlen("cuda:"), NULL, 10) >= FIRST_WITH_TMA;
}

/* What the other files of its cache entry say about it. */
static void read_beside(SsDocument *document, GFile *file, GCancellable *cancellable)
{
    const char *path = g_file_peek_path(file);
    const SsCacheEntry *entry = path ? ss_cache_entry_of(path, document->arena) : NULL;
    document->triton = entry ? entry->triton : SS_TRITON_AS_INPUT;
    document->num_warps = entry ? entry->num_warps : 0;
    /* One .llir is the outcome of one compilation. */
    if (document->kind == SS_DOCUMENT_DUMP_LOG || document->run_results.length > 1)
        return;
    SsBlockCalls beside = ss_block_calls_beside(file, document->arena, cancellable);
    if (beside.vendor != SS_VENDOR_NVIDIA || beside.calls.length || is_compiled_for_tma(entry))
        document->block_calls[0] = beside;
}

SsDocument *ss_document_open_file(GFile *file, const char *path, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    SsDocument *document = stream ? ss_document_read(path, G_INPUT_STREAM(stream), cancellable, error) : NULL;
    if (document)
        read_beside(document, file, cancellable);
    return document;
}

SsDocument *ss_document_open(const char *path, GCancellable *cancellable, GError **error)
{
    if (g_str_equal(path, "-")) {
        g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, FALSE);
        return ss_document_read("<stdin>", stream, cancellable, error);
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return ss_document_open_file(file, path, cancellable, error);
}

/* Of the whole lines among a file's first `size` bytes. NULL for any failure. */
static SsDocument *open_start(GFile *file, const char *path, gsize size)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
    g_autoptr(GString) bytes = g_string_sized_new(size);
    if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes->str, size, &size, NULL, NULL))
        return NULL;
    const char *last_newline = memrchr(bytes->str, '\n', size);
    g_string_set_size(bytes, last_newline ? last_newline + 1 - bytes->str : 0);
    char *text = ss_input_decode(&bytes, NULL);
    return text ? ss_document_new(path, text, NULL) : NULL;
}

/* Once the next section has started, only the later dumps of Intel's compiler bear on this one, and the
 * later lines of its rank. */
static gboolean is_enough_for(const SsDocument *start, guint number)
{
    if (start->may_have_ranks)
        return FALSE;
    const SsSection *last = &start->sections.items[start->sections.length - 1];
    const SsSection *wanted = ss_document_section(start, number);
    gboolean is_intel = FALSE;
    SS_EACH (section, start->sections)
        is_intel |= ss_section_is_from_intel_pass(section);
    if (is_intel && wanted) {
        const SsBlockCalls *calls = &start->block_calls[wanted->run];
        return calls->vendor && !calls->has_only_loads && last->run != wanted->run;
    }
    return last->number > number;
}

static SsDocument *open_as_far_as(const char *path, int number, GError **error)
{
    GStatBuf status;
    gsize whole = number != SS_EVERY_SECTION && !g_str_equal(path, "-") && g_stat(path, &status) == 0
                      ? MIN(status.st_size, SS_MAX_INPUT_BYTES)
                      : 0;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    for (gsize size = FIRST_TRY_BYTES; size * TRY_GROWTH <= whole; size *= TRY_GROWTH) {
        g_autoptr(SsDocument) start = open_start(file, path, size);
        if (start && is_enough_for(start, number)) {
            read_beside(start, file, NULL);
            return g_steal_pointer(&start);
        }
    }
    return ss_document_open(path, NULL, error);
}

SsDocument *ss_document_open_section(const char *path, int number, GError **error)
{
    g_autoptr(SsDocument) document = open_as_far_as(path, number, error);
    const SsSection *section =
        document && number != SS_EVERY_SECTION ? ss_document_section(document, number) : NULL;
    return !section || ss_section_check_unmixed(section, error) ? g_steal_pointer(&document) : NULL;
}

const SsSection *ss_document_section(const SsDocument *document, guint number)
{
    SS_EACH (section, document->sections)
        if (section->number == number)
            return section;
    return NULL;
}

const SsSection *ss_document_run_result(const SsDocument *document, guint run)
{
    return &document->sections.items[document->run_results.items[run]];
}

const SsSection *ss_document_main_section(const SsDocument *document)
{
    for (guint run = 0; run < document->run_results.length; run++)
        if (!ss_document_run_result(document, run)->is_mixed)
            return ss_document_run_result(document, run);
    return ss_document_run_result(document, 0);
}

char *ss_section_title(const SsSection *section)
{
    if (section->made_by)
        /* Translators: %s is the name of a compiler's pass. */
        return g_strdup_printf(_("after %s"), section->made_by);
    if (section->pass)
        return g_strdup_printf(_("before %s"), section->pass);
    return g_strdup_printf(_("section %u"), section->number);
}

SsJob ss_document_job(const SsDocument *document, const SsSection *section, const SsJob *options,
                      SsArena *arena)
{
    SsJob job = *options;
    job.path = document->path;
    job.text = ss_section_text(document, section, arena);
    job.block_calls = document->block_calls[section->run];
    job.input_num_warps = document->review ? document->review->job.input_num_warps : document->num_warps;
    job.input_triton = document->triton;
    job.lines_before = section->lines_before;
    return job;
}
