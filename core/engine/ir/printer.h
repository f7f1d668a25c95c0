/* Triton's text out, in the input's own names and spelling. */
#pragma once

#include "engine/ir/module.h"

typedef struct {
    gboolean with_locations;
    gboolean generic;
    SsTritonVersion triton;
} SsPrintOptions;

/* Lines count from 1; both are 0 for an op that is not printed. */
typedef struct {
    guint first;
    guint last;
} SsLineSpan;

/* `spans` is NULL, or has room for one span for each op id. */
char *ss_module_print(SsModule *module, SsPrintOptions options, SsLineSpan *spans);

/* Appends `op` after its name, as `row` spells it. FALSE, with nothing appended, if the row cannot. */
gboolean ss_print_by_row(const SsIrOp *op, const SsRow *row, gboolean short_descriptors, GString *out);

/* Appends `text` with every descriptor type in Triton 3.8's short form. */
void ss_append_with_short_descriptors(GString *out, const char *text);
/* Just after the `>` that closes the `<` at `open`. */
const char *ss_skip_angle_brackets(const char *open);
