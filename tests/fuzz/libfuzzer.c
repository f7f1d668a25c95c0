#include <stdint.h>

#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bytes = g_strndup(size ? (const char *)data : "", size);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    try_input(text);
    return 0;
}
