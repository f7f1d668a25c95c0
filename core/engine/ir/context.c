#include "engine/ir/context.h"

#include <mlir-c/RegisterEverything.h>
#include <string.h>

enum { MOST_BYTES_READ = 4 << 20 };

static GQueue idle;

static MlirDialectRegistry upstream_dialects(void)
{
    static MlirDialectRegistry registry;
    if (!registry.ptr) {
        registry = mlirDialectRegistryCreate();
        mlirRegisterAllDialects(registry);
    }
    return registry;
}

SsContext *ss_context_take(gboolean is_shared)
{
    if (is_shared && idle.length)
        return g_queue_pop_head(&idle);
    SsArena *arena = ss_arena_new();
    MlirContext handle = mlirContextCreateWithRegistry(upstream_dialects(), false);
    mlirContextSetAllowUnregisteredDialects(handle, true);
    SsContext context = {arena, handle, ss_types_new(arena, handle), is_shared, 0};
    return ss_arena_copy(arena, &context, sizeof context);
}

void ss_context_note_text(SsContext *context, const char *text)
{
    context->bytes_read += strlen(text);
    /* The names of resources and of structs belong to the context, and would clash with the next module's. */
    if (strstr(text, "dense_resource") || strstr(text, "struct<"))
        context->is_shared = FALSE;
}

void ss_context_release(SsContext *context)
{
    if (context->is_shared && context->bytes_read < MOST_BYTES_READ) {
        g_queue_push_head(&idle, context);
        return;
    }
    mlirContextDestroy(context->handle);
    ss_arena_free(context->arena);
}
