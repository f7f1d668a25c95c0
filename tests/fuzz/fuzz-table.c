/* A user's syntax table is refused with a message, or reads and prints a kernel without harm. */
#include "engine/ir/reader.h"
#include "harness.h"
#include "round-trip.h"

void try_input(const char *text)
{
    g_autoptr(SsModule) module = ss_module_new();
    g_autoptr(GError) error = NULL;
    module->syntax = ss_syntax_extended(module->arena, text, "table", &error);
    if (!module->syntax) {
        g_assert_nonnull(error);
        return;
    }
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(module, HARNESS_KERNEL, 0, &diagnostic)) {
        g_assert_nonnull(diagnostic.message);
        return;
    }
    g_autofree char *printed = ss_module_print(module, (SsPrintOptions){0}, NULL);
    g_assert_nonnull(strstr(printed, "%pid = "));
}
