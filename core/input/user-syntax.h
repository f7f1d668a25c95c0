/* The user's own rows of the syntax table. */
#pragma once

#include "model/job.h"

/* Sets the job's table to the file at `path`, else at $STRIDESCOPE_SYNTAX, else to stridescope/syntax.txt in
 * the user's configuration folder if there is one. On failure, `syntax_path` names the file. */
gboolean ss_user_syntax_load(SsJob *job, const char *path, SsArena *arena, GError **error);
