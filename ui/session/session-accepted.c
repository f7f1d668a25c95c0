/* The misses of the kernel on show that are accepted, and what that means for the order of its accesses. */
#include "ui/session/session-private.h"

#include "present/answer.h"

void ss_session_find_acceptances(SsSession *self, const SsReplay *run)
{
    SsScene *scene = &self->scene;
    SsModuleName name = {0, "", "", run->job.path, run->job.path};
    g_autoptr(SsDigest) digest = ss_digest_new(&name, run->trace, NULL, FALSE);
    g_hash_table_remove_all(scene->cases);
    g_clear_pointer(&scene->misses, ss_overview_unref);
    scene->misses = ss_overview_new(NULL);
    const SsOverviewRow *row = ss_overview_add(scene->misses, digest);
    SS_EACH (found, row->cases) {
        SsAccess *access = &run->trace->accesses.items[found->finding->access - 1];
        if (!g_hash_table_contains(scene->cases, access))
            g_hash_table_insert(scene->cases, access, found);
    }
}

void ss_session_reconsider_acceptances(SsSession *self)
{
    if (!self->scene.run)
        return;
    ss_session_find_acceptances(self, self->scene.run);
    ss_session_announce(self, SS_NEWS_ACCEPTANCES);
}

SsCase *ss_scene_miss(const SsScene *scene, const SsAccess *access)
{
    return g_hash_table_lookup(scene->cases, access);
}

const SsAcceptance *ss_scene_acceptance(const SsScene *scene, const SsAccess *access)
{
    const SsCase *found = ss_scene_miss(scene, access);
    return found ? found->acceptance : NULL;
}

SsAccessOrder ss_scene_order_accesses(const SsScene *scene, const SsTrace *trace, SsArena *arena)
{
    SsAccessOrder tiles_first = ss_accesses_tiles_first(trace, arena);
    SsAccessOrder order = {0};
    SS_EACH (access, tiles_first)
        if (!ss_scene_acceptance(scene, *access))
            SS_APPEND(arena, order, *access);
    SS_EACH (access, tiles_first)
        if (ss_scene_acceptance(scene, *access))
            SS_APPEND(arena, order, *access);
    return order;
}

guint ss_scene_next_miss(const SsScene *scene, int direction)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTrace *trace = scene->run->trace;
    SsAccessOrder order = ss_scene_order_accesses(scene, trace, arena);
    guint place = 0;
    while (place < order.length && order.items[place] != ss_scene_access(scene))
        place++;
    for (guint tried = 0; tried < order.length; tried++) {
        place = (place + order.length + direction) % order.length;
        const SsCase *found = ss_scene_miss(scene, order.items[place]);
        if (found && !found->acceptance)
            return found->finding->access;
    }
    return 0;
}
