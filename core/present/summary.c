#include "present/summary.h"

#include <glib/gi18n.h>

static void count_cause(SsSummary *summary, SsArena *arena, SsRemarkCode code)
{
    SS_EACH (cause, summary->causes) {
        if (cause->code == code) {
            cause->accesses++;
            return;
        }
    }
    SS_APPEND(arena, summary->causes, ((SsCauseCount){code, 1}));
}

static void count_outcome(SsSummary *summary, const SsAccess *access, gboolean is_accepted)
{
    summary->accesses++;
    summary->faults += ss_access_fault(access) != NULL;
    SS_EACH (result, access->launches)
        summary->bounds[result->bounds]++;
    summary->accepted += is_accepted;
    if (is_accepted)
        return;
    summary->lights[ss_access_light(access)]++;
    if (ss_access_is_missed(access))
        summary->missed++;
    else if (access->verdict == SS_ELIGIBLE)
        summary->eligible++;
}

static void count_trace(SsSummary *summary, const SsTrace *trace, GHashTable *accepted)
{
    summary->is_for_tma |= trace->is_for_tma;
    summary->launches += trace->chosen_launch ? 1 : trace->launches.length;
    ss_gain_add(&summary->gain, trace);
    SS_EACH (access, trace->accesses)
        count_outcome(summary, access, accepted && g_hash_table_contains(accepted, access));
}

static void count_causes(SsSummary *summary, SsArena *arena, const SsAccess *access)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    SS_EACH (remark, access->remarks)
        if (ss_remark_is_cause(remark) && g_hash_table_add(counted, GUINT_TO_POINTER(remark->code)))
            count_cause(summary, arena, remark->code);
    if (g_hash_table_size(counted) == 0)
        count_cause(summary, arena, ss_access_main_cause(access));
}

static int compare_causes(const void *first, const void *second)
{
    const SsCauseCount *a = first;
    const SsCauseCount *b = second;
    return a->accesses != b->accesses ? (a->accesses < b->accesses) - (a->accesses > b->accesses)
                                      : strcmp(ss_code_name(a->code), ss_code_name(b->code));
}

SsSummary ss_summarise(const SsSurvey *survey, GHashTable *accepted, SsArena *arena)
{
    SsSummary summary = {0};
    SS_EACH (file, survey->files)
        SS_EACH (section, file->sections)
            if (section->trace && section->is_final) {
                count_trace(&summary, section->trace, accepted);
                SS_EACH (access, section->trace->accesses)
                    if (ss_access_is_finding(access) && !g_hash_table_contains(accepted, access))
                        count_causes(&summary, arena, access);
            }
    if (summary.causes.length)
        qsort(summary.causes.items, summary.causes.length, sizeof(SsCauseCount), compare_causes);
    return summary;
}

SsSummary ss_summarise_trace(const SsTrace *trace)
{
    SsSummary summary = {0};
    count_trace(&summary, trace, NULL);
    return summary;
}

char *ss_summary_format(const SsSummary *summary)
{
    const char *feature = summary->is_for_tma ? "TMA" : _("2D block I/O");
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    ngettext("%u access: %u eligible for %s, %u missed",
                             "%u accesses: %u eligible for %s, %u missed", summary->accesses),
                    summary->accesses, summary->eligible, feature, summary->missed);
    if (summary->accepted)
        g_string_append_printf(text, ngettext(", %u accepted", ", %u accepted", summary->accepted),
                               summary->accepted);
    return g_string_free(text, FALSE);
}

const char *ss_feature_label(const SsTrace *trace)
{
    return trace->is_for_tma ? "TMA" : _("2D block I/O");
}

const char *ss_summary_headline(SsArena *arena, const SsSummary *summary)
{
    const char *gain = ss_describe_gain(arena, summary->gain);
    const guint *lights = summary->lights;
    return gain ? ss_arena_printf(arena, _("%s (%u green, %u amber, %u red)"), gain, lights[SS_GREEN],
                                  lights[SS_AMBER], lights[SS_RED])
                : NULL;
}

const char *ss_summary_launches(SsArena *arena, const SsSummary *summary)
{
    const guint *bounds = summary->bounds;
    if (!summary->launches)
        return NULL;
    /* Translators: each access is counted once for each launch. */
    const char *format = ngettext("Accesses in %u launch: %u inside their buffers, %u outside, %u unknown",
                                  "Accesses in %u launches: %u inside their buffers, %u outside, %u unknown",
                                  summary->launches);
    return ss_arena_printf(arena, format, summary->launches, bounds[SS_BOUNDS_INSIDE],
                           bounds[SS_BOUNDS_OUTSIDE], bounds[SS_BOUNDS_UNKNOWN]);
}

gboolean ss_access_is_finding(const SsAccess *access)
{
    return ss_access_is_missed(access) || ss_access_light(access) == SS_AMBER;
}

gboolean ss_access_needs_attention(const SsAccess *access)
{
    return ss_access_is_finding(access) || access->raise == SS_GUARDED;
}

SsRemarkCode ss_access_main_cause(const SsAccess *access)
{
    SS_EACH (remark, access->remarks)
        if (ss_remark_is_cause(remark))
            return remark->code;
    SS_EACH (condition, access->conditions)
        if (condition->state >= SS_UNKNOWN)
            return condition->code;
    return SS_CODE_MISSED;
}

static int compare_importance(const void *first, const void *second)
{
    const SsAccess *a = *(const SsAccess *const *)first;
    const SsAccess *b = *(const SsAccess *const *)second;
    int order = (ss_access_fault(b) != NULL) - (ss_access_fault(a) != NULL);
    if (order == 0)
        order = ss_access_is_missed(b) - ss_access_is_missed(a);
    if (order == 0)
        order = (ss_access_light(b) == SS_AMBER) - (ss_access_light(a) == SS_AMBER);
    if (order == 0)
        order = ss_access_compare_weight(a, b);
    return order ? order : (a > b) - (a < b);
}

SsAccessOrder ss_accesses_by_importance(const SsTrace *trace, SsArena *arena)
{
    SsAccessOrder order = {0};
    SS_EACH (access, trace->accesses)
        SS_APPEND(arena, order, access);
    if (order.length)
        qsort((void *)order.items, order.length, sizeof(void *), compare_importance);
    return order;
}
