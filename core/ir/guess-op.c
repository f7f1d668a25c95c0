#include "ir/custom-op.h"

/* Stands for a type that nothing in the text gives away. */
#define PLACEHOLDER_TYPE "!stridescope.unknown"

/* MLIR prints `%name: type` where it declares a value and `%name : type` where it uses one. */
static gboolean declares_argument(const SsToken *value, guint depth)
{
    return depth > 0 && ss_token_is(value + 1, ":") && !value[1].after_space;
}

static void add_fragment(SsOpReader *reader, SsCustomOp *op, GString *text, SsHoleKind hole)
{
    SS_APPEND(reader->module->arena, op->fragments,
              ((SsFragment){ss_arena_strdup(reader->module->arena, text->str), hole}));
    g_string_truncate(text, 0);
}

static void cut_into_fragments(SsOpReader *reader, const SsStatement *statement, SsCustomOp *op)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint region = 0;
    guint depth = 0;
    for (const SsToken *at = statement->body.first; at < statement->body.end; at++) {
        if (ss_token_starts_location(at)) {
            at = ss_token_skip(at + 1) - 1;
            continue;
        }
        if (at->after_space)
            g_string_append_c(text, ' ');
        gboolean region_follows = region < statement->regions.length;
        if (region_follows && at == statement->regions.items[region].brace) {
            add_fragment(reader, op, text, SS_HOLE_REGION);
            at += at->span;
            region++;
        } else if (at->kind == SS_TOKEN_VALUE && region_follows && declares_argument(at, depth)) {
            const SsToken *type_start = at + 2;
            const SsType *type = ss_read_type(reader, &type_start);
            SS_APPEND(reader->scratch, op->region_arguments[region],
                      ((SsUse){at, type ? type : ss_type_parse(reader->module->types, PLACEHOLDER_TYPE)}));
            add_fragment(reader, op, text, SS_HOLE_ARGUMENT);
        } else if (at->kind == SS_TOKEN_VALUE) {
            SS_PUSH(reader->scratch, op->operands)->name = at;
            add_fragment(reader, op, text, SS_HOLE_OPERAND);
        } else {
            depth += (at->kind == SS_TOKEN_OPEN) - (at->kind == SS_TOKEN_CLOSE);
            g_string_append_len(text, at->text, at->length);
        }
    }
    add_fragment(reader, op, text, SS_HOLE_NONE);
}

/* The types after the last `->`, `to` or `:` that is outside brackets. */
static SsTypeList trailing_types(SsOpReader *reader, const SsStatement *statement)
{
    const SsToken *start = NULL;
    for (const SsToken *at = statement->body.first; at < statement->body.end; at = ss_token_skip(at))
        if (ss_token_is(at, ":") || ss_token_is(at, "->") || (start && ss_token_is(at, "to")))
            start = at + 1;
    SsTypeList types = {0};
    while (start && start < statement->body.end && ss_read_type_group(reader, &start, &types) &&
           ss_token_is(start, ","))
        start++;
    return types;
}

void ss_custom_op_guess(SsOpReader *reader, const SsStatement *statement, SsCustomOp *op)
{
    *op = (SsCustomOp){.region_arguments = SS_NEW_ARRAY(reader->scratch, SsUses, statement->regions.length)};
    cut_into_fragments(reader, statement, op);
    SsTypeList written = trailing_types(reader, statement);
    for (guint i = 0; i < ss_statement_result_count(statement); i++)
        SS_APPEND(reader->scratch, op->result_types,
                  i < written.length ? written.items[i]
                                     : ss_type_parse(reader->module->types, PLACEHOLDER_TYPE));
}
