#include "engine/interpreter/invent.h"

#include <glib/gi18n.h>

enum { CHUNK = 16, LINE = 64, LARGEST_LOOP_BOUND = 1024, REPAIRS = 4, FIRST_REPAIRS = 40 };

typedef enum {
    EVEN,
    CHUNKED,
    RAGGED,
    TINY,
    ZERO,
    PITCH,
    PREFERRED,
    NEGATIVE,
    NEAR_CONSTANT,
    NEAR_ARGUMENT,
    EXTREME,
    NARROW,
    TIGHT_PITCH,
    ANY
} Flavour;

typedef struct {
    const char *name;
    Flavour sizes;
    Flavour strides;
    gboolean is_aligned;
    Flavour odd_one; /* of one argument; EVEN for none */
} Style;

static const Style STYLES[] = {
    {N_("even"), EVEN, PITCH, TRUE, EVEN},
    {N_("ragged"), RAGGED, PITCH, TRUE, EVEN},
    {N_("padded"), CHUNKED, PITCH, TRUE, EVEN},
    {N_("misaligned"), RAGGED, RAGGED, FALSE, EVEN},
    {N_("tiny"), TINY, TINY, FALSE, EVEN},
    {N_("empty"), CHUNKED, PITCH, TRUE, ZERO},
    {N_("negative"), CHUNKED, PITCH, TRUE, NEGATIVE},
    {N_("extreme"), CHUNKED, PITCH, TRUE, EXTREME},
    {N_("sliced"), CHUNKED, TIGHT_PITCH, FALSE, EVEN},
    {N_("narrow"), CHUNKED, PITCH, TRUE, NARROW},
    {N_("mixed"), ANY, ANY, FALSE, EVEN},
};

struct SsInventor {
    SsArena *arena;
    const SsIrOp *kernel;
    SsHeuristics heuristics;
    SsPremises premises;
    GRand *random;
    guint fresh_launches;
    gboolean has_succeeded;
    gboolean varies_next;
    SsLaunches promising;
    /* The launch that got furthest of those that stopped in a row, and what to change in it. */
    SsLaunch *stopped;
    gint64 progress;
    SsIds suspects;
    guint repairs;
};

SsInventor *ss_inventor_new(SsArena *arena, const SsMachine *before, const SsMachine *after,
                            SsPremises premises, guint seed)
{
    SsInventor *inventor = SS_NEW(arena, SsInventor);
    *inventor = (SsInventor){
        .arena = arena,
        .kernel = before->kernel,
        .heuristics = ss_find_heuristics(arena, before, after),
        .premises = premises,
        .random = ss_arena_adopt(arena, g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free)};
    return inventor;
}

const SsHeuristics *ss_inventor_heuristics(const SsInventor *inventor)
{
    return &inventor->heuristics;
}

static gint64 below(SsInventor *inventor, gint64 limit)
{
    return g_rand_int(inventor->random) % limit;
}

#define ONE_OF(inventor, list) ((list).items[below(inventor, (list).length)])

static gint64 round_up(gint64 number, gint64 multiple)
{
    gint64 rest = number % multiple;
    return rest > 0 && number <= G_MAXINT32 - multiple ? number + multiple - rest : number - rest;
}

static gboolean is_integer(const SsLaunchArgument *argument)
{
    return argument->parameter->type->kind == SS_TYPE_INTEGER && !argument->parameter->type->is_shaped;
}

static gboolean is_stride(const SsArgumentRole *role)
{
    return role->is_stride && !role->is_size;
}

/* At least as long as any row. */
static gint64 pitch(const SsInventor *inventor, const SsLaunch *launch, gint64 multiple)
{
    gint64 longest = inventor->heuristics.largest_tile_size;
    for (guint i = 0; i < launch->arguments.length; i++)
        if (is_integer(&launch->arguments.items[i]) && !is_stride(&inventor->heuristics.roles[i]))
            longest = MAX(longest, MIN(launch->arguments.items[i].value, G_MAXUINT16));
    return round_up(longest, multiple);
}

static gint64 draw_extreme(SsInventor *inventor, guint bits)
{
    static const gint64 EDGES[] = {1LL << 24, 1LL << 30,    G_MAXINT32, G_MININT32,
                                   1LL << 32, -(1LL << 32), 1LL << 36};
    enum { NARROW_EDGES = 4 };
    gint64 edge = EDGES[below(inventor, bits > 32 ? G_N_ELEMENTS(EDGES) : NARROW_EDGES)];
    gint64 distance = below(inventor, 2 * inventor->heuristics.largest_tile_size + 2);
    return edge == G_MAXINT32 ? edge - distance : edge + distance;
}

