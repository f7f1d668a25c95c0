#include "ui/session/library.h"

#include "input/launch-file.h"
#include "input/user-syntax.h"

enum { MOST_ENGINES = 8, GATHERING_MILLISECONDS = 300 };

/* What the threads of one survey share. They may outlive the library. */
typedef struct {
    SsArena *arena;
    SsCollection *collection;
    GFile *folder; /* or NULL */
    SsJob options;
    GCancellable *cancellable;
    GAsyncQueue *digests;
    int started;
} Round;

SS_DEFINE_SHARED(Round, shared_round)

struct _SsLibrary {
    GObject parent_instance;
    Round *round; /* NULL before the first survey */
    GPtrArray *digests;
    SsOverview *overview;
    GHashTable *monitors; /* by the path of a file of accepted misses */
    guint gathering;
};

G_DEFINE_FINAL_TYPE(SsLibrary, ss_library, G_TYPE_OBJECT)

static guint changed_signal;
static guint reconsidered_signal;

static const char *place_of(const Round *round, const SsKernelStage *stage, SsArena *arena)
{
    g_autoptr(GFile) file = g_file_new_for_path(stage->path);
    g_autofree char *within = round->folder ? g_file_get_relative_path(round->folder, file) : NULL;
    g_autofree char *name = g_filename_display_name(within ? within : ss_path_end(stage->path, 1));
    if (stage->section && stage->document->sections.length > 1)
        return ss_arena_printf(arena, "%s:%u", name, stage->section->lines_before + 1);
    return ss_arena_strdup(arena, name);
}

/* With the launches that were recorded beside it, as in a report. */
static SsTrace *trace_stage(const Round *round, const SsKernelStage *stage, SsWorker *engine, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsSection *section = NULL;
    g_autoptr(SsDocument) document = ss_kernel_stage_load(stage, &section, round->cancellable, error);
    if (!document || !ss_section_check_unmixed(section, error))
        return NULL;
    g_autoptr(GFile) file = g_file_new_for_path(stage->path);
    g_autoptr(GFile) beside = ss_launch_file_beside(file);
    g_autofree char *launches = beside ? ss_launch_file_read(beside, round->cancellable, NULL) : NULL;
    g_autofree char *launch_name = launches ? g_filename_display_basename(g_file_peek_path(beside)) : NULL;
    SsJob job = ss_document_job(document, section, &round->options, arena);
    job.launch_text = launches;
    job.launch_path = launch_name;
    job.launch_origin = ss_launch_file_origin_beside(document);
    return ss_engine_trace(engine, &job, NULL, NULL, round->cancellable, error);
}

static SsDigest *digest_kernel(const Round *round, guint number, SsWorker *engine)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsKernel *kernel = &round->collection->kernels.items[number];
    const SsKernelStage *stage = &kernel->stages.items[kernel->main_stage];
    g_autoptr(GError) error = NULL;
    g_autoptr(SsTrace) trace = trace_stage(round, stage, engine, &error);
    SsModuleName name = {number, kernel->name, kernel->details, stage->path, place_of(round, stage, arena)};
    return ss_digest_new(&name, trace, error ? error->message : NULL, TRUE);
}

static void *work(void *data)
{
    g_autoptr(Round) round = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    while (!g_cancellable_is_cancelled(round->cancellable)) {
        guint next = g_atomic_int_add(&round->started, 1);
        if (next >= round->collection->kernels.length)
            break;
        g_async_queue_push(round->digests, digest_kernel(round, next, engine));
    }
    return NULL;
}

