/* The closed form must agree with the interpreter, run over the whole grid with none of the shortcuts of
 * engine/launches: on buffers that just hold what is touched, and on buffers one element shorter.
 *
 * Arguments are more kernels to try, each with its NAME.launch.json. */
#include "../property/cases.h"
#include "../property/generator.h"
#include "engine/interpreter/invent.h"
#include "engine/launches/settle.h"

enum { USUAL_CASES = 100, LAUNCHES = 4, WORK = 1 << 22, FILE_WORK = 1 << 29, MOST_DATA = 1 << 14 };

typedef struct {
    guint launches, too_large;
    guint bounds[SS_BOUNDS_OUTSIDE + 1];
    guint overflows;
} Tally;

typedef struct {
    SsAnalysis *analysis;
    SsMachine *machine;
    SsReplayer *replayer;
    SsSettlements questions;
    gint64 work;
    /* What the last run of a whole grid saw: */
    gboolean *was_outside; /* by the number of an access */
    gint64 *elements;      /* that each argument's buffer must have */
    gboolean has_overflowed;
} Subject;

static void observe(SsMachine *machine, const SsInstruction *instruction, void *data)
{
    Subject *subject = data;
    const SsLaunch *launch = machine->launch;
    const SsFootprint *footprint = instruction->footprint;
    SS_EACH (result, instruction->out)
        for (guint i = 0; (*result)->type->kind == SS_TYPE_INTEGER && i < (*result)->count; i++)
            subject->has_overflowed |= ((*result)->taints[i] & SS_TAINT_OVERFLOW) != 0;
    for (guint i = 0; footprint && i < footprint->count; i++) {
        if (!footprint->active[i])
            continue;
        const SsLaunchArgument *buffer = ss_launch_buffer_at(launch, footprint->addresses[i]);
        gint64 offset =
            buffer ? (gint64)(footprint->addresses[i] - ss_launch_buffer_start(launch, buffer)) : -1;
        gint64 bytes = buffer ? ss_type_element_bytes(buffer->element) : 1;
        gint64 needed = (offset + footprint->bytes + bytes - 1) / bytes;
        subject->was_outside[instruction->op->access] |= offset < 0 || needed > buffer->elements;
        if (buffer) {
            gint64 *most = &subject->elements[buffer - launch->arguments.items];
            *most = MAX(*most, needed);
        }
    }
}

static gboolean run_grid(Subject *subject, const SsLaunch *launch)
{
    SsArena *arena = subject->analysis->arena;
    SsLaunch *endless = ss_launch_copy(arena, launch);
    endless->is_made_up = TRUE;
    subject->was_outside = SS_NEW_ARRAY(arena, gboolean, subject->questions.length + 1);
    subject->elements = SS_NEW_ARRAY(arena, gint64, launch->arguments.length + 1);
    subject->has_overflowed = FALSE;
    if (ss_launch_programs(launch) * 64 > WORK)
        return FALSE;
    ss_machine_start(subject->machine, endless, subject->work);
    for (gint64 z = 0; z < launch->grid[2]; z++)
        for (gint64 y = 0; y < launch->grid[1]; y++)
            for (gint64 x = 0; x < launch->grid[0]; x++)
                if (!ss_machine_run(subject->machine, (gint64[]){x, y, z}))
                    return FALSE;
    return TRUE;
}

