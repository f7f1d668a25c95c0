#include "edits/fix.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "edits/generated.h"
#include "edits/round.h"
#include "model/catalogue.h"

#define ALIGNED N_("states an alignment so that the compiler believes it")
#define UNWRAPPED N_("masks the index instead of wrapping it")

/* What must be done comes first, and then the smallest edit that is enough. */
static const SsRound ROUNDS[] = {
    {"port", SS_AIM_PORT, N_("ports the block pointer")},
    {"widen", SS_AIM_NO_FAULT, N_("computes in 64 bits an index that overflows")},
    {"align", SS_AIM_FULL, ALIGNED},
    {"unwrap", SS_AIM_FULL, UNWRAPPED},
    {"descriptor", SS_AIM_BETTER, N_("uses a descriptor")},
    {"align", SS_AIM_BETTER, ALIGNED},
    {"unwrap", SS_AIM_BETTER, UNWRAPPED},
};

typedef struct {
    SsFix *fix;
    SsJudge judge;
    gboolean makes_descriptors;
} Finder;

SsFix *ss_fix_new(void)
{
    return ss_shared_new(sizeof(SsFix));
}

const char *ss_fix_note_label(SsFixNoteKind kind)
{
    static const char *const LABELS[] = {N_("edited"), N_("left out"), N_("note"), N_("error")};
    return _(LABELS[kind]);
}

static SsFixNote *add_note(SsFix *fix, SsFixNoteKind kind, SsSource source, const char *text)
{
    SS_EACH (note, fix->notes)
        if (ss_sources_equal(note->source, source) && g_str_equal(note->text, text))
            return note;
    source.file = ss_arena_strdup(fix->arena, source.file);
    SsFixNote *note = SS_PUSH(fix->arena, fix->notes);
    *note = (SsFixNote){.kind = kind, .source = source, .text = ss_arena_strdup(fix->arena, text)};
    return note;
}

static void add_site_note(SsFix *fix, SsFixNoteKind kind, const SsSite *site, const char *text)
{
    add_note(fix, kind, site->source, text)->last_line = site->last_line;
}

static const char *describe_edit(SsArena *arena, const SsRound *round, const SsSite *site)
{
    const char *text = _(round->done);
    if (round->aim == SS_AIM_NO_FAULT)
        return text;
    if (site->grade == SS_FULL_BLOCK_OP)
        text = ss_arena_printf(arena, _("%s, which makes a block op"), text);
    else if (site->grade == SS_SMALL_BLOCK_OP)
        text = ss_arena_printf(arena, _("%s, which makes a block op that is cut small"), text);
    if (site->is_idle)
        text = ss_arena_printf(arena, _("%s; but no recorded launch takes the new access"), text);
    return text;
}

static void tell_of_round(Finder *finder, const SsSearch *search, const SsRound *round)
{
    gboolean is_last = round == &ROUNDS[G_N_ELEMENTS(ROUNDS) - 1];
    SS_EACH (each, search->sites) {
        SsSite *site = *each;
        if (site->is_edited) {
            add_site_note(finder->fix, SS_FIX_EDITED, site, describe_edit(finder->judge.arena, round, site));
            finder->makes_descriptors |= site->has_descriptor;
            site->objection = site->chief_objection = NULL;
        }
        if (g_str_equal(round->kind, "descriptor"))
            site->chief_objection = site->objection;
        if (is_last && site->chief_objection)
            site->objection = site->chief_objection;
        if (site->objection && (is_last || round->aim == SS_AIM_PORT || round->aim == SS_AIM_NO_FAULT))
            add_site_note(finder->fix, SS_FIX_LEFT_OUT, site, g_steal_pointer(&site->objection));
    }
}

/* A diff that passed over a fault in silence would look like its cure. */
static void tell_of_faults(Finder *finder, SsRecompiler *recompiler, guint kernel)
{
    SsJudge *judge = &finder->judge;
    SsVersions versions = {0};
    if (!judge->error)
        ss_recompiler_compile(recompiler, kernel, &versions, &judge->error);
    SS_EACH (version, versions) {
        if (version->is_varied)
            continue;
        const SsTrace *trace = ss_judge_trace(judge, version, version->current);
        SS_EACH (access, trace->accesses) {
            const SsRemark *fault = ss_access_fault(access);
            if (fault)
                add_note(finder->fix, SS_FIX_LEFT_OUT, access->place.source,
                         ss_arena_printf(judge->arena, _("no edit is known for its fault [%s]"),
                                         ss_code_name(fault->code)));
        }
    }
}

