"""out[i] = table[index[i]], with an address for each lane."""
import triton
import triton.language as tl


@triton.jit
def gather(table_ptr, index_ptr, out_ptr, count, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    live = i < count
    index = tl.load(index_ptr + i, mask=live, other=0)
    tl.store(out_ptr + i, tl.load(table_ptr + index, mask=live), mask=live)


SIGNATURE = {"table_ptr": "*fp32:16", "index_ptr": "*i32:16", "out_ptr": "*fp32:16", "count": "i32"}
CONSTEXPRS = {"BLOCK": 256}