/* After run_grid() on the same launch. */
static char *find_disagreement(Subject *subject, const SsLaunch *launch, SsSettleMeans means, Tally *tally)
{
    SsArena *arena = subject->analysis->arena;
    SsSettlements answers = subject->questions;
    answers.items = ss_arena_copy(arena, answers.items, answers.length * sizeof(SsSettlement));
    ss_settle(subject->replayer, launch, ss_hardware(launch->seed % 2 ? SS_TARGET_HOPPER : SS_TARGET_PVC),
              means, answers);
    tally->launches++;
    SS_EACH (answer, answers) {
        const SsIrOp *op = answer->tile->access.op;
        const SsLaunchResult *result = &answer->result;
        SsBounds truth = subject->was_outside[op->access] ? SS_BOUNDS_OUTSIDE : SS_BOUNDS_INSIDE;
        gboolean is_false_alarm = result->overflow == SS_WRAP_CONFIRMED && !subject->has_overflowed;
        tally->bounds[result->bounds]++;
        tally->overflows += result->overflow == SS_WRAP_CONFIRMED;
        if (!is_false_alarm && (result->bounds == SS_BOUNDS_UNKNOWN || result->bounds == truth))
            continue;
        g_autofree char *arguments = ss_parameters_format(ss_launch_describe(arena, launch));
        return g_strdup_printf("line %u is %s%s, but the interpreter has it %s\n  with %s, grid (%d, %d, %d)",
                               op->line, ss_bounds_names[result->bounds],
                               is_false_alarm ? " and overflows" : "", ss_bounds_names[truth], arguments,
                               (int)launch->grid[0], (int)launch->grid[1], (int)launch->grid[2]);
    }
    return NULL;
}

typedef enum { NO_CONTENTS, RANGES, DATA } Recorded;

/* The contents stay the seeded ones; only what the launch tells of them changes. */
static void record_contents(SsArena *arena, SsLaunch *launch, SsLaunchArgument *buffer, Recorded recorded)
{
    if (buffer->data.length) {
        buffer->data.length = MIN(buffer->data.length, buffer->elements);
        return;
    }
    if (buffer->element->kind != SS_TYPE_INTEGER || recorded == NO_CONTENTS)
        return;
    buffer->has_range = TRUE;
    for (gint64 i = 0; recorded == DATA && buffer->elements <= MOST_DATA && i < buffer->elements; i++) {
        guint64 address = ss_launch_buffer_start(launch, buffer) + i * ss_type_element_bytes(buffer->element);
        SS_APPEND(arena, buffer->data,
                  ss_sign_extend(ss_launch_seeded_lane(launch, buffer, buffer->element, address),
                                 buffer->element->bits));
    }
}

static char *find_with_tight_buffers(Subject *subject, const SsLaunch *launch, Recorded recorded,
                                     Tally *tally)
{
    SsArena *arena = subject->analysis->arena;
    const gint64 *needed = subject->elements;
    char *fault = NULL;
    for (gint64 shortage = 0; shortage <= 1 && !fault; shortage++) {
        SsLaunch *cut = ss_launch_copy(arena, launch);
        cut->is_made_up = FALSE;
        SS_EACH (buffer, cut->arguments)
            if (buffer->element) {
                gint64 tight = MIN(needed[buffer - cut->arguments.items], G_GINT64_CONSTANT(1) << 40);
                buffer->elements = MAX(tight - shortage, MAX(buffer->value, 0));
                record_contents(arena, cut, buffer, recorded);
            }
        if (run_grid(subject, cut))
            fault = find_disagreement(subject, cut, SS_SETTLE_BY_CLOSED_FORM, tally);
        if (!fault && !subject->machine->stop.kind)
            fault = find_disagreement(subject, cut, SS_SETTLE_FREELY, &(Tally){0});
    }
    return fault;
}

static void open_subject(Subject *subject, SsModule *module, gint64 work)
{
    SsIrOps accesses = ss_number_accesses(module);
    SsAnalysis *analysis = ss_analyze(module, (SsStrings){0}, NULL, NULL, NULL);
    const SsIrOp *kernel = ss_module_kernels(analysis->arena, module).items[0];
    *subject = (Subject){.analysis = analysis,
                         .machine = ss_machine_new(kernel, SS_MACHINE_LENIENT),
                         .replayer = ss_replayer_new(analysis, kernel),
                         .work = work};
    subject->machine->observer = (SsObserver){.ran = observe, .data = subject};
    SS_EACH (op, accesses) {
        SsIrAccess access;
        ss_op_as_access(*op, &access);
        const SsTile *tile = ss_plan_tile(analysis, &access);
        SS_APPEND(analysis->arena, subject->questions, ((SsSettlement){.tile = tile, .guard = tile->guard}));
    }
}

