/* Fills a vertical box with the details of something, from the top down: headings, tables, code, remarks.
 * Each call appends to the box. Texts are plain unless named `markup`. */
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/markup.h"

typedef struct {
    SsArena *arena;
    const SsScene *scene;
    GtkBox *box;
} SsDetails;

void ss_details_title(const SsDetails *details, const char *title, const char *subtitle);
void ss_details_heading(const SsDetails *details, const char *heading);
/* Wraps, and can be selected. */
GtkWidget *ss_details_paragraph(const SsDetails *details, const char *markup, const char *css_classes);
/* A box inside this one. */
SsDetails ss_details_group(const SsDetails *details, const char *css_class);

/* Adds to `rows` rather than to the box, and nothing if `text` is NULL. It does not copy `text`. */
void ss_details_row(const SsDetails *details, SsFactLines *rows, const char *label, const char *text);
/* Of the rows that have labels. */
void ss_details_table(const SsDetails *details, const SsFactLines *rows);

/* Both sink `target`. */
GtkWidget *ss_details_link(const SsDetails *details, const char *markup, const char *action,
                           GVariant *target);
void ss_details_try(const SsDetails *details, const char *assumption);

void ss_details_code(const SsDetails *details, const char *code);
void ss_details_remark(const SsDetails *details, const SsRemark *remark);

/* The pages. */
void ss_details_access(const SsDetails *details, const SsAccess *access);
/* What the user would write instead. */
void ss_details_descriptor(const SsDetails *details, const SsAccess *access);
/* The code that the passes make of it. */
void ss_details_rewrites(const SsDetails *details, const SsAccess *access);
void ss_details_value(const SsDetails *details, const SsOp *op, const SsValue *value);
/* Where the selection comes from and goes to, and what has happened to it. */
void ss_details_connections(const SsDetails *details, const SsOp *op, const SsValue *value);
/* Adds nothing unless there is a value with a layout. */
void ss_details_layout(const SsDetails *details, const SsValue *value);
void ss_details_own_note(const SsDetails *details);
void ss_details_other_notes(const SsDetails *details);
