#include "engine/ir/locations.h"

#include <glib/gi18n.h>

/* Aliases nest deeper than brackets may. */
enum { MAX_CALL_DEPTH = 64, MAX_ALIAS_DEPTH = 10 * SS_MAX_NESTING };

typedef struct {
    const SsToken *definition;
    gboolean is_read;
    SsLocation location;
} Alias;

struct SsLocationReader {
    SsArena *arena;
    SsFault *fault;
    GHashTable *aliases; /* by name token */
    guint depth;
    gboolean is_from_triton_3_8;
};

static guint hash_token(const void *key)
{
    const SsToken *token = key;
    guint hash = 0;
    for (guint i = 0; i < token->length; i++)
        hash = hash * 33 + (guchar)token->text[i];
    return hash;
}

static gboolean tokens_equal(const void *a, const void *b)
{
    const SsToken *left = a;
    const SsToken *right = b;
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

static SsLocationReader *reader_new(SsArena *arena, SsStatements statements, SsFault *fault)
{
    SsLocationReader *reader = SS_NEW(arena, SsLocationReader);
    *reader = (SsLocationReader){arena, fault, ss_arena_table(arena, hash_token, tokens_equal), 0, FALSE};
    SS_EACH (each, statements) {
        const SsStatement *statement = *each;
        if (statement->kind == SS_STATEMENT_ALIAS && ss_token_starts_location(statement->body.first)) {
            Alias *alias = SS_NEW(arena, Alias);
            alias->definition = statement->body.first + 2;
            g_hash_table_insert(reader->aliases, (void *)statement->name, alias);
        }
    }
    return reader;
}

static const SsCallSite *join_stacks(SsArena *arena, const SsCallSite *inner, const SsCallSite *outer,
                                     guint room)
{
    if (!inner)
        return outer;
    SsCallSite *copy = SS_NEW(arena, SsCallSite);
    *copy = (SsCallSite){inner->source, room ? join_stacks(arena, inner->caller, outer, room - 1) : outer};
    return copy;
}

static SsLocation call_from(SsArena *arena, const SsLocation *callee, const SsLocation *caller)
{
    if (!caller->source.file)
        return *callee;
    if (!callee->source.file)
        return *caller;
    SsCallSite *site = SS_NEW(arena, SsCallSite);
    *site = (SsCallSite){caller->source, caller->caller};
    return (SsLocation){NULL, callee->name ? callee->name : caller->name, callee->source,
                        join_stacks(arena, callee->caller, site, MAX_CALL_DEPTH), callee->is_from_triton_3_8};
}

SsLocation ss_location_called_from(SsArena *arena, const SsLocation *callee, const SsLocation *caller)
{
    if (!callee->text || !caller->text)
        return *callee;
    SsLocation location = call_from(arena, callee, caller);
    location.text = ss_arena_printf(arena, "callsite(%s at %s)", callee->text, caller->text);
    return location;
}

static gboolean read_location(SsLocationReader *reader, const SsToken *at, SsLocation *location);

static gboolean read_alias(SsLocationReader *reader, const SsToken *name, SsLocation *location)
{
    Alias *alias = g_hash_table_lookup(reader->aliases, name);
    if (!alias)
        return TRUE; /* an excerpt of a file: the definitions come after the module */
    alias->is_read = alias->is_read || read_location(reader, alias->definition, &alias->location);
    *location = alias->location;
    return alias->is_read;
}

static const SsToken *find_in_brackets(const SsToken *open, const char *text)
{
    for (const SsToken *at = open + 1; at < open + open->span; at = ss_token_skip(at))
        if (ss_token_is(at, text))
            return at;
    return NULL;
}

/* location := #alias | unknown | "file" : line : column | "name" ( location )?
 *           | callsite ( location at location ) | fused <metadata>? [ location, ... ] */
static gboolean read_form(SsLocationReader *reader, const SsToken *at, SsLocation *location)
{
    if (at->kind == SS_TOKEN_ATTRIBUTE)
        return read_alias(reader, at, location);
    if (at->kind == SS_TOKEN_STRING && ss_token_is(at + 1, ":") && at[2].kind == SS_TOKEN_NUMBER) {
        guint column = ss_token_is(at + 3, ":") ? g_ascii_strtoull(at[4].text, NULL, 10) : 0;
        if (reader->is_from_triton_3_8 && column > 0)
            column--;
        location->source =
            (SsSource){ss_token_unquote(reader->arena, at), g_ascii_strtoull(at[2].text, NULL, 10), column};
        return TRUE;
    }
    if (at->kind == SS_TOKEN_STRING) {
        gboolean ok = !ss_token_is(at + 1, "(") || read_location(reader, at + 2, location);
        location->name = ss_token_unquote(reader->arena, at);
        return ok;
    }
    const SsToken *separator = ss_token_is(at, "callsite") ? find_in_brackets(at + 1, "at") : NULL;
    if (separator) {
        SsLocation callee = {0};
        SsLocation caller = {0};
        gboolean ok = read_location(reader, at + 2, &callee) && read_location(reader, separator + 1, &caller);
        *location = call_from(reader->arena, &callee, &caller);
        return ok;
    }
    if (ss_token_is(at, "fused")) {
        const SsToken *list = ss_token_is(at + 1, "<") ? ss_token_skip(at + 1) : at + 1;
        return list->span <= 1 || read_location(reader, list + 1, location);
    }
    return ss_token_is(at, "unknown") || ss_fault_expected(reader->fault, at, _("a location"));
}

static gboolean read_location(SsLocationReader *reader, const SsToken *at, SsLocation *location)
{
    if (reader->depth == MAX_ALIAS_DEPTH)
        return ss_fault(reader->fault, at, _("this location refers to itself, or is nested too deeply"));
    reader->depth++;
    gboolean ok = read_form(reader, at, location);
    reader->depth--;
    return ok;
}

/* Triton places a module and a function at the `def`. Up to 3.7 that is always column 0; from 3.8, columns
 * count from 1. Unlike a cache's metadata, this goes with the IR into logs and saved reviews. */
static gboolean is_from_triton_3_8(SsStatements statements)
{
    const SsToken *loc = NULL;
    SS_EACH (statement, statements)
        loc = loc ? loc : (*statement)->location;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsFault ignored = {arena, {0}};
    SsLocation outermost = {0};
    return loc && read_location(reader_new(arena, statements, &ignored), loc + 2, &outermost) &&
           outermost.source.column > 0 && g_str_has_suffix(outermost.source.file, ".py");
}

SsLocationReader *ss_location_reader_new(SsArena *arena, SsStatements statements, SsFault *fault)
{
    SsLocationReader *reader = reader_new(arena, statements, fault);
    reader->is_from_triton_3_8 = is_from_triton_3_8(statements);
    return reader;
}

gboolean ss_location_read(SsLocationReader *reader, const SsToken *loc, SsLocation *location)
{
    if (!read_location(reader, loc + 2, location))
        return FALSE;
    SsTokenRange inside = {loc + 2, ss_token_skip(loc + 1) - 1};
    gboolean dangles = FALSE;
    for (const SsToken *at = inside.first; at < inside.end; at++)
        dangles |= at->kind == SS_TOKEN_ATTRIBUTE && !g_hash_table_contains(reader->aliases, at);
    location->text = dangles ? NULL : ss_range_text(reader->arena, inside);
    location->is_from_triton_3_8 = reader->is_from_triton_3_8;
    return TRUE;
}

SsSource ss_location_user_source(const SsLocation *location, const SsCallSite **callers)
{
    SsCallSite site = {location->source, location->caller};
    while (site.caller &&
           (strstr(site.source.file, "triton/language/") || strstr(site.source.file, "/triton_helpers.py")))
        site = *site.caller;
    if (callers)
        *callers = site.caller;
    return site.source;
}
