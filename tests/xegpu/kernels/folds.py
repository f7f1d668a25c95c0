"""Reductions and scans that have no op of their own in the vector dialect."""
import triton
import triton.language as tl


@triton.jit
def folds(x_ptr, best_ptr, sums_ptr, ROWS: tl.constexpr, COLS: tl.constexpr):
    row = tl.arange(0, ROWS)
    at = row[:, None] * COLS + tl.arange(0, COLS)[None, :]
    x = tl.load(x_ptr + at)
    tl.store(best_ptr + row, tl.argmax(x, axis=1))
    tl.store(sums_ptr + at, tl.cumsum(x, axis=1, reverse=True) + tl.cumsum(x, axis=0))


SIGNATURE = {"x_ptr": "*fp32:16", "best_ptr": "*i32:16", "sums_ptr": "*fp32:16"}
CONSTEXPRS = {"ROWS": 4, "COLS": 8}
