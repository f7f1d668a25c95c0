#include "edits/recompiler.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/channel.h"
#include "base/error.h"
#include "base/json.h"
#include "input/capture.h"

struct SsRecompiler {
    SsArena *arena;
    SsRecordings recordings;
    GCancellable *cancellable;
    GSubprocess *process;
    SsChannel channel;
    GDataInputStream *answers;
    GStringChunk *texts; /* of IR; it is the arena's */
    JsonParser *parser;  /* holds the last answer */
};

void ss_recompiler_free(SsRecompiler *recompiler)
{
    if (recompiler->process) {
        g_subprocess_force_exit(recompiler->process);
        g_subprocess_wait(recompiler->process, NULL, NULL);
    }
    g_clear_object(&recompiler->process);
    g_clear_object(&recompiler->answers);
    g_clear_object(&recompiler->channel.stream);
    g_clear_object(&recompiler->parser);
    g_free(recompiler);
}

/* Over a socket, since a write to a pipe whose reader has died would end this process. */
static gboolean start(SsRecompiler *recompiler, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_UNREACHED, g_strerror(errno));
        return FALSE;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_take_stdin_fd(launcher, dup(ends[1]));
    g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
    g_subprocess_launcher_unsetenv(launcher, "STRIDESCOPE_CAPTURE");
    /* With these Triton would give no IR, or none with locations. */
    g_subprocess_launcher_unsetenv(launcher, "TRITON_INTERPRET");
    g_subprocess_launcher_unsetenv(launcher, "TRITON_DISABLE_LINE_INFO");
    if (!ss_channel_open(&recompiler->channel, ends[0], error))
        return FALSE;
    recompiler->answers = g_data_input_stream_new(g_io_stream_get_input_stream(recompiler->channel.stream));

    g_autofree char *folder = ss_python_folder();
    g_autofree char *script = g_build_filename(folder, "recompile.py", NULL);
    const char *interpreter = recompiler->recordings.items->interpreter;
    recompiler->process = g_subprocess_launcher_spawn(launcher, error, interpreter, "-B", script, NULL);
    return recompiler->process != NULL;
}

static JsonBuilder *begin(const char *request)
{
    JsonBuilder *json = json_builder_new();
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "do", request);
    return json;
}

static const char *string_in(const SsRecompiler *recompiler, JsonObject *object, const char *name)
{
    return ss_arena_strdup(recompiler->arena, json_object_get_string_member_with_default(object, name, NULL));
}

/* The answer is valid until the next request. */
static JsonObject *ask(SsRecompiler *recompiler, JsonBuilder *json, GError **error)
{
    json_builder_end_object(json);
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *text = json_to_string(root, FALSE);
    GOutputStream *requests = g_io_stream_get_output_stream(recompiler->channel.stream);
    g_autofree char *line = NULL;
    if (g_output_stream_printf(requests, NULL, recompiler->cancellable, NULL, "%s\n", text))
        line = g_data_input_stream_read_line(recompiler->answers, NULL, recompiler->cancellable, NULL);
    if (g_cancellable_set_error_if_cancelled(recompiler->cancellable, error))
        return NULL;

    gboolean is_json = line && json_parser_load_from_data(recompiler->parser, line, -1, NULL);
    JsonNode *answer = is_json ? json_parser_get_root(recompiler->parser) : NULL;
    const char *failure = _("it gave no answer");
    if (answer && JSON_NODE_HOLDS_OBJECT(answer))
        failure = string_in(recompiler, json_node_get_object(answer), "failure");
    if (!failure)
        return json_node_get_object(answer);
    g_set_error(error, SS_ERROR, SS_ERROR_UNREACHED, _("cannot compile with %s: %s"),
                recompiler->recordings.items->interpreter, failure);
    return NULL;
}

SsRecompiler *ss_recompiler_new(SsArena *arena, SsRecordings recordings, GCancellable *cancellable,
                                GError **error)
{
    if (ss_is_in_flatpak()) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_UNREACHED,
                            _("the Flatpak cannot run your Python, which has to compile each edit; install "
                              "Stridescope from source for that"));
        return NULL;
    }
    g_autoptr(SsRecompiler) recompiler = g_new(SsRecompiler, 1);
    *recompiler = (SsRecompiler){arena, recordings, cancellable, .parser = json_parser_new_immutable()};
    recompiler->texts = ss_arena_adopt(arena, g_string_chunk_new(1), (GDestroyNotify)g_string_chunk_free);
    g_autoptr(GError) cause = NULL;
    if (!start(recompiler, &cause)) {
        g_set_error(error, SS_ERROR, SS_ERROR_UNREACHED, _("cannot compile with %s: %s"),
                    recordings.items->interpreter, cause->message);
        return NULL;
    }
    g_autoptr(JsonBuilder) json = begin("open");
    ss_json_begin_array(json, "entries");
    SS_EACH (recording, recordings)
        ss_json_string(json, NULL, recording->path);
    json_builder_end_array(json);
    return ask(recompiler, json, error) ? g_steal_pointer(&recompiler) : NULL;
}

typedef SS_LIST(JsonObject *) Objects;

static Objects objects_in(const SsRecompiler *recompiler, JsonObject *answer, const char *name)
{
    JsonArray *array = answer ? ss_json_array(json_object_get_member(answer, name)) : NULL;
    Objects objects = {0};
    for (guint i = 0; array && i < json_array_get_length(array); i++)
        SS_APPEND(recompiler->arena, objects, json_array_get_object_element(array, i));
    return objects;
}

