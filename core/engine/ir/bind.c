/* Ties the ops and values that MLIR has parsed back to their names and places in the input. */
#include "engine/ir/reader-private.h"

#include <glib/gi18n.h>

#include "engine/ir/query.h"
#include "engine/ir/strings.h"

typedef struct Scope Scope;
struct Scope {
    GHashTable *values; /* "%name" -> the first SsIrValue of that name */
    const Scope *outer;
};

typedef struct {
    SsReading *reading;
    SsModule *module;
    SsFault *fault;
    SsLocationReader *locations;
    GHashTable *texts;   /* SsIrOp -> SsOpText */
    GHashTable *guessed; /* the values whose type is a guess that no typed use has confirmed */
    gboolean has_python_names;
} Binder;

static void name_value(Binder *binder, SsIrValue *value, const char *name, const Scope *scope)
{
    value->name = name;
    ss_module_reserve_name(binder->module, name);
    if (value->place_in_group <= 0)
        g_hash_table_insert(scope->values, (char *)name, value);
}

/* A block argument's location follows its type and attributes. */
static const SsToken *location_of_argument(const SsToken *name)
{
    if (!ss_token_is(name + 1, ":"))
        return NULL;
    for (const SsToken *at = name + 2;
         at->kind != SS_TOKEN_CLOSE && at->kind != SS_TOKEN_END && !ss_token_is(at, ",");
         at = ss_token_skip(at))
        if (ss_token_starts_location(at))
            return at;
    return NULL;
}

/* Triton prints no location for a loop's arguments, but names them after it: %a_tile_26. */
static const char *label_from_name(Binder *binder, const char *name)
{
    if (g_ascii_isdigit(name[1]) || (g_str_has_prefix(name, "%arg") && g_ascii_isdigit(name[4])))
        return NULL;
    const char *suffix = strrchr(name, '_');
    gboolean is_numbered = binder->has_python_names && suffix && suffix > name + 1 &&
                           g_ascii_string_to_unsigned(suffix + 1, 10, 0, G_MAXUINT, NULL, NULL);
    return is_numbered ? ss_arena_strndup(binder->module->arena, name + 1, suffix - name - 1) : name + 1;
}

static gboolean record_argument(Binder *binder, MlirValue handle, SsIrOp *owner, const Scope *scope)
{
    const SsToken *token = ss_reading_token_at(binder->reading, mlirValueGetLocation(handle));
    SsIrValue *argument = ss_module_record_value(binder->module, handle, owner);
    if (!token || token->kind != SS_TOKEN_VALUE)
        return TRUE;
    name_value(binder, argument, ss_token_text(binder->module->arena, token), scope);
    argument->line = token->line;
    if (owner->fragments.length && !ss_token_is(token + 1, ":") && !ss_value_is_used(argument))
        g_hash_table_add(binder->guessed, argument);
    const SsToken *location = location_of_argument(token);
    if (location && !ss_location_read(binder->locations, location, &argument->location))
        return FALSE;
    binder->has_python_names |= argument->location.name != NULL;
    argument->label =
        argument->location.name ? argument->location.name : label_from_name(binder, argument->name);
    return TRUE;
}

static void name_results(Binder *binder, SsIrOp *op, const SsStatement *statement, const Scope *scope)
{
    guint next = 0;
    SS_EACH (group, statement->results) {
        const char *name = ss_token_text(binder->module->arena, group->name);
        for (guint i = 0; i < group->count; i++) {
            SsIrValue *result = op->results.items[next++];
            result->line = op->line;
            result->place_in_group = group->count > 1 ? (int)i : -1;
            name_value(binder, result, name, scope);
            if (op->results.length == 1)
                result->label = binder->has_python_names || op->location.name ? op->location.name
                                                                              : label_from_name(binder, name);
        }
    }
}

static SsIrOp *record_op(Binder *binder, MlirOperation handle, const SsOpText *parent, const Scope *scope)
{
    SsModule *module = binder->module;
    const SsToken *token = ss_reading_token_at(binder->reading, mlirOperationGetLocation(handle));
    const SsOpText *text = g_hash_table_lookup(binder->reading->op_texts, token);
    const char *held_as = ss_ref_text(module->arena, mlirIdentifierStr(mlirOperationGetName(handle)));
    if (!text || text == parent || !g_str_equal(text->kind->held_as, held_as)) {
        /* The parser supplied it: a terminator, or the module around bare functions. */
        SsIrOp *op = ss_module_record_op(module, handle, held_as);
        op->line = token ? token->line : 0;
        op->column = token ? token->column : 0;
        return op;
    }
    const SsStatement *statement = text->statement;
    SsIrOp *op = ss_module_record_op(module, handle, text->kind->name);
    g_hash_table_insert(binder->texts, op, (void *)text);
    op->spelling = text->kind->spelling;
    op->line = token->line;
    op->column = token->column;
    op->is_generic = token->kind == SS_TOKEN_STRING;
    op->is_unknown = !op->is_upstream && !text->kind->rows && !op->traits;
    op->row = text->custom.row;
    op->fragments = text->custom.fragments;
    for (guint i = 0; i < SS_MAX_OPERAND_GROUPS; i++)
        op->group_sizes[i] = MIN(text->custom.group_sizes[i], G_MAXUINT8);
    module->is_legacy |= op->row && (op->row->traits & SS_TRAIT_LEGACY);
    if (statement->location && !ss_location_read(binder->locations, statement->location, &op->location))
        return NULL;
    name_results(binder, op, statement, scope);
    if (text->read_by == SS_READ_AS_OPAQUE)
        SS_EACH (result, op->results)
            if (!ss_value_is_used(*result))
                g_hash_table_add(binder->guessed, *result);
    return op;
}

