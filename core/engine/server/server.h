/* The engine process's side of client/client.h. A request carries a whole job, and its answer is plain data
 * of model/, encoded by model/codec.h.
 *
 * For example, to show the third event of a step, the client sends the job and that moment. The server runs
 * the passes up to there, and answers with the module's text and a fact for each value. */
#pragma once

#include "base/channel.h"

/* An SsRequestHandler. */
GVariant *ss_engine_answer(SsChannel *channel, const char *request, GVariant *payload, SsArena *arena,
                           GError **error);
