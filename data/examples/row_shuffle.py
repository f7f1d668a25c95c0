"""Rows gathered and scattered through loaded indices: each lane moves one row as a chunk."""
import triton
import triton.language as tl


@triton.jit
def row_shuffle(src_ptr, dst_ptr, from_ptr, to_ptr, count, ROWS: tl.constexpr, WIDTH: tl.constexpr):
    row = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    live = row < count
    source = tl.load(from_ptr + row, mask=live, other=0)
    target = tl.load(to_ptr + row, mask=live, other=0)
    col = tl.arange(0, WIDTH)
    values = tl.load(src_ptr + source[:, None] * WIDTH + col[None, :], mask=live[:, None])
    tl.store(dst_ptr + target[:, None] * WIDTH + col[None, :], values, mask=live[:, None])


SIGNATURE = {"src_ptr": "*fp16:16", "dst_ptr": "*fp16:16", "from_ptr": "*i32:16", "to_ptr": "*i32:16", "count": "i32"}
CONSTEXPRS = {"ROWS": 64, "WIDTH": 16}
