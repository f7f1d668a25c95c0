/* Writes statements as text that stock MLIR can parse. */
#include "engine/ir/reader-private.h"

#include <glib/gi18n.h>

static gboolean write_statements(SsReading *reading, SsStatements statements);

static const char *upstream_name(SsModule *module, const char *spelling, gboolean is_generic)
{
    if (is_generic && !strchr(spelling, '.'))
        return NULL; /* a test's own "use"(%x) */
    const char *stand_in = ss_syntax_stand_in(module->syntax, spelling);
    if (stand_in)
        return stand_in;
    if (!strchr(spelling, '.'))
        return ss_arena_printf(module->arena, "%s.%s", g_str_equal(spelling, "module") ? "builtin" : "func",
                               spelling);
    return ss_module_knows_op(module, spelling) ? spelling : NULL;
}

static const SsOpSpelling *kind_of(SsReading *reading, const SsToken *name)
{
    SsModule *module = reading->reader.module;
    guint quote = name->kind == SS_TOKEN_STRING;
    g_autofree char *spelling = g_strndup(name->text + quote, name->length - 2 * quote);
    /* `call` is an op of MLIR, and "call" is not. */
    g_autofree char *key = strchr(spelling, '.') ? g_strdup(spelling) : g_strndup(name->text, name->length);
    SsOpSpelling *kind = g_hash_table_lookup(reading->kinds, key);
    if (kind)
        return kind;
    kind = SS_NEW(module->arena, SsOpSpelling);
    kind->spelling = ss_arena_strdup(module->arena, spelling);
    kind->held_as = upstream_name(module, kind->spelling, quote);
    kind->is_upstream = kind->held_as != NULL;
    if (kind->is_upstream) {
        kind->name = strchr(spelling, '.') ? kind->spelling : kind->held_as;
    } else {
        kind->name = ss_syntax_current_name(module->arena, module->syntax, kind->spelling);
        kind->rows = ss_syntax_rows(module->syntax, kind->name);
        /* A dialect that MLIR has does not allow ops that it lacks. */
        MlirDialect dialect = mlirContextGetOrLoadDialect(
            module->context, mlirStringRefCreate(spelling, strcspn(spelling, ".")));
        kind->held_as = mlirDialectIsNull(dialect) ? kind->spelling
                                                   : ss_arena_printf(module->arena, "opaque.%s", spelling);
    }
    g_hash_table_insert(reading->kinds, ss_arena_strdup(reading->reader.scratch, key), kind);
    return kind;
}

static const SsOpText *op_text_of(SsReading *reading, const SsStatement *statement)
{
    SsOpText *text = g_hash_table_lookup(reading->op_texts, statement->name);
    if (text)
        return text;
    text = SS_NEW(reading->reader.scratch, SsOpText);
    g_hash_table_insert(reading->op_texts, (void *)statement->name, text);
    text->statement = statement;
    text->kind = kind_of(reading, statement->name);
    if (text->kind->is_upstream || statement->name->kind == SS_TOKEN_STRING) {
        text->read_by = SS_READ_BY_MLIR;
    } else if (text->kind->rows &&
               ss_custom_op_match(&reading->reader, statement, text->kind->rows, &text->custom)) {
        text->read_by = SS_READ_BY_TABLE;
    } else {
        text->read_by = SS_READ_AS_OPAQUE;
        ss_custom_op_guess(&reading->reader, statement, &text->custom);
    }
    return text;
}

static void write_text(SsReading *reading, const char *text)
{
    g_string_append(reading->translation, text);
}

static void anchor(SsReading *reading, const SsToken *token)
{
    g_array_append_vals(reading->anchors, &(SsTokenOffset){reading->translation->len, token}, 1);
}

static void write_type(SsReading *reading, const SsType *type)
{
    char *alias = g_hash_table_lookup(reading->type_aliases, type);
    if (!alias) {
        alias = ss_arena_printf(reading->reader.scratch, "!t%u", g_hash_table_size(reading->type_aliases));
        g_hash_table_insert(reading->type_aliases, (void *)type, alias);
        g_string_append_printf(reading->prelude, "%s = %s ", alias, type->text);
    }
    write_text(reading, alias);
}

