/* Measures the reader on other people's files: how many sections open, and print back unchanged. */
#include <stdio.h>

#include "input/document.h"
#include "round-trip.h"

static char *output_folder;
static gboolean without_gpu_rows;

static const GOptionEntry OPTIONS[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_folder,
     "Save each section as N.in and its reprint as N.out", "DIR"},
    {"without-gpu-rows", 0, 0, G_OPTION_ARG_NONE, &without_gpu_rows, "Forget the GPU dialects' syntax", NULL},
    G_OPTION_ENTRY_NULL,
};

static void save(const SsJob *job, const char *table, guint number)
{
    g_autofree char *fault = NULL;
    g_autofree char *printed = reprint(job->text, 0, table, (SsPrintOptions){.with_locations = TRUE}, &fault);
    g_autofree char *original = g_strdup_printf("// %s:%u\n%s", job->path, job->lines_before + 1, job->text);
    g_autofree char *in = g_strdup_printf("%s/%u.in", output_folder, number);
    g_autofree char *out = g_strdup_printf("%s/%u.out", output_folder, number);
    if (!g_file_set_contents(in, original, -1, NULL) ||
        (printed && !g_file_set_contents(out, printed, -1, NULL)))
        g_error("cannot write to %s", output_folder);
}

int main(int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new("FILE...");
    g_option_context_add_main_entries(context, OPTIONS, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL))
        return 2;
    g_autofree char *table = without_gpu_rows ? table_without_gpu_dialects() : NULL;
    guint sections = 0;
    guint failures = 0;
    for (char **path = argv + 1; *path; path++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(SsDocument) document = ss_document_open(*path, NULL, &error);
        if (!document) {
            printf("%s: %s\n", *path, error->message);
            sections++;
            failures++;
            continue;
        }
        SS_EACH (section, document->sections) {
            g_autoptr(SsArena) arena = ss_arena_new();
            SsJob job = ss_document_job(document, section, &(SsJob){0}, arena);
            g_autofree char *fault = round_trip_fault(job.text, job.lines_before, table);
            if (fault)
                printf("%s (section %u, line %u): %s\n", *path, section->number, job.lines_before + 1, fault);
            if (output_folder)
                save(&job, table, sections);
            sections++;
            failures += fault != NULL;
        }
    }
    printf("%u of %u sections open and print back unchanged\n", sections - failures, sections);
    return failures > 0;
}
