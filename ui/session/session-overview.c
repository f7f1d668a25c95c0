/* From the overview into a kernel, and back. */
#include "ui/session/session-private.h"

SsLibrary *ss_session_library(SsSession *self)
{
    return self->library;
}

gboolean ss_session_has_overview(SsSession *self)
{
    return self->scene.outline && self->scene.outline->kernels.all.length > 0;
}

gboolean ss_session_shows_overview(SsSession *self)
{
    return self->is_on_overview && ss_session_has_overview(self);
}

void ss_session_update_library(SsSession *self)
{
    if (ss_session_shows_overview(self))
        ss_library_survey(self->library, self->scene.outline, &self->options->job);
}

void ss_session_show_overview(SsSession *self)
{
    self->is_on_overview = TRUE;
    ss_session_update_library(self);
    ss_session_announce(self, SS_NEWS_STATUS);
}

void ss_session_enter_kernel(SsSession *self, guint kernel, guint access)
{
    const SsScene *scene = &self->scene;
    SsSpot spot = scene->outline->kernels.all.items[kernel].spot;
    gboolean is_loaded = ss_scene_has_run(scene) && !self->loading && scene->outline->spot.kernel == kernel &&
                         scene->outline->spot.stage == spot.stage;
    if (!is_loaded) {
        ss_session_visit_kernel(self, spot);
        self->access_to_enter_at = access;
        return;
    }
    /* Its step and its assumptions are as they were left. */
    if (access && access <= scene->run->trace->accesses.length)
        ss_session_select_access(self, access);
    self->is_on_overview = FALSE;
    ss_session_announce(self, SS_NEWS_STATUS);
}

void ss_session_take_acceptances(SsSession *self, const char *notice)
{
    ss_library_reconsider(self->library);
    ss_session_notify(self, "%s", notice);
}
