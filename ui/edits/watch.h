/* Tells when one of some files has been saved. */
#pragma once

#include "base/arena.h"

typedef struct SsWatch SsWatch;

/* A path may be NULL. `saved` is called once for all the events of a save. */
SsWatch *ss_watch_new(SsStrings paths, void (*saved)(void *data), void *data);
void ss_watch_free(SsWatch *watch);
