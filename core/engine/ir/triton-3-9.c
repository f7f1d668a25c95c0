#include "engine/ir/triton-3-9.h"

#include <glib/gi18n.h>
#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/query.h"
#include "engine/ir/strings.h"

#define POLICY "cachePolicy"
#define POLICY_PREFIX "#tt.cache_policy<"

static const struct {
    const char *parameter; /* of the policy */
    const char *attribute; /* that holds it */
    const char *cases;     /* its enum in the syntax table */
} PARTS[] = {{"cache_modifier", "cache", "Cache"}, {"eviction_policy", "evict", "Evict"}};

enum { MODIFIER, EVICTION, PART_COUNT };
enum { DEFAULT_CASE = 1 };

static gboolean takes_policy(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_TT_LOAD, SS_TT_STORE, SS_TT_DESCRIPTOR_LOAD) && !ss_op_is_erased(op);
}

static void set_or_remove(const SsIrOp *op, const char *name, MlirAttribute attribute)
{
    if (mlirAttributeIsNull(attribute))
        mlirOperationRemoveAttributeByName(op->handle, ss_ref(name));
    else
        mlirOperationSetAttributeByName(op->handle, ss_ref(name), attribute);
}

/* `parameters` are like "cache_modifier = cg". NULL if none gives the part a known value. */
static const SsEnumCase *case_among(const SsModule *module, char **parameters, guint part)
{
    const SsEnum *cases = ss_syntax_enum(module->syntax, PARTS[part].cases);
    SS_EACH (known, *cases) {
        g_autofree char *wanted = g_strdup_printf("%s = %s", PARTS[part].parameter, known->keyword);
        if (g_strv_contains((const char *const *)parameters, wanted))
            return known;
    }
    return NULL;
}

/* A policy of a target's own dialect stays as it is. */
static gboolean split_policy(const SsIrOp *op)
{
    const char *text = ss_attribute_text(op->module->arena, ss_op_attribute(op, POLICY));
    if (!g_str_has_prefix(text, POLICY_PREFIX))
        return TRUE;
    g_autofree char *body = g_strndup(text + strlen(POLICY_PREFIX), strlen(text) - strlen(POLICY_PREFIX ">"));
    g_auto(GStrv) parameters = g_strsplit(body, ", ", -1);
    MlirType i32 = ss_type_parse(op->module->types, "i32")->handle;
    for (guint part = 0; part < PART_COUNT; part++) {
        const SsEnumCase *found = case_among(op->module, parameters, part);
        if (!found)
            return FALSE;
        if (!found->is_default)
            set_or_remove(op, PARTS[part].attribute, mlirIntegerAttrGet(i32, found->value));
    }
    set_or_remove(op, POLICY, mlirAttributeGetNull());
    return g_strv_length(parameters) == PART_COUNT;
}

static gboolean is_new_in_3_9(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_TT_ATOMIC_LOAD, SS_TT_ATOMIC_STORE, SS_TT_ATOMIC_POLL, SS_TT_APPROX_DIVF,
                        SS_TT_GRID_DEPENDENCY_WAIT, SS_TT_GRID_DEPENDENCY_LAUNCH_DEPENDENTS);
}

gboolean ss_read_triton_3_9(SsModule *module, SsFault *fault)
{
    SS_EACH (each, module->ops) {
        const SsIrOp *op = *each;
        gboolean has_policy = takes_policy(op) && ss_op_has_attribute(op, POLICY);
        module->has_cache_policies |= has_policy || is_new_in_3_9(op);
        if (has_policy && !split_policy(op))
            return ss_fault(
                fault, &(SsToken){.line = op->line, .column = op->column},
                _("a cache policy needs a known cache_modifier and eviction_policy, and nothing else"));
    }
    return TRUE;
}

/* 3.9 refuses a cache modifier on a copy of TMA, so a descriptor load has one only if 3.9's own text did. */
static gboolean can_spell(const SsIrOp *op, guint part)
{
    gboolean is_as_read = op->module->has_cache_policies && !op->origin;
    return part != MODIFIER || !ss_op_is(op, SS_TT_DESCRIPTOR_LOAD) || is_as_read;
}

/* NULL if the attribute has a value that the table lacks. */
static const SsEnumCase *case_of(const SsIrOp *op, guint part)
{
    gint64 value =
        can_spell(op, part) ? ss_op_integer(op, PARTS[part].attribute, DEFAULT_CASE) : DEFAULT_CASE;
    const SsEnum *cases = ss_syntax_enum(op->module->syntax, PARTS[part].cases);
    SS_EACH (known, *cases)
        if (known->value == value)
            return known;
    return NULL;
}

/* An op as it was before its policy was joined. */
typedef struct {
    const SsIrOp *op;
    MlirAttribute parts[PART_COUNT];
} Joined;

static void undo_join(void *data)
{
    const Joined *joined = data;
    set_or_remove(joined->op, POLICY, mlirAttributeGetNull());
    for (guint part = 0; part < PART_COUNT; part++)
        set_or_remove(joined->op, PARTS[part].attribute, joined->parts[part]);
}

static void join_policy(const SsIrOp *op, SsArena *scope)
{
    const SsEnumCase *cache = case_of(op, MODIFIER);
    const SsEnumCase *evict = case_of(op, EVICTION);
    if (!cache || !evict || ss_op_has_attribute(op, POLICY))
        return;
    Joined *joined = ss_arena_adopt(scope, SS_NEW(op->module->arena, Joined), undo_join);
    joined->op = op;
    for (guint part = 0; part < PART_COUNT; part++) {
        joined->parts[part] = ss_op_attribute(op, PARTS[part].attribute);
        set_or_remove(op, PARTS[part].attribute, mlirAttributeGetNull());
    }
    if (cache->is_default && evict->is_default)
        return;
    const char *text = ss_arena_printf(scope, POLICY_PREFIX "%s = %s, %s = %s>", PARTS[MODIFIER].parameter,
                                       cache->keyword, PARTS[EVICTION].parameter, evict->keyword);
    set_or_remove(op, POLICY, mlirAttributeParseGet(op->module->context, ss_ref(text)));
}

void ss_join_cache_policies(SsModule *module, SsArena *scope)
{
    SS_EACH (op, module->ops)
        if (takes_policy(*op) && (ss_op_has_attribute(*op, PARTS[MODIFIER].attribute) ||
                                  ss_op_has_attribute(*op, PARTS[EVICTION].attribute)))
            join_policy(*op, scope);
}

void ss_respell_address_spaces(GString *text, SsTritonVersion triton)
{
    /* Before 3.9, a tl.const pointer is a plain one. */
    static const struct {
        gboolean is_for_3_9;
        const char *from;
        const char *to;
    } ENDINGS[] = {
        {TRUE, ", 0>", ", \"descriptor\">"},
        {TRUE, ", 4>", ", \"constant\">"},
        {FALSE, ", \"descriptor\">", ", 0>"},
        {FALSE, ", \"constant\">", ">"},
    };
    static const char POINTER[] = "!tt.ptr<";
    for (const char *at = text->str; (at = strstr(at, POINTER));) {
        at += strlen(POINTER);
        gssize ending = at + strcspn(at, ",<>") - text->str;
        for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
            if (ENDINGS[i].is_for_3_9 == (triton >= SS_TRITON_3_9) &&
                g_str_has_prefix(text->str + ending, ENDINGS[i].from)) {
                g_string_erase(text, ending, (gssize)strlen(ENDINGS[i].from));
                g_string_insert(text, ending, ENDINGS[i].to);
                at = text->str + ending;
            }
    }
}
