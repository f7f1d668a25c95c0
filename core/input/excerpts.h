/* The Python behind an input: what a saved review carries of a file, and else that file on the disk. The
 * review comes first because its lines are those that the IR was made from. */
#pragma once

#include "model/review.h"

/* The lines that the locations of the job's input name. `review` may be NULL. */
SsExcerpts ss_source_excerpts(SsArena *arena, const SsJob *job, const SsReview *review);

/* The text of one file, for the IR at `ir_path`; or NULL. `review` may be NULL. */
char *ss_source_recall(const char *ir_path, const SsReview *review, const char *source_file);
