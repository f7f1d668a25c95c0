/* Tells what a file is when it is not Triton IR. */
#include <glib/gi18n.h>

#include "base/error.h"
#include "input/split.h"

enum { SEARCHED_BYTES = 64 * 1024 };

#define BESIDE_IT N_("Triton keeps the IR beside it in its cache: open that folder, or the .ttir file in it")
#define FROM_A_RUN                                                                                           \
    N_("to get Triton IR, run 'stridescope-cli capture -- python SCRIPT.py', or save kernel.asm[\"ttir\"]")

/* The first that fits. A mark that starts with a newline must start a line. */
static const struct {
    const char *mark;
    gboolean starts_file;
    const char *what;
    const char *advice;
} KINDS[] = {
    {"\177ELF", TRUE, N_("this is compiled machine code"), BESIDE_IT},
    {"\x03\x02\x23\x07", TRUE, N_("this is SPIR-V"), BESIDE_IT},
    {"BC\xc0\xde", TRUE, N_("this is LLVM bitcode"), BESIDE_IT},
    {"\x1f\x8b", TRUE, N_("this is a gzip file"),
     N_("unpack it, or pipe it in: zcat FILE | stridescope-cli report -")},
    {"\xff\xfe", TRUE, N_("this is UTF-16 text"), N_("save it as UTF-8")},
    {"\xfe\xff", TRUE, N_("this is UTF-16 text"), N_("save it as UTF-8")},
    {"\n.target sm_", FALSE, N_("this is PTX"), BESIDE_IT},
    {"\n.version ", FALSE, N_("this is PTX"), BESIDE_IT},
    {".amdgcn_target", FALSE, N_("this is AMD GPU assembly"), BESIDE_IT},
    {"\n; ModuleID", FALSE, N_("this is LLVM IR"), BESIDE_IT},
    {"\ndefine ", FALSE, N_("this is LLVM IR"), BESIDE_IT},
    {"\n@triton.", FALSE, N_("this is Python source"), FROM_A_RUN},
    {"\nimport ", FALSE, N_("this is Python source"), FROM_A_RUN},
    {"\ndef ", FALSE, N_("this is Python source"), FROM_A_RUN},
    {"\"num_warps\":", FALSE, N_("this is the metadata of a compiled kernel"), BESIDE_IT},
    {"\"launches\":", FALSE, N_("this is a launch file"),
     N_("give it to 'stridescope-cli check' with --launch")},
};

static gboolean starts_with(const char *data, gsize size, const char *mark)
{
    return size >= strlen(mark) && memcmp(data, mark, strlen(mark)) == 0;
}

void ss_explain_foreign(const char *data, gsize size, const char *cause, GError **error)
{
    size = MIN(size, SEARCHED_BYTES);
    for (gsize i = 0; size && i < G_N_ELEMENTS(KINDS); i++) {
        const char *mark = KINDS[i].mark;
        if (starts_with(data, size, mark + (*mark == '\n')) ||
            (!KINDS[i].starts_file && memmem(data, size, mark, strlen(mark)))) {
            g_set_error(error, SS_ERROR, SS_ERROR_INPUT, "%s; %s", _(KINDS[i].what), _(KINDS[i].advice));
            return;
        }
    }
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT, "%s; %s",
                cause ? cause : _("no line here starts a module or a function"), _(FROM_A_RUN));
}
