#pragma once

#include <gio/gio.h>

/* Starts the handler of a GActionEntry. Its body sees `action`, `parameter` and the user data as `owner`. */
#define SS_ACTION(name, owner)                                                                               \
    static void name(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, void *(owner))
