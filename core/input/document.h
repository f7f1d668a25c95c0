/* A file as users have it, cut into the modules that it holds. Cutting needs no parsing, so it is quick; each
 * section goes to the engine only when it is asked about. */
#pragma once

#include <gio/gio.h>

#include "model/review.h"

typedef enum {
    SS_DOCUMENT_MODULES,  /* one module, or a test file with several */
    SS_DOCUMENT_DUMP_LOG, /* a compiler's dump around each of its passes */
} SsDocumentKind;

/* Bytes of SsDocument.text. */
typedef struct {
    gsize start;
    gsize length;
} SsSpan;

/* Whole lines inside a section's span that are not its own. */
typedef struct {
    guint start;
    guint length;
    guint lines;
} SsGap;

typedef enum { SS_LEVEL_TTIR, SS_LEVEL_TTGIR, SS_LEVEL_LLVM } SsLevel;

typedef struct {
    guint number; /* from 0, as in reports and --section; sections without IR are counted but not listed */
    SsSpan span;
    SS_LIST(SsGap) gaps; /* other output, and the lines of other ranks */
    guint rank;          /* which process wrote it, from 0; one rank's sections all come before the next's */
    guint lines_before;
    const char *function; /* its first public function, else its first, or NULL */
    SsLevel level;
    gboolean has_module; /* not just bare functions */
    gboolean is_cut;     /* it ends with brackets open */
    gboolean is_mixed;   /* it or its run shares a prefix with what another process wrote meanwhile */
    guint run;           /* from 0; the dumps of one compilation share it, and no other sections do */
    /* In a dump log; else NULL, FALSE and 0: */
    const char *pass;        /* "tritongpu-coalesce" */
    gboolean is_after;       /* dumped after that pass, not before */
    const char *made_by;     /* the pass that ran last, or NULL if none has */
    gboolean is_unchanged;   /* the same text as the dump before it in its run */
    gboolean has_lost_loops; /* a pass before it has turned them into branches */
    guint stray_line;        /* the first line of other output inside its brackets, or 0 */
} SsSection;

typedef struct {
    SsArena *arena;
    const char *path; /* for messages; UTF-8 */
    const char *text; /* the whole file; all line numbers are lines of this */
    SsDocumentKind kind;
    SS_LIST(SsSection) sections; /* at least one */
    gboolean may_have_ranks;     /* its lines have prefixes that differ in more than the time */
    SsIds run_results;           /* for each run, an index into `sections` */
    SsBlockCalls *block_calls;   /* for each run, what its later stages show */
    SsTritonVersion triton;      /* of its cache entry */
    guint num_warps;             /* likewise, or 0 */
    const SsReview *review;      /* NULL unless the file is a saved review; `text` is then the input in it */
} SsDocument;

/* These fail with SS_ERROR_INPUT, saying what the file is instead, or with a G_IO_ERROR.
 * ss_document_new() takes over `text`, which is UTF-8. */
SsDocument *ss_document_new(const char *path, char *text, GError **error);
SsDocument *ss_document_read(const char *path, GInputStream *stream, GCancellable *cancellable,
                             GError **error);
SsDocument *ss_document_open_file(GFile *file, const char *path, GCancellable *cancellable, GError **error);
/* "-" is standard input. */
SsDocument *ss_document_open(const char *path, GCancellable *cancellable, GError **error);

enum { SS_EVERY_SECTION = -1 };

/* For one who needs only the section of that number, or SS_EVERY_SECTION. Of a large file, this may read just
 * the start; the sections after that one, and the results of runs, are then not those of the file. */
SsDocument *ss_document_open_section(const char *path, int number, GError **error);

/* Reference counted. A document does not change, so threads may share it. */
SS_DEFINE_SHARED(SsDocument, ss_document)

/* NULL if no section has that number. */
const SsSection *ss_document_section(const SsDocument *document, guint number);
/* Whether it is whole, and still Triton IR with loops. */
gboolean ss_section_may_be_result(const SsSection *section);
/* The one that stands for a run: its last dump that may, and has no stray line; else its first. */
const SsSection *ss_document_run_result(const SsDocument *document, guint run);
/* The one to show first: the result of the first run, of those that are not mixed. */
const SsSection *ss_document_main_section(const SsDocument *document);
/* "after cse", "before inline", "section 2"; translated. */
char *ss_section_title(const SsSection *section);
/* Fails with SS_ERROR_INPUT if it is mixed. */
gboolean ss_section_check_unmixed(const SsSection *section, GError **error);

/* `options` with the path, text and first line of `section`. The text lives in `arena`. */
SsJob ss_document_job(const SsDocument *document, const SsSection *section, const SsJob *options,
                      SsArena *arena);
