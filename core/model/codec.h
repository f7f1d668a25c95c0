/* Turns records into GVariants and back, to cross between processes. A table of fields describes each record.
 */
#pragma once

#include "base/arena.h"

typedef enum {
    SS_FIELD_UINT, /* guint, an enum or gboolean */
    SS_FIELD_INT64,
    SS_FIELD_DOUBLE,
    SS_FIELD_STRING,  /* may be NULL */
    SS_FIELD_FORMULA, /* a pointer to one, which may be NULL */
    SS_FIELD_RECORD,
    SS_FIELD_LIST, /* an SS_LIST */
} SsFieldKind;

typedef struct SsSchema SsSchema;

typedef struct {
    gsize offset;
    const SsSchema *schema;
} SsField;

struct SsSchema {
    SsFieldKind kind;
    gsize size;
    const SsField *fields; /* of a record; the last has no schema */
    const SsSchema *item;  /* of a list */
};

extern const SsSchema ss_uint_schema, ss_int64_schema, ss_double_schema, ss_string_schema, ss_formula_schema;

#define SS_FIELD(Type, member, schema)                                                                       \
    {                                                                                                        \
        G_STRUCT_OFFSET(Type, member), &(schema)                                                             \
    }
#define SS_UINT_FIELD(Type, member) SS_FIELD(Type, member, ss_uint_schema)
#define SS_STRING_FIELD(Type, member) SS_FIELD(Type, member, ss_string_schema)
#define SS_FORMULA_FIELD(Type, member) SS_FIELD(Type, member, ss_formula_schema)
#define SS_LIST_FIELD(Type, member, item_schema)                                                             \
    SS_FIELD(Type, member, ((const SsSchema){SS_FIELD_LIST, sizeof(SsIds), NULL, &(item_schema)}))
#define SS_RECORD_SCHEMA(Type, ...)                                                                          \
    {                                                                                                        \
        SS_FIELD_RECORD, sizeof(Type), (const SsField[]){__VA_ARGS__, {0, NULL}}, NULL                       \
    }

/* Returns a floating reference. */
GVariant *ss_encode(const SsSchema *schema, const void *record);

/* `variant` must come from ss_encode() with the same schema. Strings and lists are copied into `arena`. */
void ss_decode(const SsSchema *schema, GVariant *variant, SsArena *arena, void *record);
