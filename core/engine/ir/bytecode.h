/* MLIR's bytecode in, as text for the reader. */
#pragma once

#include <glib.h>

/* Fails with SS_ERROR_INPUT. */
char *ss_bytecode_to_text(const char *data, gsize size, GError **error);
