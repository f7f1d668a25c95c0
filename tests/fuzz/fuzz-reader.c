/* Text is rejected with a message, or it prints in every form. */
#include "harness.h"
#include "round-trip.h"

void try_input(const char *text)
{
    g_autofree char *fault = NULL;
    g_autoptr(SsModule) module = read_module(text, 0, NULL, &fault);
    if (!module) {
        g_assert_false(g_str_has_suffix(fault, ": (null)"));
        return;
    }
    const SsPrintOptions forms[] = {{.with_locations = TRUE}, {.triton = SS_TRITON_3_8}, {.generic = TRUE}};
    for (guint i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree SsLineSpan *spans = g_new0(SsLineSpan, module->ops.length);
        g_autofree char *printed = ss_module_print(module, forms[i], spans);
        g_assert_true(g_str_has_suffix(printed, "\n"));
    }
}
