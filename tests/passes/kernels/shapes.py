# Indices and masks in their many spellings.
import triton.language as tl
from tiles import keep, tile


@kernel(N="i32", step="i64")
def strides_of_any_sign(x_ptr, out_ptr, N, step, pitch):
    m, n = tile(8, 16)
    x = tl.load(x_ptr + 4096 - m * pitch - n, mask=n < N, other=0.0)  # raised; strides=[-pitch, -1]; ineligible
    x += tl.load(x_ptr + m.to(tl.int64) * step + n * 0)  # raised; strides=[step, 0]; not-applicable
    keep(out_ptr, x)


@kernel()
def transposed_and_reshaped(x_ptr, out_ptr, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    keep(out_ptr, tl.load(tl.trans(at)))  # raised; strides=[1, pitch]; column_major
    flat = tl.load(tl.reshape(at, (128,)))  # raised; strides=[pitch, 1]; eligible
    tl.store(out_ptr + 128 + tl.arange(0, 128), flat)
    keep(out_ptr + 256, tl.load(tl.reshape(at, (32, 4))))  # raised; strides=[pitch, 4, 1]


@kernel(A="i32", B="i32")
def four_axes(x_ptr, out_ptr, A, B, sa, sb, sc):
    a = tl.arange(0, 2)[:, None, None, None]
    b = tl.arange(0, 2)[None, :, None, None]
    c = tl.arange(0, 4)[None, None, :, None]
    d = tl.arange(0, 16)[None, None, None, :]
    x = tl.load(x_ptr + a * sa + b * sb + c * sc + d, mask=(a < A) & (b < B), other=0.0)  # raised; bounds=[A, B, -, -]; eligible
    keep(out_ptr, tl.reshape(x, (16, 16)))


@kernel(x_ptr="*i8:16", odd="i32")
def bitcasts(x_ptr, out_ptr, odd, pitch):
    m, n = tile(8, 16)
    x = tl.load((x_ptr + m * pitch).to(tl.pointer_type(tl.int32)) + n)  # raised; strides=[pitch / 4, 1]
    x += tl.load((x_ptr + m * 2 * odd * 2).to(tl.pointer_type(tl.int32)) + n)  # raised; strides=[odd, 1]
    keep(out_ptr, x)


@kernel(x_ptr="*i8:16")
def torn_elements(x_ptr, out_ptr):
    m, n = tile(8, 16)
    rows = x_ptr + m * 65  # cause
    x = tl.load(rows.to(tl.pointer_type(tl.int16)) + n)  # skipped; remark=stride-not-whole
    keep(out_ptr, x)


@kernel()
def flat_index(x_ptr, out_ptr, pitch, plane):
    i = tl.program_id(0) * 512 + tl.arange(0, 512)
    x = tl.load(x_ptr + i // 128 * plane + i // 16 % 8 * pitch + i % 16)  # raised; strides=[plane, pitch, 1]
    x += tl.load(x_ptr + (i >> 5) * pitch + (i & 31))  # raised; strides=[pitch, 1]; offsets=[16*pid_x, 0]
    tl.store(out_ptr + i, x)


@kernel()
def no_strides(x_ptr, out_ptr, key):
    m, n = tile(8, 16)
    product = m * n  # cause
    x = tl.load(x_ptr + product)  # skipped; remark=index-product
    swizzled = n ^ key  # cause
    x += tl.load(x_ptr + m * 64 + swizzled)  # skipped; conditional; remark=index-opaque; strides=[64, ?]
    keep(out_ptr, x)
    tl.atomic_add(out_ptr + m * 64 + n, x)  # skipped; ineligible; remark=atomic; cause


@kernel(lo="i32", hi="i32")
def predicates(x_ptr, out_ptr, lo, hi, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    x = tl.load(at, mask=hi > m, other=0.0)  # raised; bounds=[hi, -]
    x += tl.load(at, mask=m <= hi, other=0.0)  # raised; bounds=[hi + 1, -]
    x += tl.load(at, mask=~(m >= hi), other=0.0)  # raised; bounds=[hi, -]
    x += tl.load(at, mask=~((n < lo) | (n > hi)), other=0.0)  # raised; lower=[-, lo]; bounds=[-, hi + 1]
    x += tl.load(at, mask=(m == lo) & (n > hi), other=0.0)  # raised; lower=[lo, hi + 1]; bounds=[lo + 1, -]
    x += tl.load(at, mask=n != 0, other=0.0)  # raised; lower=[-, 1]
    x += tl.load(at, mask=(m < lo) | (m < hi), other=0.0)  # raised; bounds=[max(lo, hi), -]
    x += tl.load(at, mask=3 * n + 1 < hi, other=0.0)  # raised; mask=box
    x += tl.load(at, mask=(n - lo).to(tl.uint32) < 7, other=0.0)  # raised; mask=box
    x += tl.load(at, mask=n.to(tl.uint32) < hi.to(tl.uint32), other=0.0)  # raised; mask=box
    keep(out_ptr, x)


@kernel(M="i32", flag="i32")
def scalar_conditions_and_others(x_ptr, out_ptr, M, flag, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    x = tl.load(at, mask=(m < M) & (flag > 2), other=-1.0)  # raised; bounds=[M, -]; active-if=flag >= 3
    x += tl.load(at, mask=(m < M) | (flag > 2), other=n.to(tl.float32))  # raised; mask=box
    x += tl.load(at, mask=n >= 0, other=5.0)  # raised; mask=none
    y = tl.load(at, mask=m < M, other=-0.0)  # raised
    keep(out_ptr, x)
    keep(out_ptr + 128, y)
    tl.store(out_ptr + 256 + m * 16 + n, x, mask=flag > 2)  # raised; descriptor=raised


@kernel(x_ptr="*fp16:16", pitch="i32", skip="i32")
def hints_only_make_alignment_assumed(x_ptr, out_ptr, pitch, skip, wide):
    m, n = tile(8, 32)
    start = tl.multiple_of(skip * 3, 16)
    x = tl.load(x_ptr + start + m * wide + n)  # eligible; base-alignment=assumed; descriptor=guarded
    rows = tl.multiple_of(tl.arange(0, 8) * pitch, 16)
    x += tl.load(x_ptr + rows[:, None] + n)  # eligible; pitch-alignment=assumed; descriptor=guarded
    keep(out_ptr, x)


@kernel(x_ptr="*fp64:16")
def wide_elements(x_ptr, out_ptr, pitch):
    m, n = tile(8, 16)
    x = tl.load(x_ptr + m * pitch + n)  # raised; eligible; element-size=proved
    x += tl.load(x_ptr + m * pitch + n, volatile=True)  # raised; descriptor=skipped
    keep(out_ptr, x)


@kernel(lo="i32", hi="i32")
def other_spellings(x_ptr, out_ptr, lo, hi, pitch):
    i = tl.arange(0, 64)
    x = tl.load(x_ptr + i, mask=(i < hi) * (i >= lo), other=0.0)  # raised; lower=[lo]; bounds=[hi]
    x += tl.load(x_ptr + i, mask=(i < hi) == (lo > 5), other=0.0)  # raised; mask=box
    x += tl.load(x_ptr + i, mask=tl.abs(i - lo) <= hi, other=0.0)  # raised; lower=[lo - hi]
    x += tl.load(x_ptr + (i ^ 63))  # raised; base=x_ptr + 63; strides=[-1]
    half = tl.arange(0, 32)
    x += tl.load(x_ptr + tl.reshape(tl.join(half, half + pitch), (64,)))  # raised; strides=[1, pitch]
    tl.store(out_ptr + i, x)
    even, odd = tl.split(tl.reshape(i, (32, 2)))
    tl.store(out_ptr + 64 + half, tl.load(x_ptr + odd))  # raised; base=x_ptr + 1; strides=[2]


@kernel(x_ptr="*fp16:16")
def names_of_loads(x_ptr, scale_ptr, out_ptr, pitch):
    m, n = tile(8, 16)
    x = tl.load(x_ptr + m * pitch + n).to(tl.float32)  # name=x
    x *= tl.load(scale_ptr + tl.arange(0, 8))[:, None]  # name=scale_ptr
    x += tl.load(x_ptr + n)  # name=x_ptr
    keep(out_ptr, x)


@kernel(N="i32")
def wrapped_columns_have_their_period_as_width(x_ptr, out_ptr, N):
    m, n = tile(8, 16)
    x = tl.load(x_ptr + m * 96 + n % 96, mask=n < N, other=0.0)  # raised; base=x_ptr; pitch-covers-width=proved
    x += tl.load(x_ptr + m * 24 + n % 24, mask=n < N, other=0.0)  # guarded; base=x_ptr; pitch-covers-width=proved
    keep(out_ptr, x)
