/* The pieces that a page of the inspector is put together from. Texts are plain unless named `markup`. */
#pragma once

#include "markup.h"
#include "session.h"

typedef struct {
    SsArena *arena;
    const SsScene *scene;
    GtkBox *box;
} SsSheet;

void ss_sheet_title(const SsSheet *sheet, const char *title, const char *subtitle);
void ss_sheet_heading(const SsSheet *sheet, const char *heading);
/* Wraps, and can be selected. */
GtkWidget *ss_sheet_paragraph(const SsSheet *sheet, const char *markup, const char *css_classes);
/* A sheet inside this one. */
SsSheet ss_sheet_group(const SsSheet *sheet, const char *css_class);

GtkGrid *ss_sheet_table(const SsSheet *sheet);
/* Adds nothing if `text` is NULL. */
void ss_sheet_row(const SsSheet *sheet, GtkGrid *table, SsInk ink, const char *label, const char *text);
void ss_sheet_facts(const SsSheet *sheet, GtkGrid *table, const SsFactLines *lines);

/* Both sink `target`. */
GtkWidget *ss_sheet_link(const SsSheet *sheet, const char *markup, const char *action, GVariant *target);
void ss_sheet_try(const SsSheet *sheet, const char *assumption);

void ss_sheet_code(const SsSheet *sheet, const char *code);
void ss_sheet_remark(const SsSheet *sheet, const SsRemark *remark);

/* The pages. */
void ss_sheet_access(const SsSheet *sheet, const SsAccess *access);
/* The code that the passes make of it. */
void ss_sheet_rewrites(const SsSheet *sheet, const SsAccess *access);
void ss_sheet_value(const SsSheet *sheet, const SsOp *op, const SsValue *value);
/* Where the selection comes from and goes to, and what has happened to it. */
void ss_sheet_connections(const SsSheet *sheet, const SsOp *op, const SsValue *value);
/* Adds nothing unless there is a value with a layout. */
void ss_sheet_layout(const SsSheet *sheet, const SsValue *value);
void ss_sheet_own_note(const SsSheet *sheet);
void ss_sheet_other_notes(const SsSheet *sheet);
