#include "engine/ir/types.h"

#include <mlir-c/BuiltinTypes.h>

#include "engine/ir/strings.h"

enum { POINTER_BITS = 64 };
static const gint64 MAX_ELEMENTS = G_MAXINT32;

struct SsTypes {
    SsArena *arena;
    MlirContext context;
    GHashTable *by_handle;
    GHashTable *by_text;
};

SsTypes *ss_types_new(SsArena *arena, MlirContext context)
{
    SsTypes *types = SS_NEW(arena, SsTypes);
    *types = (SsTypes){arena, context, ss_arena_table(arena, NULL, NULL),
                       ss_arena_table(arena, g_str_hash, g_str_equal)};
    return types;
}

static void describe_shaped(SsTypes *types, SsType *type)
{
    MlirType handle = type->handle;
    if (!mlirShapedTypeHasStaticShape(handle) || mlirShapedTypeGetRank(handle) > SS_MAX_RANK)
        return;
    gint64 count = 1;
    for (int axis = 0; axis < mlirShapedTypeGetRank(handle); axis++) {
        type->shape[axis] = mlirShapedTypeGetDimSize(handle, axis);
        if (type->shape[axis] < 1 || type->shape[axis] > MAX_ELEMENTS / count)
            return;
        count *= type->shape[axis];
    }
    type->rank = mlirShapedTypeGetRank(handle);
    type->is_shaped = TRUE;
    type->is_vector = mlirTypeIsAVector(handle);
    type->element = ss_type_of(types, mlirShapedTypeGetElementType(handle));
    type->kind = ss_type_is_view(type->element) ? SS_TYPE_OTHER : type->element->kind;
    type->bits = type->element->bits;
    type->pointee = type->element->pointee;
    type->has_address_space = type->element->has_address_space;
    if (!type->is_vector && !mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(handle)))
        type->encoding = ss_attribute_text(types->arena, mlirRankedTensorTypeGetEncoding(handle));
}

static void describe_pointer(SsTypes *types, SsType *type, gboolean is_descriptor)
{
    const char *body = strchr(type->text, '<') + 1;
    g_autofree char *target = g_strndup(body, strlen(body) - 1);
    char *comma = strrchr(target, ',');
    const char *space = comma && comma[1] == ' ' ? comma + 2 : "";
    /* Triton 3.9's "constant" is global memory that the kernel only reads. */
    gboolean is_constant = g_str_equal(space, "\"constant\"");
    gboolean has_address_space = g_str_equal(space, "\"descriptor\"") ||
                                 g_ascii_string_to_unsigned(space, 10, 0, G_MAXINT, NULL, NULL);
    if (comma && (has_address_space || is_constant))
        *comma = '\0';
    const SsType *pointee = ss_type_parse(types, target);
    if (!pointee || (is_descriptor && !pointee->is_shaped))
        return;
    type->pointee = pointee;
    type->has_address_space = has_address_space;
    type->bits = POINTER_BITS;
    SsTypeKind pointer_kind = pointee->is_shaped ? SS_TYPE_BLOCK_POINTER : SS_TYPE_POINTER;
    type->kind = is_descriptor ? SS_TYPE_DESCRIPTOR : pointer_kind;
}

const SsType *ss_type_of(SsTypes *types, MlirType handle)
{
    SsType *type = g_hash_table_lookup(types->by_handle, handle.ptr);
    if (type)
        return type;
    type = SS_NEW(types->arena, SsType);
    g_hash_table_insert(types->by_handle, (void *)handle.ptr, type);
    g_autoptr(GString) text = g_string_new(NULL);
    mlirTypePrint(handle, ss_append_to_string, text);
    *type = (SsType){.handle = handle, .text = ss_arena_strdup(types->arena, text->str), .element = type};
    if (mlirTypeIsAInteger(handle) || mlirTypeIsAIndex(handle)) {
        type->bits = mlirTypeIsAIndex(handle) ? POINTER_BITS : mlirIntegerTypeGetWidth(handle);
        type->kind = type->bits >= 1 && type->bits <= 64 ? SS_TYPE_INTEGER : SS_TYPE_OTHER;
    } else if (mlirTypeIsAFloat(handle)) {
        type->kind = SS_TYPE_FLOAT;
        type->bits = mlirFloatTypeGetWidth(handle);
    } else if (mlirTypeIsARankedTensor(handle) || mlirTypeIsAVector(handle)) {
        describe_shaped(types, type);
    } else if (g_str_has_prefix(type->text, "!tt.ptr<") || g_str_has_prefix(type->text, "!tt.tensordesc<")) {
        describe_pointer(types, type, g_str_has_prefix(type->text, "!tt.tensordesc<"));
    }
    return type;
}

const SsType *ss_type_parse(SsTypes *types, const char *text)
{
    const SsType *type = g_hash_table_lookup(types->by_text, text);
    if (type)
        return type;
    MlirType handle = mlirTypeParseGet(types->context, ss_ref(text));
    if (mlirTypeIsNull(handle))
        return NULL;
    type = ss_type_of(types, handle);
    g_hash_table_insert(types->by_text, ss_arena_strdup(types->arena, text), (void *)type);
    return type;
}

const SsType *ss_type_format(SsTypes *types, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ss_type_parse(types, text);
}

static const SsType *shaped_type(SsTypes *types, const char *container, guint rank, const gint64 *shape,
                                 const SsType *element, const char *encoding)
{
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (guint axis = 0; axis < rank; axis++)
        g_string_append_printf(sizes, "%" G_GINT64_FORMAT "x", shape[axis]);
    return ss_type_format(types, "%s<%s%s%s%s>", container, sizes->str, element->text, encoding ? ", " : "",
                          encoding ? encoding : "");
}

const SsType *ss_type_shaped(SsTypes *types, const char *container, guint rank, const gint64 *shape,
                             const SsType *element)
{
    return shaped_type(types, container, rank, shape, element, NULL);
}

const SsType *ss_type_with_element(SsTypes *types, const SsType *type, const SsType *element)
{
    if (!type->is_shaped)
        return element;
    return shaped_type(types, type->is_vector ? "vector" : "tensor", type->rank, type->shape, element,
                       type->encoding);
}

const SsType *ss_type_pointer_like(SsTypes *types, const SsType *like, const SsType *pointee)
{
    gboolean is_constant = g_str_has_suffix(like->element->text, "\"constant\">");
    return ss_type_format(types, "!tt.ptr<%s%s>", pointee->text, is_constant ? ", \"constant\"" : "");
}

const SsType *ss_type_loaded(SsTypes *types, const SsType *type)
{
    return type->pointee ? ss_type_with_element(types, type, type->pointee) : NULL;
}

gint64 ss_type_element_count(const SsType *type)
{
    gint64 count = 1;
    for (guint axis = 0; axis < type->rank; axis++)
        count *= type->shape[axis];
    return count;
}

gboolean ss_type_same_shape(const SsType *a, const SsType *b)
{
    return a->is_shaped == b->is_shaped && a->rank == b->rank &&
           memcmp(a->shape, b->shape, a->rank * sizeof(gint64)) == 0;
}
