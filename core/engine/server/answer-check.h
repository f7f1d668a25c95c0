/* The engine's side of engine/check-client.h. */
#pragma once

#include "base/arena.h"
#include "base/channel.h"

GVariant *ss_answer_check(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error);
GVariant *ss_answer_probe(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error);
