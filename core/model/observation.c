#include "model/observation.h"

static const SsSchema CALL =
    SS_RECORD_SCHEMA(SsBlockCall, SS_STRING_FIELD(SsBlockCall, position), SS_UINT_FIELD(SsBlockCall, kind),
                     SS_UINT_FIELD(SsBlockCall, is_transposed), SS_UINT_FIELD(SsBlockCall, is_packed),
                     SS_UINT_FIELD(SsBlockCall, element_bits), SS_UINT_FIELD(SsBlockCall, width),
                     SS_UINT_FIELD(SsBlockCall, height), SS_UINT_FIELD(SsBlockCall, array_length));

const SsSchema ss_block_calls_schema =
    SS_RECORD_SCHEMA(SsBlockCalls, SS_STRING_FIELD(SsBlockCalls, file), SS_UINT_FIELD(SsBlockCalls, vendor),
                     SS_LIST_FIELD(SsBlockCalls, functions, ss_string_schema),
                     SS_UINT_FIELD(SsBlockCalls, has_only_loads), SS_LIST_FIELD(SsBlockCalls, calls, CALL));

void ss_position_append(GString *position, guint line, guint column)
{
    g_string_append_printf(position, " %u:%u", line, column);
}
