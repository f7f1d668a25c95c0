#include "edits/reasons.h"

#include <glib/gi18n.h>

static const struct {
    const char *code;
    const char *text;
} REFUSALS[] = {
    {"address", N_("its address is not written as a base plus a range times a stride on each axis")},
    {"mask", N_("its mask is not written as bounds joined by `&`")},
    {"in-loop", N_("its descriptor would have to be made inside a loop, which Triton cannot pipeline")},
    {"names", N_("a value that the edit needs has no name where it is needed")},
    {"options", N_("it has an option or an element type that the edit cannot keep")},
    {"statement", N_("its statement shares a line, or is of a kind that cannot be split")},
    {"overlap", N_("another edit changes the same text")},
    {"other-callers", N_("its function gets the block pointer from a caller that was not captured")},
    {"reads-own-stores",
     N_("the kernel reads back what it stores there, and descriptors do not keep that order")},
    {"wrap-used", N_("the wrapped index is used for more than loading")},
    {"wrap-unchecked", N_("a branch that was not compiled in the capture may use the rows that wrap")},
};

const char *ss_refusal_text(const char *code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSALS); i++)
        if (g_str_equal(REFUSALS[i].code, code))
            return _(REFUSALS[i].text);
    return code;
}
