/* The results of the two checks. Each page starts by saying what was compared. */
#pragma once

#include "edits/own-edit.h"
#include "ui/inspector/details.h"

/* Both take a result or else an error, and return the markup of a headline. */
const char *ss_details_rewrite_check(const SsDetails *details, const SsOutcome *outcome, const GError *error);
const char *ss_details_edit_check(const SsDetails *details, const SsOwnEdit *edit, const GError *error);
