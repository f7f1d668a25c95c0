#include "engine/ir/statements.h"

#include <glib/gi18n.h>

enum { MAX_RESULTS_IN_GROUP = 4096 };

typedef struct {
    SsArena *arena;
    SsFault *fault;
} Outliner;

static gboolean read_statements(Outliner *outliner, const SsToken *at, SsStatements *statements);

static gboolean is_op_name(const SsToken *token)
{
    static const char *const WITHOUT_DIALECT[] = {"module", "func", "return", "call",
                                                  "select", "br",   "cond_br"};
    if (token->kind == SS_TOKEN_STRING)
        return ss_token_is(token + 1, "(");
    if (token->kind != SS_TOKEN_WORD || ss_token_is(token + 1, "="))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(WITHOUT_DIALECT); i++)
        if (ss_token_is(token, WITHOUT_DIALECT[i]))
            return TRUE;
    return memchr(token->text, '.', token->length) != NULL;
}

/* results := %name (: count)? (, %name (: count)?)* = */
static const SsToken *skip_results(const SsToken *at)
{
    while (at->kind == SS_TOKEN_VALUE) {
        at += ss_token_is(at + 1, ":") && at[2].kind == SS_TOKEN_NUMBER ? 3 : 1;
        if (ss_token_is(at, "="))
            return at + 1;
        if (!ss_token_is(at, ","))
            break;
        at++;
    }
    return NULL;
}

/* label := ^name arguments? : */
static const SsToken *skip_label(const SsToken *at)
{
    if (at->kind != SS_TOKEN_BLOCK)
        return NULL;
    const SsToken *colon = ss_token_is(at + 1, "(") ? ss_token_skip(at + 1) : at + 1;
    return ss_token_is(colon, ":") ? colon + 1 : NULL;
}

static gboolean starts_alias(const SsToken *at)
{
    return (at->kind == SS_TOKEN_ATTRIBUTE || at->kind == SS_TOKEN_TYPE) && ss_token_is(at + 1, "=");
}

/* Nothing in MLIR ends an op, so it runs until something that can only start another. */
static gboolean ends_statement(const SsToken *at)
{
    if (at->kind == SS_TOKEN_END || at->kind == SS_TOKEN_CLOSE)
        return TRUE;
    gboolean continues = at[-1].kind == SS_TOKEN_PUNCTUATION;
    if (at->kind == SS_TOKEN_VALUE && (at->starts_line || !continues) && !ss_token_is(at - 1, ",")) {
        const SsToken *name = skip_results(at);
        return name && (is_op_name(name) || (at->starts_line && name->kind == SS_TOKEN_WORD));
    }
    if (at->kind == SS_TOKEN_WORD && at->after_space && !continues && memchr(at->text, '.', at->length))
        return is_op_name(at);
    return at->starts_line && (starts_alias(at) || (!continues && (is_op_name(at) || skip_label(at))));
}

static gboolean opens_region(const SsToken *brace)
{
    const SsToken *first = brace + 1;
    if (first->kind == SS_TOKEN_VALUE || first->kind == SS_TOKEN_BLOCK)
        return TRUE;
    if (!is_op_name(first) || ss_token_is(first + 1, ","))
        return FALSE;
    if (brace->span > 2 || first->starts_line)
        return TRUE;
    /* {tt.return} or {tt.flatten}: only the name tells. */
    g_autofree char *name = g_strndup(first->text, first->length);
    return g_str_has_suffix(name, "return") || g_str_has_suffix(name, "yield");
}

static gboolean find_regions(Outliner *outliner, SsStatement *statement)
{
    for (const SsToken *at = statement->body.first; at < statement->body.end;) {
        if (ss_token_is(at, "{") && opens_region(at)) {
            SsRegionText region = {at, {0}};
            if (!read_statements(outliner, at + 1, &region.statements))
                return FALSE;
            SS_APPEND(outliner->arena, statement->regions, region);
        }
        at = ss_token_is(at, "(") ? at + 1 : ss_token_skip(at);
    }
    return TRUE;
}

static const SsToken *read_results(Outliner *outliner, const SsToken *at, SsStatement *statement)
{
    const SsToken *name = skip_results(at);
    if (!name) {
        ss_fault_expected(outliner->fault, at + 1, _("'=' after the results of an op"));
        return NULL;
    }
    for (; at < name; at++) {
        if (at->kind != SS_TOKEN_VALUE)
            continue;
        guint64 count = ss_token_is(at + 1, ":") ? g_ascii_strtoull(at[2].text, NULL, 10) : 1;
        if (count == 0 || count > MAX_RESULTS_IN_GROUP) {
            ss_fault(outliner->fault, at + 2, _("an op can have 1 to %d results of one name"),
                     MAX_RESULTS_IN_GROUP);
            return NULL;
        }
        SS_APPEND(outliner->arena, statement->results, ((SsResultGroup){at, count}));
    }
    return name;
}

/* These return where the next statement starts, or NULL after a fault. */

static const SsToken *read_op(Outliner *outliner, const SsToken *at, SsStatement *statement)
{
    statement->name = at->kind == SS_TOKEN_VALUE ? read_results(outliner, at, statement) : at;
    if (!statement->name)
        return NULL;
    if (!is_op_name(statement->name)) {
        ss_fault_expected(outliner->fault, statement->name, _("an op, such as 'tt.load'"));
        return NULL;
    }
    at = statement->name + 1;
    while (!ends_statement(at) && !ss_token_starts_location(at))
        at = ss_token_skip(at);
    statement->body = (SsTokenRange){statement->name + 1, at};
    if (ss_token_starts_location(at)) {
        statement->location = at;
        at = ss_token_skip(at + 1);
    }
    return find_regions(outliner, statement) ? at : NULL;
}

static const SsToken *read_alias(Outliner *outliner, const SsToken *at, SsStatement *statement)
{
    const SsToken *value = at + 2;
    if (value->kind == SS_TOKEN_END || value->kind == SS_TOKEN_CLOSE) {
        ss_fault_expected(outliner->fault, value, _("the value of an alias"));
        return NULL;
    }
    const SsToken *end = ss_token_skip(value);
    while (!end->starts_line && end->kind != SS_TOKEN_CLOSE && !starts_alias(end) && !is_op_name(end))
        end = ss_token_skip(end);
    *statement = (SsStatement){.kind = SS_STATEMENT_ALIAS, .name = at, .body = {value, end}};
    return end;
}

static gboolean read_statements(Outliner *outliner, const SsToken *at, SsStatements *statements)
{
    while (at && at->kind != SS_TOKEN_END && at->kind != SS_TOKEN_CLOSE) {
        SsStatement *statement = SS_NEW(outliner->arena, SsStatement);
        SS_APPEND(outliner->arena, *statements, statement);
        const SsToken *after_label = skip_label(at);
        if (after_label) {
            *statement = (SsStatement){.kind = SS_STATEMENT_LABEL, .name = at, .body = {at + 1, after_label}};
            at = after_label;
        } else {
            at = starts_alias(at) ? read_alias(outliner, at, statement) : read_op(outliner, at, statement);
        }
    }
    return at != NULL;
}

gboolean ss_statements_read(SsArena *arena, const SsToken *tokens, SsStatements *statements, SsFault *fault)
{
    return read_statements(&(Outliner){arena, fault}, tokens, statements);
}

guint ss_statement_result_count(const SsStatement *statement)
{
    guint count = 0;
    SS_EACH (group, statement->results)
        count += group->count;
    return count;
}
