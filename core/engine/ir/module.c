#include "engine/ir/module.h"

#include "engine/ir/strings.h"

static MlirLogicalResult keep_first_error(MlirDiagnostic diagnostic, void *data)
{
    SsModule *module = data;
    if (!module->error && mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
        g_autoptr(GString) message = g_string_new(NULL);
        mlirDiagnosticPrint(diagnostic, ss_append_to_string, message);
        module->error = ss_arena_strdup(module->arena, message->str);
        module->error_location = mlirDiagnosticGetLocation(diagnostic);
    }
    return mlirLogicalResultSuccess();
}

SsModule *ss_module_new_in(SsContext *home)
{
    SsArena *arena = ss_arena_new();
    SsModule *module = SS_NEW(arena, SsModule);
    module->arena = arena;
    module->home = home;
    module->context = home->handle;
    module->types = home->types;
    module->error_handler =
        mlirContextAttachDiagnosticHandler(module->context, keep_first_error, module, NULL);
    module->records = ss_arena_table(arena, NULL, NULL);
    module->names = ss_arena_table(arena, g_str_hash, g_str_equal);
    module->attributes = ss_arena_table(arena, g_str_hash, g_str_equal);
    module->syntax = ss_syntax_builtin();
    SS_APPEND(arena, module->ops, NULL);
    SS_APPEND(arena, module->values, NULL);
    return module;
}

SsModule *ss_module_new(void)
{
    return ss_module_new_in(ss_context_take(FALSE));
}

void ss_module_free(SsModule *module)
{
    if (!mlirModuleIsNull(module->handle))
        mlirModuleDestroy(module->handle);
    mlirContextDetachDiagnosticHandler(module->context, module->error_handler);
    ss_context_release(module->home);
    ss_arena_free(module->arena);
}

void ss_module_clear_error(SsModule *module)
{
    module->error = NULL;
}

gboolean ss_module_knows_op(SsModule *module, const char *name)
{
    mlirContextGetOrLoadDialect(module->context, mlirStringRefCreate(name, strcspn(name, ".")));
    return mlirContextIsRegisteredOperation(module->context, ss_ref(name));
}

static MlirLocation location_for(SsModule *module, char kind, guint id, void *record)
{
    char name[16];
    g_snprintf(name, sizeof name, "%c%u", kind, id);
    MlirLocation location = mlirLocationNameGet(module->context, ss_ref(name), (MlirLocation){NULL});
    g_hash_table_insert(module->records, (void *)location.ptr, record);
    return location;
}

SsIrValue *ss_module_record_value(SsModule *module, MlirValue handle, SsIrOp *owner)
{
    SsIrValue *value = SS_NEW(module->arena, SsIrValue);
    *value = (SsIrValue){.id = module->values.length,
                         .handle = handle,
                         .type = ss_type_of(module->types, mlirValueGetType(handle)),
                         .place_in_group = -1,
                         .op = owner,
                         .is_argument = mlirValueIsABlockArgument(handle),
                         .line = owner->line};
    SS_APPEND(module->arena, module->values, value);
    if (value->is_argument)
        mlirBlockArgumentSetLocation(handle, location_for(module, 'v', value->id, value));
    return value;
}

SsTraits ss_upstream_traits(const SsIrOp *op)
{
    enum { NONE = 0, PURE = SS_TRAIT_PURE, ELEMENTWISE = SS_TRAIT_PURE | SS_TRAIT_ELEMENTWISE };
    static const SsTraits TRAITS[SS_OP_KIND_COUNT] = {
#define SS_OP(kind, name, role, traits, ...) [SS_##kind] = (SsTraits)traits,
#include "model/op-table.h"
    };
    /* The table lacks the rarer ops of these two dialects. */
    gboolean is_arithmetic = op->dialect == SS_DIALECT_ARITH || op->dialect == SS_DIALECT_MATH;
    return op->kind == SS_OTHER_OP && is_arithmetic ? (SsTraits)ELEMENTWISE : TRAITS[op->kind];
}

SsIrOp *ss_module_record_op(SsModule *module, MlirOperation handle, const char *name)
{
    SsIrOp *op = SS_NEW(module->arena, SsIrOp);
    const SsRow *row = ss_syntax_rows(module->syntax, name);
    *op = (SsIrOp){.id = module->ops.length,
                   .module = module,
                   .handle = handle,
                   .name = name,
                   .spelling = name,
                   .kind = ss_op_kind_named(name),
                   .dialect = ss_dialect_of(name),
                   .born_step = module->step,
                   .is_upstream = !mlirTypeIDIsNull(mlirOperationGetTypeID(handle))};
    op->traits = row ? row->traits : ss_upstream_traits(op);
    SS_APPEND(module->arena, module->ops, op);
    mlirOperationSetLocation(handle, location_for(module, 'o', op->id, op));
    for (intptr_t i = 0; i < mlirOperationGetNumResults(handle); i++)
        SS_APPEND(module->arena, op->results,
                  ss_module_record_value(module, mlirOperationGetResult(handle, i), op));
    module->ops_added++;
    return op;
}

void ss_module_reserve_name(SsModule *module, const char *name)
{
    if (!g_hash_table_contains(module->names, name))
        g_hash_table_insert(module->names, (char *)name, SS_NEW(module->arena, guint));
}

const char *ss_module_fresh_name(SsModule *module, const char *stem)
{
    /* A name that starts with a digit must be all digits. */
    gboolean is_numbered = !stem || g_ascii_isdigit(stem[0]);
    char *name = ss_arena_printf(module->arena, "%%%s", is_numbered ? "0" : stem);
    g_strcanon(name + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '_');
    const char *plain = name;
    guint *next = g_hash_table_lookup(module->names, plain);
    while (next && g_hash_table_contains(module->names, name))
        name = is_numbered ? ss_arena_printf(module->arena, "%%%u", ++*next)
                           : ss_arena_printf(module->arena, "%s_%u", plain, ++*next);
    ss_module_reserve_name(module, name);
    return name;
}

SsIrOp *ss_module_op(const SsModule *module, MlirOperation handle)
{
    return mlirOperationIsNull(handle)
               ? NULL
               : g_hash_table_lookup(module->records, mlirOperationGetLocation(handle).ptr);
}

SsIrValue *ss_module_value(const SsModule *module, MlirValue handle)
{
    void *record = g_hash_table_lookup(module->records, mlirValueGetLocation(handle).ptr);
    return mlirValueIsABlockArgument(handle)
               ? record
               : ((SsIrOp *)record)->results.items[mlirOpResultGetResultNumber(handle)];
}

void ss_value_append_name(const SsIrValue *value, GString *out)
{
    g_string_append(out, value->name);
    if (value->place_in_group >= 0)
        g_string_append_printf(out, "#%d", value->place_in_group);
}

char *ss_value_name(SsArena *arena, const SsIrValue *value)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ss_value_append_name(value, name);
    return ss_arena_strdup(arena, name->str);
}

SsPlace ss_op_place(const SsIrOp *op)
{
    return (SsPlace){op->id, op->spelling, op->line, op->column,
                     ss_location_user_source(&op->location, NULL)};
}
