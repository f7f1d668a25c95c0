#include "model/codec.h"

#include <string.h>

#include "model/formula.h"

const SsSchema ss_uint_schema = {SS_FIELD_UINT, sizeof(guint), NULL, NULL};
const SsSchema ss_int64_schema = {SS_FIELD_INT64, sizeof(gint64), NULL, NULL};
const SsSchema ss_double_schema = {SS_FIELD_DOUBLE, sizeof(double), NULL, NULL};
const SsSchema ss_string_schema = {SS_FIELD_STRING, sizeof(char *), NULL, NULL};
const SsSchema ss_formula_schema = {SS_FIELD_FORMULA, sizeof(SsFormula *), NULL, NULL};

/* A record travels as two flat arrays, its numbers and its strings: a GVariant for each field would cost more
 * than the analysis does. A string's number is 1 + its length, or 0 for NULL. */
typedef struct {
    GArray *numbers;
    GString *strings;
} Writer;

typedef struct {
    const gint64 *numbers;
    const char *strings;
    SsArena *arena;
} Reader;

typedef SS_LIST(char) AnyList;

static void write_number(Writer *writer, gint64 number)
{
    g_array_append_val(writer->numbers, number);
}

static void write_string(Writer *writer, const char *text)
{
    write_number(writer, text ? (gint64)strlen(text) + 1 : 0);
    if (text)
        g_string_append(writer->strings, text);
}

/* Two numbers for each node: its size and kind, then its name or number. NULL is a lone 0. */
static void write_formula(Writer *writer, const SsFormula *formula)
{
    if (!formula) {
        write_number(writer, 0);
        return;
    }
    for (const SsFormula *node = formula; node < formula + formula->size; node++) {
        write_number(writer, (gint64)node->size << 32 | node->kind);
        if (node->kind == SS_FORMULA_NAME)
            write_string(writer, node->name);
        else
            write_number(writer, node->number);
    }
}

static void write_value(Writer *writer, const SsSchema *schema, const char *data)
{
    switch (schema->kind) {
    case SS_FIELD_UINT:
        write_number(writer, *(const guint *)data);
        break;
    case SS_FIELD_INT64:
    case SS_FIELD_DOUBLE:
        g_array_append_vals(writer->numbers, data, 1);
        break;
    case SS_FIELD_STRING:
        write_string(writer, *(const char *const *)data);
        break;
    case SS_FIELD_FORMULA:
        write_formula(writer, *(const SsFormula *const *)data);
        break;
    case SS_FIELD_RECORD:
        for (const SsField *field = schema->fields; field->schema; field++)
            write_value(writer, field->schema, data + field->offset);
        break;
    case SS_FIELD_LIST: {
        AnyList list;
        memcpy(&list, data, sizeof list);
        write_number(writer, list.length);
        for (guint i = 0; i < list.length; i++)
            write_value(writer, schema->item, list.items + i * schema->item->size);
        break;
    }
    }
}

static char *read_string(Reader *reader)
{
    gsize size = *reader->numbers++;
    char *text = size ? ss_arena_strndup(reader->arena, reader->strings, size - 1) : NULL;
    if (size > 1)
        reader->strings += size - 1;
    return text;
}

static SsFormula *read_formula(Reader *reader)
{
    guint size = *reader->numbers >> 32;
    if (!size) {
        reader->numbers++;
        return NULL;
    }
    SsFormula *formula = SS_NEW_ARRAY(reader->arena, SsFormula, size);
    for (SsFormula *node = formula; node < formula + size; node++) {
        gint64 size_and_kind = *reader->numbers++;
        node->size = size_and_kind >> 32;
        node->kind = (guint32)size_and_kind;
        if (node->kind == SS_FORMULA_NAME)
            node->name = read_string(reader);
        else
            node->number = *reader->numbers++;
    }
    return formula;
}

static void read_value(Reader *reader, const SsSchema *schema, char *data)
{
    switch (schema->kind) {
    case SS_FIELD_UINT:
        *(guint *)data = *reader->numbers++;
        break;
    case SS_FIELD_INT64:
    case SS_FIELD_DOUBLE:
        memcpy(data, reader->numbers++, sizeof(gint64));
        break;
    case SS_FIELD_STRING:
        *(char **)data = read_string(reader);
        break;
    case SS_FIELD_FORMULA:
        *(SsFormula **)data = read_formula(reader);
        break;
    case SS_FIELD_RECORD:
        for (const SsField *field = schema->fields; field->schema; field++)
            read_value(reader, field->schema, data + field->offset);
        break;
    case SS_FIELD_LIST: {
        AnyList list = {NULL, *reader->numbers++};
        /* Room up to a power of two, so that SS_PUSH can go on from here. */
        if (list.length)
            list.items = ss_arena_alloc(reader->arena, schema->item->size << g_bit_storage(list.length - 1));
        for (guint i = 0; i < list.length; i++)
            read_value(reader, schema->item, list.items + i * schema->item->size);
        memcpy(data, &list, sizeof list);
        break;
    }
    }
}

GVariant *ss_encode(const SsSchema *schema, const void *record)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GString) strings = g_string_new(NULL);
    write_value(&(Writer){numbers, strings}, schema, record);
    return g_variant_new(
        "(@ax@ay)",
        g_variant_new_fixed_array(G_VARIANT_TYPE_INT64, numbers->data, numbers->len, sizeof(gint64)),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, strings->str, strings->len, 1));
}

void ss_decode(const SsSchema *schema, GVariant *variant, SsArena *arena, void *record)
{
    g_autoptr(GVariant) numbers = g_variant_get_child_value(variant, 0);
    g_autoptr(GVariant) strings = g_variant_get_child_value(variant, 1);
    read_value(&(Reader){g_variant_get_data(numbers), g_variant_get_data(strings), arena}, schema, record);
}
