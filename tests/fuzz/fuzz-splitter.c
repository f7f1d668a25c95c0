/* The sections of a rank are in order, do not overlap, and know their lines. */
#include "harness.h"
#include "input/collection.h"
#include "input/section-text.h"
#include "model/diagnostic.h"

static guint count_lines(const char *text, gsize length)
{
    guint lines = 0;
    for (gsize i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

void try_input(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsDocument) document = ss_document_new("input", g_strdup(text), &error);
    if (!document) {
        g_assert_nonnull(error);
        return;
    }
    text = document->text;
    gsize end = 0;
    SS_EACH (section, document->sections) {
        if (section > document->sections.items && section->rank == section[-1].rank)
            g_assert_cmpuint(section->span.start, >=, end);
        end = section->span.start + section->span.length;
        g_assert_cmpuint(end, <=, strlen(text));
        g_assert_cmpuint(section->lines_before, ==, count_lines(text, section->span.start));
        g_assert_cmpuint(ss_document_run_result(document, section->run)->run, ==, section->run);
        SsJob job = ss_document_job(document, section, &(SsJob){0}, document->arena);
        g_assert_true(g_utf8_validate(job.text, -1, NULL));
        g_assert_cmpuint(count_lines(job.text, strlen(job.text)), ==,
                         count_lines(text + section->span.start, section->span.length));
        g_assert_true(ss_sections_have_same_text(document, section, section));
        g_autofree char *excerpt = ss_input_excerpt(text, section->lines_before + 1, end % 100);
        g_assert_nonnull(excerpt);
    }
    g_autoptr(SsCollection) collection = ss_collection_new(document);
    SS_EACH (kernel, collection->kernels) {
        g_assert_cmpuint(kernel->main_stage, <, kernel->stages.length);
        g_assert_true(g_utf8_validate(kernel->name, -1, NULL));
    }
}
