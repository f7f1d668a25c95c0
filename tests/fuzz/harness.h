/* Each fuzz-NAME.c has one function, which libFuzzer or replay.c calls. */
#pragma once

#include <glib.h>

/* `text` is UTF-8, as all input is by the time that it reaches a parser. Aborts if something is wrong. */
void try_input(const char *text);

/* A small kernel with arguments of each kind. */
#define HARNESS_KERNEL                                                                                       \
    "tt.func public @k(%p: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %q: !tt.ptr<i8>, %n: i32, %wide: "     \
    "i64, "                                                                                                  \
    "%x: f16, %d: !tt.tensordesc<tensor<8x8xf32>>) {\n"                                                      \
    "  %pid = tt.get_program_id x : i32\n"                                                                   \
    "  %at = arith.muli %pid, %n : i32\n"                                                                    \
    "  %next = tt.addptr %p, %at : !tt.ptr<f32>, i32\n"                                                      \
    "  %v = tt.load %next : !tt.ptr<f32>\n"                                                                  \
    "  tt.return\n"                                                                                          \
    "}\n"
