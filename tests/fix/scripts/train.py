"""A script with no guard, as most are: to import it is to run it."""

import os

import no_gpu  # noqa: F401
import torch
import triton
import triton.language as tl
from package import activations

with open("runs", "a") as runs:
    runs.write("run\n")

SCALE = tl.constexpr(float(os.environ.pop("SCALE")))


@triton.autotune([triton.Config({"BM": 32, "BN": 64, "BK": 32}), triton.Config({"BM": 64, "BN": 32, "BK": 32})], ["M"])
@triton.heuristics({"EVEN_K": lambda args: args["K"] % args["BK"] == 0})
@triton.jit
def matmul(a_ptr, b_ptr, c_ptr, M, N, K, stride_am, stride_ak, stride_bk, stride_bn,
           BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, EVEN_K: tl.constexpr):
    pid_m, pid_n = tl.program_id(0), tl.program_id(1)
    offs_m = (pid_m * BM + tl.arange(0, BM)) % M
    offs_n = pid_n * BN + tl.arange(0, BN)
    offs_k = tl.arange(0, BK)
    a_ptrs = a_ptr + (offs_m[:, None] * stride_am + offs_k[None, :] * stride_ak)
    b_ptrs = b_ptr + (offs_k[:, None] * stride_bk + offs_n[None, :] * stride_bn)
    acc = tl.zeros((BM, BN), tl.float32)
    # Along K.
    for k in range(0, tl.cdiv(K, BK)):
        if EVEN_K:  # noqa: SIM108
            a = tl.load(a_ptrs)  # whole tiles
        else:
            a = tl.load(a_ptrs, mask=offs_k[None, :] < K - k * BK, other=0.0)
        acc += tl.dot(a, tl.load(b_ptrs,
                                 mask=(offs_k[:, None] < K - k * BK) & (offs_n < N),
                                 other=0.0))
        a_ptrs += BK * stride_ak
        b_ptrs += BK * stride_bk
    offs_m = pid_m * BM + tl.arange(0, BM)
    tl.store(
        c_ptr + offs_m[:, None] * N + offs_n[None, :],
        activations.leaky(acc * SCALE).to(c_ptr.dtype.element_ty),
        mask=(offs_m[:, None] < M) & (offs_n[None, :] < N),
    )


a, b, c = (torch.zeros(80 * 64, torch.float16) for _ in range(3))
matmul[(3, 2)](a, b, c, 70, 64, 64, 64, 1, 64, 1)