/* A location is left out, and the body of a dialect's type or attribute may be compared as text. */
static gboolean starts_closed_group(const SsToken *token)
{
    return ss_token_starts_location(token) ||
           ((token->kind == SS_TOKEN_TYPE || token->kind == SS_TOKEN_ATTRIBUTE) &&
            ss_token_is(token + 1, "<"));
}

static void write_tokens(SsReading *reading, const SsToken *first, const SsToken *end)
{
    SsNormaliser *normaliser = reading->reader.normaliser;
    for (const SsToken *at = first; at < end;) {
        const SsToken *start = at;
        gboolean is_tensor = ss_token_is(at, "tensor") && ss_token_is(at + 1, "<");
        const SsType *type = is_tensor ? ss_read_type(&reading->reader, &at) : NULL;
        if (!type) {
            at = starts_closed_group(at) ? ss_token_skip(at + 1) : at + 1;
            continue;
        }
        ss_normalise(normaliser, (SsTokenRange){first, start}, reading->translation, reading->anchors);
        write_text(reading, start->after_space ? " " : "");
        anchor(reading, start);
        write_type(reading, type);
        /* MLIR complains of a wrong token where the one before it ends. */
        anchor(reading, at - 1);
        write_text(reading, " ");
        first = at;
    }
    ss_normalise(normaliser, (SsTokenRange){first, end}, reading->translation, reading->anchors);
}

/* `arguments` are declared before the region in the input, and inside it in the generic form. */
static gboolean write_region(SsReading *reading, const SsRegionText *region, SsUses arguments)
{
    SsNormaliser *normaliser = reading->reader.normaliser;
    const SsToken *outer = normaliser->scope;
    if (g_hash_table_contains(reading->isolated, region->brace))
        normaliser->scope = region->brace;
    SS_EACH (argument, arguments) {
        write_text(reading, argument == arguments.items ? "^entry(" : ", ");
        write_tokens(reading, argument->name, argument->name + 1);
        write_text(reading, ": ");
        write_type(reading, argument->written_type);
    }
    write_text(reading, arguments.length ? "): " : "");
    gboolean ok = write_statements(reading, region->statements);
    normaliser->scope = outer;
    return ok;
}

/* The tokens from `first` up to `end`, with the regions among them translated in turn. */
static gboolean write_body(SsReading *reading, const SsStatement *statement, const SsToken *first,
                           const SsToken *end)
{
    SS_EACH (region, statement->regions) {
        if (region->brace < first || region->brace >= end)
            continue;
        write_tokens(reading, first, region->brace + 1);
        if (!write_region(reading, region, (SsUses){0}))
            return FALSE;
        first = region->brace + region->brace->span;
    }
    write_tokens(reading, first, end);
    return TRUE;
}

/* The C API cannot list the properties of an op that MLIR does not know, so they join its attributes. */
static gboolean write_without_properties(SsReading *reading, const SsStatement *statement,
                                         const SsToken *properties)
{
    const SsToken *rest = ss_token_skip(properties);
    const SsToken *after_regions = ss_token_is(rest, "(") ? ss_token_skip(rest) : rest;
    const SsToken *entries_end = properties + properties->span - 1;
    write_tokens(reading, statement->body.first, properties);
    if (!write_body(reading, statement, rest, after_regions))
        return FALSE;
    write_tokens(reading, properties + 1, entries_end);
    gboolean has_attributes = ss_token_is(after_regions, "{");
    if (!has_attributes)
        write_text(reading, "}");
    else if (after_regions->span > 1 && properties[1].span > 1)
        write_text(reading, ", ");
    write_tokens(reading, after_regions + has_attributes, statement->body.end);
    return TRUE;
}

