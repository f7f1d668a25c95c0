#include "lower/rows.h"

#include "ir/strings.h"
#include "lower/vectors.h"

static const char *column_layout(guint rank)
{
    return rank == 1 ? "#xegpu.layout<lane_layout = [16], lane_data = [1]>"
                     : "#xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>";
}

static void fill(SsArena *arena, SsIrOp *op, const char *name, guint rank)
{
    MlirAttribute layout = ss_op_attribute(op, name);
    const char *text = mlirAttributeIsNull(layout) ? "" : ss_attribute_text(arena, layout);
    const char *lanes = strstr(text, "lane_layout = [");
    gboolean has_two_axes = lanes && lanes[strcspn(lanes, ",]")] == ',';
    if (!lanes || strstr(text, "slice") || has_two_axes != (rank > 1))
        ss_op_set_attribute(op, name, "%s", column_layout(rank));
}

void ss_fill_lane_layouts(SsModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (each, ops) {
        SsIrOp *op = *each;
        const char *anchor = ss_op_is(op, "xegpu.dpas")                 ? "layout_cd"
                             : g_str_has_prefix(op->name, "xegpu.load") ? "layout"
                                                                        : NULL;
        for (guint i = 0; i < op->results.length; i++)
            if (op->results.items[i]->type->is_vector)
                fill(arena, op, anchor ? anchor : ss_arena_printf(arena, "layout_result_%u", i),
                     op->results.items[i]->type->rank);
    }
}
