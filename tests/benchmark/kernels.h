/* Large kernels, as Triton's text. */
#pragma once

#include <glib.h>

/* About `ops` ops in the manner of TorchInductor: masked loads at shifted places, summed into one store. */
char *benchmark_fused_kernel(guint ops);
/* Loops inside each other, each moving a pointer that is loaded at every level. */
char *benchmark_nested_kernel(guint depth);
/* An index that is multiplied by a sum again and again. */
char *benchmark_product_kernel(guint products);
