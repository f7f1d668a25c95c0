/* Changes one option of the run, or the module that it is of. */
#include "ui/session/session-private.h"

void ss_session_keep_options(SsSession *self, const SsJob *job)
{
    SsJob options = *job;
    options.text = NULL;
    /* It is for this kernel alone. */
    options.launch_text = NULL;
    SsReplay *old = self->options;
    self->options = ss_replay_new(&options);
    ss_replay_unref(old);
}

static void run_with(SsSession *self, const SsJob *options)
{
    ss_session_keep_options(self, options);
    ss_session_load(self, SS_LOAD_OPTIONS, (SsSpot){0});
}

static SsStrings with_or_without(SsArena *arena, const SsStrings *strings, const char *string, gboolean with)
{
    SsStrings result = {0};
    SS_EACH (each, *strings)
        if (!g_str_equal(*each, string))
            SS_APPEND(arena, result, *each);
    if (with)
        SS_APPEND(arena, result, string);
    return result;
}

void ss_session_set_assumed(SsSession *self, const char *assumption, gboolean assumed)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsJob job = self->options->job;
    job.assumptions = with_or_without(arena, &job.assumptions, assumption, assumed);
    run_with(self, &job);
}

void ss_session_set_step_disabled(SsSession *self, const char *step, gboolean disabled)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsJob job = self->options->job;
    job.disabled_steps = with_or_without(arena, &job.disabled_steps, step, disabled);
    run_with(self, &job);
}

void ss_session_set_route(SsSession *self, SsRoute route)
{
    SsJob job = self->options->job;
    job.route = route;
    run_with(self, &job);
}

void ss_session_set_later_steps(SsSession *self, gboolean goes_to_xevm, const char *passes)
{
    SsJob job = self->options->job;
    job.stage = goes_to_xevm ? SS_STAGE_XEVM : SS_STAGE_XEGPU;
    job.passes = passes;
    run_with(self, &job);
}

void ss_session_set_target(SsSession *self, SsTargetId target)
{
    SsJob job = self->options->job;
    job.target = target;
    if (!ss_job_is_for_intel(&job))
        job.passes = NULL;
    run_with(self, &job);
}

void ss_session_set_warps(SsSession *self, guint warps)
{
    SsJob job = self->options->job;
    job.num_warps = warps;
    run_with(self, &job);
}

void ss_session_choose_launch(SsSession *self, guint launch)
{
    SsJob job = self->options->job;
    job.launch = launch;
    run_with(self, &job);
}

void ss_session_visit_kernel(SsSession *self, SsSpot spot)
{
    SsJob job = self->options->job;
    job.assumptions = (SsStrings){0};
    job.launch = 0;
    ss_session_keep_options(self, &job);
    ss_session_load(self, SS_LOAD_KERNEL, spot);
}

void ss_session_visit_stage(SsSession *self, guint stage)
{
    self->wanted_stage = stage;
    self->follows_compiler = TRUE;
    ss_session_load(self, SS_LOAD_STAGE, self->scene.outline->stages.all.items[stage].spot);
    ss_session_announce(self, SS_NEWS_OUTLINE);
}

guint ss_session_wanted_stage(SsSession *self)
{
    return self->wanted_stage;
}
