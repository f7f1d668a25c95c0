#include "graph/palette.h"

/* Strides, offsets and masks take Okabe and Ito's blue, orange and reddish purple, which stay apart under the
 * common kinds of colour blindness. They are darkened or lightened until they can be read as text. */
static const guint32 colours[][2] = {
    [SS_INK_TEXT] = {0x241f31, 0xf2f1f0},      [SS_INK_DIM] = {0x6b6972, 0xa8a7ad},
    [SS_INK_STRIDE] = {0x0063a6, 0x6cc0f5},    [SS_INK_OFFSET] = {0xa85a00, 0xf5b041},
    [SS_INK_MASK] = {0xa3307c, 0xf0a0d0},      [SS_INK_GOOD] = {0x12784f, 0x6fdca0},
    [SS_INK_DOUBT] = {0x856a00, 0xf3e16b},     [SS_INK_BAD] = {0xc01c28, 0xff8578},
    [SS_INK_SELECTION] = {0x3584e4, 0x78aeed}, [SS_INK_PAPER] = {0xf8f8f9, 0x1e1e20},
    [SS_INK_CARD] = {0xffffff, 0x2f2f33},      [SS_INK_BORDER] = {0xc5c4ca, 0x58575e},
    [SS_INK_EDGE] = {0x908e98, 0x85848c},      [SS_INK_NOTE] = {0x5139a8, 0xbcaefc},
};

guint32 ss_ink_rgb(SsInk ink, SsTheme theme)
{
    return colours[ink][theme];
}

SsBadge ss_light_badge(SsLight light)
{
    static const SsBadge badges[] = {
        [SS_NO_LIGHT] = {SS_INK_DIM, "–"},
        [SS_GREEN] = {SS_INK_GOOD, "✓"},
        [SS_AMBER] = {SS_INK_DOUBT, "▲"},
        [SS_RED] = {SS_INK_BAD, "✗"},
    };
    return badges[light];
}

SsBadge ss_access_badge(const SsAccess *access)
{
    SsLight light = ss_access_light(access);
    if (light == SS_NO_LIGHT && access->verdict == SS_ELIGIBLE)
        return (SsBadge){SS_INK_DIM, "○"};
    return ss_light_badge(light);
}

SsBadge ss_condition_badge(SsConditionState state)
{
    static const SsBadge badges[] = {
        [SS_PROVED] = {SS_INK_GOOD, "✓"},
        [SS_ASSUMED] = {SS_INK_DIM, "≈"},
        [SS_UNKNOWN] = {SS_INK_DOUBT, "?"},
        [SS_VIOLATED] = {SS_INK_BAD, "✗"},
    };
    return badges[state];
}

SsBadge ss_remark_badge(SsRemarkKind kind)
{
    static const SsBadge badges[] = {
        [SS_REMARK_PASSED] = {SS_INK_GOOD, "✓"},
        [SS_REMARK_MISSED] = {SS_INK_BAD, "✗"},
        [SS_REMARK_ANALYSIS] = {SS_INK_DOUBT, "!"},
        [SS_REMARK_FAILURE] = {SS_INK_BAD, "✗"},
    };
    return badges[kind];
}

SsBadge ss_access_remark_badge(const SsAccess *access, const SsRemark *remark)
{
    if (!access)
        return ss_remark_badge(remark->kind);
    SsLight light = ss_access_light(access);
    /* Nothing is lost on a scalar or a single row. */
    if (light == SS_NO_LIGHT && access->verdict == SS_NOT_APPLICABLE)
        return ss_light_badge(light);
    if (access->verdict != SS_INELIGIBLE && remark->kind == SS_REMARK_MISSED)
        return ss_light_badge(SS_AMBER);
    return ss_remark_badge(remark->kind);
}
