/* The codes of remarks and conditions. Logic compares these; only model/remark-table.h has their names. */
#pragma once

#include <glib.h>

typedef enum { SS_REMARK_PASSED, SS_REMARK_MISSED, SS_REMARK_ANALYSIS, SS_REMARK_FAILURE } SsRemarkKind;

typedef enum {
    SS_NO_CODE,
#define SS_CODE(code, ...) SS_CODE_##code,
#include "model/remark-table.h"
#undef SS_CODE
    SS_CODE_COUNT,
} SsRemarkCode;

/* Its texts are untranslated, and NULL where they do not apply. */
typedef struct {
    const char *name; /* "index-wraps" */
    SsRemarkKind kind;
    const char *title; /* of a condition */
    const char *message;
    const char *if_unknown;    /* the message for a condition that is not settled */
    const char *const *hints;  /* ended by NULL; the hint is all that can be worded */
    const char *hint;          /* if none of those can */
    const char *plain_hint;    /* if the hint's arguments are missing */
    const char *inductor_hint; /* for a kernel that TorchInductor generated */
} SsCodeInfo;

extern const SsCodeInfo ss_codes[SS_CODE_COUNT];

/* Whether `code` is one of those that follow. */
#define SS_CODE_IS_ANY(code, ...) ss_code_is_listed(code, (const SsRemarkCode[]){__VA_ARGS__, SS_NO_CODE})

static inline gboolean ss_code_is_listed(SsRemarkCode code, const SsRemarkCode *list)
{
    while (*list && *list != code)
        list++;
    return *list != SS_NO_CODE;
}

static inline const char *ss_code_name(SsRemarkCode code)
{
    return ss_codes[code].name;
}
