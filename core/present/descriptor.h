/* The wording of a descriptor's fields. */
#pragma once

#include "model/trace.h"

/* A line for each field, translated; NULL if the access cannot be made through a descriptor. */
const char *ss_describe_descriptor(SsArena *arena, const SsDescriptor *descriptor);
