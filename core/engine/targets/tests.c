/* The rules that are about an access's form, not about a number. */
#include "engine/targets/rules.h"

#include "engine/algebra/operators.h"

static gboolean conclude(SsRuleFinding *finding, SsConditionState state, SsPhrase found, SsPhrase needed)
{
    finding->condition.state = state;
    finding->condition.found = found;
    finding->condition.needed = needed;
    return TRUE;
}

static const char *text_of(SsSubject *subject, const SsExpr *expr)
{
    return expr ? ss_format(&subject->formatter, expr) : "?";
}

static const char *strides_text(SsSubject *subject)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint axis = 0; axis < subject->tile->rank; axis++)
        g_string_append_printf(text, "%s%s", axis ? ", " : "",
                               text_of(subject, subject->tile->axes[axis].stride));
    return ss_arena_printf(ss_subject_arena(subject), "[%s]", text->str);
}

/* What cannot be seen into may yet be regular. */
static SsConditionState state_with(const SsObstacle *obstacle)
{
    if (!obstacle->code || SS_CODE_IS_ANY(obstacle->code, SS_CODE_HOST_DESCRIPTOR, SS_CODE_WINDOW_OPAQUE))
        return SS_PROVED;
    if (SS_CODE_IS_ANY(obstacle->code, SS_CODE_TOO_COMPLEX, SS_CODE_INDEX_ARGUMENT, SS_CODE_INDEX_CARRIED,
                       SS_CODE_INDEX_OPAQUE))
        return SS_UNKNOWN;
    return SS_VIOLATED;
}

gboolean ss_test_operation(SsSubject *subject, SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    const SsIrAccess *access = &subject->tile->access;
    if (access->direction == SS_LOAD || access->direction == SS_STORE)
        return FALSE;
    SsPhrase needed = ss_phrase(arena, "a load, a store or a prefetch");
    if (access->direction == SS_ATOMIC)
        return conclude(finding, SS_VIOLATED, ss_phrase(arena, "an atomic"), needed);
    return conclude(finding, SS_UNKNOWN, ss_verbatim(access->op->spelling), needed);
}

gboolean ss_test_regular_address(SsSubject *subject, SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    const SsTile *tile = subject->tile;
    SsConditionState state = state_with(&tile->address_obstacle);
    SsPhrase needed = ss_phrase(arena, "a stride on every axis");
    if (state != SS_PROVED && tile->address_obstacle.term)
        return conclude(finding, state, ss_verbatim(text_of(subject, tile->address_obstacle.term)), needed);
    if (state == SS_PROVED && !ss_equals(tile->guard, TRUE))
        return conclude(finding, state,
                        ss_phrase(arena, "strides %s, under the guard", strides_text(subject)), needed);
    return conclude(finding, state, ss_phrase(arena, "strides %s", strides_text(subject)), needed);
}

gboolean ss_test_mask_shape(SsSubject *subject, SsRuleFinding *finding)
{
    const SsTile *tile = subject->tile;
    const SsObstacle *obstacle = &tile->mask_obstacle;
    SsPhrase box = ss_phrase(ss_subject_arena(subject), "a box");
    if (obstacle->code && obstacle->code != SS_CODE_PADDING_VARIES)
        return conclude(finding, state_with(obstacle), ss_verbatim(text_of(subject, obstacle->term)), box);
    if (tile->access.mask || tile->access.form != SS_FORM_POINTERS)
        return conclude(finding, SS_PROVED, box, box);
    return conclude(finding, SS_PROVED, ss_phrase(ss_subject_arena(subject), "no mask"), box);
}

gboolean ss_test_element_size(SsSubject *subject, SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    guint bits = subject->tile->access.data->element->bits;
    g_autoptr(GString) smaller = g_string_new(NULL);
    const guint *allowed = finding->rule->element_bits;
    gboolean is_allowed = *allowed == bits;
    for (; allowed[1]; allowed++) {
        g_string_append_printf(smaller, "%s%u", smaller->len ? ", " : "", *allowed);
        is_allowed |= allowed[1] == bits;
    }
    return conclude(finding, is_allowed ? SS_PROVED : SS_VIOLATED, ss_phrase(arena, "%u bits", bits),
                    ss_phrase(arena, "%s or %u bits", smaller->str, *allowed));
}

gboolean ss_test_tile_width(SsSubject *subject, SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    const SsTile *tile = subject->tile;
    long long bytes = tile->axes[subject->plane->column_axis].size * tile->element_bytes;
    finding->modulus = MAX(finding->rule->modulus, tile->element_bytes);
    return conclude(finding, bytes % finding->modulus ? SS_VIOLATED : SS_PROVED,
                    ss_phrase(arena, "%lld bytes", bytes),
                    ss_phrase(arena, "a multiple of %d bytes", (int)finding->modulus));
}

static SsConditionState state_of_unit_stride(const SsTile *tile, const SsExpr *stride)
{
    if (!stride)
        return tile->access.form == SS_FORM_DESCRIPTOR ? SS_ASSUMED : SS_UNKNOWN;
    const SsExpr *open = ss_unproved_part(&tile->knowledge, ss_equal(stride, ss_constant(stride->pool, 1)));
    if (!ss_is_constant(open))
        return SS_UNKNOWN;
    return open->constant ? SS_PROVED : SS_VIOLATED;
}

gboolean ss_test_unit_stride(SsSubject *subject, SsRuleFinding *finding)
{
    const SsExpr *stride = subject->tile->axes[subject->plane->column_axis].stride;
    SsConditionState state = state_of_unit_stride(subject->tile, stride);
    finding->quantity.suspect.scalar = stride;
    if (state == SS_UNKNOWN && stride)
        ss_finding_suggest(subject, finding, ss_as_named_scalar(&subject->formatter, stride), "=1");
    return conclude(finding, state, ss_verbatim(strides_text(subject)),
                    ss_phrase(ss_subject_arena(subject), "a stride of 1"));
}

const SsExpr *ss_has_unit_stride(const SsSubject *subject)
{
    const SsExpr *stride = subject->tile->axes[subject->plane->column_axis].stride;
    return ss_equal(stride, ss_constant(stride->pool, 1));
}

/* NaN is put in by a select after the load, which is there or not for all executions. */
gboolean ss_test_uniform_padding(SsSubject *subject, SsRuleFinding *finding)
{
    SsArena *arena = ss_subject_arena(subject);
    return subject->tile->mask_obstacle.code == SS_CODE_PADDING_VARIES &&
           conclude(finding, SS_VIOLATED, ss_phrase(arena, "zero or NaN, by branch"),
                    ss_phrase(arena, "one padding"));
}
