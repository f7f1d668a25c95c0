/* The selection. What the user picked is kept as it was, and looked up afresh at each moment: so it follows a
 * value into what replaced it, and stepping back finds the value itself again. */
#include "ui/session/session-private.h"

const SsAccess *ss_scene_access(const SsScene *scene)
{
    return scene->selection.access ? &scene->run->trace->accesses.items[scene->selection.access - 1] : NULL;
}

const SsOp *ss_scene_op(const SsScene *scene)
{
    return ss_snapshot_op(scene->frame.now, scene->selection.op);
}

const SsValue *ss_scene_value(const SsScene *scene)
{
    return ss_snapshot_value(scene->frame.now, scene->selection.value);
}

SsSubject ss_scene_subject(const SsScene *scene)
{
    const SsOp *op = ss_scene_op(scene);
    return (SsSubject){scene->selection.op, scene->selection.value,
                       op && op->access == scene->selection.access ? op->access : 0};
}

static void learn_origins(SsSession *self, const SsSnapshot *snapshot)
{
    SS_EACH (op, snapshot->ops) {
        if (!op->origin || g_hash_table_contains(self->origins, &op->place.op))
            continue;
        guint *pair = g_memdup2((guint[]){op->place.op, op->origin}, 2 * sizeof(guint));
        g_hash_table_insert(self->origins, pair, pair + 1);
    }
}

static guint first_ancestor(SsSession *self, guint op)
{
    const guint *origin = g_hash_table_lookup(self->origins, &op);
    return origin && *origin < op ? first_ancestor(self, *origin) : op;
}

/* Of the ops made from one op, the last gives its result. Of a guarded pair of accesses, the first is the
 * fast one. */
static const SsOp *find_counterpart(SsSession *self, const SsSubject *picked)
{
    const SsSnapshot *snapshot = self->scene.frame.now;
    const SsOp *same = ss_snapshot_op(snapshot, picked->op);
    if (!picked->access && (same || !picked->op))
        return same;
    guint ancestor = first_ancestor(self, picked->op);
    const SsOp *found = NULL;
    SS_EACH (op, snapshot->ops) {
        if (picked->access && op->access == picked->access && (!same || op == same))
            return op;
        if (picked->op && first_ancestor(self, op->place.op) == ancestor &&
            (!found || found->place.op != ancestor))
            found = op;
    }
    return same ? same : found;
}

/* A loop that is rebuilt has new arguments, but they keep their Python names. */
static guint find_value(SsSession *self, const SsOp *op, guint picked)
{
    const SsSnapshot *snapshot = self->scene.frame.now;
    const SsValue *same = ss_snapshot_value(snapshot, picked);
    if (same && same->op == op->place.op)
        return picked;
    const SsValue *old =
        self->scene.frame.previous ? ss_snapshot_value(self->scene.frame.previous, picked) : NULL;
    if (old && old->label)
        SS_EACH (id, *(old->is_argument ? &op->arguments : &op->results))
            if (g_strcmp0(ss_snapshot_value(snapshot, *id)->label, old->label) == 0)
                return *id;
    if (op->kind == SS_SCF_FOR && op->arguments.length > 0)
        return op->arguments.items[0];
    return op->results.length > 0 ? op->results.items[0] : 0;
}

static void find_selection(SsSession *self)
{
    SsScene *scene = &self->scene;
    const SsSubject *wanted = self->visited.op ? &self->visited : &self->picked;
    const SsValue *value = ss_snapshot_value(scene->frame.now, wanted->value);
    const SsOp *op = value ? ss_snapshot_op(scene->frame.now, value->op) : find_counterpart(self, wanted);
    scene->selection.op = op ? op->place.op : 0;
    scene->selection.value = op ? find_value(self, op, wanted->value) : 0;
    scene->selection_is_gone = !op && wanted->op && !wanted->access;
    if (wanted->access || (op && op->access && wanted == &self->visited))
        scene->selection.access = wanted->access ? wanted->access : op->access;
}

void ss_session_follow_selection(SsSession *self)
{
    if (self->scene.frame.previous)
        learn_origins(self, self->scene.frame.previous);
    learn_origins(self, self->scene.frame.now);
    find_selection(self);
}

static guint access_to_start_at(const SsScene *scene, const SsTrace *trace)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAccessOrder order = ss_scene_order_accesses(scene, trace, arena);
    return order.length ? 1 + (order.items[0] - trace->accesses.items) : 0;
}

