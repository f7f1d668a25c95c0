#include "model/layout.h"

enum { MOST_AXES = 4, LARGEST = 1 << 20 };

typedef struct {
    gint64 items[MOST_AXES];
    guint length;
} Numbers;

/* Positive numbers, each followed by `separator` if it is 'x'. None if there are too many. */
static Numbers read_numbers(const char *at, char separator)
{
    Numbers numbers = {0};
    while (at && g_ascii_isdigit(*at)) {
        char *end = NULL;
        guint64 number = g_ascii_strtoull(at, &end, 10);
        if (numbers.length == MOST_AXES || number > LARGEST)
            return (Numbers){0};
        numbers.items[numbers.length++] = (gint64)number;
        at = *end == separator ? end + 1 + (end[1] == ' ') : NULL;
    }
    return numbers;
}

static Numbers read_field(const char *text, const char *name)
{
    g_autofree char *start = g_strconcat(name, " = [", NULL);
    const char *at = strstr(text, start);
    return read_numbers(at ? at + strlen(start) : NULL, ',');
}

static gint64 product(Numbers numbers)
{
    gint64 all = numbers.length > 0;
    for (guint i = 0; i < numbers.length; i++)
        all = MIN(all * numbers.items[i], LARGEST);
    return all;
}

static SsSharing sharing_of(Numbers counts, Numbers sizes, Numbers order, guint axis, gint64 extent)
{
    if (axis >= counts.length || !product(counts))
        return (SsSharing){0};
    gint64 step = 1;
    for (guint i = 0; i < counts.length; i++) {
        gint64 faster = order.length == counts.length ? order.items[i] : counts.length - 1 - i;
        if (faster == axis || faster >= counts.length)
            break;
        step *= counts.items[faster];
    }
    return (SsSharing){counts.items[axis],
                       MAX(axis < sizes.length ? sizes.items[axis] : extent / counts.items[axis], 1), step};
}

static gboolean is_sliced(Numbers dimensions, guint axis)
{
    for (guint i = 0; i < dimensions.length; i++)
        if (dimensions.items[i] == axis)
            return TRUE;
    return FALSE;
}

gboolean ss_value_read_layout(const SsValue *value, SsLayout *layout)
{
    const char *text = value->layout;
    const char *bracket = strchr(value->type, '<');
    Numbers shape = read_numbers(bracket ? bracket + 1 : NULL, 'x');
    if (!text || shape.length < 1 || shape.length > 2 || !product(shape))
        return FALSE;
    Numbers subgroups = read_field(text, "sg_layout");
    Numbers lanes = read_field(text, "lane_layout");
    Numbers instruction = read_field(text, "inst_data");
    Numbers order = read_field(text, "order");
    *layout = (SsLayout){.rows.size = 1, .subgroup_count = product(subgroups), .lane_count = product(lanes)};
    for (guint i = 0, axis = 0; i < shape.length; i++, axis++) {
        while (is_sliced(read_field(text, "dims"), axis))
            axis++;
        SsLayoutAxis *own = i + 1 == shape.length ? &layout->columns : &layout->rows;
        *own = (SsLayoutAxis){shape.items[i], axis < instruction.length ? instruction.items[axis] : 0,
                              sharing_of(subgroups, read_field(text, "sg_data"), order, axis, shape.items[i]),
                              sharing_of(lanes, read_field(text, "lane_data"), order, axis, 0)};
        if (own->lanes.count > own->size)
            return FALSE;
    }
    return TRUE;
}

static gint64 number_along(SsSharing sharing, gint64 index)
{
    return sharing.count ? index / sharing.size % sharing.count * sharing.step : 0;
}

gint64 ss_layout_subgroup(const SsLayout *layout, gint64 row, gint64 column)
{
    return layout->subgroup_count
               ? number_along(layout->rows.subgroups, row) + number_along(layout->columns.subgroups, column)
               : -1;
}

gint64 ss_layout_lane(const SsLayout *layout, gint64 row, gint64 column)
{
    return layout->lane_count
               ? number_along(layout->rows.lanes, row) + number_along(layout->columns.lanes, column)
               : -1;
}
