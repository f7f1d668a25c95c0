/* JSON that is written as it is made. JSON-GLib can write only a whole tree, which takes six times the memory
 * of its text. So it builds and writes each item, and the stream adds the brackets and commas around them. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct SsJsonStream SsJsonStream;

/* Starts an object at the top. Add to the innermost open object or array through `json`, a new builder. */
SsJsonStream *ss_json_stream_new(JsonBuilder *json, GOutputStream *out);
/* Ends that object, frees the stream, and reports the first write that failed. */
gboolean ss_json_stream_finish(SsJsonStream *stream, GError **error);

/* An object or array that may be flushed while it is open. `name` is NULL in an array, and is not escaped. */
void ss_json_stream_begin(SsJsonStream *stream, const char *name, JsonNodeType type);
void ss_json_stream_end(SsJsonStream *stream);

/* Writes and forgets what the builder holds. Whatever was begun through the builder must have been ended. */
void ss_json_stream_flush(SsJsonStream *stream);
