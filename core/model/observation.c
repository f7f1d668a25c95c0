#include "model/observation.h"

const SsSchema ss_block_calls_schema =
    SS_RECORD_SCHEMA(SsBlockCalls, SS_STRING_FIELD(SsBlockCalls, file), SS_UINT_FIELD(SsBlockCalls, is_spir),
                     SS_UINT_FIELD(SsBlockCalls, loads), SS_UINT_FIELD(SsBlockCalls, stores),
                     SS_UINT_FIELD(SsBlockCalls, prefetches));
