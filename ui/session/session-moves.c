/* Stepping has three levels: a compiler's passes, where the input has them; our steps for one of its dumps;
 * and the events of one step. */
#include "ui/session/session-private.h"

gboolean ss_session_follows_compiler(SsSession *self)
{
    return self->follows_compiler ||
           (self->scene.is_void && self->scene.outline && self->scene.outline->stages.all.length > 0);
}

static guint stage_after(SsSession *self, SsMove move, gboolean skips_idle)
{
    const SsChoices *stages = &self->scene.outline->stages;
    if (move == SS_GO_FIRST || move == SS_GO_LAST)
        return move == SS_GO_FIRST ? 0 : stages->all.length - 1;
    int direction = move == SS_GO_FORWARD ? 1 : -1;
    for (guint i = self->wanted_stage + direction; i < stages->all.length; i += direction)
        if (!skips_idle || !stages->all.items[i].is_idle)
            return i;
    return self->wanted_stage;
}

static gboolean leaves_our_steps(SsSession *self, SsMove move)
{
    return move == SS_GO_OUT && self->destination.event == SS_STEP_END &&
           self->scene.outline->stages.all.length > 0;
}

gboolean ss_session_can_move(SsSession *self, SsMove move, gboolean skips_idle)
{
    gboolean has_run = ss_scene_has_run(&self->scene);
    if (ss_session_follows_compiler(self))
        return move < SS_GO_INTO ? stage_after(self, move, skips_idle) != self->wanted_stage
                                 : move == SS_GO_INTO && has_run;
    return has_run &&
           (leaves_our_steps(self, move) ||
            ss_moment_compare(ss_timeline_move(self->scene.run->trace, self->destination, move, skips_idle),
                              self->destination) != 0);
}

void ss_session_move(SsSession *self, SsMove move, gboolean skips_idle)
{
    if (ss_session_follows_compiler(self) && move < SS_GO_INTO)
        ss_session_visit_stage(self, stage_after(self, move, skips_idle));
    else if (ss_session_follows_compiler(self))
        ss_session_go_to(self, self->destination);
    else if (leaves_our_steps(self, move))
        ss_session_head_for(self, ss_timeline_opening(self->scene.run->trace), TRUE);
    else
        ss_session_go_to(self, ss_timeline_move(self->scene.run->trace, self->destination, move, skips_idle));
}
