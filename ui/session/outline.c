#include "ui/session/outline.h"

#include <glib/gi18n.h>

#include "base/error.h"

static SsOutline *outline_new(GFile *input)
{
    SsOutline *outline = g_atomic_rc_box_new0(SsOutline);
    outline->arena = ss_arena_new();
    outline->input = outline->file =
        input ? ss_arena_adopt(outline->arena, g_object_ref(input), g_object_unref) : NULL;
    return outline;
}

SsOutline *ss_outline_ref(SsOutline *outline)
{
    return g_atomic_rc_box_acquire(outline);
}

static void clear_outline(void *data)
{
    SsOutline *outline = data;
    g_clear_pointer(&outline->document, ss_document_unref);
    g_clear_pointer(&outline->collection, ss_collection_unref);
    g_clear_error(&outline->error);
    ss_arena_free(outline->arena);
}

void ss_outline_unref(SsOutline *outline)
{
    g_atomic_rc_box_release_full(outline, clear_outline);
}

const SsKernelStage *ss_outline_stage(const SsOutline *outline, SsSpot spot)
{
    return &outline->collection->kernels.items[spot.kernel].stages.items[spot.stage];
}

/* By its function rather than its place, since an edit may move the modules of a file about. */
static char *new_key(const SsOutline *outline, SsSpot spot)
{
    const SsKernelStage *stage = ss_outline_stage(outline, spot);
    if (!stage->section)
        return g_strdup(stage->path);
    const char *function = stage->section->function;
    guint namesakes = 0;
    for (const SsSection *earlier = stage->document->sections.items; earlier < stage->section; earlier++)
        namesakes += g_strcmp0(earlier->function, function) == 0;
    return g_strdup_printf("%u @%s %s", namesakes, function ? function : "", stage->path);
}

static const char *key_of(const SsOutline *outline, SsSpot spot)
{
    return ss_arena_adopt(outline->arena, new_key(outline, spot), g_free);
}

gboolean ss_outline_find(const SsOutline *outline, const char *key, SsSpot *found)
{
    const SsCollection *collection = outline->collection;
    for (SsSpot spot = {0}; collection && spot.kernel < collection->kernels.length; spot.kernel++) {
        for (spot.stage = 0; spot.stage < collection->kernels.items[spot.kernel].stages.length;
             spot.stage++) {
            g_autofree char *each = new_key(outline, spot);
            if (g_str_equal(each, key)) {
                *found = spot;
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* Where it is: its file within the folder, and its line if the file holds more. */
static const char *place_of(const SsOutline *outline, SsSpot spot)
{
    const SsKernelStage *stage = ss_outline_stage(outline, spot);
    g_autoptr(GFile) file = g_file_new_for_path(stage->path);
    g_autofree char *within =
        outline->collection->is_folder ? g_file_get_relative_path(outline->input, file) : NULL;
    g_autofree char *name = g_filename_display_name(within ? within : "");
    if (!stage->section || stage->document->sections.length == 1)
        return ss_arena_strdup(outline->arena, name);
    guint line = stage->section->lines_before + 1;
    return within ? ss_arena_printf(outline->arena, "%s:%u", name, line)
                  : ss_arena_printf(outline->arena, _("line %u"), line);
}

static void add_choice(SsOutline *outline, SsChoices *choices, SsChoice choice, gboolean is_chosen)
{
    choice.key = key_of(outline, choice.spot);
    if (is_chosen)
        choices->chosen = choices->all.length;
    SS_APPEND(outline->arena, choices->all, choice);
}

static void list_choices(SsOutline *outline)
{
    const SsKernel *kernels = outline->collection->kernels.items;
    for (guint i = 0; i < outline->collection->kernels.length; i++) {
        SsSpot spot = {i, kernels[i].main_stage};
        const char *place = place_of(outline, spot);
        const char *detail = ss_arena_printf(outline->arena, "%s%s%s", kernels[i].details,
                                             *kernels[i].details && *place ? " · " : "", place);
        add_choice(outline, &outline->kernels, (SsChoice){spot, .label = kernels[i].name, detail},
                   i == outline->spot.kernel);
    }
    for (SsSpot spot = {outline->spot.kernel, 0}; spot.stage < kernels[spot.kernel].stages.length;
         spot.stage++) {
        const SsKernelStage *stage = ss_outline_stage(outline, spot);
        const char *label = stage->section && stage->section->made_by ? stage->section->made_by : stage->name;
        if (stage->is_mlir)
            add_choice(outline, &outline->stages,
                       (SsChoice){spot, .label = label, place_of(outline, spot), stage->is_unchanged},
                       spot.stage == outline->spot.stage);
    }
    if (outline->kernels.all.length < 2)
        outline->kernels = (SsChoices){0};
    if (outline->stages.all.length < 2)
        outline->stages = (SsChoices){0};
}

static SsOutline *name_error(SsOutline *outline, const char *name)
{
    if (outline->error && outline->error->domain == SS_ERROR)
        g_prefix_error(&outline->error, "%s: error: ", name);
    return outline;
}

static SsOutline *choose(SsOutline *outline, SsSpot spot, GCancellable *cancellable)
{
    const SsKernelStage *stage = ss_outline_stage(outline, spot);
    outline->spot = spot;
    outline->key = key_of(outline, spot);
    if (outline->collection->is_folder)
        outline->file = ss_arena_adopt(outline->arena, g_file_new_for_path(stage->path), g_object_unref);
    outline->document = ss_kernel_stage_load(stage, &outline->section, cancellable, &outline->error);
    list_choices(outline);
    return name_error(outline, place_of(outline, spot));
}

/* Whether a module that is new to the file stands where the old one stood. */
static gboolean is_renamed(const SsOutline *outline, const SsOutline *old)
{
    SsSpot spot = old->spot;
    if (spot.kernel >= outline->collection->kernels.length ||
        spot.stage >= outline->collection->kernels.items[spot.kernel].stages.length)
        return FALSE;
    return g_str_equal(ss_outline_stage(outline, spot)->path, ss_outline_stage(old, spot)->path) &&
           !ss_outline_find(old, key_of(outline, spot), &spot);
}

static SsSpot spot_like(SsOutline *outline, const SsOutline *old)
{
    SsSpot spot = {0, outline->collection->kernels.items[0].main_stage};
    if (!old || !old->key || ss_outline_find(outline, old->key, &spot) || !is_renamed(outline, old))
        return spot;
    outline->former_key = ss_arena_strdup(outline->arena, old->key);
    return old->spot;
}

SsOutline *ss_outline_paste(const char *name, const char *text)
{
    SsOutline *outline = outline_new(NULL);
    g_autoptr(SsDocument) document = ss_document_new(name, g_utf8_make_valid(text, -1), &outline->error);
    if (!document)
        return name_error(outline, name);
    outline->collection = ss_collection_new(document);
    return choose(outline, spot_like(outline, NULL), NULL);
}

SsOutline *ss_outline_open(GFile *input, const SsOutline *old, GCancellable *cancellable)
{
    SsOutline *outline = outline_new(input);
    g_autofree char *name = g_file_get_parse_name(input);
    outline->collection = ss_collection_open(input, cancellable, &outline->error);
    return outline->collection ? choose(outline, spot_like(outline, old), cancellable)
                               : name_error(outline, name);
}

SsOutline *ss_outline_visit(const SsOutline *from, SsSpot spot, GCancellable *cancellable)
{
    SsOutline *outline = outline_new(from->input);
    outline->collection = ss_collection_ref(from->collection);
    return choose(outline, spot, cancellable);
}
