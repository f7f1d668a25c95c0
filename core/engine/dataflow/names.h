/* The names by which a function's scalars are shown, and by which --assume refers to them. */
#pragma once

#include "engine/dataflow/folding.h"

typedef struct SsNames SsNames;

/* `function` may be NULL, for what lies outside all functions. */
SsNames *ss_names_of(SsAnalysis *analysis, const SsIrOp *function);

/* Whether its variable gets it and nothing else, though perhaps converted or reshaped. */
gboolean ss_value_fills_variable(const SsIrValue *value);
/* The Python variable, if this value is the only scalar that it names; otherwise the SSA name. */
const char *ss_value_display_name(const SsNames *names, const SsIrValue *value);
/* The scalars that `name` could mean. */
SsIrValues ss_names_look_up(const SsNames *names, const char *name);
/* For putting variables back into expressions. Needs the facts. */
const SsFolder *ss_names_folder(SsNames *names);