static gint64 draw(SsInventor *inventor, const SsLaunch *launch, guint index, Flavour flavour)
{
    const SsArgumentRole *role = &inventor->heuristics.roles[index];
    gint64 tile = ONE_OF(inventor, inventor->heuristics.tile_sizes);
    switch (flavour == ANY ? (Flavour)below(inventor, ANY) : flavour) {
    case EVEN:
        return inventor->heuristics.largest_tile_size * (1 + below(inventor, 3));
    case CHUNKED:
        return round_up(1 + below(inventor, MAX(3 * tile, 2 * LINE)), CHUNK);
    case TINY:
        return 1 + below(inventor, 4);
    case ZERO:
        return 0;
    case PITCH:
        return pitch(inventor, launch, LINE) + LINE * below(inventor, 3);
    case TIGHT_PITCH:
        return pitch(inventor, launch, CHUNK);
    case NARROW:
        return CHUNK >> below(inventor, 2);
    case PREFERRED:
        return role->has_preferred ? role->preferred : 1;
    case NEGATIVE:
        return below(inventor, 2) ? -1 - below(inventor, 2 * tile) : -CHUNK * (1 + below(inventor, 4));
    case NEAR_CONSTANT:
        return ONE_OF(inventor, inventor->heuristics.constants) + below(inventor, 3) - 1;
    case NEAR_ARGUMENT: {
        const SsLaunchArgument *other = &ONE_OF(inventor, launch->arguments);
        return (is_integer(other) ? ss_sign_extend(other->value, 48) : tile) + below(inventor, 3) - 1;
    }
    case EXTREME:
        return draw_extreme(inventor, launch->arguments.items[index].parameter->type->bits);
    default:
        return 1 + below(inventor, 3 * tile);
    }
}

static void set_integer(SsInventor *inventor, SsLaunch *launch, guint index, gint64 number)
{
    SsLaunchArgument *argument = &launch->arguments.items[index];
    const SsArgumentRole *role = &inventor->heuristics.roles[index];
    if (role->bounds_loop && !(role->has_preferred && number == role->preferred))
        number %= MAX(LARGEST_LOOP_BOUND, 4 * inventor->heuristics.largest_tile_size);
    guint bits = argument->parameter->type->bits;
    argument->value =
        bits == 1 ? -below(inventor, 2)
                  : ss_sign_extend(round_up(number, ss_parameter_multiple(argument->parameter)), bits);
}

/* A descriptor that is passed in keeps its contract. */
static void draw_view(SsInventor *inventor, SsLaunchArgument *argument)
{
    const SsType *block = argument->parameter->type->pointee;
    gint64 stride = 1;
    for (guint axis = block->rank; axis-- > 0;) {
        argument->shape[axis] = 1 + below(inventor, 3 * block->shape[axis]);
        argument->strides[axis] = stride;
        stride = round_up(MIN(stride, G_MAXINT32) * MIN(argument->shape[axis], G_MAXINT32), CHUNK);
    }
}

static void draw_other(SsInventor *inventor, SsLaunchArgument *argument, gboolean is_aligned)
{
    /* Loaded integers may be indices, lengths or offsets. */
    static const gint64 RANGES[][2] = {{0, 8}, {0, 8}, {0, 100}, {-8, 40}, {1, 3}};
    const gint64 *range = RANGES[below(inventor, G_N_ELEMENTS(RANGES))];
    argument->low = range[0];
    argument->high = range[1];
    if (ss_type_is_view(argument->parameter->type))
        draw_view(inventor, argument);
    else if (argument->element)
        argument->value =
            is_aligned ? 0 : below(inventor, CHUNK) * ss_parameter_multiple(argument->parameter);
    else if (argument->format)
        argument->value = ss_float_encode(argument->format, (double)(1 + below(inventor, 16)) / 8);
}

/* The first few programs, and those at the edge of what a size or a constant allows. */
static void draw_program(SsInventor *inventor, SsLaunch *launch)
{
    for (guint axis = 0; axis < SS_GRID_AXES; axis++) {
        if (!inventor->heuristics.uses_axis[axis])
            continue;
        gint64 size = ONE_OF(inventor, inventor->heuristics.constants);
        const SsLaunchArgument *argument =
            launch->arguments.length ? &ONE_OF(inventor, launch->arguments) : NULL;
        if (argument && is_integer(argument))
            size = CLAMP(argument->value, 0, G_MAXINT32);
        gint64 edge = (size - 1) / ONE_OF(inventor, inventor->heuristics.tile_sizes);
        gint64 choices[] = {0, 0, below(inventor, 2), below(inventor, 4), edge, edge + below(inventor, 2)};
        gint64 program = choices[below(inventor, G_N_ELEMENTS(choices))];
        launch->program[axis] = CLAMP(program, 0, axis ? G_MAXUINT16 - 4 : G_MAXINT32 - 4);
        launch->grid[axis] = launch->program[axis] + 1 + below(inventor, 4);
    }
}

