"""Kernels that a small edit is enough for."""

import no_gpu  # noqa: F401
import torch
import triton
import triton.language as tl


@triton.jit
def wrapped(a_ptr, b_ptr, c_ptr, M, K: tl.constexpr, B: tl.constexpr):
    rows = tl.program_id(0) * B + tl.arange(0, B)
    safe_rows = tl.minimum(rows, M - 1)
    lane = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        a = tl.load(a_ptr + safe_rows[:, None] * K + k + lane[None, :])
        acc += tl.dot(a, tl.load(b_ptr + (k + lane[:, None]) * K + lane[None, :]))
    tl.store(c_ptr + rows[:, None] * K + lane[None, :], acc, mask=rows[:, None] < M)


@triton.jit
def repeated(a_ptr, b_ptr, c_ptr, M, K: tl.constexpr, B: tl.constexpr):
    """The rows that wrap are stored, so a mask will not do."""
    rows = tl.program_id(0) * B + tl.arange(0, B)
    lane = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        a = tl.load(a_ptr + (rows % M)[:, None] * K + k + lane[None, :])
        acc += tl.dot(a, tl.load(b_ptr + (k + lane[:, None]) * K + lane[None, :]))
    tl.store(c_ptr + rows[:, None] * K + lane[None, :], acc)


@triton.jit
def shifted(a_ptr, b_ptr, c_ptr, shifts, K: tl.constexpr, B: tl.constexpr):
    shift = tl.load(shifts + tl.program_id(0))
    lane = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        a_tile = a_ptr + shift + lane[:, None] * K + k + lane[None, :]
        a = tl.load(a_tile)
        acc += tl.dot(a, tl.load(b_ptr + (k + lane[:, None]) * K + lane[None, :]))
    tl.store(c_ptr + (tl.program_id(0) * B + lane[:, None]) * K + lane[None, :], acc)


@triton.jit
def persistent(a_ptr, c_ptr, M, K, B: tl.constexpr):
    a = tl.make_tensor_descriptor(a_ptr, [M, K], [K, 1], [B, B])
    c = tl.make_tensor_descriptor(c_ptr, [M, K], [K, 1], [B, B])
    for tile in range(tl.program_id(0), tl.cdiv(M, B), tl.num_programs(0)):
        acc = tl.zeros((B, B), tl.float32)
        for k in range(0, K, B):
            x = a.load([tile * B, k])
            acc += tl.dot(x, x)
        c.store([tile * B, 0], acc)


@triton.jit
def far_rows(x_ptr, y_ptr, B: tl.constexpr):
    rows = tl.arange(0, 64)
    tl.store(y_ptr + rows, tl.load(x_ptr + rows * B))


@triton.jit
def long_rows(x_ptr, y_ptr, pitch, B: tl.constexpr):
    row = tl.program_id(0)
    columns = tl.arange(0, B)
    tl.store(y_ptr + row * B + columns, tl.load(x_ptr + row * pitch + columns))


@triton.jit
def growing(a_ptr, c_ptr, steps, pitch, B: tl.constexpr):
    """The step grows, so the address is no multiple of the loop's variable."""
    lane = tl.arange(0, B)
    tile = a_ptr + lane[:, None] * pitch + lane[None, :]
    acc = tl.zeros((B, B), tl.float32)
    for step in range(steps):
        x = tl.load(tile)
        acc += tl.dot(x, x)
        tile += step * B * pitch
    tl.store(c_ptr + lane[:, None] * B + lane[None, :], acc)


@triton.jit
def packed(a_ptr, b_ptr, c_ptr, K, N, B: tl.constexpr):
    """Two rows share a row in memory."""
    lane = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        rows = k + lane[:, None]
        b = tl.load(b_ptr + rows // 2 * N + lane[None, :], mask=rows < K, other=0.0)
        acc += tl.dot(tl.load(a_ptr + lane[:, None] * 64 + lane[None, :]), b)
    tl.store(c_ptr + lane[:, None] * B + lane[None, :], acc)


@triton.jit
def walking(x_ptr, y_ptr, steps, pitch, B: tl.constexpr):
    at = tl.arange(0, B)
    total = tl.zeros((B,), tl.float32)
    for _ in range(steps):
        total += tl.load(x_ptr + at)
        at += pitch
    tl.store(y_ptr + tl.arange(0, B), total)


@triton.jit
def summed(a_ptr, b_ptr, c_ptr, M, K: tl.constexpr, B: tl.constexpr, ADDS_ROWS: tl.constexpr):
    """As `wrapped`, but a branch that is not compiled adds up the rows that a mask would zero."""
    rows = tl.program_id(0) * B + tl.arange(0, B)
    last_rows = tl.minimum(rows, M - 1)
    lane = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        a = tl.load(a_ptr + last_rows[:, None] * K + k + lane[None, :])
        acc += tl.dot(a, tl.load(b_ptr + (k + lane[:, None]) * K + lane[None, :]))
    if ADDS_ROWS:
        acc += tl.sum(acc, 0)[None, :]
    tl.store(c_ptr + rows[:, None] * K + lane[None, :], acc, mask=rows[:, None] < M)


a, b, c = (torch.zeros(128 * 64, torch.float16) for _ in range(3))
wrapped[(2,)](a, b, c, 48, K=64, B=32)
repeated[(2,)](a, b, c, 48, K=64, B=32)
shifted[(2,)](a, b, c, torch.tensor([0, 64], torch.int32), K=64, B=32)
persistent[(2,)](a, c, 100, 64, B=32)
far_rows[(1,)](a, c, B=1 << 26)
long_rows[(5,)](a, c, 1 << 29, B=32)
growing[(1,)](a, c, 3, 64, B=32)
packed[(1,)](a, b, c, 70, 64, B=32)
walking[(1,)](a, c, 5, 1 << 29, B=32)
summed[(2,)](a, b, c, 48, K=64, B=32, ADDS_ROWS=False)
