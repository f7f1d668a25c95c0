/* Writes a review so that it can be shared, and so that it loses nothing of the one that it replaces. */
#pragma once

#include "ui/session/notebook.h"

typedef struct {
    SsReview review;
    const char *input_path; /* where the search for the Python starts */
    const SsReview *opened; /* the saved review that is on show, or NULL */
    const char *function;   /* the kernel's, or NULL */
    SsNotebook *notebook;
} SsReviewSave;

/* Blocks. Takes the notes that `file` already has into the notebook, and writes them all. Refuses to replace
 * anything but a review of the same kernel. */
gboolean ss_review_file_save(GFile *file, const SsReviewSave *save, GError **error);
