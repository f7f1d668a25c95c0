/* The outline of an MLIR file: where each op starts and ends, and what regions it has. It needs no op's
 * syntax. */
#pragma once

#include "engine/ir/lexer.h"

typedef struct SsStatement SsStatement;
typedef SS_LIST(SsStatement *) SsStatements;

typedef struct {
    const SsToken *brace;
    SsStatements statements;
} SsRegionText;

typedef struct {
    const SsToken *name;
    guint count; /* %name:3 */
} SsResultGroup;

typedef enum { SS_STATEMENT_OP, SS_STATEMENT_LABEL, SS_STATEMENT_ALIAS } SsStatementKind;

struct SsStatement {
    SsStatementKind kind;
    SS_LIST(SsResultGroup) results;
    const SsToken *name;     /* of the op, block or alias */
    SsTokenRange body;       /* what follows the name, or an alias's `=`, without the location */
    const SsToken *location; /* the `loc` that ends an op, or NULL */
    SS_LIST(SsRegionText) regions;
};

gboolean ss_statements_read(SsArena *arena, const SsToken *tokens, SsStatements *statements, SsFault *fault);

guint ss_statement_result_count(const SsStatement *statement);

static inline gboolean ss_token_starts_location(const SsToken *token)
{
    return ss_token_is(token, "loc") && ss_token_is(token + 1, "(");
}
