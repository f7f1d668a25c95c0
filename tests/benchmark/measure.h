/* Wall time and memory of a command, with the processes that it starts. */
#pragma once

#include <glib.h>

typedef struct {
    double seconds;     /* the least of several runs: noise only adds */
    double megabytes;   /* the sum of each process's peak */
    double cpu_seconds; /* likewise the least, and less disturbed by other work than wall time */
} Cost;

/* The command may exit with 1, for a finding. */
Cost benchmark_measure(const char *const *argv, guint runs);
