/* Each step, with what it changed. */
#include "present/html/page.h"

#include <glib/gi18n.h>

#include "graph/diff.h"
#include "model/catalogue.h"

enum { MAX_CHANGED_LINES = 600, MAX_OPS_REPLAYED = 10000 };

static void add_diff(SsPage *page, const SsSnapshot *older, const SsSnapshot *newer)
{
    static const char *const tags[] = {[SS_UNCHANGED] = "span", [SS_ADDED] = "ins", [SS_REMOVED] = "del"};
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDiff diff = ss_diff_snapshots(arena, older, newer);
    guint changed = 0;
    SS_EACH (line, diff)
        changed += line->change != SS_UNCHANGED;
    guint room = ss_page_limit(page, changed, MAX_CHANGED_LINES);
    guint left_out = changed - room;
    ss_page_add(page, "<div class='diff'>\n");
    for (guint i = 0; i < diff.length; i++) {
        const SsDiffLine *line = &diff.items[i];
        if (line->change != SS_UNCHANGED && room-- == 0)
            break;
        if (!ss_diff_is_near_change(&diff, i))
            continue;
        if (i > 0 && !ss_diff_is_near_change(&diff, i - 1))
            ss_page_add(page, "<hr>");
        ss_page_add(page, "<%s>", tags[line->change]);
        ss_page_add_ir(page, line->text);
        ss_page_add(page, "</%s>\n", tags[line->change]);
    }
    ss_page_add(page, "</div>\n");
    if (left_out)
        ss_page_add_omission(
            page,
            ngettext("%u more changed line is left out.", "%u more changed lines are left out.", left_out),
            left_out);
}

/* `*latest` is the snapshot after the last step that changed anything, or NULL. */
static void add_changes(SsPage *page, guint step, SsSnapshot **latest)
{
    guint ops = page->snapshot->ops.length;
    if (ss_page_limit(page, ops, MAX_OPS_REPLAYED) < ops) {
        ss_page_add_omission(page, "%s", _("The diff is left out, since the kernel is so large."));
        return;
    }
    const SsJob *job = page->request->job;
    g_autoptr(GError) error = NULL;
    g_autoptr(SsSnapshot) older =
        *latest ? *latest
                : ss_engine_snapshot(page->engine, job, (SsMoment){step - 1, SS_STEP_END}, NULL, &error);
    *latest =
        older ? ss_engine_snapshot(page->engine, job, (SsMoment){step, SS_STEP_END}, NULL, &error) : NULL;
    if (*latest)
        add_diff(page, older, *latest);
    else
        ss_page_add(page, "<p class='omission'>%s %s</p>\n", _("The step could not be replayed:"),
                    ss_page_share(page, error->message));
}

void ss_page_add_steps(SsPage *page)
{
    g_autoptr(SsSnapshot) latest = NULL;
    for (guint i = 0; i < page->trace->steps.length; i++) {
        const SsStep *step = &page->trace->steps.items[i];
        gboolean changes = i > 0 && (step->ops_added || step->ops_removed || step->ops_changed);
        ss_page_add(page,
                    changes ? "<details id='step-%u'><summary class='step'>"
                            : "<div id='step-%u' class='step'>",
                    i + 1);
        ss_page_add(page, "<b>%s</b><span>%s</span><code>", step->name, ss_step_description(step));
        if (!changes) {
            ss_page_add(page, "<small>%s</small></code></div>\n", step->disabled ? _("off") : _("no change"));
            continue;
        }
        ss_page_add(page,
                    "<span class='state good'>+%u</span> <span class='state bad'>−%u</span> "
                    "<span class='state doubt'>~%u</span></code></summary>\n",
                    step->ops_added, step->ops_removed, step->ops_changed);
        add_changes(page, i, &latest);
        ss_page_add(page, "</details>\n");
    }
}
