/* The one description of an access: a list of sections, which the inspector, the HTML card and the text and
 * Markdown reports draw in turn. What is said, where and in which order is decided in access.c alone. */
#pragma once

#include "graph/describe.h"

typedef enum {
    SS_FOR_WINDOW = 1 << 0,
    SS_FOR_HTML = 1 << 1,
    SS_FOR_TEXT = 1 << 2,
    SS_FOR_MARKDOWN = 1 << 3,
} SsMedium;

typedef enum {
    SS_SHOW_ROWS,
    SS_SHOW_REMARKS,
    SS_SHOW_CONDITIONS,
    SS_SHOW_IR,
    SS_SHOW_LISTING, /* any other lines that are set as code */
    SS_SHOW_LAYOUT,  /* of the selected value, which only the window has */
} SsAccessSectionKind;

/* Of the contents, only the member that its kind names is set. All text is translated. */
typedef struct {
    SsAccessSectionKind kind;
    const char *title;   /* or NULL */
    gboolean is_folded;  /* at first, in a medium that can fold it */
    gboolean is_rewrite; /* it tells what the passes make of the access; such sections come last */
    SsFactLines rows;
    SsRemarks remarks;
    SsConditions conditions;
    const char *code;
} SsAccessSection;

typedef SS_LIST(SsAccessSection) SsAccessSections;

/* `regression` says how the access is worse than in a baseline, or is NULL. */
SsAccessSections ss_access_sections(SsArena *arena, const SsTrace *trace, const SsAccess *access,
                                    const char *regression, SsMedium medium);

guint ss_count_conditions(SsConditions conditions, SsConditionState state);