static SsIrValue *look_up(const Scope *scope, const SsToken *use)
{
    const char *hash = memchr(use->text, '#', use->length);
    g_autofree char *name = g_strndup(use->text, hash ? (gsize)(hash - use->text) : use->length);
    SsIrValue *first = NULL;
    for (; scope && !first; scope = scope->outer)
        first = g_hash_table_lookup(scope->values, name);
    guint64 place = hash ? g_ascii_strtoull(hash + 1, NULL, 10) : 0;
    if (!first || place == 0)
        return first;
    if (first->is_argument || place >= first->op->results.length - ss_value_index(first))
        return NULL;
    SsIrValue *value = first->op->results.items[ss_value_index(first) + place];
    return value->name == first->name ? value : NULL;
}

static void confirm_guess(Binder *binder, SsIrValue *value, const SsType *type)
{
    if (value && type && g_hash_table_remove(binder->guessed, value)) {
        value->type = type;
        mlirValueSetType(value->handle, type->handle);
    }
}

/* A load or a store writes only the type of its pointers, which implies the others. */
static void confirm_implied_types(Binder *binder, const SsIrOp *op)
{
    const SsIrValue *pointer = op->row ? ss_op_named_operand(op, "ptr") : NULL;
    if (!pointer || !pointer->type->pointee)
        return;
    SsTypes *types = binder->module->types;
    confirm_guess(binder, ss_op_named_operand(op, "mask"),
                  ss_type_with_element(types, pointer->type, ss_type_parse(types, "i1")));
    confirm_guess(binder, ss_op_named_operand(op, "other"), ss_type_loaded(types, pointer->type));
    confirm_guess(binder, ss_op_named_operand(op, "value"), ss_type_loaded(types, pointer->type));
}

static gboolean attach_operands(Binder *binder, SsIrOp *op, const SsCustomOp *custom, const Scope *scope)
{
    g_autofree MlirValue *handles = g_new(MlirValue, custom->operands.length + 1);
    SS_EACH (use, custom->operands) {
        SsIrValue *value = look_up(scope, use->name);
        if (!value)
            return ss_fault(binder->fault, use->name, _("the value '%s' is not defined"),
                            ss_token_text(binder->module->arena, use->name));
        confirm_guess(binder, value, use->written_type);
        if (use->written_type && use->written_type != value->type)
            return ss_fault(binder->fault, use->name, _("'%s' has type %s, but is used as %s"),
                            ss_token_text(binder->module->arena, use->name), value->type->text,
                            use->written_type->text);
        handles[use - custom->operands.items] = value->handle;
    }
    mlirOperationSetOperands(op->handle, custom->operands.length, handles);
    if (g_hash_table_size(binder->guessed))
        confirm_implied_types(binder, op);
    return TRUE;
}

static gboolean bind_inside(Binder *binder, SsIrOp *op, const Scope *outer);

/* All of a region's names come first, since a block may use what a later one defines. */
static gboolean bind_region(Binder *binder, SsIrOp *owner, MlirRegion region, const Scope *outer)
{
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    Scope scope = {values, outer};
    const SsOpText *owner_text = g_hash_table_lookup(binder->texts, owner);
    SS_EACH_BLOCK (block, region) {
        for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++)
            if (!record_argument(binder, mlirBlockGetArgument(block, i), owner, &scope))
                return FALSE;
        for (MlirOperation handle = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(handle);
             handle = mlirOperationGetNextInBlock(handle))
            if (!record_op(binder, handle, owner_text, &scope))
                return FALSE;
    }
    SS_EACH_BLOCK (block, region)
        SS_EACH_OP (op, binder->module, block)
            if (!bind_inside(binder, op, &scope))
                return FALSE;
    return TRUE;
}

/* A loop's results are the variables that it carries. */
static void label_loop_results(SsIrOp *loop)
{
    gboolean is_for = ss_op_is(loop, SS_SCF_FOR);
    MlirBlock body = ss_op_entry_block(loop, is_for ? 0 : 1);
    for (guint i = 0; i < loop->results.length; i++)
        loop->results.items[i]->label = ss_block_argument(loop->module, body, i + is_for)->label;
}

static gboolean bind_inside(Binder *binder, SsIrOp *op, const Scope *outer)
{
    const SsOpText *text = g_hash_table_lookup(binder->texts, op);
    if (text && text->read_by != SS_READ_BY_MLIR && !attach_operands(binder, op, &text->custom, outer))
        return FALSE;
    SS_EACH_REGION (region, op)
        if (!bind_region(binder, op, region, outer))
            return FALSE;
    if (ss_op_is_loop(op))
        label_loop_results(op);
    return TRUE;
}

gboolean ss_reading_bind(SsReading *reading)
{
    SsModule *module = reading->reader.module;
    SsArena *scratch = reading->reader.scratch;
    Binder binder = {reading,
                     module,
                     reading->reader.fault,
                     ss_location_reader_new(module->arena, reading->statements, reading->reader.fault),
                     ss_arena_table(scratch, NULL, NULL),
                     ss_arena_table(scratch, NULL, NULL),
                     FALSE};
    Scope top = {ss_arena_table(scratch, g_str_hash, g_str_equal), NULL};
    module->root = record_op(&binder, mlirModuleGetOperation(module->handle), NULL, &top);
    if (!module->root || !bind_inside(&binder, module->root, &top))
        return FALSE;
    SS_EACH (value, module->values)
        if (*value && !(*value)->name)
            (*value)->name = ss_module_fresh_name(module, NULL);
    return TRUE;
}
