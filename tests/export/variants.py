# One kernel, then the same in other words, then with one change each. To regenerate variants.ttir, pass this
# file to tests/passes/compile.py. A "departs" comment marks the line that `compare` must name.
import triton.language as tl


@kernel()
def plain(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    xs = x_ptr + m * ldx + n
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(xs, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
        xs += 32
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def reworded(depth, result_ptr, right_pitch, right_ptr, height, left_ptr, left_pitch):
    lanes = tl.arange(0, 32)
    top = 32 * tl.program_id(0)
    sums = tl.zeros((32, 32), tl.float32)
    for step in range(0, tl.cdiv(depth, 32)):
        right = tl.load(right_ptr + step * 32 * right_pitch + (lanes[None, :] + lanes[:, None] * right_pitch))
        inside = (depth - step * 32 > lanes[None, :]) & (lanes[:, None] <= height - top - 1)
        left = tl.load(left_ptr + top * left_pitch + step * 32 + (lanes[None, :] + lanes[:, None] * left_pitch), inside, 0.0)
        sums += tl.dot(left, right)
    tl.store(result_ptr + lanes[None, :] + (top + lanes)[:, None] * 32, sums)


@kernel()
def swapped_names(y_ptr, x_ptr, out_ptr, K, M, ldy, ldx):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, M, 32):
        x = tl.load(y_ptr + m * ldy + n + k, mask=(m < K) & (k + n < M), other=0.0)
        y = tl.load(x_ptr + (k + tl.arange(0, 32))[:, None] * ldx + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def wraps(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    wrapped = m % M  # departs: wraps
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + wrapped * ldx + n + k, mask=k + n < K, other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel(ldy="i32")
def unaligned(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):  # departs: unaligned
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + m * ldx + n + k, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def padded(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    pitch = ldx + 1  # departs: padded
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + m * pitch + n + k, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel(inner="i32")
def strided(a_ptr, b_ptr, c_ptr, rows, depth, outer, inner, ldb):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, depth, 32):
        columns = (n + k) * inner  # departs: strided
        x = tl.load(a_ptr + m * outer + columns, mask=(m < rows) & (k + n < depth), other=0.0)
        y = tl.load(b_ptr + (k + tl.arange(0, 32))[:, None] * ldb + n)
        total += tl.dot(x, y)
    tl.store(c_ptr + m * 32 + n, total)


@kernel()
def union(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        inside = (m < M) | (k + n < K)  # departs: union
        x = tl.load(x_ptr + m * ldx + n + k, mask=inside, other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def longer_step(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    xs = x_ptr + (n + m * ldx)
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(xs, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
        xs += 64  # departs: longer_step
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def other_bound(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        above = m < K  # departs: other_bound
        x = tl.load(x_ptr + m * ldx + n + k, mask=above & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def other_program(x_ptr, y_ptr, out_ptr, M, K, ldx, ldy):
    program = tl.program_id(1)  # departs: other_program
    m = (program * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + m * ldx + n + k, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)


@kernel()
def with_bias(x_ptr, y_ptr, bias_ptr, out_ptr, M, K, ldx, ldy):
    m = (tl.program_id(0) * 32 + tl.arange(0, 32))[:, None]
    n = tl.arange(0, 32)[None, :]
    total = tl.load(bias_ptr + m * 32 + n)
    for k in range(0, K, 32):
        x = tl.load(x_ptr + m * ldx + n + k, mask=(m < M) & (k + n < K), other=0.0)
        y = tl.load(y_ptr + (k + tl.arange(0, 32))[:, None] * ldy + n)
        total += tl.dot(x, y)
    tl.store(out_ptr + m * 32 + n, total)
