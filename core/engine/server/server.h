/* The engine process's side of client/client.h. */
#pragma once

#include "base/channel.h"

/* An SsRequestHandler. */
GVariant *ss_engine_answer(SsChannel *channel, const char *request, GVariant *payload, GError **error);
