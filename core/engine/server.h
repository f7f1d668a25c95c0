/* The engine process's side of engine/client.h. */
#pragma once

#include "engine/worker.h"

/* An SsRequestHandler. */
GVariant *ss_engine_answer(SsChannel *channel, const char *request, GVariant *payload, GError **error);
