/* Reads an op that the syntax table lacks, keeping its text with holes for its values and regions. */
#include "engine/ir/custom-op.h"

#include <glib/gi18n.h>

#include "engine/ir/strings.h"

/* Stands for a type that nothing in the text gives away. */
#define PLACEHOLDER_TYPE "!stridescope.unknown"

/* The tokens that name a value for the first time in their function. */
static GHashTable *find_first_mentions(SsArena *arena, const SsToken *any)
{
    GHashTable *mentions = ss_arena_table(arena, NULL, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (any[-1].kind != SS_TOKEN_END)
        any--;
    for (const SsToken *at = any; at->kind != SS_TOKEN_END; at++) {
        if (ss_token_is(at, "tt.func"))
            g_hash_table_remove_all(named);
        else if (at->kind == SS_TOKEN_VALUE && !memchr(at->text, '#', at->length) &&
                 g_hash_table_add(named, g_strndup(at->text, at->length)))
            g_hash_table_add(mentions, (void *)at);
    }
    return mentions;
}

static gboolean is_first_mention(SsOpReader *reader, const SsToken *value)
{
    if (!reader->first_mentions)
        reader->first_mentions = find_first_mentions(reader->scratch, value);
    return g_hash_table_contains(reader->first_mentions, value);
}

/* MLIR prints `%name: type` or `%name = %start` where it declares a value, and `%name : type` where it uses
 * one. People do not, but a value cannot be used before it has been named. */
static gboolean declares_argument(SsOpReader *reader, const SsToken *value, guint depth)
{
    return (depth > 0 && ss_token_is(value + 1, ":") && !value[1].after_space) ||
           ss_token_is(value + 1, "=") || is_first_mention(reader, value);
}

/* MLIR can then be asked for them, and the generic form has them. */
static void keep_attributes(SsOpReader *reader, const SsToken *brace, SsCustomOp *op)
{
    SsFault fault = {reader->scratch, {0}};
    SsNormaliser quiet = *reader->normaliser;
    quiet.fault = &fault;
    g_autoptr(GString) text = g_string_new(NULL);
    ss_normalise(&quiet, (SsTokenRange){brace, ss_token_skip(brace)}, text, NULL);
    if (brace->span > 1 && !fault.diagnostic.message && op->attributes.length == 0 &&
        !mlirAttributeIsNull(mlirAttributeParseGet(reader->module->context, ss_ref(text->str))))
        SS_APPEND(reader->scratch, op->attributes,
                  ss_arena_strndup(reader->scratch, text->str + 1, text->len - 2));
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
        } else if (at->kind == SS_TOKEN_VALUE && region_follows && declares_argument(reader, at, depth)) {
            const SsToken *type_start = at + 2;
            const SsType *type = ss_token_is(at + 1, ":") ? ss_read_type(reader, &type_start) : NULL;
            SS_APPEND(reader->scratch, op->region_arguments[region],
                      ((SsUse){at, type ? type : ss_type_parse(reader->module->types, PLACEHOLDER_TYPE)}));
            add_fragment(reader, op, text, SS_HOLE_ARGUMENT);
        } else if (at->kind == SS_TOKEN_VALUE) {
            SS_PUSH(reader->scratch, op->operands)->name = at;
            add_fragment(reader, op, text, SS_HOLE_OPERAND);
        } else if (at->kind == SS_TOKEN_BLOCK) {
            ss_fault(reader->fault, at, _("an op of unknown syntax cannot branch; write it in generic form"));
        } else {
            if (depth == 0 && ss_token_is(at, "{"))
                keep_attributes(reader, at, op);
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
