/* The files beside the tests. */
#pragma once

#include "engine/ir/module.h"

char *read_fixture(const char *name);
/* With the first `old` replaced, unless that is NULL. Aborts if it is not there, or the result is malformed.
 */
SsModule *read_changed_module(const char *name, const char *old, const char *replacement);
