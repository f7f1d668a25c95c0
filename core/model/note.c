#include "model/note.h"

#include "base/sharing.h"

SsAnchor ss_anchor_new(SsArena *arena, const SsTrace *trace, const SsSnapshot *snapshot, SsSubject subject)
{
    if (subject.access) {
        const SsPlace *place = &trace->accesses.items[subject.access - 1].place;
        SsAnchor anchor = {place->line, .op = ss_arena_strdup(arena, place->name)};
        for (guint i = 0; i < subject.access; i++)
            anchor.access += trace->accesses.items[i].place.line == place->line;
        return anchor;
    }
    const SsPlace *place = &ss_snapshot_op(snapshot, subject.op)->place;
    const SsValue *value = ss_snapshot_value(snapshot, subject.value);
    return (SsAnchor){place->line, 0, ss_arena_strdup(arena, place->name),
                      value ? ss_arena_strdup(arena, value->name) : NULL};
}

static SsSubject find_access(const SsAnchor *anchor, const SsTrace *trace, const SsSnapshot *snapshot)
{
    SsSubject subject = {0};
    for (guint i = 0, seen = 0; i < trace->accesses.length && !subject.access; i++)
        if (trace->accesses.items[i].place.line == anchor->line && ++seen == anchor->access)
            subject.access = i + 1;
    SS_EACH (op, snapshot->ops)
        if (subject.access && op->access == subject.access)
            return (SsSubject){op->place.op, op->results.length ? op->results.items[0] : 0, subject.access};
    return subject;
}

static guint value_named(const SsSnapshot *snapshot, const SsIds *values, const char *name)
{
    SS_EACH (id, *values)
        if (g_strcmp0(ss_snapshot_value(snapshot, *id)->name, name) == 0)
            return *id;
    return 0;
}

/* Passes renumber values, so the name only chooses among the ops that come from one line. */
static SsSubject find_op(const SsAnchor *anchor, const SsSnapshot *snapshot)
{
    SsSubject found = {0};
    SS_EACH (op, snapshot->ops) {
        if (op->place.line != anchor->line || !g_str_equal(op->place.name, anchor->op))
            continue;
        guint value = value_named(snapshot, &op->results, anchor->value);
        value = value ? value : value_named(snapshot, &op->arguments, anchor->value);
        if (value)
            return (SsSubject){op->place.op, value, 0};
        if (!found.op)
            found = (SsSubject){op->place.op, op->results.length == 1 ? op->results.items[0] : 0, 0};
    }
    return found;
}

SsSubject ss_anchor_find(const SsAnchor *anchor, const SsTrace *trace, const SsSnapshot *snapshot)
{
    if (anchor->line == 0)
        return (SsSubject){0};
    return anchor->access ? find_access(anchor, trace, snapshot) : find_op(anchor, snapshot);
}

void ss_anchor_carry_over(SsArena *arena, SsAnchor *anchor, const SsSnapshot *older, const SsPairing *pairing)
{
    SsSubject old = find_op(anchor, older);
    /* An op that a pass made goes with the line that it was made from. */
    SS_EACH (op, older->ops)
        if (!old.op && op->place.line == anchor->line)
            old.op = op->place.op;
    const SsOp *op = anchor->line ? ss_pairing_op(pairing, old.op) : NULL;
    const SsValue *value = ss_pairing_value(pairing, old.value);
    anchor->line = op ? op->place.line : 0;
    if (value && anchor->value)
        anchor->value = ss_arena_strdup(arena, value->name);
}

SsNote ss_note_copy(SsArena *arena, const SsNote *note)
{
    SsAnchor anchor = {note->anchor.line, note->anchor.access, ss_arena_strdup(arena, note->anchor.op),
                       ss_arena_strdup(arena, note->anchor.value)};
    return (SsNote){anchor, ss_arena_strdup(arena, note->title), ss_arena_strdup(arena, note->text),
                    ss_arena_strdup(arena, note->id)};
}

SsNotes ss_notes_copy(SsArena *arena, const SsNotes *notes)
{
    SsNotes copies = {0};
    SS_EACH (note, *notes)
        SS_APPEND(arena, copies, ss_note_copy(arena, note));
    return copies;
}

SsNotes ss_notes_for_sharing(SsArena *arena, SsNotes notes)
{
    SsNotes copies = ss_notes_copy(arena, &notes);
    SS_EACH (note, copies)
        note->text = ss_arena_adopt(arena, ss_text_for_sharing(note->text), g_free);
    return copies;
}
