#include "engine/lower/upstream.h"

#include <glib/gi18n.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

#include "base/error.h"
#include "engine/ir/checkpoint.h"
#include "engine/ir/strings.h"

#define BLANKS " \t\r\n"

/* Just after the options that open at `brace`; NULL if they do not close. */
static const char *skip_options(const char *brace)
{
    for (int depth = 0; *brace; brace++) {
        depth += (*brace == '{') - (*brace == '}');
        if (!depth)
            return brace + 1;
    }
    return NULL;
}

static const char *nested(SsArena *arena, SsStrings anchors, const char *pass)
{
    for (guint i = anchors.length; i-- > 0;)
        pass = ss_arena_printf(arena, "%s(%s)", anchors.items[i], pass);
    gboolean has_root = anchors.length && ss_op_kind_named(anchors.items[0]) == SS_BUILTIN_MODULE;
    return has_root ? pass : ss_arena_printf(arena, "builtin.module(%s)", pass);
}

gboolean ss_split_pipeline(SsArena *arena, const char *text, SsListedPasses *passes, GError **error)
{
    enum { MAX_DEPTH = 16 };
    SsStrings anchors = {0};
    const char *at = text;
    while (at && *(at += strspn(at, "," BLANKS))) {
        const char *start = at;
        const char *name = ss_arena_strndup(arena, at, strcspn(at, ",(){}" BLANKS));
        at += strlen(name);
        at += strspn(at, BLANKS);
        if (!*name) {
            at = *at == ')' && anchors.length ? at + 1 : NULL;
            anchors.length -= at != NULL;
        } else if (*at == '(') {
            SS_APPEND(arena, anchors, name);
            at = anchors.length <= MAX_DEPTH ? at + 1 : NULL;
        } else if ((at = *at == '{' ? skip_options(at) : start + strlen(name))) {
            const char *pass = g_strdelimit(ss_arena_strndup(arena, start, at - start), BLANKS, ' ');
            SS_APPEND(arena, *passes,
                      ((SsListedPass){name, nested(arena, anchors, pass), anchors.length == 0}));
        }
    }
    if (!at || anchors.length)
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("the brackets in the passes '%s' do not match"), text);
    return at && !anchors.length;
}

/* Null if MLIR rejects the text. */
static MlirPassManager parse(const SsModule *module, const char *pipeline, GString *complaint)
{
    static gboolean is_registered;
    if (!is_registered)
        mlirRegisterAllPasses();
    is_registered = TRUE;
    MlirPassManager manager = mlirPassManagerCreate(module->context);
    if (mlirLogicalResultIsSuccess(mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                                         ss_ref(pipeline), ss_append_to_string, complaint)))
        return manager;
    mlirPassManagerDestroy(manager);
    return (MlirPassManager){NULL};
}

static gboolean is_accepted(const SsModule *module, const char *pipeline, GString *complaint)
{
    MlirPassManager manager = parse(module, pipeline, complaint);
    if (!mlirPassManagerIsNull(manager))
        mlirPassManagerDestroy(manager);
    return !mlirPassManagerIsNull(manager);
}

const char *ss_resolve_pass(SsModule *module, SsArena *arena, SsListedPass *pass)
{
    g_autoptr(GString) complaint = g_string_new(NULL);
    if (is_accepted(module, pass->pipeline, complaint))
        return NULL;
    const char *why = g_strstrip(ss_arena_strndup(arena, complaint->str, strcspn(complaint->str, "\n")));
    static const char *const ANCHORS[] = {"gpu.module(%s)", "gpu.module(gpu.func(%s))", "func.func(%s)"};
    const char *inner = strchr(pass->pipeline, '(') + 1;
    inner = ss_arena_strndup(arena, inner, strlen(inner) - 1);
    for (gsize i = 0; pass->is_bare && i < G_N_ELEMENTS(ANCHORS); i++) {
        const char *pipeline = nested(arena, (SsStrings){0}, ss_arena_printf(arena, ANCHORS[i], inner));
        if (is_accepted(module, pipeline, complaint)) {
            pass->pipeline = pipeline;
            return NULL;
        }
    }
    return why;
}

#define OWN_LOCATION "stridescope.location"

static MlirWalkResult note_location(MlirOperation op, G_GNUC_UNUSED void *data)
{
    MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
    if (g_strstr_len(name.data, (gssize)name.length, "xegpu.") == name.data)
        mlirOperationSetDiscardableAttributeByName(op, ss_ref(OWN_LOCATION),
                                                   mlirLocationGetAttribute(mlirOperationGetLocation(op)));
    return MlirWalkResultAdvance;
}

static MlirWalkResult take_noted_location(MlirOperation op, G_GNUC_UNUSED void *data)
{
    MlirAttribute location = mlirOperationGetDiscardableAttributeByName(op, ss_ref(OWN_LOCATION));
    if (!mlirAttributeIsNull(location)) {
        mlirOperationSetLocation(op, mlirLocationFromAttribute(location));
        mlirOperationRemoveDiscardableAttributeByName(op, ss_ref(OWN_LOCATION));
    }
    return MlirWalkResultAdvance;
}

gboolean ss_run_upstream(SsModule *module, const char *pipeline)
{
    g_autoptr(GString) complaint = g_string_new(NULL);
    MlirPassManager manager = parse(module, pipeline, complaint);
    if (mlirPassManagerIsNull(manager)) {
        module->error = ss_arena_strdup(module->arena, complaint->str);
        return FALSE;
    }
    g_autoptr(SsCheckpoint) checkpoint = ss_checkpoint_new(module);
    ss_module_clear_error(module);
    /* This pass gives the ops that it remakes the kernel's location, but keeps their attributes. */
    gboolean drops_locations = strstr(pipeline, "xegpu-subgroup-distribute") != NULL;
    if (drops_locations)
        mlirOperationWalk(module->root->handle, note_location, NULL, MlirWalkPreOrder);
    gboolean succeeded = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module->root->handle));
    mlirPassManagerDestroy(manager);
    if (drops_locations && succeeded)
        mlirOperationWalk(module->root->handle, take_noted_location, NULL, MlirWalkPreOrder);
    (succeeded ? ss_checkpoint_catch_up : ss_checkpoint_restore)(checkpoint);
    return succeeded;
}
