"""The kernel of the tutorial: y = x @ w, for any number of rows."""

import torch
import triton
import triton.language as tl


@triton.jit
def linear(x_ptr, w_ptr, y_ptr, M, N: tl.constexpr, K: tl.constexpr, BLOCK: tl.constexpr):
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[:, None]
    cols = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)[None, :]
    x_rows = rows % M
    ks = tl.arange(0, 32)
    y = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + x_rows * K + k + ks[None, :])
        w = tl.load(w_ptr + (k + ks[:, None]) * N + cols)
        y += tl.dot(x, w)
    tl.store(y_ptr + rows * N + cols, y.to(tl.float16), mask=rows < M)


M, N, K = 1040, 256, 512
device = triton.runtime.driver.active.get_active_torch_device()
x = torch.randn(M, K, dtype=torch.float16, device=device)
w = torch.randn(K, N, dtype=torch.float16, device=device)
y = torch.empty(M, N, dtype=torch.float16, device=device)
linear[(triton.cdiv(M, 64), N // 64)](x, w, y, M, N, K, BLOCK=64, num_warps=16)
