# The kernels of launches.sh. Compile them with tests/passes/compile.py.
import triton.language as tl


@kernel(idx_ptr="*i32:16", n="i32")
def gather(x_ptr, idx_ptr, out_ptr, n):
    i = tl.arange(0, 4)
    tl.store(out_ptr + i, tl.load(x_ptr + tl.load(idx_ptr + i)))


@kernel(idx_ptr="*i32:16", n="i32")
def masked_gather(x_ptr, idx_ptr, out_ptr, n):
    i = tl.arange(0, 4)
    idx = tl.load(idx_ptr + i)
    tl.store(out_ptr + i, tl.load(x_ptr + idx, mask=(idx >= 0) & (idx < n), other=0.0))


@kernel(idx_ptr="*i32:16", n="i32")
def rewritten_indices(x_ptr, idx_ptr, out_ptr, n):
    i = tl.arange(0, 4)
    tl.store(out_ptr + i, tl.load(x_ptr + tl.load(idx_ptr + i)))
    tl.store(idx_ptr + i, 0)


@kernel(idx_ptr="*i32:16", n="i32")
def behind_unknown_branch(x_ptr, idx_ptr, out_ptr, n):
    i = tl.arange(0, 4)
    idx = tl.load(idx_ptr + i)
    if tl.load(out_ptr) > 0:
        tl.store(out_ptr + i, tl.load(x_ptr + idx))


@kernel(n="i32")
def long_loop(x_ptr, n):
    for k in range(n):
        tl.store(x_ptr + k, 0.0)


@kernel(n="i32")
def while_loop(x_ptr, n):
    k = tl.program_id(0)
    while k < n:
        tl.store(x_ptr + k, 0.0)
        k += tl.num_programs(0)


@kernel(n="i32")
def wrapping_mask(x_ptr, n):
    i = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    tl.store(x_ptr + i, 0.0, mask=i < n)


@kernel(n="i32")
def hashed(x_ptr, n):
    i = tl.program_id(0) * 16 + tl.arange(0, 16)
    tl.store(x_ptr + ((i * n) & 1023), 0.0)


@kernel(n="i32")
def assumes(x_ptr, n):
    tl.assume(tl.program_id(0) < n)
    tl.store(x_ptr + tl.program_id(0), 0.0)


@kernel(n="i32")
def scalar_hint(x_ptr, n):
    start = tl.multiple_of(tl.program_id(0) * n, 16)
    tl.store(x_ptr + start + tl.arange(0, 16), 0.0)


@kernel(n="i32")
def contiguous_hint(x_ptr, n):
    i = tl.max_contiguous((tl.program_id(0) * 16 + tl.arange(0, 16)) % n, 16)
    tl.store(x_ptr + i, 0.0)


@kernel(n="i32")
def hint_on_rows(x_ptr, n):
    m = tl.max_contiguous(tl.multiple_of((tl.program_id(0) * 16 + tl.arange(0, 16)) % n, 16), 16)
    tl.store(x_ptr + m[:, None] * 16 + tl.arange(0, 16)[None, :], 0.0)


@kernel(n="i32")
def wrapping_rows(x_ptr, n):
    m = (tl.program_id(0) * 16 + tl.arange(0, 16)) % n
    tl.load(x_ptr + m[:, None] * 16 + tl.arange(0, 16)[None, :], volatile=True)


@kernel(n="i32")
def pitched(x_ptr, n):
    m = tl.program_id(0) * 16 + tl.arange(0, 16)
    tl.store(x_ptr + m[:, None] * n + tl.arange(0, 16)[None, :], 0.0)


@kernel(n="i32")
def shifted(x_ptr, n):
    m = tl.arange(0, 16)
    tl.store(x_ptr + tl.program_id(0) * n + m[:, None] * 16 + tl.arange(0, 16)[None, :], 0.0)


@kernel(n="i32")
def realigned(x_ptr, n):
    skew = (x_ptr + n).to(tl.int64) % 16 // 4
    tl.store(x_ptr + n - skew + tl.program_id(0) * 4 + tl.arange(0, 4), 0.0)


@kernel(n="i32")
def by_high_bits(x_ptr, n):
    tl.store(x_ptr + x_ptr.to(tl.int64) % 4096 + n, 0.0)


@kernel(n="i32")
def bounded_rows(x_ptr, n):
    m = tl.arange(0, 16)[:, None]
    tl.store(x_ptr + (m + n) * 16 + tl.arange(0, 16)[None, :], 0.0, mask=m < 12)


@kernel(idx_ptr="*i32:16", n="i32")
def indexed_row(x_ptr, idx_ptr, out_ptr, n):
    i = tl.arange(0, 2)
    tl.store(out_ptr + i, tl.load(x_ptr + tl.load(idx_ptr) * 2 + i))
