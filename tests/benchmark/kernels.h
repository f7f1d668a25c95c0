/* Large kernels, as Triton's text. */
#pragma once

#include <glib.h>

/* About `ops` ops in the manner of TorchInductor: masked loads at shifted places, summed into one store. */
char *benchmark_fused_kernel(guint ops);

/* Kernels that come with any number of accesses. The last has no name. */
typedef struct {
    const char *name;
    char *(*make)(guint accesses);
} BenchmarkKernel;

extern const BenchmarkKernel benchmark_kernels[];

enum { BENCHMARK_FEW_ACCESSES = 200, BENCHMARK_MANY_ACCESSES = 2000 };

/* One of these kernels with another first row, so that its accesses differ from the original's. */
char *benchmark_edited(const char *kernel);
/* Loops inside each other, each moving a pointer that is loaded at every level. */
char *benchmark_nested_kernel(guint depth);
/* An index that is multiplied by a sum again and again. */
char *benchmark_product_kernel(guint products);
