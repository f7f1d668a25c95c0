/* Between C strings and MLIR's. */
#pragma once

#include <mlir-c/IR.h>

#include "base/arena.h"

static inline MlirStringRef ss_ref(const char *text)
{
    return mlirStringRefCreate(text, strlen(text));
}

static inline char *ss_ref_text(SsArena *arena, MlirStringRef ref)
{
    return ss_arena_strndup(arena, ref.data, ref.length);
}

/* An MlirStringCallback whose data is a GString. */
static inline void ss_append_to_string(MlirStringRef part, void *string)
{
    g_string_append_len(string, part.data, (gssize)part.length);
}

static inline char *ss_attribute_text(SsArena *arena, MlirAttribute attribute)
{
    g_autoptr(GString) text = g_string_new(NULL);
    mlirAttributePrint(attribute, ss_append_to_string, text);
    return ss_arena_strdup(arena, text->str);
}
