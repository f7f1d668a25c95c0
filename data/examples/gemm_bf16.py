"""C = A @ B^T in bf16, on tiles of 128x256: B is loaded transposed, as 32-bit elements."""
import triton
import triton.language as tl


@triton.jit
def gemm_bf16(a_ptr, b_ptr, c_ptr, M, N, K, lda, ldb, ldc, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    cols = tl.program_id(1) * BN + tl.arange(0, BN)
    depth = tl.arange(0, BK)
    a_tile = a_ptr + rows[:, None] * lda + depth[None, :]
    b_tile = b_ptr + depth[:, None] + cols[None, :] * ldb
    acc = tl.zeros((BM, BN), tl.float32)
    for k in range(0, K, BK):
        a = tl.load(a_tile, mask=(rows[:, None] < M) & (depth[None, :] < K - k), other=0.0)
        b = tl.load(b_tile, mask=(depth[:, None] < K - k) & (cols[None, :] < N), other=0.0)
        acc = tl.dot(a, b, acc)
        a_tile += BK
        b_tile += BK
    tl.store(c_ptr + rows[:, None] * ldc + cols[None, :], acc, mask=(rows[:, None] < M) & (cols[None, :] < N))


SIGNATURE = {
    "a_ptr": "*bf16:16", "b_ptr": "*bf16:16", "c_ptr": "*bf16:16", "M": "i32", "N": "i32:16",
    "K": "i32:16", "lda": "i32:16", "ldb": "i32:16", "ldc": "i32:16",
}
CONSTEXPRS = {"BM": 128, "BN": 256, "BK": 32}
