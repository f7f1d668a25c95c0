/* The comments at the top of a printed module. */
#include "engine/passes/passes.h"

/* A name from the input may hold a line break, which would end the comment. */
static void add_comment(GString *out, char *text)
{
    g_string_append_printf(out, "// %s\n", g_strdelimit(text, "\r\n\v\f", ' '));
    g_free(text);
}

char *ss_run_premises(const SsRun *run)
{
    GString *out = g_string_new(NULL);
    if (ss_run_has_rewritten(run))
        SS_EACH (assumption, run->job->assumptions)
            add_comment(out, g_strdup_printf("Assumes %s", *assumption));
    return g_string_free(out, FALSE);
}
