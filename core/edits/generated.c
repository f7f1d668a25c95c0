#include "edits/generated.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "model/decode.h"

static void add_once(SsArena *arena, SsStrings *advice, const char *sentence)
{
    if (sentence && !ss_strings_include(*advice, sentence))
        SS_APPEND(arena, *advice, sentence);
}

SsStrings ss_generated_advice(SsJudge *judge, const SsRecording *recording)
{
    SsArena *arena = judge->arena;
    SsStrings advice = {0};
    char *text = judge->error ? NULL : ss_input_read_path(recording->ir_path, &judge->error);
    if (!text)
        return advice;
    SsVersion version = {.recording = recording};
    const SsTrace *trace = ss_judge_trace(judge, &version, ss_arena_adopt(arena, text, g_free));
    SS_EACH (access, trace->accesses) {
        SS_EACH (remark, access->remarks)
            if (ss_remark_is_cause(remark) && ss_codes[remark->code].inductor_hint)
                add_once(arena, &advice, _(ss_codes[remark->code].inductor_hint));
        if (!trace->is_for_tma && access->raised.is_block && !access->predicted.is_block)
            add_once(arena, &advice,
                     _("Set `torch._inductor.config.triton.use_tensor_descriptor = True` and "
                       "`torch._inductor.config.assume_aligned_inputs = True`, so that TorchInductor writes "
                       "descriptors."));
    }
    return advice;
}