static void close_subject(Subject *subject)
{
    ss_replayer_free(subject->replayer);
    ss_machine_free(subject->machine);
    ss_analysis_free(subject->analysis);
}

static char *find_in_generated(guint seed, void *tally)
{
    g_autofree char *text = generate_kernel(seed, seed % 2);
    g_autoptr(SsModule) module = read_kernel(text);
    Subject subject;
    open_subject(&subject, module, WORK);
    SsArena *arena = subject.analysis->arena;
    SsInventor *inventor = ss_inventor_new(arena, subject.machine, NULL, (SsPremises){0}, seed);
    char *fault = NULL;
    for (guint i = 0; i < LAUNCHES && !fault; i++) {
        SsLaunch *launch = NULL;
        /* The inventor takes its kinds of launch in turn, and all should be met. */
        for (guint skipped = 0; skipped <= seed % 3; skipped++) {
            launch = ss_inventor_next(inventor);
            ss_inventor_succeeded(inventor, launch, FALSE);
        }
        launch = ss_launch_copy(arena, launch);
        for (guint axis = 0; axis < SS_GRID_AXES; axis++)
            launch->grid[axis] =
                1 + (gint64)(ss_scramble(seed, i * SS_GRID_AXES + axis) % (4 - axis - (axis > 0)));
        if (run_grid(&subject, launch))
            fault = find_with_tight_buffers(&subject, launch, (seed + i) % (DATA + 1), tally);
    }
    close_subject(&subject);
    return fault;
}

static void show_tally(const char *what, const Tally *tally)
{
    g_test_message(
        "%s: %u launches (%u more are too large to run); %u inside, %u outside, %u unknown, %u overflows",
        what, tally->launches, tally->too_large, tally->bounds[SS_BOUNDS_INSIDE],
        tally->bounds[SS_BOUNDS_OUTSIDE], tally->bounds[SS_BOUNDS_UNKNOWN], tally->overflows);
}

static void test_generated(void)
{
    Tally tally = {0};
    guint cases = try_cases(USUAL_CASES, find_in_generated, &tally);
    show_tally("closed form", &tally);
    if (cases >= USUAL_CASES) {
        g_assert_cmpuint(tally.bounds[SS_BOUNDS_INSIDE], >, tally.bounds[SS_BOUNDS_UNKNOWN]);
        g_assert_cmpuint(tally.bounds[SS_BOUNDS_OUTSIDE], >, cases);
    }
}

static char *read_text(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void test_file(const void *path)
{
    g_autofree char *stem = g_strndup(path, strrchr(path, '.') - (const char *)path);
    g_autofree char *launch_path = g_strconcat(stem, ".launch.json", NULL);
    g_autofree char *text = read_text(path);
    g_autofree char *launch_text = read_text(launch_path);
    g_autoptr(SsModule) module = read_kernel(text);
    Subject subject;
    open_subject(&subject, module, FILE_WORK);
    SsLaunches launches = {0};
    g_assert_true(ss_launches_read(subject.analysis->arena, subject.machine->kernel, launch_text, &launches,
                                   &(SsDiagnostic){0}));
    Tally given = {0}, tight = {0};
    SS_EACH (launch, launches) {
        if (!run_grid(&subject, *launch)) {
            given.too_large++;
            continue;
        }
        g_autofree char *as_given = find_disagreement(&subject, *launch, SS_SETTLE_FREELY, &given);
        g_autofree char *when_tight = find_with_tight_buffers(&subject, *launch, NO_CONTENTS, &tight);
        g_assert_cmpstr(as_given, ==, NULL);
        g_assert_cmpstr(when_tight, ==, NULL);
    }
    show_tally("as given", &given);
    show_tally("closed form", &tight);
    g_assert_cmpuint(given.launches, >, 0);
    close_subject(&subject);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/closed-form/generated", test_generated);
    add_file_tests("/closed-form/file/", argv + 1, test_file);
    return g_test_run();
}
