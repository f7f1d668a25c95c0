#include "config.h"

#include "ir/reader.h"

#include <glib/gi18n.h>

#include "ir/query.h"
#include "ir/reader-private.h"
#include "ir/strings.h"

/* Each costs a parse, and corrects all the ops that were guessed alike. */
enum { MAX_TYPE_CORRECTIONS = 200 };

static gboolean names_result(const SsStatement *statement, const char *name, guint *index)
{
    gsize length = strcspn(name, "#");
    *index = name[length] ? g_ascii_strtoull(name + length + 1, NULL, 10) : 0;
    SS_EACH (group, statement->results) {
        if (group->name->length == length && strncmp(group->name->text, name, length) == 0)
            return *index < ss_statement_result_count(statement);
        *index += group->count;
    }
    return FALSE;
}

/* The op of unknown syntax that last defined `name` before `use`. */
static SsOpText *find_guess(const SsReading *reading, const SsToken *use, const char *name, guint *result)
{
    SsOpText *found = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reading->op_texts);
    for (SsOpText *text = NULL; g_hash_table_iter_next(&iterator, NULL, (void **)&text);) {
        guint index = 0;
        const SsToken *at = text->statement->name;
        if (at < use && (!found || at > found->statement->name) &&
            names_result(text->statement, name, &index)) {
            found = text;
            *result = index;
        }
    }
    return found && found->read_by == SS_READ_AS_OPAQUE ? found : NULL;
}

/* An upstream op states the types of its operands, so MLIR's complaint tells what a wrong guess should have
 * been. */
static gboolean correct_guess(SsReading *reading, const SsToken *use, const char *complaint,
                              GHashTable *corrected)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("expects different type than prior uses: '(.*)' vs '", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!use || !g_regex_match(pattern, complaint, 0, &match))
        return FALSE;
    g_autofree char *wanted = g_match_info_fetch(match, 1);
    const SsType *type = ss_type_parse(reading->reader.module->types, wanted);
    guint result = 0;
    SsOpText *culprit = find_guess(reading, use, ss_token_text(reading->reader.scratch, use), &result);
    if (!type || !culprit || !g_hash_table_add(corrected, &culprit->custom.result_types.items[result]))
        return FALSE;
    const SsType *wrong = culprit->custom.result_types.items[result];
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, reading->op_texts);
    for (SsOpText *text = NULL; g_hash_table_iter_next(&iterator, NULL, (void **)&text);) {
        SsTypeList guesses = text->custom.result_types;
        if (text->kind == culprit->kind && text->statement->name >= culprit->statement->name &&
            text->read_by == SS_READ_AS_OPAQUE && result < guesses.length && guesses.items[result] == wrong)
            guesses.items[result] = type;
    }
    return TRUE;
}

static gboolean parse(SsReading *reading)
{
    SsModule *module = reading->reader.module;
    GHashTable *corrected = ss_arena_table(reading->reader.scratch, NULL, NULL);
    while (ss_reading_translate(reading)) {
        ss_module_clear_error(module);
        module->handle = mlirModuleCreateParse(module->context, ss_ref(reading->translation->str));
        if (!mlirModuleIsNull(module->handle))
            return TRUE;
        const char *complaint = module->error ? module->error : _("MLIR rejects the input");
        const SsToken *at = module->error ? ss_reading_token_at(reading, module->error_location) : NULL;
        if (g_hash_table_size(corrected) == MAX_TYPE_CORRECTIONS ||
            !correct_guess(reading, at, complaint, corrected))
            return ss_fault(reading->reader.fault, at, "%s", complaint);
    }
    return FALSE;
}

static gboolean verify(SsModule *module, SsFault *fault)
{
    ss_module_clear_error(module);
    if (mlirOperationVerify(module->root->handle))
        return ss_check_triton_ops(module, fault);
    const SsIrOp *op = g_hash_table_lookup(module->records, module->error_location.ptr);
    return ss_fault(fault, op ? &(SsToken){.line = op->line, .column = op->column} : NULL, "%s",
                    module->error);
}

static void keep_aliases(const SsReading *reading)
{
    SsModule *module = reading->reader.module;
    gboolean follows_ops = FALSE;
    SS_EACH (each, reading->statements) {
        const SsStatement *statement = *each;
        follows_ops |= statement->kind == SS_STATEMENT_OP;
        if (statement->kind != SS_STATEMENT_ALIAS)
            continue;
        const char *name = ss_token_text(module->arena, statement->name);
        const char *expansion =
            ss_arena_strdup(module->arena, g_hash_table_lookup(reading->reader.normaliser->aliases, name));
        SS_APPEND(
            module->arena, module->aliases,
            ((SsAliasText){name,
                           ss_range_text(module->arena, (SsTokenRange){statement->name, statement->body.end}),
                           expansion, follows_ops && !expansion}));
    }
}

gboolean ss_module_read(SsModule *module, const char *text, guint lines_before, SsDiagnostic *diagnostic)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    g_autoptr(GString) translation = g_string_new(NULL);
    g_autoptr(GArray) anchors = g_array_new(FALSE, FALSE, sizeof(SsAnchor));
    SsFault fault = {module->arena, {0}};
    SsNormaliser normaliser = {scratch, &fault, ss_arena_table(scratch, g_str_hash, g_str_equal), FALSE};
    SsReading reading = {.reader = {module, scratch, &normaliser, &fault},
                         .kinds = ss_arena_table(scratch, g_str_hash, g_str_equal),
                         .op_texts = ss_arena_table(scratch, NULL, NULL),
                         .translation = translation,
                         .anchors = anchors};
    const SsToken *tokens = ss_tokenize(scratch, text, lines_before, &fault);
    gboolean ok = tokens && ss_statements_read(scratch, tokens, &reading.statements, &fault) &&
                  parse(&reading) && ss_reading_bind(&reading) && verify(module, &fault);
    if (ok)
        keep_aliases(&reading);
    module->has_short_descriptors = normaliser.saw_short_descriptor;
    *diagnostic = fault.diagnostic;
    return ok;
}
