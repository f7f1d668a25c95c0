/* Short forms of JsonBuilder's calls. Each adds the member `name`, or an array's item if that is NULL. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/arena.h"

/* NULL becomes null. */
void ss_json_string(JsonBuilder *json, const char *name, const char *value);
/* Relative to the current folder if it lies under that. */
void ss_json_path(JsonBuilder *json, const char *name, const char *path);
void ss_json_integer(JsonBuilder *json, const char *name, gint64 value);
void ss_json_boolean(JsonBuilder *json, const char *name, gboolean value);
void ss_json_null(JsonBuilder *json, const char *name);
void ss_json_strings(JsonBuilder *json, const char *name, SsStrings values);
void ss_json_begin_object(JsonBuilder *json, const char *name);
void ss_json_begin_array(JsonBuilder *json, const char *name);

/* The text of all that was built, with a final newline. */
char *ss_json_finish(JsonBuilder *json);

/* For reading. Both take NULL or a node of another type, and then give NULL. */
JsonNode *ss_json_member(JsonNode *object, const char *name);
JsonArray *ss_json_array(JsonNode *array);
