/* Which fields of a prefix name the process that wrote the line. A rank comes back after lines of another, as
 * a clock does not. So may a level or a line number, but sorting the lines by one of those tears modules
 * apart, where sorting them by rank makes modules whole. */
#include "input/prefixes.h"

#include <string.h>

enum { MOST_FIELDS = 32, MOST_RANKS = 4096 };

typedef struct {
    guint8 kind; /* an SsLineKind */
    gint8 depth_change;
    guint16 trial_rank;
} Line;

typedef struct {
    const char *text;
    SsPrefix *prefixes;
    guint count;
    Line *lines; /* one for each prefix */
} Log;

/* The lines of one rank, read as if there were no others. */
typedef struct {
    int depth;
    gboolean awaits_op; /* a dump's header has come, and nothing of its module */
    gboolean is_lost;   /* since the last header or module, a line was out of place */
} Reading;

static SsLine text_of(const Log *log, guint index)
{
    const char *start = log->text + log->prefixes[index].start;
    return (SsLine){start, start + log->prefixes[index].length};
}

static gboolean has_time_of_day(SsLine field)
{
    for (const char *at = field.start; at + strlen(":00:") < field.end; at++)
        if (at[0] == ':' && at[3] == ':')
            return TRUE;
    return FALSE;
}

/* A hash of the next field that is not a time; the ranks' clocks may take turns as they do. 0 at the end. */
static guint64 take_value(SsLine *rest)
{
    SsLine field = ss_prefix_take_field(rest);
    while (has_time_of_day(field))
        field = ss_prefix_take_field(rest);
    return field.start < field.end ? ss_line_hash(field) : 0;
}

/* A bit for each field that is not the same on all lines. */
static guint32 varying_fields(const Log *log)
{
    guint32 varying = 0;
    guint64 first[MOST_FIELDS] = {0};
    for (guint i = 0; i < log->count; i++) {
        SsLine rest = text_of(log, i);
        for (guint field = 0; field < MOST_FIELDS; field++) {
            guint64 value = take_value(&rest);
            first[field] = i == 0 ? value : first[field];
            if (!value && !first[field])
                break;
            varying |= (guint32)(value != first[field]) << field;
        }
    }
    return varying;
}

/* Gives a trial rank to each pair of a rank and a value of `field`. Returns whether any comes back after
 * another of the same rank. */
static gboolean try_field(const Log *log, guint field)
{
    g_autofree guint64 *keys = g_new(guint64, MOST_RANKS);
    g_autofree guint16 *latest = g_new0(guint16, MOST_RANKS); /* for each rank, its last trial rank */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    gboolean comes_back = FALSE;
    for (guint i = 0; i < log->count; i++) {
        SsLine rest = text_of(log, i);
        guint rank = log->prefixes[i].rank;
        guint64 key = 0;
        for (guint skipped = 0; skipped <= field; skipped++)
            key = take_value(&rest) * MOST_RANKS + rank;
        guint64 *kept = g_hash_table_lookup(seen, &key);
        comes_back |= kept && kept - keys != latest[rank];
        if (!kept) {
            if (g_hash_table_size(seen) == MOST_RANKS)
                return FALSE;
            kept = &keys[g_hash_table_size(seen)];
            *kept = key;
            g_hash_table_add(seen, kept);
        }
        log->lines[i].trial_rank = latest[rank] = kept - keys;
    }
    return comes_back;
}

static gboolean is_out_of_place(const Reading *reading, SsLineKind kind)
{
    if (kind == SS_LINE_DUMP_HEADER)
        return reading->depth > 0 || reading->awaits_op;
    if (kind == SS_LINE_MODULE || kind == SS_LINE_ALIAS || kind == SS_LINE_LOCATION_ALIAS)
        return reading->depth > 0;
    return (kind == SS_LINE_OP || kind == SS_LINE_SEQUEL) && reading->depth == 0;
}

/* How many modules are torn if the lines are sorted by their trial ranks. */
static guint count_tears(const Log *log)
{
    g_autofree Reading *readings = g_new0(Reading, MOST_RANKS);
    guint tears = 0;
    for (const Line *line = log->lines; line < log->lines + log->count; line++) {
        Reading *reading = &readings[line->trial_rank];
        gboolean is_header = line->kind == SS_LINE_DUMP_HEADER;
        gboolean is_torn = is_out_of_place(reading, line->kind);
        reading->is_lost &= !is_header && line->kind != SS_LINE_MODULE;
        tears += is_torn && !reading->is_lost;
        reading->is_lost |= is_torn;
        reading->depth = is_header ? 0 : MAX(reading->depth + line->depth_change, 0);
        reading->awaits_op = is_header || (reading->awaits_op && reading->depth == 0);
    }
    for (guint rank = 0; rank < MOST_RANKS; rank++)
        tears += is_out_of_place(&readings[rank], SS_LINE_DUMP_HEADER);
    return tears;
}

static void read_lines(const Log *log)
{
    for (guint i = 0; i < log->count; i++) {
        SsLine line;
        ss_line_read(text_of(log, i).end, &line);
        SsLineKind kind = ss_line_kind(line);
        gssize change = kind == SS_LINE_OTHER ? 0 : ss_line_depth_change(line);
        log->lines[i] = (Line){.kind = kind, .depth_change = CLAMP(change, G_MININT8, G_MAXINT8)};
    }
}

gboolean ss_tell_ranks_apart(const char *text, GArray *prefixes)
{
    Log log = {text, (SsPrefix *)(void *)prefixes->data, prefixes->len, NULL};
    guint32 untried = varying_fields(&log);
    if (!untried)
        return FALSE;
    g_autofree Line *lines = log.lines = g_new(Line, log.count);
    read_lines(&log);
    /* It may take several fields, such as a host and a rank on it. The one that mends most goes first. */
    for (guint fewest_tears = count_tears(&log); untried;) {
        int best = -1;
        for (int field = MOST_FIELDS - 1; field >= 0; field--) {
            if (!(untried & (1U << field)) || !try_field(&log, field))
                continue;
            guint tears = count_tears(&log);
            best = tears <= fewest_tears ? field : best;
            fewest_tears = MIN(tears, fewest_tears);
        }
        if (best < 0)
            break;
        untried &= ~(1U << best);
        try_field(&log, best);
        for (guint i = 0; i < log.count; i++)
            log.prefixes[i].rank = lines[i].trial_rank;
    }
    return TRUE;
}
