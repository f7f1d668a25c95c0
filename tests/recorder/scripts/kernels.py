"""Kernels for the scripts beside this file."""

import triton
import triton.language as tl


@triton.jit
def scale(x_ptr, y_ptr, n, stride, factor, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(y_ptr + i, tl.load(x_ptr + i * stride, mask=i < n) * factor, mask=i < n)


@triton.autotune([triton.Config({"BLOCK": 16}), triton.Config({"BLOCK": 32}, num_warps=2)], key=["n"])
@triton.heuristics({"VALUE": lambda arguments: arguments["n"] % 7})
@triton.jit
def fill(x_ptr, n, BLOCK: tl.constexpr, VALUE: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, VALUE, mask=i < n)


@triton.jit
def gather(x_ptr, index_ptr, y_ptr):
    i = tl.arange(0, 4)
    tl.store(y_ptr + i, tl.load(x_ptr + tl.load(index_ptr + i)))


@triton.jit
def mixed(pair, absent, flag, seed, limit, TYPE: tl.constexpr):
    tl.store(pair[0] + pair[1][0], limit.to(TYPE), mask=flag)


@triton.jit
def tile(source, flag, y_ptr):
    tl.store(y_ptr, tl.sum(source.load([0, 0])), mask=flag)


@triton.jit(do_not_specialize=["n"])
def mark(x_ptr, n):
    tl.store(x_ptr, n)
