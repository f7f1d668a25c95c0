#include "present/digest.h"

#include <glib/gi18n.h>

#include "graph/describe.h"
#include "input/source.h"
#include "model/catalogue.h"
#include "present/summary.h"

enum { SHORT_HASH = 8, LEAST_HASH = 32 };

typedef struct {
    SsDigest *digest;
    gboolean wants_words;
    GHashTable *texts; /* a text -> its shared copy */
} Maker;

/* An unrolled loop says the same things many times. */
static const char *share(Maker *maker, const char *text)
{
    char *shared = text ? g_hash_table_lookup(maker->texts, text) : NULL;
    if (text && !shared) {
        shared = ss_arena_strdup(maker->digest->arena, text);
        g_hash_table_add(maker->texts, shared);
    }
    return shared;
}

static SsSource share_source(Maker *maker, SsSource source)
{
    return (SsSource){share(maker, source.file), source.line, source.column};
}

/* `remark` is NULL for a cause that only a condition shows. */
static const SsCause *cause_of(Maker *maker, const SsAccess *access, SsRemarkCode code,
                               const SsRemark *remark)
{
    gboolean blames_op = remark && remark->cause.line;
    gboolean blames_source = remark && remark->cause.source.file;
    SsCause cause = {code, share_source(maker, blames_source ? remark->cause.source : access->place.source),
                     .line = blames_op ? remark->cause.line : access->place.line};
    if (maker->wants_words) {
        g_autofree char *message = remark ? ss_remark_message(remark, SS_TRANSLATED) : NULL;
        g_autofree char *hint = remark ? ss_remark_hint(remark, SS_TRANSLATED) : NULL;
        const char *title = ss_codes[code].title;
        cause.message = message ? share(maker, message) : _(title ? title : N_("No cause is known."));
        cause.hint = share(maker, hint);
    }
    return ss_arena_copy(maker->digest->arena, &cause, sizeof cause);
}

static void add_cause(Maker *maker, SsMiss *finding, const SsCause *cause)
{
    SS_EACH (earlier, finding->causes)
        if ((*earlier)->code == cause->code && (*earlier)->source.file == cause->source.file &&
            (*earlier)->source.line == cause->source.line)
            return;
    SS_APPEND(maker->digest->arena, finding->causes, cause);
}

static SsAccessName name_of(Maker *maker, const SsAccess *access)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAccessName name = ss_access_name(arena, access);
    return (SsAccessName){share(maker, name.file), share(maker, name.kernel), name.direction,
                          share(maker, name.name)};
}

static void add_finding(Maker *maker, const SsTrace *trace, const SsAccess *access)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsMiss finding = {
        .access = 1 + (access - trace->accesses.items),
        .name = name_of(maker, access),
        .title = share(maker, ss_describe_access_title(arena, access)),
        .source = share_source(maker, access->place.source),
        .light = ss_access_light(access),
        .is_fault = ss_access_fault(access) != NULL,
    };
    SS_EACH (remark, access->remarks)
        if (remark->kind == (finding.is_fault ? SS_REMARK_FAILURE : SS_REMARK_MISSED))
            add_cause(maker, &finding, cause_of(maker, access, remark->code, remark));
    if (finding.causes.length == 0)
        add_cause(maker, &finding, cause_of(maker, access, ss_access_main_cause(access), NULL));
    SS_APPEND(maker->digest->arena, maker->digest->findings, finding);
}

static void add_trace(Maker *maker, const SsTrace *trace)
{
    SsDigest *digest = maker->digest;
    g_autoptr(SsArena) arena = ss_arena_new();
    GHashTable *functions = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (access, trace->accesses) {
        if (!digest->file)
            digest->file = share(maker, ss_access_kernel_file(access));
        if (g_hash_table_add(functions, (char *)access->function))
            SS_APPEND(digest->arena, digest->functions, name_of(maker, access));
    }
    SsAccessOrder order = ss_accesses_by_importance(trace, arena);
    SS_EACH (access, order) {
        if (ss_access_is_finding(*access)) {
            add_finding(maker, trace, *access);
            continue;
        }
        digest->others.accesses++;
        digest->others.lights[ss_access_light(*access)]++;
    }
    g_autofree char *python = digest->file ? ss_source_find(digest->name.path, digest->file) : NULL;
    digest->python = share(maker, python);
}

static const char *problem_of(SsArena *arena, const SsTrace *trace)
{
    const SsDiagnostic *error = trace->errors.items;
    if (trace->errors.length && error->line)
        return ss_arena_printf(arena, _("line %u: %s"), error->line, error->message);
    if (trace->errors.length)
        return ss_arena_strdup(arena, error->message);
    const SsRemark *failure = ss_trace_failure(trace);
    return failure ? ss_arena_adopt(arena, ss_remark_message(failure, SS_TRANSLATED), g_free) : NULL;
}

const char *ss_path_end(const char *path, guint count)
{
    for (const char *at = path + strlen(path); at > path; at--)
        if (at[-1] == '/' && --count == 0)
            return at;
    return path;
}

/* Triton names an entry's folder in base 32, but gives a kernel's `hash` in hexadecimal. */
static void add_hexadecimal(GString *words, const char *base32)
{
    static const char digits[] = G_CSET_A_2_Z "234567";
    guint bits = 0;
    guint count = 0;
    for (const char *digit = NULL; *base32 && (digit = strchr(digits, *base32)); base32++) {
        bits = bits << 5 | (digit - digits);
        count += 5;
        if (count >= 8) {
            count -= 8;
            g_string_append_printf(words, "%02x", bits >> count & 0xff);
        }
    }
}

static void add_label_and_words(SsDigest *digest)
{
    const SsModuleName *name = &digest->name;
    const char *folder = ss_path_end(name->path, 2);
    gsize length = strspn(folder, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");
    gboolean is_hash = length >= LEAST_HASH && folder[length] == '/';
    digest->label =
        is_hash ? ss_arena_strndup(digest->arena, folder, SHORT_HASH) : ss_path_end(name->place, 1);
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "%s %s %s %s ", name->kernel, name->details, name->place,
                    digest->file ? ss_path_end(digest->file, 3) : "");
    if (is_hash)
        add_hexadecimal(words, folder);
    digest->words = ss_arena_adopt(digest->arena, g_ascii_strdown(words->str, -1), g_free);
}

SsDigest *ss_digest_new(const SsModuleName *name, const SsTrace *trace, const char *problem,
                        gboolean wants_words)
{
    SsDigest *digest = ss_shared_new(sizeof(SsDigest));
    SsArena *arena = digest->arena;
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    Maker maker = {digest, wants_words, texts};
    digest->name = (SsModuleName){name->number, share(&maker, name->kernel), share(&maker, name->details),
                                  ss_arena_strdup(arena, name->path), ss_arena_strdup(arena, name->place)};
    digest->problem = trace ? problem_of(arena, trace) : ss_arena_strdup(arena, problem);
    digest->others.problems = digest->problem != NULL;
    if (trace)
        add_trace(&maker, trace);
    add_label_and_words(digest);
    return digest;
}
