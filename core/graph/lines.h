/* Between the ops of a snapshot and the lines of its text. */
#pragma once

#include "model/snapshot.h"

/* The op that starts on `line`, or else the innermost that spans it. May be NULL. */
const SsOp *ss_op_at_line(const SsSnapshot *snapshot, guint line);

/* Where `op` is printed; for a terminator that is not, where its parent ends. 0 for NULL. */
guint ss_line_of_op(const SsSnapshot *snapshot, const SsOp *op);

/* The value that `op` defines or uses under the name that covers byte `index` of `line`, or NULL. */
const SsValue *ss_value_named_at(const SsSnapshot *snapshot, const SsOp *op, const char *line, gsize index);

/* The length of the value's name at the start of `text`, or 0. */
gsize ss_value_name_length(const char *text);

/* The op after `after` that uses `value`, going round. `after` may be NULL, and so may the result. */
const SsOp *ss_next_use(const SsSnapshot *snapshot, guint value, const SsOp *after);
