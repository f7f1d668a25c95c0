/* The comments at the top of a printed module. */
#include "engine/passes/passes.h"

/* A name from the input may hold a line break, which would end the comment. */
static void add_comment(GString *out, char *text)
{
    g_string_append_printf(out, "// %s\n", g_strdelimit(text, "\r\n\v\f", ' '));
    g_free(text);
}

static void add_block_op(GString *out, const SsAccess *access)
{
    gboolean is_first = TRUE;
    SS_EACH (condition, access->conditions) {
        if (condition->state != SS_ASSUMED)
            continue;
        if (is_first)
            add_comment(out, g_strdup_printf("The 2D block op of %s (line %u) assumes:", access->id,
                                             access->place.line));
        add_comment(out, g_strdup_printf("  %s: %s (found: %s)", ss_code_name(condition->code),
                                         condition->needed.english, condition->found.english));
        is_first = FALSE;
    }
}

char *ss_run_premises(const SsRun *run)
{
    GString *out = g_string_new(NULL);
    if (ss_run_has_rewritten(run))
        SS_EACH (assumption, run->job->assumptions)
            add_comment(out, g_strdup_printf("Assumes %s", *assumption));
    SS_EACH (access, run->trace->accesses)
        SS_EACH (remark, access->remarks)
            if (remark->code == SS_CODE_BLOCK_OP)
                add_block_op(out, access);
    return g_string_free(out, FALSE);
}
