/* Holds the kernels in kernels/ against the comments beside their accesses, and runs them before and after.
 *
 * A comment lists statements with "; " between them; describe() has all that can be made, and "!" denies one.
 * "says=" needs only a part of a hint. The cause of a remark that is named must be on a line whose comment
 * ends in "cause". */
#include "client/check-client.h"
#include "client/client.h"
#include "model/catalogue.h"
#include "model/spelling.h"

static SsWorker *engine;

typedef struct {
    const char *folder;
    char **ir_lines;
    SsJob job;
    const SsTrace *tma; /* for Hopper, where a descriptor has only its contract to keep */
} Kernel;

static char *line_at(const Kernel *kernel, const SsPlace *place)
{
    if (!place->source.file)
        return g_strdup(kernel->ir_lines[place->line - 1]);
    g_autofree char *path = g_build_filename(kernel->folder, place->source.file, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return g_strdup(lines[place->source.line - 1]);
}

static void state(GPtrArray *statements, const char *name, const char *value)
{
    if (value)
        g_ptr_array_add(statements, name ? g_strconcat(name, "=", value, NULL) : g_strdup(value));
}

static void state_formula(GPtrArray *statements, const char *name, const SsFormula *formula)
{
    g_autofree char *text = ss_formula_to_string(formula);
    state(statements, name, text);
}

static void state_axes(GPtrArray *statements, const char *name, SsAxes axes, glong member, const char *absent)
{
    g_autofree char *list = ss_format_axes(axes, member, absent);
    state(statements, name, list);
}

static void state_remarks(GPtrArray *statements, const char *name, const Kernel *kernel,
                          const SsAccess *access)
{
    SS_EACH (remark, access->remarks) {
        g_autofree char *line = remark->cause.op ? line_at(kernel, &remark->cause) : g_strdup("cause");
        g_autofree char *misplaced =
            g_strdup_printf("%s, blaming %s in: %s", ss_code_name(remark->code), remark->cause.name, line);
        state(statements, name, g_str_has_suffix(line, "cause") ? ss_code_name(remark->code) : misplaced);
    }
}

/* Which remarks have a hint, and what each hint says. */
static void state_hints(GPtrArray *statements, const SsAccess *access)
{
    SS_EACH (remark, access->remarks) {
        g_autofree char *hint = ss_remark_hint(remark, SS_UNTRANSLATED);
        state(statements, "hint", hint ? ss_code_name(remark->code) : NULL);
        state(statements, "says", hint);
        state(statements, "fault", remark->kind == SS_REMARK_FAILURE ? ss_code_name(remark->code) : NULL);
        state(statements, "witness", ss_remark_argument(remark, "witness"));
    }
}

static void state_descriptor(GPtrArray *statements, const SsDescriptor *descriptor)
{
    state_formula(statements, "descriptor-base", descriptor->base);
    state_formula(statements, "descriptor-guard", descriptor->guard);
    state_formula(statements, "descriptor-if", descriptor->runs_if);
    state_axes(statements, "descriptor-shape", descriptor->axes, G_STRUCT_OFFSET(SsAxis, bound), "?");
    state_axes(statements, "descriptor-strides", descriptor->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    state_axes(statements, "descriptor-offsets", descriptor->axes, G_STRUCT_OFFSET(SsAxis, offset), "?");
}

/* A suggested assumption counts only if it makes the access eligible, and is then marked as assumed. */
static void state_suggestion(GPtrArray *statements, const Kernel *kernel, guint index, guint condition,
                             const char *assumption)
{
    SsJob job = kernel->job;
    job.assumptions = (SsStrings){&assumption, 1};
    g_autoptr(SsTrace) trace = ss_engine_trace(engine, &job, NULL, NULL, NULL, NULL);
    g_assert_nonnull(trace);
    const SsAccess *access = &trace->accesses.items[index];
    if (access->verdict == SS_ELIGIBLE && access->conditions.items[condition].state == SS_ASSUMED)
        state(statements, "try", assumption);
}

static GPtrArray *describe(const Kernel *kernel, const SsTrace *trace, const SsTrace *descriptors,
                           guint index)
{
    GPtrArray *statements = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    const SsAccess *access = &trace->accesses.items[index];
    state(statements, NULL, "cause");
    state(statements, NULL, ss_raise_names[access->raise]);
    state(statements, NULL, ss_verdict_names[access->verdict]);
    state(statements, NULL, ss_order_names[access->order]);
    state(statements, "descriptor", ss_raise_names[descriptors->accesses.items[index].raise]);
    state(statements, "tma", ss_raise_names[kernel->tma->accesses.items[index].raise]);
    state_formula(statements, "tma-guard", kernel->tma->accesses.items[index].descriptor.guard);
    state(statements, "name", access->name);
    state_formula(statements, "base", access->base);
    state(statements, "mask", ss_mask_kind_names[access->mask]);
    state_formula(statements, "guard", access->guard);
    state_formula(statements, "active-if", access->active_if);
    state_axes(statements, "strides", access->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    state_axes(statements, "offsets", access->axes, G_STRUCT_OFFSET(SsAxis, offset), "?");
    state_axes(statements, "lower", access->axes, G_STRUCT_OFFSET(SsAxis, lower_bound), "-");
    state_axes(statements, "bounds", access->axes, G_STRUCT_OFFSET(SsAxis, bound), "-");
    state_remarks(statements, "remark", kernel, access);
    state_remarks(statements, "descriptor-remark", kernel, &descriptors->accesses.items[index]);
    state_hints(statements, access);
    state_descriptor(statements, &access->descriptor);
    SS_EACH (condition, access->conditions) {
        state(statements, ss_code_name(condition->code), ss_condition_state_names[condition->state]);
        g_autofree char *needs = g_strconcat(ss_code_name(condition->code), " needs", NULL);
        state(statements, needs, condition->needed.english);
        state(statements, "witness", condition->witness.english);
        if (condition->assumption)
            state_suggestion(statements, kernel, index, condition - access->conditions.items,
                             condition->assumption);
    }
    return statements;
}

static gboolean hint_says(const GPtrArray *statements, const char *words)
{
    for (guint i = 0; i < statements->len; i++)
        if (g_str_has_prefix(statements->pdata[i], "says=") && strstr(statements->pdata[i], words))
            return TRUE;
    return FALSE;
}

static gboolean holds(const GPtrArray *statements, const char *expected)
{
    gboolean is_denied = expected[0] == '!';
    if (g_str_has_prefix(expected + is_denied, "says="))
        return hint_says(statements, strchr(expected, '=') + 1) != is_denied;
    if (!is_denied)
        return g_strv_contains((const char *const *)statements->pdata, expected);
    for (guint i = 0; i < statements->len; i++)
        if (g_str_has_prefix(statements->pdata[i], expected + 1))
            return FALSE;
    return TRUE;
}

/* Returns how many statements there were. */
static guint check_access(const Kernel *kernel, const SsTrace *trace, const SsTrace *descriptors, guint index)
{
    const SsAccess *access = &trace->accesses.items[index];
    g_autofree char *line = line_at(kernel, &access->place);
    const char *comment = strstr(line, access->place.source.file ? "  # " : "  // ");
    if (!comment || (access->direction == SS_STORE && strstr(line, "load(")))
        return 0;
    g_autoptr(GPtrArray) statements = describe(kernel, trace, descriptors, index);
    g_auto(GStrv) expected = g_strsplit(strchr(comment + 2, ' ') + 1, "; ", -1);
    for (char **each = expected; *each; each++) {
        g_autofree char *all = g_strjoinv("; ", (char **)statements->pdata);
        if (!holds(statements, *each)) {
            g_test_message("%s: expected '%s', but found: %s", access->id, *each, all);
            g_test_fail();
        }
    }
    return g_strv_length(expected);
}

static void check_rewrite(const Kernel *kernel, SsStage stage, const char *name)
{
    SsJob job = kernel->job;
    job.stage = stage;
    g_autoptr(GError) error = NULL;
    g_autoptr(SsOutcome) outcome =
        ss_engine_check(engine, &job, &(SsCheckRequest){.moment = SS_LAST_MOMENT}, NULL, &error);
    g_assert_no_error(error);
    SS_EACH (each, outcome->kernels)
        if (each->status != SS_CHECK_SAME)
            g_test_fail_printf("%s as %s: %s", name, ss_stage_names[stage], each->finding.message);
    g_assert_cmpuint(outcome->kernels.length, >, 0);
}

static SsTrace *trace_to(const Kernel *kernel, SsStage stage)
{
    SsJob job = kernel->job;
    job.stage = stage;
    g_autoptr(GError) error = NULL;
    SsTrace *trace = ss_engine_trace(engine, &job, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(trace->errors.length ? trace->errors.items[0].message : NULL, ==, NULL);
    g_assert_null(ss_trace_failure(trace));
    return trace;
}

static gboolean always_overflows(const SsTrace *trace)
{
    SS_EACH (access, trace->accesses)
        if (ss_access_fault(access) && ss_access_fault(access)->code == SS_CODE_OFFSET_OVERFLOWS)
            return TRUE;
    return FALSE;
}

static void test_file(const void *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) sections = g_strsplit(text, "// -----\n", -1);
    for (char **section = sections; *section; section++) {
        g_auto(GStrv) lines = g_strsplit(*section, "\n", -1);
        Kernel kernel = {folder, lines, {.path = path, .text = *section}, NULL};
        Kernel on_hopper = kernel;
        on_hopper.job.target = SS_TARGET_HOPPER;
        g_autoptr(SsTrace) tma = trace_to(&on_hopper, SS_STAGE_DESCRIPTORS);
        kernel.tma = tma;
        g_autoptr(SsTrace) trace = trace_to(&kernel, SS_STAGE_BLOCK_POINTERS);
        g_autoptr(SsTrace) descriptors = trace_to(&kernel, SS_STAGE_DESCRIPTORS);
        guint statements = 0;
        for (guint i = 0; i < trace->accesses.length; i++)
            statements += check_access(&kernel, trace, descriptors, i);
        g_assert_cmpuint(statements, >, 0);
        /* No launch of it can be compared. */
        if (always_overflows(trace))
            continue;
        check_rewrite(&kernel, SS_STAGE_BLOCK_POINTERS, trace->accesses.items[0].function);
        check_rewrite(&kernel, SS_STAGE_DESCRIPTORS, trace->accesses.items[0].function);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    engine = ss_engine_new();
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "kernels", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *test = g_strconcat("/kernels/", name, NULL);
        if (g_str_has_suffix(name, "ir"))
            g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_file, g_free);
    }
    int status = g_test_run();
    ss_worker_free(engine);
    return status;
}
