#include "model/block-cut.h"

enum { PACKED_BITS = 32 };

static const SsSchema cut_schema = SS_RECORD_SCHEMA(
    SsBlockCut, SS_STRING_FIELD(SsBlockCut, failure), SS_STRING_FIELD(SsBlockCut, code),
    SS_UINT_FIELD(SsBlockCut, instruction.kind), SS_UINT_FIELD(SsBlockCut, instruction.element_bits),
    SS_UINT_FIELD(SsBlockCut, instruction.height), SS_UINT_FIELD(SsBlockCut, instruction.width),
    SS_UINT_FIELD(SsBlockCut, instruction.array_length), SS_UINT_FIELD(SsBlockCut, instruction.count),
    SS_UINT_FIELD(SsBlockCut, element_bits), SS_FIELD(SsBlockCut, planes, ss_int64_schema),
    SS_FIELD(SsBlockCut, rows, ss_int64_schema), SS_FIELD(SsBlockCut, columns, ss_int64_schema));

const SsSchema ss_block_cuts_schema = {SS_FIELD_LIST, sizeof(SsBlockCuts), NULL, &cut_schema};

SsHolder ss_block_holder(const SsBlockInstruction *instruction, guint lanes, guint row, guint column)
{
    gboolean is_transposed = instruction->kind == SS_TRANSPOSED_LOAD;
    guint pack = instruction->kind == SS_PACKED_LOAD ? PACKED_BITS / instruction->element_bits : 1;
    guint block = column / instruction->width;
    guint down = is_transposed ? column % instruction->width : row / pack;
    guint across = is_transposed ? row : column % instruction->width;
    guint width = is_transposed ? instruction->height : instruction->width;
    /* A wide row gives each lane several neighbours; narrow rows share the lanes among them. */
    guint neighbours = MAX(width / lanes, 1);
    guint group = (down * width + across) / neighbours;
    guint slot = (group / lanes * neighbours + across % neighbours) * pack + row % pack;
    return (SsHolder){group % lanes, block * (instruction->height * instruction->width / lanes) + slot};
}
