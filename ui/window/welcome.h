/* The page of an empty window: ways to open something, examples, and recent files. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(SsWelcome, ss_welcome, SS, WELCOME, AdwBin)

/* The bundled example that a newcomer should see first. */
GFile *ss_first_example(void);