/* Trials repeat most of their texts, and the judge knows a text by its address. */
static const char *text_in(SsRecompiler *recompiler, JsonObject *object, const char *name)
{
    const char *text = json_object_get_string_member_with_default(object, name, NULL);
    return text ? g_string_chunk_insert_const(recompiler->texts, text) : NULL;
}

static SsVersions versions_in(SsRecompiler *recompiler, JsonObject *answer)
{
    SsVersions versions = {0};
    Objects objects = objects_in(recompiler, answer, "versions");
    SS_EACH (object, objects) {
        guint entry = json_object_get_int_member(*object, "entry");
        *SS_PUSH(recompiler->arena, versions) = (SsVersion){
            .recording = &recompiler->recordings.items[MIN(entry, recompiler->recordings.length - 1)],
            .is_varied = json_object_get_boolean_member(*object, "is_varied"),
            .error = string_in(recompiler, *object, "error"),
            .current = text_in(recompiler, *object, "current"),
            .original = text_in(recompiler, *object, "original"),
            .trial = text_in(recompiler, *object, "trial"),
        };
    }
    return versions;
}

gboolean ss_recompiler_compile(SsRecompiler *recompiler, guint kernel, SsVersions *versions, GError **error)
{
    g_autoptr(JsonBuilder) json = begin("compile_kernel");
    ss_json_integer(json, "kernel", kernel);
    JsonObject *answer = ask(recompiler, json, error);
    *versions = versions_in(recompiler, answer);
    return answer != NULL;
}

const SsProposal *ss_recompiler_propose(SsRecompiler *recompiler, guint kernel, const char *kind,
                                        guint variant, SsComplaints complaints, GError **error)
{
    g_autoptr(JsonBuilder) json = begin("propose");
    ss_json_integer(json, "kernel", kernel);
    ss_json_string(json, "kind", kind);
    ss_json_integer(json, "variant", variant);
    ss_json_begin_array(json, "sites");
    SS_EACH (complaint, complaints) {
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "file", complaint->source.file);
        ss_json_integer(json, "line", complaint->source.line);
        ss_json_integer(json, "column", complaint->source.column);
        ss_json_string(json, "reason", ss_code_name(complaint->reason));
        ss_json_string(json, "scalar", complaint->scalar);
        ss_json_integer(json, "cause_line", complaint->cause_line);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    JsonObject *answer = ask(recompiler, json, error);
    Objects objects = objects_in(recompiler, answer, "proposals");
    SsProposal *proposals = SS_NEW_ARRAY(recompiler->arena, SsProposal, complaints.length);
    for (guint i = 0; i < MIN(objects.length, complaints.length); i++)
        proposals[i] = (SsProposal){json_object_has_member(objects.items[i], "edit"),
                                    json_object_get_int_member_with_default(objects.items[i], "edit", 0),
                                    string_in(recompiler, objects.items[i], "refusal"),
                                    json_object_get_int_member(objects.items[i], "last_line")};
    return answer ? proposals : NULL;
}

static JsonObject *ask_about_edits(SsRecompiler *recompiler, const char *request, SsIds edits, GError **error)
{
    g_autoptr(JsonBuilder) json = begin(request);
    ss_json_begin_array(json, "edits");
    SS_EACH (edit, edits)
        ss_json_integer(json, NULL, *edit);
    json_builder_end_array(json);
    return ask(recompiler, json, error);
}

gboolean ss_recompiler_try(SsRecompiler *recompiler, SsIds edits, SsVersions *versions, const char **refusal,
                           GError **error)
{
    JsonObject *answer = ask_about_edits(recompiler, "try_edits", edits, error);
    *versions = versions_in(recompiler, answer);
    *refusal = answer ? string_in(recompiler, answer, "refusal") : NULL;
    return answer != NULL;
}

gboolean ss_recompiler_accept(SsRecompiler *recompiler, SsIds edits, GError **error)
{
    return ask_about_edits(recompiler, "accept", edits, error) != NULL;
}

static GBytes *bytes_in(const SsRecompiler *recompiler, JsonObject *object, const char *name)
{
    gsize size = 0;
    guchar *data = g_base64_decode(json_object_get_string_member_with_default(object, name, ""), &size);
    return ss_arena_adopt(recompiler->arena, g_bytes_new_take(data, size), (GDestroyNotify)g_bytes_unref);
}

gboolean ss_recompiler_list_changes(SsRecompiler *recompiler, SsFileChanges *changes, GError **error)
{
    g_autoptr(JsonBuilder) json = begin("list_changes");
    JsonObject *answer = ask(recompiler, json, error);
    Objects objects = objects_in(recompiler, answer, "changes");
    SS_EACH (object, objects)
        *SS_PUSH(recompiler->arena, *changes) = (SsFileChange){
            .path = string_in(recompiler, *object, "path"),
            .sha256 = string_in(recompiler, *object, "sha256"),
            .is_as_captured = json_object_get_boolean_member(*object, "is_as_captured"),
            .contents = bytes_in(recompiler, *object, "contents"),
            .hunks = bytes_in(recompiler, *object, "hunks"),
        };
    return answer != NULL;
}
