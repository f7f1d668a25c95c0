/* Facts in a few words, the same in the graph, beside the IR and in the inspector. */
#pragma once

#include "graph/palette.h"
#include "model/snapshot.h"

typedef struct {
    SsInk ink;
    const char *label; /* "stride"; NULL for a plain expression */
    const char *text;
} SsFactLine;

typedef SS_LIST(SsFactLine) SsFactLines;

/* The translated label of SS_INK_STRIDE, SS_INK_OFFSET or SS_INK_MASK. */
const char *ss_fact_label(SsInk ink);

SsFactLines ss_describe_value(SsArena *arena, const SsValue *value);
SsFactLines ss_access_fact_lines(SsArena *arena, const SsAccess *access);

/* "load a" */
const char *ss_describe_access_title(SsArena *arena, const SsAccess *access);
/* "eligible", or "conditional, guarded" where raising is worth a word. */
const char *ss_describe_outcome(SsArena *arena, const SsAccess *access);
/* "Step 3 of 8: analyze", with the sub-step if there is one. */
const char *ss_describe_moment(SsArena *arena, const SsTrace *trace, SsMoment moment);

/* "gemm.py:28", or else the line in the input. */
const char *ss_place_text(SsArena *arena, const SsPlace *place);
/* Its message, without the marks around code. */
const char *ss_describe_remark(SsArena *arena, const SsRemark *remark);

guint ss_count_missed(const SsTrace *trace);
/* "2 of 3 missed" */
const char *ss_describe_missed(SsArena *arena, const SsTrace *trace);

/* The remark that best explains why an access is missed or guarded and names an op, or NULL. */
const SsRemark *ss_access_blame(const SsAccess *access);

gboolean ss_value_is_mask(const SsValue *value);
gboolean ss_value_is_address(const SsValue *value);
