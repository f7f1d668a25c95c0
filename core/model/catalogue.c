#include "model/catalogue.h"

#include <glib/gi18n.h>

static const char *argument_in(const SsRemark *remark, const char *name, SsLanguage language)
{
    SS_EACH (argument, remark->arguments)
        if (g_str_equal(argument->name, name))
            return ss_phrase_in(argument->value, language);
    return NULL;
}

const char *ss_remark_argument(const SsRemark *remark, const char *name)
{
    return argument_in(remark, name, SS_UNTRANSLATED);
}

/* Appends `sentence` with each {name} filled in, unless the remark lacks one of them. */
static void add_sentence(GString *out, const char *sentence, const SsRemark *remark, SsLanguage language)
{
    if (!sentence)
        return;
    gsize start = out->len;
    g_string_append(out, start ? " " : "");
    const char *rest = language == SS_TRANSLATED ? _(sentence) : sentence;
    for (const char *open = NULL; (open = strchr(rest, '{')) && strchr(open, '}');) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        const char *value = argument_in(remark, name, language);
        if (!value) {
            g_string_truncate(out, start);
            return;
        }
        g_string_append_len(out, rest, open - rest);
        g_string_append(out, value);
        rest = strchr(open, '}') + 1;
    }
    g_string_append(out, rest);
}

char *ss_remark_message(const SsRemark *remark, SsLanguage language)
{
    const SsCodeInfo *wording = &ss_codes[remark->code];
    GString *out = g_string_new(NULL);
    gboolean is_open = wording->if_unknown && ss_remark_argument(remark, "unknown");
    add_sentence(out, is_open ? wording->if_unknown : wording->message, remark, language);
    if (!out->len)
        g_string_append(out, wording->name);
    add_sentence(out, N_("The other axes keep their strides: {strides}."), remark, language);
    add_sentence(out, N_("It fails at {witness}."), remark, language);
    return g_string_free(out, FALSE);
}

char *ss_remark_hint(const SsRemark *remark, SsLanguage language)
{
    const SsCodeInfo *wording = &ss_codes[remark->code];
    GString *out = g_string_new(NULL);
    if (ss_remark_argument(remark, "inductor"))
        add_sentence(out, wording->inductor_hint, remark, language);
    if (wording->hints && !out->len)
        for (const char *const *hint = wording->hints; *hint; hint++)
            add_sentence(out, *hint, remark, language);
    if (!out->len)
        add_sentence(out, wording->hint, remark, language);
    if (!out->len)
        add_sentence(out, wording->plain_hint, remark, language);
    return g_string_free(out, out->len == 0);
}

typedef struct {
    const char *name;
    const char *text;
} Label;

static const char *look_up(const Label *labels, const char *name, const char *otherwise)
{
    for (; labels->name; labels++)
        if (g_str_equal(labels->name, name))
            return _(labels->text);
    return otherwise;
}

const char *ss_condition_title(const SsCondition *condition)
{
    return _(ss_codes[condition->code].title);
}

const char *ss_step_description(const SsStep *step)
{
    static const Label DESCRIPTIONS[] = {
        {"input", N_("The file as it was read")},
        {"inline", N_("Inline calls, so that each call site is an access of its own")},
        {"analyze", N_("Infer strides, offsets and masks")},
        {"decide", N_("Find each access's tile, and test it against the hardware's rules")},
        {"raise", N_("Raise accesses to block pointers or descriptors")},
        {"cleanup", N_("Remove the pointer arithmetic that nothing uses any more")},
        {"block-io", N_("Mark the accesses that can be 2D block ops")},
        {"xegpu", N_("Generate XeGPU 2D block ops")},
        {"gathers", N_("Generate XeGPU gathers and scatters for the other accesses")},
        {"cleanup-xegpu", N_("Remove what the XeGPU ops have replaced")},
        {"lower", N_("Lower the rest to gpu.func, vector, arith and dpas")},
        {"layouts", N_("Share each vector among subgroups, and cut it into instructions")},
        {"distribute", N_("Give each lane its part of the workgroup's tiles")},
        {"xegpu-wg-to-sg-distribute", N_("Give each subgroup its part of the workgroup's tiles")},
        {"xegpu-blocking", N_("Cut tiles to the size of an instruction")},
        {"drop-layouts", N_("Remove the layouts that blocking has used up")},
        {"array-length", N_("Load neighbouring blocks with one instruction")},
        {"xegpu-propagate-layout", N_("Find out which lane holds which element")},
        {"xegpu-optimize-block-loads", N_("Transpose narrow elements as 32 bits")},
        {"fill-layouts", N_("Give lanes to the vectors that propagation has not reached")},
        {"xegpu-subgroup-distribute", N_("Give each lane its part of the subgroup's tiles")},
        {"xegpu-vector-linearize", N_("Flatten each lane's vectors")},
        {"convert-xegpu-to-xevm", N_("Generate the hardware's instructions")},
        {"finish-xevm", N_("Make sure that no XeGPU is left")},
        {"canonicalize", N_("Fold and simplify")},
        {"cse", N_("Merge equal ops")},
        {NULL, NULL},
    };
    /* A pass that runs again is "cse-2". */
    const char *dash = strrchr(step->name, '-');
    g_autofree char *pass =
        dash && g_ascii_isdigit(dash[1]) ? g_strndup(step->name, dash - step->name) : g_strdup(step->name);
    return look_up(DESCRIPTIONS, pass, step->pipeline ? _("One of MLIR's passes") : "");
}

const char *ss_verdict_label(SsVerdict verdict)
{
    static const char *const LABELS[] = {N_("eligible"), N_("conditional"), N_("ineligible"),
                                         N_("not applicable")};
    return _(LABELS[verdict]);
}

const char *ss_access_label(const SsAccess *access)
{
    return ss_access_fault(access) ? _("fault") : ss_verdict_label(access->verdict);
}

const char *ss_order_label(SsOrder order)
{
    return order == SS_ROW_MAJOR ? _("row major") : _("column major");
}

const char *ss_raise_label(SsRaise raise)
{
    static const char *const LABELS[] = {N_("raised"), N_("guarded"), N_("skipped"), N_("not needed")};
    return _(LABELS[raise]);
}

const char *ss_condition_state_label(SsConditionState state)
{
    static const char *const LABELS[] = {N_("proved"), N_("assumed"), N_("unknown"), N_("violated")};
    return _(LABELS[state]);
}

const char *ss_direction_label(SsDirection direction)
{
    /* Translators: kinds of memory access, as nouns. */
    static const char *const LABELS[] = {N_("load"), N_("store"), N_("atomic"), N_("unknown access")};
    return _(LABELS[direction]);
}
