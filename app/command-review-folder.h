/* `review FOLDER`: an index, and a page for each kernel. */
#pragma once

#include "cli.h"

/* `accepted_path` may be NULL. With `is_unabridged`, every specialisation has a page. */
void ss_cli_review_folder(SsCli *cli, const char *accepted_path, gboolean is_unabridged);
