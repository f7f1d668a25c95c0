/* Reads an op by the rows of the syntax table. print-row.c goes the other way. */
#include "engine/ir/custom-op.h"

#include <glib/gi18n.h>

typedef struct {
    const SsToken *at;
    SsUses groups[SS_MAX_OPERAND_GROUPS];
    SsTypeList results;
    SsStrings attributes;
} Progress;

typedef struct {
    SsOpReader *reader;
    const SsStatement *statement;
    const SsRow *row;
    Progress progress;
    /* The failure that got furthest, over all rows, is the one to report. */
    const SsToken *failed_at;
    const char *wanted;
} Matcher;

const SsType *ss_read_type(SsOpReader *reader, const SsToken **at)
{
    const SsToken *first = *at;
    if (first->kind != SS_TOKEN_WORD && first->kind != SS_TOKEN_TYPE)
        return NULL;
    SsTokenRange range = {first, ss_token_is(first + 1, "<") ? ss_token_skip(first + 1) : first + 1};
    const SsToken *last = range.end - 1;
    g_autofree char *written = g_strndup(first->text, last->text + last->length - first->text);
    const SsType *type = g_hash_table_lookup(reader->types, written);
    if (!type) {
        g_autoptr(GString) text = g_string_new(NULL);
        ss_normalise(reader->normaliser, range, text, NULL);
        type = ss_type_parse(reader->module->types, text->str);
        g_hash_table_insert(reader->types, ss_arena_strdup(reader->scratch, written), (void *)type);
    }
    if (type)
        *at = range.end;
    return type;
}

gboolean ss_read_type_group(SsOpReader *reader, const SsToken **at, SsTypeList *types)
{
    gboolean is_list = ss_token_is(*at, "(");
    const SsToken *end = is_list ? *at + (*at)->span : NULL;
    *at += is_list;
    while (*at != end) {
        const SsType *type = ss_read_type(reader, at);
        if (!type)
            return FALSE;
        SS_APPEND(reader->scratch, *types, type);
        if (!is_list)
            return TRUE;
        if (*at != end && !ss_token_is((*at)++, ","))
            return FALSE;
    }
    ++*at;
    return TRUE;
}

static gboolean fail(Matcher *matcher, const char *wanted)
{
    if (!matcher->failed_at || matcher->progress.at > matcher->failed_at) {
        matcher->failed_at = matcher->progress.at;
        matcher->wanted = wanted;
    }
    return FALSE;
}

static gboolean at_end(const Matcher *matcher)
{
    return matcher->progress.at >= matcher->statement->body.end;
}

static gboolean take(Matcher *matcher, const char *literal)
{
    gboolean is_there = !at_end(matcher) && ss_token_is(matcher->progress.at, literal);
    matcher->progress.at += is_there;
    return is_there;
}

static gboolean expect(Matcher *matcher, const char *literal)
{
    if (take(matcher, literal))
        return TRUE;
    gboolean is_furthest = !matcher->failed_at || matcher->progress.at > matcher->failed_at;
    return is_furthest && fail(matcher, ss_arena_printf(matcher->reader->scratch, "'%s'", literal));
}

static gboolean match_operands(Matcher *matcher, int group, gboolean is_optional)
{
    Progress *progress = &matcher->progress;
    gboolean is_list = matcher->row->groups.items[group].arity == SS_ANY_NUMBER;
    if (at_end(matcher) || progress->at->kind != SS_TOKEN_VALUE)
        return (is_list && !is_optional) || fail(matcher, _("a value"));
    do {
        SS_PUSH(matcher->reader->scratch, progress->groups[group])->name = progress->at++;
    } while (is_list && progress->at->kind != SS_TOKEN_END && progress->at[1].kind == SS_TOKEN_VALUE &&
             take(matcher, ","));
    return TRUE;
}

static void match_dictionary(Matcher *matcher)
{
    const SsToken *brace = matcher->progress.at;
    if (!take(matcher, "{"))
        return;
    matcher->progress.at = ss_token_skip(brace);
    g_autoptr(GString) entries = g_string_new(NULL);
    ss_normalise(matcher->reader->normaliser, (SsTokenRange){brace + 1, brace + brace->span}, entries, NULL);
    if (entries->len)
        SS_APPEND(matcher->reader->scratch, matcher->progress.attributes,
                  ss_arena_strdup(matcher->reader->scratch, entries->str));
}

