#include "input/repeats.h"

#include <stdlib.h>

#include "input/section-text.h"

/* Where a line of the original stands in the repeat. */
typedef struct {
    guint from;
    guint to;
    int columns_further;
} Move;

static GArray *find_moves(const SsDocument *document, const SsSection *original, const SsSection *repeat)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
    SsSectionLines from = ss_section_lines(document, original);
    SsSectionLines to = ss_section_lines(document, repeat);
    while (ss_section_lines_next(&from) && ss_section_lines_next(&to))
        g_array_append_vals(moves, &(Move){from.number, to.number, (int)to.column - (int)from.column}, 1);
    return moves;
}

static int compare_moves(const void *a, const void *b)
{
    return (int)((const Move *)a)->from - (int)((const Move *)b)->from;
}

static void move_place(SsPlace *place, const GArray *moves)
{
    const Move *move =
        bsearch(&(Move){.from = place->line}, moves->data, moves->len, sizeof(Move), compare_moves);
    if (!move)
        return;
    place->line = move->to;
    place->column += place->column ? move->columns_further : 0;
}

static SsRemarks moved_remarks(SsArena *arena, SsRemarks remarks, const GArray *moves)
{
    remarks.items = ss_arena_copy(arena, remarks.items, remarks.length * sizeof(SsRemark));
    SS_EACH (remark, remarks)
        move_place(&remark->cause, moves);
    return remarks;
}

/* A log may repeat a dump thousands of times, so the copy shares all that names no line. */
SsTrace *ss_trace_of_repeat(SsTrace *trace, const SsDocument *document, const SsSection *original,
                            const SsSection *repeat)
{
    g_autoptr(GArray) moves = find_moves(document, original, repeat);
    SsTrace *copy = ss_trace_new();
    SsArena *arena = copy->arena;
    *copy = *trace;
    copy->arena = arena;
    ss_arena_adopt(arena, ss_trace_ref(trace), (GDestroyNotify)ss_trace_unref);
    copy->remarks = moved_remarks(arena, trace->remarks, moves);
    copy->accesses.items =
        ss_arena_copy(arena, trace->accesses.items, trace->accesses.length * sizeof(SsAccess));
    SS_EACH (access, copy->accesses) {
        move_place(&access->place, moves);
        access->remarks = moved_remarks(arena, access->remarks, moves);
    }
    return copy;
}
