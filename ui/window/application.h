#pragma once

#include <adwaita.h>

GtkApplication *ss_application_new(void);