static gboolean match_attribute(Matcher *matcher, const SsPiece *piece)
{
    SsArena *scratch = matcher->reader->scratch;
    const SsToken *token = matcher->progress.at;
    const char *entry = NULL;
    if (piece->kind == SS_PIECE_ENUM) {
        SS_EACH (known, *piece->cases)
            if (ss_token_is(token, known->keyword))
                entry = ss_arena_printf(scratch, "%s = %d : i32", piece->text, (int)known->value);
    } else if (piece->kind == SS_PIECE_FLAG) {
        entry = ss_token_is(token, piece->text) ? piece->text : NULL;
    } else if (token->kind == (piece->kind == SS_PIECE_STRING ? SS_TOKEN_STRING : SS_TOKEN_SYMBOL)) {
        entry = ss_arena_printf(scratch, "%s = %.*s", piece->text, (int)token->length, token->text);
    }
    if (!entry || at_end(matcher))
        return fail(matcher, piece->kind == SS_PIECE_FLAG
                                 ? "':'"
                                 : ss_arena_printf(scratch, _("a value for '%s'"), piece->text));
    SS_APPEND(scratch, matcher->progress.attributes, entry);
    matcher->progress.at++;
    return TRUE;
}

static const SsType *match_type(Matcher *matcher, const SsPiece *piece)
{
    const SsToken *after = matcher->progress.at;
    const SsType *type = NULL;
    if (piece->kind == SS_PIECE_SHORT_TYPE && ss_token_is(after, "<")) {
        g_autoptr(GString) text = g_string_new(NULL);
        ss_normalise_dialect_type(matcher->reader->normaliser, piece->text, after, text);
        type = ss_type_parse(matcher->reader->module->types, text->str);
        after = ss_token_skip(after);
    } else if (!at_end(matcher)) {
        type = ss_read_type(matcher->reader, &after);
    }
    const char *wanted = NULL;
    if (!type)
        wanted = _("a type");
    else if (piece->kind == SS_PIECE_POINTER_TYPE && !strstr(type->text, "!tt.ptr<"))
        wanted = _("a pointer type");
    else if (piece->kind == SS_PIECE_VIEW_TYPE && type->kind != SS_TYPE_BLOCK_POINTER)
        wanted = _("a block pointer type");
    if (wanted) {
        fail(matcher, wanted);
        return NULL;
    }
    matcher->progress.at = after;
    return type;
}

static gboolean match_types(Matcher *matcher, const SsPiece *piece)
{
    Progress *progress = &matcher->progress;
    if (piece->group == SS_RESULT_GROUP) {
        do {
            const SsType *type = match_type(matcher, piece);
            if (!type)
                return FALSE;
            SS_APPEND(matcher->reader->scratch, progress->results, type);
        } while (progress->results.length < ss_statement_result_count(matcher->statement) &&
                 take(matcher, ","));
        return TRUE;
    }
    SS_EACH (use, progress->groups[piece->group]) {
        if (use != progress->groups[piece->group].items && !expect(matcher, ","))
            return FALSE;
        use->written_type = match_type(matcher, piece);
        if (!use->written_type)
            return FALSE;
    }
    return TRUE;
}

/* signature := ( type, ... ) -> type | ( type, ... ) -> ( type, ... ) */
static gboolean match_signature(Matcher *matcher)
{
    Progress *progress = &matcher->progress;
    SsTypeList inputs = {0};
    if (at_end(matcher) || !ss_token_is(progress->at, "("))
        return fail(matcher, "'('");
    if (!ss_read_type_group(matcher->reader, &progress->at, &inputs))
        return fail(matcher, _("a type"));
    guint next = 0;
    for (guint group = 0; group < matcher->row->groups.length; group++)
        SS_EACH (use, progress->groups[group]) {
            use->written_type = next < inputs.length ? inputs.items[next] : NULL;
            next++;
        }
    if (next != inputs.length)
        return fail(matcher, _("one type for each operand before this"));
    return expect(matcher, "->") && (ss_read_type_group(matcher->reader, &progress->at, &progress->results) ||
                                     fail(matcher, _("a type")));
}

