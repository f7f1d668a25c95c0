"""Block pointers, which need a Triton before 3.9."""

import no_gpu  # noqa: F401
import torch
import triton
import triton.language as tl


@triton.jit
def inner(acc, q, K_block_ptr, lo, hi, BN: tl.constexpr):
    K_block_ptr = tl.advance(K_block_ptr, (0, lo))
    for _ in range(lo, hi, BN):
        acc += tl.dot(q, tl.load(K_block_ptr, boundary_check=(1,), padding_option="zero"))
        K_block_ptr = tl.advance(K_block_ptr, (0, BN))
    return acc


@triton.jit
def scores(q, k, g, out, T, D: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr):
    i_t, i_h = tl.program_id(0), tl.program_id(1)
    p_q = tl.make_block_ptr(q + i_h * T * D, (T, D), (D, 1), (i_t * BM, 0), (BM, D), (1, 0))
    p_g = tl.make_block_ptr(g + i_h * T, (T,), (1,), (i_t * BM,), (BM,), (0,))
    K_block_ptr = tl.make_block_ptr(
        base=k + i_h * T * D,
        shape=(D, T),
        strides=(1, D),
        offsets=(0, 0),
        block_shape=(D, BN),
        order=(0, 1),
    )
    b_q = tl.load(p_q, boundary_check=(0, 1), padding_option="zero")
    acc = inner(tl.zeros([BM, BN], tl.float32), b_q, K_block_ptr, 0, i_t * BM, BN)
    acc = inner(acc, b_q, K_block_ptr, i_t * BM, T, BN)
    acc *= tl.load(p_g, boundary_check=(0,), padding_option="zero")[:, None]
    p_out = tl.make_block_ptr(out + i_h * T * BN, (T, BN), (BN, 1), (i_t * BM, 0), (BM, BN), (1, 0))
    tl.store(p_out, acc.to(p_out.dtype.element_ty), boundary_check=(0, 1))


q, k, g, out = (torch.zeros(2 * 100 * 64, torch.float16) for _ in range(4))
scores[(2, 2)](q, k, g, out, 100, D=64, BM=64, BN=32)
