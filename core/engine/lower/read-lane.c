#include "engine/lower/vectors.h"

enum { WORD_BITS = 32 };

static SsIrValue *convert(SsBuilder at, SsOpKind kind, SsIrValue *value, const SsType *element)
{
    const SsType *type = ss_vector_like(at.before->module, value->type, element);
    return type == value->type ? value : ss_build_value(at, kind, SS_VALUES(value), type, NULL);
}

/* The low word of one lane of `integers`, in their own type. */
static SsIrValue *read_word(SsBuilder at, SsIrValue *integers, gint64 lane)
{
    gboolean is_wide = integers->type->bits > WORD_BITS;
    SsIrValue *words = convert(at, is_wide ? SS_ARITH_TRUNCI : SS_ARITH_EXTUI, integers,
                               ss_type_parse(at.before->module->types, "i32"));
    return convert(at, is_wide ? SS_ARITH_EXTUI : SS_ARITH_TRUNCI, ss_build_extract(at, words, NULL, lane),
                   integers->type->element);
}

/* MLIR passes only f32 and i32 between lanes, so other types go in words. */
SsIrValue *ss_read_lane(SsBuilder at, SsIrValue *row, gint64 lane)
{
    const SsType *element = row->type->element;
    if (element->bits == WORD_BITS)
        return ss_build_extract(at, row, NULL, lane);
    SsOpKind as_bits = element->kind == SS_TYPE_FLOAT ? SS_ARITH_BITCAST : SS_ARITH_INDEX_CAST;
    const SsType *whole = ss_type_format(at.before->module->types, "i%u", element->bits);
    SsIrValue *bits = convert(at, as_bits, row, whole);
    SsIrValue *read = read_word(at, bits, lane);
    if (whole->bits > WORD_BITS) {
        SsIrValue *high = read_word(
            at, ss_build_binary(at, SS_ARITH_SHRUI, bits, ss_build_integer(at, bits->type, WORD_BITS)), lane);
        high = ss_build_binary(at, SS_ARITH_SHLI, high, ss_build_integer(at, whole, WORD_BITS));
        read = ss_build_binary(at, SS_ARITH_ORI, read, high);
    }
    return convert(at, as_bits, read, element);
}
