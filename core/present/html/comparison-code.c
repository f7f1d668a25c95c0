#include "present/html/comparison-code.h"

#include <glib/gi18n.h>

#include "input/excerpts.h"

enum { MAX_LINES = 3000 };

/* What there is to say of one line. */
typedef struct {
    const SsAccess *access; /* the worst on it, or NULL */
    gboolean departs;
    guint card; /* 1 + the index of the first pair that it bears on, or 0 */
} Mark;

struct SsSideCode {
    SsArena *arena;
    const SsSnapshot *snapshot;
    SsExcerpts python;
    GHashTable *python_marks; /* "LINE FILE" -> Mark */
    char **ir;                /* line N is ir[N - 1] */
    guint ir_length;
    Mark *ir_marks;     /* by line */
    guint *input_lines; /* likewise: where its op stands in the input, or 0 */
};

static char *key_of(const char *file, guint line)
{
    return g_strdup_printf("%u %s", line, file);
}

static void merge_mark(Mark *into, Mark mark)
{
    if (mark.access && (!into->access || ss_access_light(mark.access) > ss_access_light(into->access)))
        into->access = mark.access;
    into->departs |= mark.departs;
    into->card = into->card ? into->card : mark.card;
}

static void mark_op(SsSideCode *self, const SsOp *op, Mark mark)
{
    merge_mark(&self->ir_marks[op->first_line], mark);
    if (!op->place.source.file)
        return;
    g_autofree char *key = key_of(op->place.source.file, op->place.source.line);
    if (!g_hash_table_contains(self->python_marks, key))
        g_hash_table_insert(self->python_marks, ss_arena_strdup(self->arena, key), SS_NEW(self->arena, Mark));
    merge_mark(g_hash_table_lookup(self->python_marks, key), mark);
}

SsSideCode *ss_side_code_new(SsArena *arena, const SsComparison *comparison, guint side,
                             const gboolean *has_card)
{
    const SsSide *kernel = comparison->sides[side];
    SsSideCode *self = SS_NEW(arena, SsSideCode);
    *self = (SsSideCode){
        .arena = arena,
        .snapshot = kernel->snapshot,
        .python = ss_source_excerpts(arena, &kernel->job, kernel->review),
        .python_marks = ss_arena_table(arena, g_str_hash, g_str_equal),
        .ir = ss_arena_adopt(arena, g_strsplit(kernel->snapshot->text, "\n", -1), (GDestroyNotify)g_strfreev),
    };
    self->ir_length = g_strv_length(self->ir);
    self->ir_marks = SS_NEW_ARRAY(arena, Mark, 1 + self->ir_length);
    self->input_lines = SS_NEW_ARRAY(arena, guint, 1 + self->ir_length);
    SS_EACH (op, kernel->snapshot->ops)
        self->input_lines[op->first_line] = op->place.line;
    for (guint i = 0; i < comparison->pairs.length; i++) {
        const SsAccessPair *pair = &comparison->pairs.items[i];
        guint card = has_card[i] ? i + 1 : 0;
        if (pair->ops[side])
            mark_op(self, pair->ops[side], (Mark){pair->accesses[side], .card = card});
        if (pair->departure && pair->departure->side == side)
            mark_op(self, pair->departure->ops[side], (Mark){.departs = TRUE, .card = card});
    }
    return self;
}

gboolean ss_side_code_has_python(const SsSideCode *self)
{
    return self->python.length > 0;
}

void ss_page_add_side_line(SsPage *page, const SsSideCode *code, const SsOp *op)
{
    if (!op)
        return;
    const char *python = ss_excerpts_line(code->python, op->place.source.file, op->place.source.line);
    ss_page_add(page, "<div class='excerpt'><span class='place'>%s</span><code>",
                ss_place_text(page->arena, &op->place));
    if (python)
        ss_page_add(page, "%s", ss_page_share(page, python + strspn(python, " \t")));
    else if (op->first_line)
        ss_page_add_ir(page, code->ir[op->first_line - 1]);
    ss_page_add(page, "</code></div>");
}

/* `number` may be 0. */
static void begin_line(SsPage *page, guint number, const Mark *mark)
{
    ss_page_add(page, mark->departs ? "<div class='departs'><small>" : "<div><small>");
    if (number)
        ss_page_add(page, "%u", number);
    ss_page_add(page, "</small><code>");
}

static void end_line(SsPage *page, const Mark *mark)
{
    ss_page_add(page, "</code><span>");
    if (mark->access)
        ss_page_add_badge(page, ss_access_badge(mark->access));
    if (mark->card)
        ss_page_add(page, "<a href='#pair-%u'>%s</a>", mark->card,
                    mark->departs ? _("departs") : _("differs"));
    else if (mark->departs)
        ss_page_add(page, "%s", _("departs"));
    ss_page_add(page, "</span></div>\n");
}

static void add_excerpt(SsPage *page, const SsSideCode *code, const SsExcerpt *excerpt)
{
    static const Mark none = {0};
    for (guint i = 0; i < excerpt->lines.length; i++) {
        g_autofree char *key = key_of(excerpt->file, excerpt->first_line + i);
        const Mark *mark = g_hash_table_lookup(code->python_marks, key);
        mark = mark ? mark : &none;
        begin_line(page, excerpt->first_line + i, mark);
        ss_page_add(page, "%s", ss_page_share(page, excerpt->lines.items[i]));
        end_line(page, mark);
    }
}

void ss_page_add_side_python(SsPage *page, const SsSideCode *code)
{
    if (!code->python.length) {
        ss_page_add(page, "<p class='omission'>%s</p>\n", _("Its Python is not at hand."));
        return;
    }
    ss_page_add(page, "<div class='listing'>\n");
    SS_EACH (excerpt, code->python) {
        g_autofree char *name = g_filename_display_basename(excerpt->file);
        if (excerpt == code->python.items || !g_str_equal(excerpt[-1].file, excerpt->file))
            ss_page_add(page, "<p class='file'>%s</p>\n", name);
        else
            ss_page_add(page, "<hr>\n");
        add_excerpt(page, code, excerpt);
    }
    ss_page_add(page, "</div>\n");
}

void ss_page_add_side_ir(SsPage *page, const SsSideCode *code)
{
    guint count = code->ir_length - (code->ir_length && !*code->ir[code->ir_length - 1]);
    gboolean is_whole = ss_page_limit(page, count, MAX_LINES) == count;
    if (!is_whole)
        ss_page_add_omission(page, _("Of %u lines, those that nothing above refers to are left out."), count);
    ss_page_add(page, "<div class='listing'>\n");
    for (guint line = 1; line <= count; line++) {
        const Mark *mark = &code->ir_marks[line];
        if (!is_whole && !mark->card)
            continue;
        begin_line(page, code->input_lines[line], mark);
        ss_page_add_ir(page, code->ir[line - 1]);
        end_line(page, mark);
    }
    ss_page_add(page, "</div>\n");
}
