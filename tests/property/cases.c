#include "cases.h"

#include "ir/reader.h"

static guint setting(const char *name, guint otherwise)
{
    const char *text = g_getenv(name);
    return text ? (guint)g_ascii_strtoull(text, NULL, 10) : otherwise;
}

guint try_cases(guint usual_count, Property property, void *data)
{
    guint first = setting("STRIDESCOPE_SEED", 1);
    guint count = setting("STRIDESCOPE_CASES", usual_count);
    for (guint seed = first; seed - first < count; seed++) {
        g_autofree char *fault = property(seed, data);
        if (fault) {
            g_printerr("seed %u: %s\n", seed, fault);
            g_test_fail();
        }
    }
    return count;
}

SsModule *read_kernel(const char *text)
{
    SsModule *module = ss_module_new();
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(module, text, 0, &diagnostic))
        g_error("%u:%u: %s", diagnostic.line, diagnostic.column, diagnostic.message);
    return module;
}
