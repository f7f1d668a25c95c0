#include "present/comparison.h"

#include <glib/gi18n.h>

#include "compare/words.h"
#include "input/excerpts.h"
#include "model/catalogue.h"
#include "model/diagnostic.h"
#include "present/text.h"

enum { LABEL_WIDTH = 18 };

typedef struct {
    SsText text;
    SsArena *arena;
    const SsComparison *comparison;
} Writer;

static const char *const side_signs[] = {"-", "+"};

static void add_sided_field(Writer *writer, const char *label, guint side, const char *value)
{
    ss_text_start_field(&writer->text, SS_STYLE_DIM, label, LABEL_WIDTH);
    ss_text_add_line(&writer->text, SS_STYLE_PLAIN, "%s %s", side_signs[side], value);
}

static const char *describe_place(Writer *writer, guint side, const SsPlace *place)
{
    const char *in_ir = ss_arena_printf(writer->arena, "%s:%u",
                                        ss_side_title(writer->arena, writer->comparison, side), place->line);
    if (!place->source.file)
        return in_ir;
    g_autofree char *in_python = ss_format_source(place->source);
    return ss_arena_printf(writer->arena, "%s (%s)", in_ir, in_python);
}

static void add_heading(Writer *writer, const SsAccessPair *pair)
{
    SsTextStyle style = pair->worse != SS_NEITHER_SIDE ? SS_STYLE_BAD : SS_STYLE_WARNING;
    g_autofree char *first = ss_format_access(pair->accesses[0] ? pair->accesses[0] : pair->accesses[1]);
    g_autofree char *second = ss_format_access(pair->accesses[1] ? pair->accesses[1] : pair->accesses[0]);
    ss_text_add(&writer->text, SS_STYLE_BOLD, "%s", first);
    if (!g_str_equal(first, second))
        ss_text_add(&writer->text, SS_STYLE_BOLD, " / %s", second);
    ss_text_add(&writer->text, SS_STYLE_PLAIN, ": ");
    ss_text_add_line(&writer->text, pair->differs ? style : SS_STYLE_GOOD, "%s",
                     ss_describe_pair(writer->arena, writer->comparison, pair));
    const char *label = _("at");
    for (guint side = 0; pair->differs && side < 2; side++) {
        if (!pair->accesses[side])
            continue;
        add_sided_field(writer, label, side, describe_place(writer, side, &pair->accesses[side]->place));
        label = "";
    }
}

static void add_pair(Writer *writer, const SsAccessPair *pair)
{
    add_heading(writer, pair);
    SS_EACH (aspect, pair->aspects)
        for (guint side = 0; aspect->differs && side < 2; side++)
            add_sided_field(writer, side ? "" : aspect->label, side,
                            aspect->texts[side] ? aspect->shown[side] : _("none"));
    const SsDeparture *departure = pair->departure;
    if (departure) {
        guint side = departure->side;
        const SsPlace *place = &departure->ops[side]->place;
        const char *name =
            departure->kind == SS_DEPARTS_AT_ARGUMENT ? departure->values[side]->name : place->name;
        add_sided_field(writer, _("departs"), side,
                        ss_arena_printf(writer->arena, "%s, %s", name, describe_place(writer, side, place)));
    }
    if (pair->differs)
        ss_text_end_line(&writer->text);
}

/* The Python line if its file is at hand, else the line of IR. */
static void add_excerpt(Writer *writer, const SsSide *side, const SsPlace *place)
{
    const SsJob *job = &side->job;
    const char *file = place->source.file;
    g_autofree char *python = file ? ss_source_recall(job->path, side->review, file) : NULL;
    g_autofree char *excerpt = ss_input_excerpt(python, place->source.line, place->source.column + 1);
    guint line = excerpt ? place->source.line : place->line;
    if (!excerpt && line > job->lines_before)
        excerpt = ss_input_excerpt(job->text, line - job->lines_before, place->column);
    ss_text_add_excerpt(&writer->text, line, excerpt);
}

/* An argument has its place within its function's line, and what is known of it shows only in the IR. */
static SsPlace place_argument(const SsJob *job, SsPlace function, const SsValue *argument)
{
    g_autofree char *declaration = g_strconcat(argument->name, ":", NULL);
    const char *line = job->text;
    for (guint number = job->lines_before + 1; number < function.line && strchr(line, '\n'); number++)
        line = strchr(line, '\n') + 1;
    const char *found = g_strstr_len(line, (gssize)strcspn(line, "\n"), declaration);
    return found ? (SsPlace){.line = function.line, .column = 1 + (found - line)} : function;
}

static void add_first_departure(Writer *writer, const SsDeparture *departure)
{
    const SsJob *job = &writer->comparison->sides[departure->side]->job;
    SsPlace place = departure->ops[departure->side]->place;
    if (departure->kind == SS_DEPARTS_AT_ARGUMENT)
        place = place_argument(job, place, departure->values[departure->side]);
    ss_text_add(&writer->text, SS_STYLE_BOLD, "%s:%u:%u: ", job->path, place.line, place.column);
    ss_text_add(&writer->text, SS_STYLE_NOTE, "%s: ", _("first departure"));
    ss_text_add_line(&writer->text, SS_STYLE_PLAIN, "%s",
                     ss_describe_departure(writer->arena, writer->comparison, departure));
    add_excerpt(writer, writer->comparison->sides[departure->side], &place);
    if (departure->remark) {
        g_autofree char *message = ss_remark_message(departure->remark, SS_TRANSLATED);
        g_autofree char *hint = ss_remark_hint(departure->remark, SS_TRANSLATED);
        ss_text_add_field(&writer->text, _("effect"), LABEL_WIDTH, message);
        ss_text_add_field(&writer->text, _("hint"), LABEL_WIDTH, hint);
    }
    ss_text_end_line(&writer->text);
}

char *ss_comparison_text(const SsComparison *comparison, gboolean coloured)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Writer writer = {{g_string_new(NULL), coloured}, arena, comparison};
    for (guint side = 0; side < 2; side++) {
        ss_text_add_line(&writer.text, SS_STYLE_BOLD, "%s %s", side_signs[side],
                         comparison->sides[side]->job.path);
        ss_text_add_assumptions(&writer.text, comparison->sides[side]->job.assumptions);
    }
    const char *renamings = ss_describe_renamings(arena, comparison);
    if (renamings) {
        ss_text_add(&writer.text, SS_STYLE_NOTE, "%s ", _("renamed:"));
        ss_text_add_line(&writer.text, SS_STYLE_PLAIN, "%s", renamings);
    }
    ss_text_end_line(&writer.text);
    SS_EACH (pair, comparison->pairs)
        if (pair->differs)
            add_pair(&writer, pair);
    SS_EACH (pair, comparison->pairs)
        if (!pair->differs)
            add_pair(&writer, pair);
    if (comparison->differing < comparison->pairs.length)
        ss_text_end_line(&writer.text);
    if (comparison->first_departure)
        add_first_departure(&writer, comparison->first_departure->departure);
    ss_text_add_line(&writer.text, SS_STYLE_BOLD, "%s", ss_describe_comparison(arena, comparison));
    return g_string_free(writer.text.out, FALSE);
}
