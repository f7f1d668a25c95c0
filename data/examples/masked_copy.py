"""A tile copied under a mask: one wide block load, and block stores."""
import triton
import triton.language as tl


@triton.jit
def masked_copy(src_ptr, dst_ptr, M, N, src_pitch, dst_pitch, BM: tl.constexpr, BN: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    cols = tl.program_id(1) * BN + tl.arange(0, BN)
    inside = (rows[:, None] < M) & (cols[None, :] < N)
    tile = tl.load(src_ptr + rows[:, None] * src_pitch + cols[None, :], mask=inside)
    tl.store(dst_ptr + rows[:, None] * dst_pitch + cols[None, :], tile, mask=inside)


SIGNATURE = {
    "src_ptr": "*fp16:16", "dst_ptr": "*fp16:16", "M": "i32", "N": "i32:16", "src_pitch": "i32:16",
    "dst_pitch": "i32:16",
}
CONSTEXPRS = {"BM": 64, "BN": 32}
