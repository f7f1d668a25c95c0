/* The kinds of failure. Each has its own exit status on the command line. */
#pragma once

#include <glib.h>

#define SS_ERROR (g_quark_from_static_string("stridescope-error"))

typedef enum {
    SS_ERROR_USAGE,     /* an option or a name in it is wrong */
    SS_ERROR_INPUT,     /* a file is malformed or past a limit */
    SS_ERROR_UNREACHED, /* a stage could not be reached */
    SS_ERROR_WORKER,    /* a worker process crashed, timed out or did not start */
} SsErrorCode;
