"""Accesses in helper functions, and other names for triton.language."""

import no_gpu  # noqa: F401
import torch
from triton import jit
from triton import language as lang
from triton.language import arange
from triton.language import load as fetch


@jit
def attend(acc, q, k_ptrs, v_ptrs, stride, lo, hi, N, BN: lang.constexpr):
    k_ptrs += lo * stride
    v_ptrs += lo * stride
    for start in range(lo, hi, BN):
        start = lang.multiple_of(start, BN)
        keys = start + arange(0, BN)
        k = fetch(k_ptrs, mask=keys[None, :] < N, other=0.0)
        v = fetch(v_ptrs, keys[:, None] < N, 0.0)
        acc += lang.dot(lang.dot(q, k).to(v.dtype), v)
        k_ptrs += BN * stride
        v_ptrs += BN * stride
    return acc


@jit
def attention(Q, K, V, Out, N, stride, head_stride, BM: lang.constexpr, BN: lang.constexpr, D: lang.constexpr):
    first = lang.program_id(0) * BM
    head = lang.program_id(1).to(lang.int64) * head_stride
    m, n, d = first + arange(0, BM), arange(0, BN), arange(0, D)
    q = fetch(Q + head + m[:, None] * D + d[None, :], mask=m[:, None] < N, other=0.0)
    k_ptrs = K + head + n[None, :] * stride + d[:, None]
    v_ptrs = V + head + n[:, None] * stride + d[None, :]
    acc = lang.zeros([BM, D], lang.float32)
    acc = attend(acc, q, k_ptrs, v_ptrs, stride, 0, first, N, BN)
    acc = attend(acc, q, k_ptrs, v_ptrs, stride, first, first + BM, N, BN)
    lang.store(Out + head + m[:, None] * D + d[None, :], acc, mask=m[:, None] < N)


@jit
def load_tile(base, row, column, rows, columns, pitch, R: lang.constexpr, C: lang.constexpr):
    r = row + arange(0, R)[:, None]
    c = column + arange(0, C)[None, :]
    return fetch(base + r * pitch + c, mask=(r < rows) & (c < columns), other=0.0)


@jit
def masked(pointers, mask, CHECK: lang.constexpr):
    return fetch(pointers, mask=mask, other=1.0) if CHECK else fetch(pointers)


@jit
def product(a, b, c, M, K, B: lang.constexpr):
    acc = lang.zeros([B, B], lang.float32)
    i = arange(0, B)
    for k in range(0, K, B):
        left = load_tile(a, lang.program_id(0) * B, k, M, K, K, B, B)
        acc += lang.dot(left, masked(b + (k + i[:, None]) * K + i, k + i[:, None] < K, True))
    c += (lang.program_id(0) * B + i[:, None]) * K + i
    lang.store(c, acc)


q, k, v, out = (torch.zeros(2 * 128 * 64, torch.float16) for _ in range(4))
attention[(2, 2)](q, k, v, out, 100, 64, 128 * 64, BM=64, BN=32, D=64)
product[(2,)](q, k, v, 60, 80, B=32)
