"""Kernels with what is new in Triton 3.9, each with its signature. A ":16" marks a multiple of 16."""
import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait


@triton.jit
def policies(x, y, z, pitch):
    tile = tl.arange(0, 32)[:, None] * pitch + tl.arange(0, 64)[None, :]
    a = tl.load(x + tile, cache_modifier=".cg")
    b = tl.load(y + tile, eviction_policy="evict_last")
    tl.store(z + tile, tl.fdiv(a, b, approx=True), cache_modifier=".wt")


@triton.jit
def atomics(flags, out, n):
    gdc_wait()
    lanes = tl.arange(0, 64)
    seen = tl.atomic_load(flags + lanes, mask=lanes < n)
    tl.atomic_store(out + lanes, seen, mask=lanes < n, sem="relaxed", scope="sys")
    tl.atomic_store(flags, 1)
    tl.atomic_poll(flags, 1)
    tl.store(out, tl.atomic_poll(flags, 2, timeout_ns=100).to(tl.int32))
    gdc_launch_dependents()


@triton.jit
def block_at(descriptor, row):
    return descriptor.load([row, 0])


@triton.jit
def block_below(descriptor, row):
    return block_at(descriptor, row + 32)


@triton.jit
def copies(x, y, n):
    descriptor = tl.make_tensor_descriptor(x, [n, 64], [64, 1], [32, 64])
    both = block_below(descriptor, 0) + block_below(descriptor, 32)
    plain = tl.load(y + tl.arange(0, 32)[:, None] * 64 + tl.arange(0, 64)[None, :])
    descriptor.store([0, 0], both + plain)
    descriptor.atomic_add([96, 0], plain)


SIGNATURES = {
    policies: {"x": "*kfp32:16", "y": "*fp32:16", "z": "*fp32:16", "pitch": "i32:16"},
    atomics: {"flags": "*i32:16", "out": "*i32:16", "n": "i32"},
    copies: {"x": "*fp32:16", "y": "*fp32:16", "n": "i32"},
}
