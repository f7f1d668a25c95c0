/* A graph as a file, with a title and a legend. */
#pragma once

#include "graph/graph.h"

typedef enum { SS_PICTURE_SVG, SS_PICTURE_PNG, SS_PICTURE_PDF, SS_PICTURE_DOT } SsPictureFormat;

/* Indexed by the enum, and ended by NULL. */
extern const char *const ss_picture_format_names[];

/* Tells the format from the ending of a file's name. Fails with SS_ERROR_USAGE. */
gboolean ss_picture_format_for_name(const char *name, SsPictureFormat *format, GError **error);

/* `graph` must be laid out, except for DOT. The same graph gives the same SVG and DOT bytes. Fails with
 * SS_ERROR_USAGE if it is too large for the format. */
GBytes *ss_graph_export(const SsGraph *graph, SsPictureFormat format, const char *title, GError **error);

/* "gemm.ttir · load a · Step 3 of 8: analyze", then any assumptions. `subject` may be NULL. */
char *ss_picture_title(const SsJob *job, const char *subject, const SsTrace *trace, SsMoment moment);

/* Without a legend or remarks. */
char *ss_graph_to_dot(const SsGraph *graph, const char *title);
