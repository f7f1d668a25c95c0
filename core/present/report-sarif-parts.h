/* What the writer of SARIF needs beside the results themselves. */
#pragma once

#include "base/json.h"
#include "model/trace.h"

/* The description and the help of a code, as an item of `rules`. */
void ss_sarif_add_rule(JsonBuilder *json, SsRemarkCode code);

/* Finds where in a file's text an op ends. */
typedef struct SsSarifRegions SsSarifRegions;

SsSarifRegions *ss_sarif_regions_new(SsArena *arena);
/* The member `region`, for what starts at byte `column` of that line, from 1. `text` is that of the IR file
 * at `path`; or NULL for Python, which is then read from `path` unless that is NULL too. */
void ss_sarif_add_region(SsSarifRegions *regions, JsonBuilder *json, const char *path, const char *text,
                         guint line, guint column);