/* The same op if it can be told; else one from the same line of Python; else the one with the same id. */
static guint carry_access(const SsScene *scene, const SsPairing *pairing, guint index, const SsTrace *trace)
{
    const SsAccess *old = &scene->run->trace->accesses.items[index - 1];
    SS_EACH (op, scene->frame.now->ops) {
        const SsOp *partner = op->access == index ? ss_pairing_op(pairing, op->place.op) : NULL;
        if (partner && partner->access)
            return partner->access;
    }
    const SsAccess *best = NULL;
    int best_likeness = 0;
    SS_EACH (access, trace->accesses) {
        int likeness = 2 * (old->place.source.line && access->place.source.line == old->place.source.line) +
                       g_str_equal(access->id, old->id);
        if (likeness > best_likeness) {
            best = access;
            best_likeness = likeness;
        }
    }
    return best ? 1 + (best - trace->accesses.items) : 0;
}

static SsSubject carry(const SsScene *scene, const SsPairing *pairing, SsSubject subject,
                       const SsTrace *trace)
{
    if (!pairing)
        return (SsSubject){0};
    guint access = subject.access ? carry_access(scene, pairing, subject.access, trace) : 0;
    if (access)
        return (SsSubject){trace->accesses.items[access - 1].place.op, 0, access};
    const SsOp *op = ss_pairing_op(pairing, subject.op);
    const SsValue *value = ss_pairing_value(pairing, subject.value);
    return (SsSubject){op ? op->place.op : 0, value ? value->id : 0, 0};
}

void ss_session_carry_selection(SsSession *self, const SsReplay *run, const SsSnapshot *snapshot,
                                gboolean is_same_kernel)
{
    SsScene *scene = &self->scene;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsPairing *pairing =
        scene->run && is_same_kernel ? ss_pairing_new(arena, scene->frame.now, snapshot) : NULL;
    g_hash_table_remove_all(self->origins);
    self->visited = (SsSubject){0};
    self->picked = pairing ? carry(scene, pairing, ss_scene_subject(scene), run->trace) : (SsSubject){0};
    scene->selection = carry(scene, pairing, (SsSubject){.access = scene->selection.access}, run->trace);
    for (guint i = scene->breakpoints->len; i-- > 0;) {
        SsSubject *breakpoint = &g_array_index(scene->breakpoints, SsSubject, i);
        *breakpoint = carry(scene, pairing, *breakpoint, run->trace);
        if (!breakpoint->op)
            g_array_remove_index(scene->breakpoints, i);
    }
    if (!scene->selection.access)
        scene->selection.access = access_to_start_at(scene, run->trace);
    if (!self->picked.op)
        self->picked.access = scene->selection.access;
}

static void pick(SsSession *self, SsSubject subject)
{
    self->picked = subject;
    self->visited = (SsSubject){0};
    find_selection(self);
    ss_session_announce(self, SS_NEWS_SELECTION);
}

void ss_session_select(SsSession *self, guint op, guint value)
{
    const SsOp *found = ss_snapshot_op(self->scene.frame.now, op);
    pick(self, (SsSubject){op, value, found ? found->access : 0});
}

void ss_session_select_access(SsSession *self, guint access)
{
    pick(self, (SsSubject){.access = access});
}

void ss_session_select_neighbour(SsSession *self, int direction)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTrace *trace = self->scene.run->trace;
    SsAccessOrder order = ss_scene_order_accesses(&self->scene, trace, arena);
    for (guint i = 0; i < order.length; i++) {
        if (order.items[i] == ss_scene_access(&self->scene)) {
            const SsAccess *next = order.items[(i + order.length + direction) % order.length];
            ss_session_select_access(self, 1 + (next - trace->accesses.items));
            return;
        }
    }
}

void ss_session_show_cause(SsSession *self, guint op)
{
    if (!ss_snapshot_op(self->scene.frame.now, op))
        ss_session_go_to(self, ss_timeline_opening(self->scene.run->trace));
    /* A cause may be a load itself, but it is still the first access that is being explained. */
    pick(self, (SsSubject){.op = op});
}

void ss_session_toggle_breakpoint(SsSession *self)
{
    GArray *breakpoints = self->scene.breakpoints;
    SsSubject subject = ss_scene_subject(&self->scene);
    guint count = breakpoints->len;
    for (guint i = count; i-- > 0;) {
        const SsSubject *set = &g_array_index(breakpoints, SsSubject, i);
        if (subject.access ? set->access == subject.access
                           : set->op == subject.op && set->value == subject.value)
            g_array_remove_index(breakpoints, i);
    }
    if (breakpoints->len == count && subject.op)
        g_array_append_val(breakpoints, subject);
    ss_session_announce(self, SS_NEWS_BREAKPOINTS);
}
