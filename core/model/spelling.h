/* Parts of an access in a few characters, the same wherever they are shown. */
#pragma once

#include "base/json.h"
#include "model/trace.h"

/* As ss_json_string(), with its text. */
void ss_json_formula(JsonBuilder *json, const char *name, const SsFormula *formula);
/* "[lda, 1]": one member of SsAxis, given by its offset, for each axis. `absent` stands for NULL. */
char *ss_format_axes(SsAxes axes, glong member, const char *absent);
/* Whether any axis has that member. */
gboolean ss_axes_have(SsAxes axes, glong member);
/* "64, 32". */
char *ss_format_numbers(SsNumbers numbers);
/* "gemm.py:28". It must have a file. */
char *ss_format_source(SsSource source);
/* "64x32xf16". */
char *ss_format_tile(const SsAccess *access);
/* "load a (64x32xf16)", translated. */
char *ss_format_access(const SsAccess *access);
