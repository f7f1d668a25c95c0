/* Reading and printing in this process, for the tests, the fuzzer and the `reprint` tool. */
#pragma once

#include "engine/ir/printer.h"

/* The built-in table without the rows of Triton's GPU dialects, which is how a later release looks to us. */
char *table_without_gpu_dialects(void);

/* `table` replaces the built-in one, unless it is NULL. On failure, `*fault` is "LINE:COLUMN: MESSAGE". */
SsModule *read_module(const char *text, guint lines_before, const char *table, char **fault);
char *reprint(const char *text, guint lines_before, const char *table, SsPrintOptions options, char **fault);

/* What goes wrong when `text` is read, printed, read and printed again, in both forms; NULL if nothing does.
 */
char *round_trip_fault(const char *text, guint lines_before, const char *table);
