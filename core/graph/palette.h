/* The colours of the graph, the window and the exports. Each meaning has one, in light and in dark. */
#pragma once

#include "model/light.h"

typedef enum { SS_THEME_LIGHT, SS_THEME_DARK } SsTheme;

typedef enum {
    SS_INK_TEXT,
    SS_INK_DIM,
    SS_INK_STRIDE,
    SS_INK_OFFSET,
    SS_INK_MASK,
    SS_INK_GOOD,
    SS_INK_DOUBT,
    SS_INK_BAD,
    SS_INK_NOTE,
    SS_INK_SELECTION,
    SS_INK_PAPER,
    SS_INK_CARD,
    SS_INK_BORDER,
    SS_INK_EDGE,
} SsInk;

/* 0xRRGGBB */
guint32 ss_ink_rgb(SsInk ink, SsTheme theme);

/* Colour is never the only sign of an outcome: a symbol goes with it. */
typedef struct {
    SsInk ink;
    const char *symbol;
} SsBadge;

SsBadge ss_light_badge(SsLight light);
SsBadge ss_access_badge(const SsAccess *access);
SsBadge ss_condition_badge(SsConditionState state);
SsBadge ss_remark_badge(SsRemarkKind kind);
/* A remark is no more alarming than its access, which may be NULL. */
SsBadge ss_access_remark_badge(const SsAccess *access, const SsRemark *remark);
