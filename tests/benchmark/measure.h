/* Wall time and memory of a command, with the processes that it starts. */
#pragma once

#include <glib.h>

typedef struct {
    double seconds;   /* the least of several runs: noise only adds */
    double megabytes; /* the sum of each process's peak */
} Cost;

Cost benchmark_measure(const char *const *argv, guint runs);
