#include "engine/ir/reader.h"

#include <glib/gi18n.h>

#include "engine/ir/query.h"
#include "engine/ir/reader-private.h"
#include "engine/ir/strings.h"
#include "engine/ir/triton-3-9.h"

enum {
    MAX_MODULE_MEGABYTES = 64,
    MAX_REPAIRS = 200, /* each costs a parse, and mends all the ops that were guessed alike */
};

static gboolean parse(SsReading *reading)
{
    SsModule *module = reading->reader.module;
    for (guint repairs = 0; ss_reading_translate(reading); repairs++) {
        ss_module_clear_error(module);
        g_autofree char *text = g_strconcat(reading->prelude->str, "\n", reading->translation->str, NULL);
        module->handle = mlirModuleCreateParse(module->context, ss_ref(text));
        if (!mlirModuleIsNull(module->handle))
            return TRUE;
        const char *complaint = module->error ? module->error : _("MLIR rejects the input");
        const SsToken *at = module->error ? ss_reading_token_at(reading, module->error_location) : NULL;
        if (!at || repairs == MAX_REPAIRS || !ss_reading_repair(reading, at, complaint))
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
    g_autoptr(GString) prelude = g_string_new(NULL);
    g_autoptr(GArray) anchors = g_array_new(FALSE, FALSE, sizeof(SsTokenOffset));
    SsFault fault = {module->arena, {0}};
    SsNormaliser normaliser = {
        .arena = scratch, .fault = &fault, .aliases = ss_arena_table(scratch, g_str_hash, g_str_equal)};
    SsReading reading = {.reader = {module, scratch, &normaliser, &fault,
                                    ss_arena_table(scratch, g_str_hash, g_str_equal), NULL},
                         .kinds = ss_arena_table(scratch, g_str_hash, g_str_equal),
                         .op_texts = ss_arena_table(scratch, NULL, NULL),
                         .corrected = ss_arena_table(scratch, NULL, NULL),
                         .isolated = ss_arena_table(scratch, NULL, NULL),
                         .translation = translation,
                         .prelude = prelude,
                         .type_aliases = ss_arena_table(scratch, NULL, NULL),
                         .anchors = anchors};
    const SsToken *tokens = NULL;
    ss_context_note_text(module->home, text);
    if (strlen(text) <= (gsize)MAX_MODULE_MEGABYTES << 20)
        tokens = ss_tokenize(scratch, text, lines_before, &fault);
    else
        ss_fault(&fault, &(SsToken){.line = lines_before + 1, .column = 1},
                 _("this module is larger than the limit of %d MB"), MAX_MODULE_MEGABYTES);
    gboolean ok = tokens && ss_statements_read(scratch, tokens, &reading.statements, &fault) &&
                  parse(&reading) && ss_reading_bind(&reading) && verify(module, &fault) &&
                  ss_read_triton_3_9(module, &fault);
    if (ok)
        keep_aliases(&reading);
    module->has_cache_policies |= normaliser.saw_named_address_space;
    module->has_short_descriptors = normaliser.saw_short_descriptor || module->has_cache_policies;
    *diagnostic = fault.diagnostic;
    return ok;
}
