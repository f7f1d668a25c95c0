/* What the parts of an HTML page share while it is written. */
#pragma once

#include "present/html/html.h"

typedef struct {
    GString *out;
    SsArena *arena;
    gboolean is_unabridged;
    /* Only in a review: */
    const SsHtmlRequest *request;
    SsWorker *engine;
    SsLayouter *layouter;
    SsGrapher *grapher;
    SsTrace *trace;
    const SsReport *report;
    SsSnapshot *snapshot; /* the kernel as it was written, with every fact */
    SsSubject *subjects;  /* for each note */
    gboolean *has_card;   /* for each access */
    SsBlockCut *cuts;     /* for each access; NULL until a card needs one */
    GHashTable *linked;   /* lines of the snapshot that something links to */
    GHashTable *sources;  /* a Python file's name -> its lines, or NULL */
    gsize graph_bytes;
    guint omissions;
} SsPage;

/* frame.c: all up to the start of the body, and all from the footer on. The second returns the page. */
void ss_page_begin(SsPage *page, const char *title);
char *ss_page_finish(SsPage *page);
/* The block ops that there are and could be, and then the verdicts. */
void ss_page_add_headline(SsPage *page, const SsSummary *summary);
/* What the three colours mean. `compiler` is the one that was predicted, or NULL. */
void ss_page_add_key(SsPage *page, gboolean is_for_tma, const char *compiler);
/* The compiler that a trace has predictions of, or NULL. */
const char *ss_predicted_compiler(const SsTrace *trace);
void ss_page_add_assumptions(SsPage *page, SsStrings assumptions);

/* `format` is markup; every string that it takes is text. */
void ss_page_add(SsPage *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* What stands between backquotes is set as code. */
void ss_page_add_prose(SsPage *page, const char *message);
/* For free text that is neither prose nor IR, which shorten their paths themselves. */
const char *ss_page_share(SsPage *page, const char *text);
void ss_page_add_badge(SsPage *page, SsBadge badge);
void ss_page_add_facts(SsPage *page, const SsFactLines *lines);
/* One line of IR, highlighted. */
void ss_page_add_ir(SsPage *page, const char *ir);

/* `count`, or `limit` if that is less and the review may be cut down. */
guint ss_page_limit(const SsPage *page, gsize count, guint limit);
/* Says in its place what is left out. */
void ss_page_add_omission(SsPage *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The line to link to as "#ir-LINE", which the listing will then have; 0 if the op is not in it. */
guint ss_page_link_line(SsPage *page, guint op);

/* Names the CSS class and the variable of a colour. */
const char *ss_ink_name(SsInk ink);
void ss_page_add_palette(SsPage *page);

/* Why the access is accepted, or NULL. */
const char *ss_page_acceptance(const SsPage *page, const SsAccess *access);
/* An accepted access has no colour. */
SsBadge ss_page_access_badge(const SsPage *page, const SsAccess *access);

/* The parts. The listing comes after all that links to it. */
void ss_page_add_verdicts(SsPage *page, SsAccessOrder order);
void ss_page_add_remark(SsPage *page, const SsRemark *remark, const SsAccess *access);
void ss_page_add_card(SsPage *page, const SsAccess *access, gboolean is_open);
/* Of an access, 1 + its index. */
void ss_page_add_instructions(SsPage *page, guint access);
/* Of an access, 1 + its index; with 0, of the whole kernel. */
void ss_page_add_graph(SsPage *page, guint access);
/* The way from its cause to an access. */
void ss_page_add_path(SsPage *page, guint access);
void ss_page_add_steps(SsPage *page);
void ss_page_add_listing(SsPage *page);
