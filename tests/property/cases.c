#include "cases.h"

#include <signal.h>
#include <unistd.h>

#include "engine/ir/reader.h"

guint setting(const char *name, guint otherwise)
{
    const char *text = g_getenv(name);
    return text ? (guint)g_ascii_strtoull(text, NULL, 10) : otherwise;
}

static char last_words[32];

static void name_the_seed(int number)
{
    if (write(STDERR_FILENO, last_words, strlen(last_words)) >= 0)
        raise(number);
}

guint try_cases(guint usual_count, Property property, void *data)
{
    static const int CRASHES[] = {SIGABRT, SIGSEGV, SIGFPE, SIGTRAP};
    for (gsize i = 0; i < G_N_ELEMENTS(CRASHES); i++)
        sigaction(CRASHES[i], &(struct sigaction){.sa_handler = name_the_seed, .sa_flags = SA_RESETHAND},
                  NULL);
    guint first = setting("STRIDESCOPE_SEED", 1);
    guint count = setting("STRIDESCOPE_CASES", usual_count);
    for (guint seed = first; seed - first < count; seed++) {
        g_snprintf(last_words, sizeof last_words, "seed %u: crashed\n", seed);
        g_autofree char *fault = property(seed, data);
        if (fault) {
            g_printerr("seed %u: %s\n", seed, fault);
            g_test_fail();
        }
    }
    return count;
}

void add_file_tests(const char *prefix, char **files, GTestDataFunc test)
{
    for (; *files; files++) {
        g_autofree char *name = g_path_get_basename(*files);
        g_autofree char *path = g_strconcat(prefix, name, NULL);
        g_test_add_data_func(path, *files, test);
    }
}

SsModule *read_kernel(const char *text)
{
    SsModule *module = ss_module_new();
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(module, text, 0, &diagnostic))
        g_error("%u:%u: %s", diagnostic.line, diagnostic.column, diagnostic.message);
    return module;
}
