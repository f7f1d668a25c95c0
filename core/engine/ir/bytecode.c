#include "engine/ir/bytecode.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/ir/module.h"
#include "engine/ir/strings.h"

char *ss_bytecode_to_text(const char *data, gsize size, GError **error)
{
    g_autoptr(SsModule) module = ss_module_new();
    /* MLIR wants a NUL after the bytes. */
    char *copy = ss_arena_alloc(module->arena, size + 1);
    memcpy(copy, data, size);
    module->handle = mlirModuleCreateParse(module->context, mlirStringRefCreate(copy, size));
    if (mlirModuleIsNull(module->handle)) {
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT,
                    _("MLIR cannot read this bytecode (%s); if it holds Triton's dialects, print it with "
                      "triton-opt and open the text"),
                    module->error ? module->error : "?");
        return NULL;
    }
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    GString *text = g_string_new(NULL);
    mlirOperationPrintWithFlags(mlirModuleGetOperation(module->handle), flags, ss_append_to_string, text);
    mlirOpPrintingFlagsDestroy(flags);
    return g_string_free(text, FALSE);
}