static gboolean write_for_mlir(SsReading *reading, const SsOpText *text)
{
    const SsStatement *statement = text->statement;
    const char *quote = statement->name->kind == SS_TOKEN_STRING ? "\"" : "";
    g_string_append_printf(reading->translation, "%s%s%s ", quote, text->kind->held_as, quote);
    const SsToken *properties = *quote ? ss_token_skip(statement->body.first) : NULL;
    gboolean is_ours = text->kind->is_upstream ? text->kind->held_as != text->kind->spelling
                                               : text->kind->rows && text->kind->rows->pieces.length;
    if (properties && is_ours && properties < statement->body.end && ss_token_is(properties, "<") &&
        ss_token_is(properties + 1, "{") && properties->span == properties[1].span + 2)
        return write_without_properties(reading, statement, properties);
    return write_body(reading, statement, statement->body.first, statement->body.end);
}

static gboolean write_opaque_regions(SsReading *reading, const SsOpText *text)
{
    for (guint i = 0; i < text->statement->regions.length; i++) {
        write_text(reading, i ? ", {" : " ({");
        if (!write_region(reading, &text->statement->regions.items[i], text->custom.region_arguments[i]))
            return FALSE;
        write_text(reading, "}");
    }
    write_text(reading, text->statement->regions.length ? ")" : "");
    return TRUE;
}

/* The operands' types are not all in the text, so the operands are attached after parsing. */
static gboolean write_as_generic(SsReading *reading, const SsOpText *text)
{
    const SsCustomOp *op = &text->custom;
    g_string_append_printf(reading->translation, "\"%s\"()", text->kind->held_as);
    if (text->read_by == SS_READ_AS_OPAQUE && !write_opaque_regions(reading, text))
        return FALSE;
    anchor(reading, text->statement->name);
    SS_EACH (entry, op->attributes) {
        write_text(reading, entry == op->attributes.items ? " {" : ", ");
        write_text(reading, *entry);
    }
    write_text(reading, op->attributes.length ? "} : () -> (" : " : () -> (");
    SS_EACH (type, op->result_types) {
        write_text(reading, type == op->result_types.items ? "" : ", ");
        write_type(reading, *type);
    }
    write_text(reading, ")");
    return TRUE;
}

static gboolean write_op(SsReading *reading, const SsStatement *statement)
{
    const SsOpText *text = op_text_of(reading, statement);
    if (statement->results.length)
        write_tokens(reading, statement->results.items[0].name, statement->name);
    write_text(reading, " ");
    anchor(reading, statement->name);
    return text->read_by == SS_READ_BY_MLIR ? write_for_mlir(reading, text) : write_as_generic(reading, text);
}

static void add_alias(SsReading *reading, const SsStatement *alias)
{
    ss_normaliser_add_alias(reading->reader.normaliser, alias);
    g_hash_table_remove_all(reading->reader.types);
}

static gboolean write_statements(SsReading *reading, SsStatements statements)
{
    SsFault *fault = reading->reader.fault;
    SS_EACH (each, statements) {
        const SsStatement *statement = *each;
        if (statement->kind == SS_STATEMENT_LABEL)
            write_tokens(reading, statement->name, statement->body.end);
        else if (statement->kind == SS_STATEMENT_OP)
            write_op(reading, statement);
        else if (statements.items != reading->statements.items)
            ss_fault(fault, statement->name, _("an alias can only be defined outside all ops"));
        else if (!ss_token_starts_location(statement->body.first))
            add_alias(reading, statement);
        if (fault->diagnostic.message)
            return FALSE;
        write_text(reading, " ");
    }
    return TRUE;
}

gboolean ss_reading_translate(SsReading *reading)
{
    g_string_truncate(reading->translation, 0);
    g_array_set_size(reading->anchors, 0);
    return write_statements(reading, reading->statements);
}

const SsToken *ss_reading_token_at(const SsReading *reading, MlirLocation location)
{
    if (!mlirLocationIsAFileLineColRange(location) ||
        mlirLocationFileLineColRangeGetStartColumn(location) < 1)
        return NULL;
    guint offset = mlirLocationFileLineColRangeGetStartColumn(location) - 1;
    guint low = 0;
    for (guint high = reading->anchors->len; low < high;) {
        guint middle = (low + high) / 2;
        if (g_array_index(reading->anchors, SsTokenOffset, middle).offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? g_array_index(reading->anchors, SsTokenOffset, low - 1).token : NULL;
}
