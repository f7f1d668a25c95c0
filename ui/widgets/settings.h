/* What is remembered from one session to the next. */
#pragma once

#include <gio/gio.h>

GSettings *ss_settings(void);

void ss_settings_add_recent_file(GFile *file);
