#include "engine/ir/normalise.h"

#include <glib/gi18n.h>

enum { MAX_ALIAS_BYTES = 64 * 1024, MAX_OUTPUT_BYTES = 1 << 30 };

static guint nesting_of(const char *text)
{
    guint deepest = 0;
    for (guint depth = 0; *text; text++) {
        if (strchr("([{<", *text))
            depth++;
        else if (depth > 0 && strchr(")]}>", *text))
            depth--;
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

gboolean ss_normaliser_add_alias(SsNormaliser *normaliser, const SsStatement *alias)
{
    g_autoptr(GString) expansion = g_string_new(NULL);
    ss_normalise(normaliser, alias->body, expansion, NULL);
    const SsToken *last = alias->body.end - 1;
    gsize written = last->text + last->length - alias->body.first->text;
    if (expansion->len > 2 * written + MAX_ALIAS_BYTES || nesting_of(expansion->str) > SS_MAX_NESTING)
        return ss_fault(normaliser->fault, alias->name,
                        _("this alias expands past the limit of %d KB or %d levels"), MAX_ALIAS_BYTES / 1024,
                        SS_MAX_NESTING);
    g_hash_table_insert(normaliser->aliases, ss_token_text(normaliser->arena, alias->name),
                        ss_arena_strdup(normaliser->arena, expansion->str));
    return !normaliser->fault->diagnostic.message;
}

void ss_normalise_dialect_type(SsNormaliser *normaliser, const char *prefix, const SsToken *bracket,
                               GString *out)
{
    SsTokenRange body = {bracket + 1, bracket + bracket->span};
    if (g_str_equal(prefix, "!tt.ptr") && bracket->span > 3 && ss_token_is(body.end - 2, ",")) {
        const SsToken *space = body.end - 1;
        normaliser->saw_named_address_space |= space->kind == SS_TOKEN_STRING;
        if (ss_token_is(space, "1") || ss_token_is(space, "\"global\""))
            body.end -= 2;
    }
    gboolean is_short = g_str_equal(prefix, "!tt.tensordesc") && body.first->kind == SS_TOKEN_NUMBER;
    normaliser->saw_short_descriptor |= is_short;
    g_string_append(g_string_append(out, prefix), is_short ? "<tensor<" : "<");
    ss_normalise(normaliser, body, out, NULL);
    g_string_append(out, is_short ? ">>" : ">");
}

static gboolean needs_space_before(const SsToken *token)
{
    const SsToken *previous = token - 1;
    if (ss_token_is(previous, ",") || ss_token_is(previous, "=") || ss_token_is(token, "="))
        return TRUE;
    return token->after_space && previous->kind != SS_TOKEN_OPEN && token->kind != SS_TOKEN_CLOSE &&
           !ss_token_is(token, ",") && !ss_token_is(token, "<");
}

static void write_name(SsNormaliser *normaliser, const SsToken *token, GString *out)
{
    gsize start = out->len;
    g_string_append_len(out, token->text, token->length);
    const char *name = out->str + start;
    const char *expansion = g_hash_table_lookup(normaliser->aliases, name);
    if (expansion && out->len > MAX_OUTPUT_BYTES)
        ss_fault(normaliser->fault, token,
                 _("with its aliases expanded, the input is larger than the limit of 1 GB"));
    else if (expansion)
        g_string_append(g_string_truncate(out, start), expansion);
    else if (!strchr(name, '.') && !ss_token_is(token + 1, "<"))
        ss_fault(normaliser->fault, token, _("the alias '%s' is not defined before this use"), name);
}

void ss_normalise(SsNormaliser *normaliser, SsTokenRange range, GString *out, GArray *anchors)
{
    for (const SsToken *token = range.first; token < range.end; token++) {
        if (ss_token_starts_location(token)) {
            token = ss_token_skip(token + 1) - 1;
            continue;
        }
        if (token > range.first && needs_space_before(token))
            g_string_append_c(out, ' ');
        if (anchors)
            g_array_append_vals(anchors, &(SsTokenOffset){out->len, token}, 1);
        const char *prefix = NULL;
        if (ss_token_is(token, "!tt.ptr"))
            prefix = "!tt.ptr";
        else if (ss_token_is(token, "!tt.tensordesc"))
            prefix = "!tt.tensordesc";
        if (prefix && ss_token_is(token + 1, "<")) {
            ss_normalise_dialect_type(normaliser, prefix, token + 1, out);
            token = ss_token_skip(token + 1) - 1;
        } else if (token->kind == SS_TOKEN_ATTRIBUTE || token->kind == SS_TOKEN_TYPE) {
            write_name(normaliser, token, out);
        } else if (token->kind == SS_TOKEN_VALUE && normaliser->scope) {
            g_string_append_printf(out, "%%$%u.%u.%.*s", normaliser->scope->line, normaliser->scope->column,
                                   (int)token->length - 1, token->text + 1);
        } else {
            g_string_append_len(out, token->text, token->length);
        }
    }
}
