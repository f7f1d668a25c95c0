/* Many modules at a glance, as two tables of rows with rows folded under them. The window, the end of a
 * folder's report and the index of its review are all drawn from it. Adding a module costs only its size. */
#pragma once

#include "model/accepted-files.h"
#include "present/digest.h"

/* One cause of one finding of one module. Where there is none to speak of, only the digest is set. */
typedef struct {
    const SsDigest *digest;
    const SsMiss *finding;
    const SsCause *cause;
    SsAcceptance *acceptance; /* or NULL */
} SsCase;

typedef SS_LIST(SsCase) SsCases;

typedef enum {
    SS_ROW_KERNEL, /* all modules of one function and one Python file */
    SS_ROW_MODULE, /* under it: one specialisation */
    SS_ROW_CAUSE,  /* one code at one line of Python; what is accepted has rows of its own */
    SS_ROW_ACCESS, /* under it: one access of one kernel, in all its specialisations */
} SsRowKind;

typedef struct SsOverviewRow SsOverviewRow;
typedef SS_LIST(SsOverviewRow *) SsOverviewRows;

struct SsOverviewRow {
    SsRowKind kind;
    const char *key; /* the same in any overview of the same modules */
    SsCounts counts;
    guint kernels;
    guint modules;
    SsCase top; /* the worst case of its gravest cause, and among equals of its commonest */
    SsOverviewRows children;
    SsCases cases; /* all of them, in a module's row and an access's */
    /* Private: */
    SS_LIST(struct SsCodeTally) tallies;
    const SsDigest *last_module;
};

typedef struct {
    SsArena *arena;
    SsAcceptedFiles *accepted;
    SsCounts totals;
    guint modules;
    SsOverviewRows kernels; /* in the order of their arrival, like all rows, until they are sorted */
    SsOverviewRows causes;
    /* Private: */
    GHashTable *rows;
    GHashTable *statements;
    GHashTable *short_files;
} SsOverview;

/* `accepted_path` is NULL to look for the files of accepted misses. For one thread. */
SsOverview *ss_overview_new(const char *accepted_path);
SS_DEFINE_SHARED(SsOverview, ss_overview)

/* Keeps a reference to the digest, and returns its row. */
const SsOverviewRow *ss_overview_add(SsOverview *overview, SsDigest *digest);

/* For two rows of one kind: the worst kernel first, and the cause that most kernels share. */
int ss_row_compare(const SsOverviewRow *a, const SsOverviewRow *b);
void ss_overview_sort(SsOverview *overview);

/* Whether a case of a module's row or an access's has all the words, which are in lower case. */
gboolean ss_row_has_words(const SsOverviewRow *row, const char *const *words);
/* Whether it is in generated code, all of whose lines share one row. */
gboolean ss_cause_is_generated(const SsCause *cause);
/* Faults, then problems, red and other findings; 0 if it has none. */
guint ss_counts_gravity(const SsCounts *counts);

/* The entries that would accept those cases, each once and still without a reason. Faults are left out. */
SsAcceptances ss_overview_plan_entries(SsOverview *overview, SsArena *arena, SsCases cases);
