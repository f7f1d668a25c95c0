/* Messages between a client and its worker process, over a socket. */
#pragma once

#include <gio/gio.h>

#include "base/arena.h"

enum { SS_CHANNEL_FD = 3 }; /* in the worker */

/* The kinds of message that end a request. Any other reports progress. */
#define SS_MESSAGE_ANSWER "answer"
#define SS_MESSAGE_FAILURE "failure"

typedef struct {
    GIOStream *stream;
} SsChannel;

gboolean ss_channel_open(SsChannel *channel, int fd, GError **error);
/* Sinks `payload`. Both are FALSE if the other side is gone. */
gboolean ss_channel_send(SsChannel *channel, const char *kind, GVariant *payload, GCancellable *cancellable);
gboolean ss_channel_receive(SsChannel *channel, char **kind, GVariant **payload, GCancellable *cancellable);

/* Returns a floating reference, or NULL with an SS_ERROR. `arena` is freed after the answer has been sent, so
 * the client does not wait for that. */
typedef GVariant *(*SsRequestHandler)(SsChannel *channel, const char *request, GVariant *payload,
                                      SsArena *arena, GError **error);

/* For main() of a worker: answers requests, and returns the exit status. The process ends with its client,
 * also in mid-request. */
int ss_channel_serve(SsRequestHandler handler);
