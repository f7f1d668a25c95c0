#include "graph/plan.h"

#define DOUBLE_FIELD(Type, member) SS_FIELD(Type, member, ss_double_schema)

static const SsSchema point_schema =
    SS_RECORD_SCHEMA(SsPoint, DOUBLE_FIELD(SsPoint, x), DOUBLE_FIELD(SsPoint, y));

static const SsSchema item_schema =
    SS_RECORD_SCHEMA(SsPlanItem, SS_UINT_FIELD(SsPlanItem, box), DOUBLE_FIELD(SsPlanItem, rect.x),
                     DOUBLE_FIELD(SsPlanItem, rect.y), DOUBLE_FIELD(SsPlanItem, rect.width),
                     DOUBLE_FIELD(SsPlanItem, rect.height));

static const SsSchema edge_schema =
    SS_RECORD_SCHEMA(SsPlanEdge, SS_UINT_FIELD(SsPlanEdge, from), SS_UINT_FIELD(SsPlanEdge, to),
                     SS_UINT_FIELD(SsPlanEdge, orders_only), SS_LIST_FIELD(SsPlanEdge, curve, point_schema));

const SsSchema ss_plan_schema = SS_RECORD_SCHEMA(
    SsPlan, SS_LIST_FIELD(SsPlan, nodes, item_schema), SS_LIST_FIELD(SsPlan, boxes, item_schema),
    SS_LIST_FIELD(SsPlan, edges, edge_schema), DOUBLE_FIELD(SsPlan, box_margin), DOUBLE_FIELD(SsPlan, width),
    DOUBLE_FIELD(SsPlan, height));