static gboolean match_pieces(Matcher *matcher, const SsPiece *pieces, guint count, gboolean are_optional)
{
    gboolean ok = TRUE;
    for (const SsPiece *piece = pieces; ok && piece < pieces + count; piece += 1 + piece->span) {
        switch (piece->kind) {
        case SS_PIECE_LITERAL:
            ok = expect(matcher, piece->text);
            break;
        case SS_PIECE_OPERANDS:
            ok = match_operands(matcher, piece->group, are_optional);
            break;
        case SS_PIECE_ATTRIBUTES:
            match_dictionary(matcher);
            break;
        case SS_PIECE_ENUM:
        case SS_PIECE_FLAG:
        case SS_PIECE_STRING:
        case SS_PIECE_SYMBOL:
            ok = match_attribute(matcher, piece);
            break;
        case SS_PIECE_SIGNATURE:
            ok = match_signature(matcher);
            break;
        case SS_PIECE_OPTIONAL: {
            Matcher before = *matcher;
            if (!match_pieces(matcher, piece + 1, piece->span, TRUE)) {
                /* A group that was not even started is not what the text lacks. */
                if (matcher->progress.at == before.progress.at)
                    *matcher = before;
                matcher->progress = before.progress;
            }
            break;
        }
        default:
            ok = match_types(matcher, piece);
        }
    }
    return ok;
}

static gboolean derive_results(Matcher *matcher)
{
    const SsRow *row = matcher->row;
    SsTypeList *results = &matcher->progress.results;
    if (row->result_rule > SS_RESULTS_WRITTEN) {
        SsUses source = matcher->progress.groups[row->result_group];
        const SsType *type = source.length ? source.items[0].written_type : NULL;
        if (type && row->result_rule != SS_RESULT_SAME)
            type = row->result_rule == SS_RESULT_ELEMENT
                       ? type->element
                       : ss_type_loaded(matcher->reader->module->types, type);
        if (!type)
            return fail(matcher, _("a type that gives the result's before this"));
        SS_APPEND(matcher->reader->scratch, *results, type);
    }
    /* tt.split writes the type of its two results once. */
    if (results->length == 1 && ss_statement_result_count(matcher->statement) == 2)
        SS_APPEND(matcher->reader->scratch, *results, results->items[0]);
    return TRUE;
}

static void take_match(const Matcher *matcher, SsCustomOp *op)
{
    SsArena *scratch = matcher->reader->scratch;
    *op = (SsCustomOp){.row = matcher->row,
                       .result_types = matcher->progress.results,
                       .attributes = matcher->progress.attributes};
    for (guint group = 0; group < matcher->row->groups.length; group++) {
        op->group_sizes[group] = matcher->progress.groups[group].length;
        SS_EACH (use, matcher->progress.groups[group])
            SS_APPEND(scratch, op->operands, *use);
    }
}

gboolean ss_custom_op_match(SsOpReader *reader, const SsStatement *statement, const SsRow *rows,
                            SsCustomOp *op)
{
    Matcher matcher = {.reader = reader, .statement = statement};
    for (matcher.row = rows; matcher.row; matcher.row = matcher.row->next) {
        if (matcher.row->pieces.length == 0)
            return FALSE;
        matcher.progress = (Progress){.at = statement->body.first};
        if (match_pieces(&matcher, matcher.row->pieces.items, matcher.row->pieces.length, FALSE) &&
            (at_end(&matcher) || fail(&matcher, _("the end of the op"))) && derive_results(&matcher)) {
            take_match(&matcher, op);
            return TRUE;
        }
    }
    g_assert(statement->body.end);
    if (matcher.failed_at < statement->body.end)
        return ss_fault_expected(reader->fault, matcher.failed_at, matcher.wanted);
    SsToken after_last = statement->body.end[-1];
    after_last.column += after_last.length;
    return ss_fault(reader->fault, &after_last, _("expected %s, but the op ends here"), matcher.wanted);
}