static void fix_kernel(Finder *finder, SsRecompiler *recompiler, guint kernel)
{
    SsJudge *judge = &finder->judge;
    SsVersions versions;
    if (!ss_recompiler_compile(recompiler, kernel, &versions, &judge->error))
        return;
    gboolean is_for_tma = FALSE;
    SS_EACH (version, versions) {
        const SsTrace *trace = version->error ? NULL : ss_judge_trace(judge, version, version->current);
        if (!trace || trace->errors.length) {
            const char *text =
                ss_arena_printf(judge->arena, _("cannot compile `%s`: %s"), version->recording->function,
                                trace ? trace->errors.items->message : version->error);
            add_note(finder->fix, SS_FIX_FAILURE, version->recording->source, text);
            return;
        }
        is_for_tma = trace->is_for_tma;
    }
    if (is_for_tma)
        add_note(
            finder->fix, SS_FIX_ADVICE, (SsSource){0},
            _("On this GPU descriptors that a kernel makes itself are mostly slower, so only block pointers "
              "become descriptors."));
    SsSearch search = {.judge = judge, .recompiler = recompiler, .kernel = kernel};
    for (const SsRound *round = ROUNDS; round < ROUNDS + G_N_ELEMENTS(ROUNDS); round++) {
        if (is_for_tma && round->aim >= SS_AIM_FULL)
            break;
        ss_run_round(&search, round);
        tell_of_round(finder, &search, round);
    }
    tell_of_faults(finder, recompiler, kernel);
}

static gboolean starts_kernel(SsRecordings recordings, const SsRecording *recording)
{
    for (const SsRecording *earlier = recordings.items; earlier < recording; earlier++)
        if (ss_sources_equal(earlier->source, recording->source))
            return FALSE;
    return recording->is_wanted;
}

static void fix_kernels(Finder *finder, SsRecordings recordings)
{
    SsJudge *judge = &finder->judge;
    SS_EACH (recording, recordings) {
        if (g_str_equal(recording->interpreter, recordings.items->interpreter))
            continue;
        g_set_error(&judge->error, SS_ERROR, SS_ERROR_USAGE,
                    _("these captures ran different interpreters, %s and %s; give one at a time"),
                    recordings.items->interpreter, recording->interpreter);
        return;
    }
    g_autoptr(SsRecompiler) recompiler =
        ss_recompiler_new(finder->fix->arena, recordings, judge->cancellable, &judge->error);
    for (guint i = 0; !judge->error && i < recordings.length; i++)
        if (starts_kernel(recordings, &recordings.items[i]))
            fix_kernel(finder, recompiler, i);
    if (!judge->error)
        ss_recompiler_list_changes(recompiler, &finder->fix->changes, &judge->error);
}

static void advise(Finder *finder, const SsRecording *recording)
{
    SsArena *arena = finder->judge.arena;
    SsStrings advice = ss_generated_advice(&finder->judge, recording);
    if (!advice.length)
        SS_APPEND(arena, advice, _("No option of TorchInductor's is known to help it."));
    SS_EACH (sentence, advice)
        add_note(
            finder->fix, SS_FIX_ADVICE, recording->source,
            ss_arena_printf(arena, _("`%s` is in a generated file. %s"), recording->function, *sentence));
}

static int compare_recordings(const void *first, const void *second)
{
    const SsRecording *a = first;
    const SsRecording *b = second;
    int order = g_strcmp0(a->source.file, b->source.file);
    if (!order)
        order = (a->source.line > b->source.line) - (a->source.line < b->source.line);
    return order ? order : strcmp(a->path, b->path);
}

gboolean ss_fix_find(SsFix *fix, SsRecordings recordings, const SsJob *options, SsWorker *engine,
                     GCancellable *cancellable, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    GHashTable *answers = ss_arena_table(arena, g_str_hash, g_str_equal);
    Finder finder = {.fix = fix, .judge = {arena, engine, *options, cancellable, answers, NULL}};
    SsRecordings own = {0};
    SS_EACH (recording, recordings) {
        if (recording->is_generated && recording->is_wanted)
            advise(&finder, recording);
        else if (recording->function && !recording->is_generated)
            SS_APPEND(arena, own, *recording);
    }
    if (own.length && !finder.judge.error) {
        qsort(own.items, own.length, sizeof *own.items, compare_recordings);
        fix_kernels(&finder, own);
    }
    if (finder.makes_descriptors)
        add_note(fix, SS_FIX_ADVICE, (SsSource){0},
                 _("On NVIDIA's GPUs, each thread that launches these kernels, also PyTorch's for backward "
                   "passes, must first call "
                   "`triton.set_allocator(lambda size, alignment, stream: torch.empty(size, "
                   "dtype=torch.int8, device=\"cuda\"))`."));
    SS_EACH (change, fix->changes)
        if (!change->is_as_captured)
            add_note(fix, SS_FIX_ADVICE, (SsSource){.file = change->path},
                     _("This file has changed since the capture. The edits are for the file as it is now."));
    if (finder.judge.error)
        g_propagate_error(error, finder.judge.error);
    return !finder.judge.error;
}