static Round *start_round(const SsOutline *outline, const SsJob *options)
{
    Round *round = ss_shared_new(sizeof(Round));
    SsArena *arena = round->arena;
    round->collection =
        ss_arena_adopt(arena, ss_collection_ref(outline->collection), (GDestroyNotify)ss_collection_unref);
    if (outline->collection->is_folder)
        round->folder = ss_arena_adopt(arena, g_object_ref(outline->input), g_object_unref);
    round->options = (SsJob){.target = options->target, .route = options->route, .wants_verdicts = TRUE};
    /* A table that cannot be read is reported when a kernel is opened. */
    ss_user_syntax_load(&round->options, NULL, arena, NULL);
    round->cancellable = ss_arena_adopt(arena, g_cancellable_new(), g_object_unref);
    round->digests = ss_arena_adopt(arena, g_async_queue_new_full((GDestroyNotify)ss_digest_unref),
                                    (GDestroyNotify)g_async_queue_unref);
    /* One core is left for drawing, and for the kernel that the user opens meanwhile. */
    guint engines = CLAMP(g_get_num_processors() - 1, 1, MOST_ENGINES);
    for (guint i = 0; i < MIN(engines, round->collection->kernels.length); i++)
        g_thread_unref(g_thread_new("library", work, shared_round_ref(round)));
    return round;
}

static void accepted_file_changed(SsLibrary *self, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                                  GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        ss_library_reconsider(self);
}

static void watch(SsLibrary *self, const char *path)
{
    if (g_hash_table_contains(self->monitors, path))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(accepted_file_changed), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_strdup(path), monitor);
}

static void announce(SsLibrary *self)
{
    SsAcceptedFiles *files = self->overview->accepted;
    SS_EACH (file, files->all)
        watch(self, (*file)->path);
    if (g_hash_table_size(self->monitors) == 0)
        watch(self, ss_accepted_files_home(files, NULL));
    g_signal_emit(self, changed_signal, 0);
}

static gboolean gather(void *data)
{
    SsLibrary *self = data;
    guint earlier = self->digests->len;
    for (SsDigest *digest = NULL; (digest = g_async_queue_try_pop(self->round->digests));) {
        g_ptr_array_add(self->digests, digest);
        ss_overview_add(self->overview, digest);
    }
    gboolean is_finished = self->digests->len == ss_library_size(self);
    if (is_finished)
        self->gathering = 0;
    if (self->digests->len > earlier)
        announce(self);
    return !is_finished;
}

static void stop(SsLibrary *self)
{
    if (self->round)
        g_cancellable_cancel(self->round->cancellable);
    g_clear_pointer(&self->round, shared_round_unref);
    g_clear_handle_id(&self->gathering, g_source_remove);
    g_ptr_array_set_size(self->digests, 0);
}

void ss_library_survey(SsLibrary *self, SsOutline *outline, const SsJob *options)
{
    const Round *last = self->round;
    if (last && last->collection == outline->collection && last->options.target == options->target &&
        last->options.route == options->route)
        return;
    stop(self);
    self->round = start_round(outline, options);
    self->gathering = g_timeout_add(GATHERING_MILLISECONDS, gather, self);
    ss_library_reconsider(self);
}

void ss_library_reconsider(SsLibrary *self)
{
    g_clear_pointer(&self->overview, ss_overview_unref);
    self->overview = ss_overview_new(NULL);
    for (guint i = 0; i < self->digests->len; i++)
        ss_overview_add(self->overview, self->digests->pdata[i]);
    announce(self);
    g_signal_emit(self, reconsidered_signal, 0);
}

SsOverview *ss_library_overview(SsLibrary *self)
{
    if (!self->overview)
        self->overview = ss_overview_new(NULL);
    return self->overview;
}

guint ss_library_size(SsLibrary *self)
{
    return self->round ? self->round->collection->kernels.length : 0;
}

SsTargetId ss_library_target(SsLibrary *self)
{
    return self->round ? self->round->options.target : (SsTargetId)0;
}

static void ss_library_finalize(GObject *object)
{
    SsLibrary *self = SS_LIBRARY(object);
    stop(self);
    g_ptr_array_unref(self->digests);
    g_clear_pointer(&self->overview, ss_overview_unref);
    g_hash_table_unref(self->monitors);
    G_OBJECT_CLASS(ss_library_parent_class)->finalize(object);
}

static void ss_library_class_init(SsLibraryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_library_finalize;
    changed_signal =
        g_signal_new("changed", SS_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    reconsidered_signal =
        g_signal_new("reconsidered", SS_TYPE_LIBRARY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ss_library_init(SsLibrary *self)
{
    self->digests = g_ptr_array_new_with_free_func((GDestroyNotify)ss_digest_unref);
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}
