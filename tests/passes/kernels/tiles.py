"""What the test kernels share."""
import triton
import triton.language as tl


@triton.jit
def tile(rows: tl.constexpr, columns: tl.constexpr):
    m = tl.program_id(0) * rows + tl.arange(0, rows)
    n = tl.program_id(1) * columns + tl.arange(0, columns)
    return m[:, None], n[None, :]


@triton.jit
def keep(out_ptr, x):
    rows: tl.constexpr = x.shape[0]
    columns: tl.constexpr = x.shape[1]
    tl.store(out_ptr + tl.arange(0, rows)[:, None] * columns + tl.arange(0, columns)[None, :], x.to(tl.float32))
