/* The words on a node, and the room that they need. Text is monospaced and measured in columns, so that sizes
 * do not depend on the fonts of the machine. */
#pragma once

#include "graph/flow.h"
#include "graph/rows.h"

#define SS_FONT_FAMILY "DejaVu Sans Mono,Menlo,Consolas,monospace"
#define SS_FONT_SIZE 12.0
#define SS_COLUMN_WIDTH 7.25
#define SS_ROW_HEIGHT 17.0
#define SS_NODE_PADDING_X 8.0
#define SS_NODE_PADDING_Y 4.0
#define SS_BOX_MARGIN 22.0

/* Holds the place of an operand that an edge shows. */
#define SS_DRAWN_OPERAND "•"

/* `drawn` says, for each input, whether an edge shows it. */
void ss_label_node(SsArena *arena, SsNode *node, const SsFlow *flow, const SsVertex *vertex,
                   const gboolean *drawn);

/* Adds its line of Python to the shape. */
void ss_label_place(SsArena *arena, SsNode *node, const SsPlace *place);

/* Each of the pointers may be NULL. */
typedef struct {
    const SsValue *value;
    const SsValue *roomy; /* whose fact must fit too */
    const SsRemark *blame;
    const SsStrings *notes;
    guint columns; /* at which rows wrap */
} SsNodeFacts;

/* Fills in the rows and the size. */
void ss_label_facts(SsArena *arena, SsNode *node, const SsNodeFacts *facts);

const char *ss_label_region(SsArena *arena, const SsSnapshot *snapshot, const SsOp *op);