static SsLaunch *draw_launch(SsInventor *inventor, const Style *style)
{
    SsLaunch *launch = ss_launch_new(inventor->arena, inventor->kernel);
    launch->name = _(style->name);
    launch->is_made_up = TRUE;
    launch->seed = g_rand_int(inventor->random);
    SsIds integers = {0};
    for (guint i = 0; i < launch->arguments.length; i++) {
        if (!is_integer(&launch->arguments.items[i])) {
            draw_other(inventor, &launch->arguments.items[i], style->is_aligned);
            continue;
        }
        SS_APPEND(inventor->arena, integers, i);
        set_integer(inventor, launch, i, draw(inventor, launch, i, style->sizes));
    }
    gboolean has_pitches = style->strides == PITCH || style->strides == TIGHT_PITCH;
    SS_EACH (i, integers) {
        const SsArgumentRole *role = &inventor->heuristics.roles[*i];
        gboolean has_preference = role->has_preferred || (is_stride(role) && role->is_unit);
        if (has_preference && has_pitches && (is_stride(role) || below(inventor, 2)))
            set_integer(inventor, launch, *i, draw(inventor, launch, *i, PREFERRED));
        else if (is_stride(role))
            set_integer(inventor, launch, *i, draw(inventor, launch, *i, style->strides));
    }
    if (style->odd_one != EVEN && integers.length) {
        guint odd = ONE_OF(inventor, integers);
        set_integer(inventor, launch, odd, draw(inventor, launch, odd, style->odd_one));
    }
    draw_program(inventor, launch);
    return launch;
}

/* `index` is an argument's, or their number for the program id. */
static SsLaunch *vary(SsInventor *inventor, const SsLaunch *model, guint index)
{
    SsLaunch *launch = ss_launch_copy(inventor->arena, model);
    launch->name = _("varied");
    if (index >= launch->arguments.length) {
        draw_program(inventor, launch);
    } else if (is_integer(&launch->arguments.items[index])) {
        gboolean has_preference = inventor->heuristics.roles[index].has_preferred && below(inventor, 2);
        set_integer(inventor, launch, index, draw(inventor, launch, index, has_preference ? PREFERRED : ANY));
    } else {
        draw_other(inventor, &launch->arguments.items[index], below(inventor, 2) != 0);
        launch->seed = g_rand_int(inventor->random);
    }
    return launch;
}

SsLaunch *ss_inventor_next(SsInventor *inventor)
{
    SsLaunch *launch;
    if (inventor->stopped && inventor->suspects.length &&
        inventor->repairs++ < (inventor->has_succeeded ? REPAIRS : FIRST_REPAIRS)) {
        launch = vary(inventor, inventor->stopped, ONE_OF(inventor, inventor->suspects));
    } else if (inventor->varies_next && inventor->promising.length) {
        const SsLaunch *model = ONE_OF(inventor, inventor->promising);
        launch = vary(inventor, model, below(inventor, model->arguments.length + 1));
        inventor->varies_next = FALSE;
        inventor->stopped = NULL;
    } else {
        launch = draw_launch(inventor, &STYLES[inventor->fresh_launches++ % G_N_ELEMENTS(STYLES)]);
        inventor->varies_next = inventor->fresh_launches >= G_N_ELEMENTS(STYLES);
        inventor->stopped = NULL;
    }
    ss_premises_impose(inventor->premises, launch);
    return launch;
}

SsLaunch *ss_inventor_typical(SsInventor *inventor)
{
    SsLaunch *launch = draw_launch(inventor, &STYLES[0]);
    gint64 tile = inventor->heuristics.largest_tile_size;
    for (guint i = 0; i < launch->arguments.length; i++)
        if (is_integer(&launch->arguments.items[i]) && !is_stride(&inventor->heuristics.roles[i]))
            set_integer(inventor, launch, i, 2 * tile + (tile + 2) / 3);
    for (guint i = 0; i < launch->arguments.length; i++) {
        const SsArgumentRole *role = &inventor->heuristics.roles[i];
        if (!is_integer(&launch->arguments.items[i]) || !is_stride(role))
            continue;
        if (role->has_preferred)
            set_integer(inventor, launch, i, role->preferred);
        else
            set_integer(inventor, launch, i, role->is_unit ? 1 : pitch(inventor, launch, CHUNK));
    }
    memset(launch->program, 0, sizeof launch->program);
    ss_premises_impose(inventor->premises, launch);
    return launch;
}

void ss_inventor_succeeded(SsInventor *inventor, SsLaunch *launch, gboolean took_new_path)
{
    inventor->has_succeeded = TRUE;
    inventor->stopped = NULL;
    if (took_new_path)
        SS_APPEND(inventor->arena, inventor->promising, launch);
}

void ss_inventor_stopped(SsInventor *inventor, SsLaunch *launch, const SsMachine *machine, gint64 progress)
{
    if (!inventor->stopped)
        inventor->repairs = 0;
    else if (progress < inventor->progress)
        return;
    else if (progress > inventor->progress && !inventor->has_succeeded)
        inventor->repairs /= 2;
    const SsIrOp *op = machine->stop.op;
    SsIrValues blamed = {0};
    if (machine->stop.kind == SS_FAULT_PREMISE) {
        blamed = inventor->premises.items[machine->stop.found].values;
    } else if (op && machine->stop.kind < SS_FIRST_LIMIT) {
        for (guint i = 0; i < ss_op_operand_count(op); i++)
            SS_APPEND(inventor->arena, blamed, ss_op_operand(op, i));
    }
    inventor->stopped = launch;
    inventor->progress = progress;
    inventor->suspects = ss_arguments_behind(inventor->arena, machine, blamed);
}
