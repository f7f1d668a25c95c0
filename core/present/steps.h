/* The steps of a run, and what each changed. */
#pragma once

#include "input/survey.h"

char *ss_steps_text(const SsSurvey *survey, gboolean coloured);
