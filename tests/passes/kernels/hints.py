# Each kind of hint, tried: a kernel that gets the remark, and the same kernel edited as the hint says.
import triton.language as tl
from tiles import keep, tile


@kernel()
def wraps(x_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    row = m % M  # cause
    x = tl.load(x_ptr + row * pitch + n)  # guarded; remark=index-wraps
    keep(out_ptr, x)


@kernel()
def wraps_edited(x_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * pitch + n, mask=m < M)  # raised; eligible
    keep(out_ptr, x)


@kernel()
def divided(x_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    row = m // 3  # cause
    x = tl.load(x_ptr + row * pitch + n)  # skipped; ineligible; remark=index-divided; strides=[?, 1]
    keep(out_ptr, x)


@kernel()
def divided_edited(x_ptr, out_ptr, pitch):
    row, n = tile(32, 32)
    x = tl.load(x_ptr + row * pitch + n)  # raised; eligible
    for copy in range(3):
        keep(out_ptr + copy * 1024, x)


@kernel()
def narrowed(x_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    row = (m + 1).to(tl.int16)  # cause
    x = tl.load(x_ptr + row * pitch + n)  # guarded; remark=index-narrowed
    keep(out_ptr, x)


@kernel()
def narrowed_edited(x_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + (m + 1) * pitch + n)  # raised; eligible
    keep(out_ptr, x)


@kernel()
def clamped(x_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    row = tl.minimum(m, M - 1)  # cause
    x = tl.load(x_ptr + row * pitch + n)  # guarded; remark=index-clamped; guard=32*pid_x + 32 <= M
    keep(out_ptr, x)


@kernel()
def selected(x_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    row = tl.where(m < M, m, 0)  # cause
    x = tl.load(x_ptr + row * pitch + n)  # guarded; remark=index-selected; guard=32*pid_x + 32 <= M
    keep(out_ptr, x)


@kernel()
def clamped_or_selected_edited(x_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * pitch + n, mask=m < M)  # raised; eligible
    keep(out_ptr, x)


@kernel(ids_ptr="*i32:16")
def gathered(x_ptr, ids_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    page = tl.load(ids_ptr + m)  # cause
    x = tl.load(x_ptr + (page * 32 + m % 32) * pitch + n)  # skipped; remark=index-gathered
    keep(out_ptr, x)


@kernel(ids_ptr="*i32:16")
def gathered_edited(x_ptr, ids_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    page = tl.load(ids_ptr + tl.program_id(0))
    x = tl.load(x_ptr + (page * 32 + m % 32) * pitch + n)  # raised; eligible; offsets=[32*page, 32*pid_y]
    keep(out_ptr, x)


@kernel()
def carried(x_ptr, out_ptr, steps, pitch):
    m, n = tile(32, 32)
    row = tl.arange(0, 32)[:, None]
    for step in range(steps):  # cause
        x = tl.load(x_ptr + row * pitch + n)  # skipped; remark=index-carried; strides=[?, 1]
        keep(out_ptr, x)
        row = (row + 32) % 96


@kernel()
def carried_edited(x_ptr, out_ptr, steps, pitch):
    m, n = tile(32, 32)
    top = 0
    for step in range(steps):
        x = tl.load(x_ptr + (top + tl.arange(0, 32)[:, None]) * pitch + n)  # raised; eligible
        keep(out_ptr, x)
        top = (top + 32) % 96


@kernel(flags_ptr="*i32:16")
def masks(x_ptr, flags_ptr, out_ptr, M, top, left, pitch):
    m, n = tile(32, 32)
    at = x_ptr + m * pitch + n
    lower = n <= m  # cause
    x = tl.load(at, mask=(m < M) & lower, other=0.0)  # skipped; mask=other; remark=mask-couples-axes
    frame = (m < top) | (n < left)  # cause
    x += tl.load(at, mask=(m < M) & frame, other=0.0)  # skipped; mask=other; remark=mask-union
    others = m != top  # cause
    x += tl.load(at, mask=(m < M) & others, other=0.0)  # skipped; mask=other; remark=mask-holes
    flags = tl.load(flags_ptr + m, mask=m < M, other=0)  # cause
    x += tl.load(at, mask=(m < M) & (flags > 0), other=0.0)  # skipped; mask=other; remark=mask-data
    keep(out_ptr, x)


@kernel(flags_ptr="*i32:16")
def masks_edited(x_ptr, flags_ptr, out_ptr, M, top, left, pitch):
    m, n = tile(32, 32)
    whole = tl.load(x_ptr + m * pitch + n, mask=m < M, other=0.0)  # raised; eligible
    flags = tl.load(flags_ptr + m, mask=m < M, other=0)
    x = tl.where(n <= m, whole, 0.0) + tl.where((m < top) | (n < left), whole, 0.0)
    keep(out_ptr, x + tl.where(m != top, whole, 0.0) + tl.where(flags > 0, whole, 0.0))


@kernel(count="i32")
def ends_in_row(x_ptr, out_ptr, count, pitch):
    i = tl.program_id(0) * 256 + tl.arange(0, 256)
    inside = i < count  # cause
    x = tl.load(x_ptr + i // 32 * pitch + i % 32, mask=inside)  # guarded; remark=mask-ends-in-row
    tl.store(out_ptr + i, x, mask=inside)


@kernel(rows="i32")
def ends_in_row_edited(x_ptr, out_ptr, rows, pitch):
    m, n = tile(8, 32)
    x = tl.load(x_ptr + m * pitch + n, mask=m < rows)  # raised; eligible
    tl.store(out_ptr + m * 32 + n, x, mask=m < rows)


@kernel(table_ptr="*i64:16", out_ptr="*i64:16")
def pointers(table_ptr, out_ptr):
    i = tl.arange(0, 32)
    at = table_ptr.to(tl.pointer_type(tl.pointer_type(tl.float32))) + i  # cause
    x = tl.load(at)  # skipped; remark=element-unsupported
    tl.store(out_ptr + i, x.to(tl.int64))


@kernel(table_ptr="*i64:16", out_ptr="*i64:16")
def pointers_edited(table_ptr, out_ptr):
    i = tl.arange(0, 32)
    x = tl.load(table_ptr + i)  # raised
    tl.store(out_ptr + i, x)


@kernel(desc="tensordesc<fp32[32,32]>")
def host(desc, out_ptr):  # cause
    x = desc.load([0, 32])  # skipped; conditional; remark=host-descriptor; bounds=[desc.shape[0], desc.shape[1]]
    keep(out_ptr, x)


@kernel()
def host_edited(x_ptr, out_ptr, M, N, pitch):
    desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [32, 32])
    x = desc.load([0, 32])  # raised; eligible
    keep(out_ptr, x)


@kernel()
def padding(x_ptr, out_ptr, M, N, pitch):
    if tl.program_id(0) > 0:  # cause
        desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [32, 32], padding_option="nan")
    else:
        desc = tl.make_tensor_descriptor(x_ptr + pitch, [M, N], [pitch, 1], [32, 32])
    x = desc.load([0, 32])  # skipped; remark=padding-varies; mask-shape=proved; uniform-padding=violated
    keep(out_ptr, x)


@kernel()
def padding_edited(x_ptr, out_ptr, M, N, pitch):
    if tl.program_id(0) > 0:
        desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [32, 32])
    else:
        desc = tl.make_tensor_descriptor(x_ptr + pitch, [M, N], [pitch, 1], [32, 32])
    x = desc.load([0, 32])  # raised; eligible
    keep(out_ptr, x)


@kernel(x_ptr="*i8:16")
def narrow(x_ptr, out_ptr, pitch):
    m, n = tile(32, 2)
    at = x_ptr + m * pitch + n  # cause
    x = tl.load(at)  # ineligible; remark=tile-width; descriptor=skipped; descriptor-remark=descriptor-narrow
    keep(out_ptr, x)


@kernel(x_ptr="*i8:16")
def narrow_edited(x_ptr, out_ptr, pitch):
    m, n = tile(32, 64)
    x = tl.load(x_ptr + m * pitch + n)  # eligible; tma-guard=pitch >= 0
    keep(out_ptr, x)


@kernel()
def odd_pitch(x_ptr, out_ptr):
    m, n = tile(32, 32)
    row = m * 1001  # cause
    x = tl.load(x_ptr + row + n)  # ineligible; remark=pitch-alignment; descriptor-remark=descriptor-misaligned
    keep(out_ptr, x)


@kernel()
def odd_pitch_edited(x_ptr, out_ptr):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * 1004 + n)  # eligible; descriptor=raised
    keep(out_ptr, x)


@kernel()
def short_pitch(x_ptr, out_ptr):
    m, n = tile(32, 8)
    row = m * 8  # cause
    x = tl.load(x_ptr + row + n)  # ineligible; remark=pitch-range
    keep(out_ptr, x)


@kernel()
def short_pitch_edited(x_ptr, out_ptr):
    m, n = tile(32, 8)
    x = tl.load(x_ptr + m * 32 + n)  # eligible
    keep(out_ptr, x)


@kernel(step="i32")
def run_time_stride(x_ptr, out_ptr, pitch, step):
    m, n = tile(32, 32)
    column = n * step  # cause
    x = tl.load(x_ptr + m * pitch + column)  # conditional; remark=unit-stride; try=step=1; descriptor=guarded
    keep(out_ptr, x)


@kernel(step=1)
def run_time_stride_edited(x_ptr, out_ptr, pitch, step):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * pitch + n * step)  # eligible; tma-guard=pitch >= 0
    keep(out_ptr, x)


@kernel()
def every_other(x_ptr, out_ptr, pitch):
    m, n = tile(32, 32)
    column = 2 * n  # cause
    x = tl.load(x_ptr + m * pitch + column)  # ineligible; remark=unit-stride; descriptor-remark=descriptor-stride
    keep(out_ptr, x)


@kernel()
def every_other_edited(x_ptr, out_ptr, pitch):
    m, n = tile(32, 64)
    both = tl.load(x_ptr + m * pitch + n)  # eligible; tma-guard=pitch >= 0
    x, _ = tl.split(tl.reshape(both, (32, 32, 2)))
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", pitch="i32", N="i32", skip="i32", left="i32")
def unaligned(x_ptr, out_ptr, pitch, N, skip, left, wide):
    m, n = tile(32, 32)
    row = m * pitch  # cause
    x = tl.load(x_ptr + row + n)  # conditional; remark=pitch-alignment; try=pitch%16=0
    inside = n < N  # cause
    x += tl.load(x_ptr + m * wide + n, mask=inside)  # conditional; remark=width-alignment; try=N%16=0
    start = x_ptr + skip  # cause
    x += tl.load(start + m * wide + n)  # conditional; remark=base-alignment; try=skip%16=0
    column = left + n  # cause
    x += tl.load(x_ptr + m * wide + column, mask=column < wide)  # conditional; remark=x-alignment; try=left%16=0
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16")
def unaligned_specialised(x_ptr, out_ptr, pitch, N, skip, left, wide):
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * pitch + n)  # eligible; pitch-alignment=proved
    x += tl.load(x_ptr + m * wide + n, mask=n < N)  # eligible; width-alignment=proved
    x += tl.load(x_ptr + skip + m * wide + n)  # eligible; base-alignment=proved
    x += tl.load(x_ptr + m * wide + left + n, mask=left + n < wide)  # eligible; x-alignment=proved
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", pitch="i32", N="i32", skip="i32", left="i32")
def unaligned_assumed(x_ptr, out_ptr, pitch, N, skip, left, wide):
    tl.assume(pitch % 16 == 0)
    tl.assume(N % 16 == 0)
    tl.assume(skip % 16 == 0)
    tl.assume(left % 16 == 0)
    m, n = tile(32, 32)
    x = tl.load(x_ptr + m * pitch + n)  # eligible; pitch-alignment=proved
    x += tl.load(x_ptr + m * wide + n, mask=n < N)  # eligible; width-alignment=proved
    x += tl.load(x_ptr + skip + m * wide + n)  # eligible; base-alignment=proved
    x += tl.load(x_ptr + m * wide + left + n, mask=left + n < wide)  # eligible; x-alignment=proved
    keep(out_ptr, x)


@kernel()
def halo(x_ptr, out_ptr, N, pitch):
    m, n = tile(32, 32)
    inside = n - 1 >= 0  # cause
    x = tl.load(x_ptr + m * pitch + n - 1, mask=inside & (n - 1 < N))  # ineligible; remark=left-edge
    keep(out_ptr, x)


@kernel()
def halo_edited(padded_ptr, out_ptr, N, pitch):
    m, n = tile(32, 32)
    x = tl.load(padded_ptr + m * pitch + n, mask=n < N + 1)  # eligible
    keep(out_ptr, x)


@kernel()
def false_hint(x_ptr, out_ptr, pitch):
    m = tl.program_id(0) * 32 + tl.arange(0, 32)
    row = tl.max_contiguous(m % 100, 32)  # cause
    x = tl.load(x_ptr + row[:, None] * pitch + tl.arange(0, 32)[None, :])  # guarded; remark=hint-contradicted
    keep(out_ptr, x)


@kernel()
def false_hint_edited(x_ptr, out_ptr, pitch):
    m = tl.program_id(0) * 32 + tl.arange(0, 32)
    x = tl.load(x_ptr + (m % 100)[:, None] * pitch + tl.arange(0, 32)[None, :])  # guarded; !remark=hint-contradicted
    keep(out_ptr, x)


@kernel()
def order(x_ptr, out_ptr, M, N, pitch):
    block = tl.make_block_ptr(x_ptr, (M, N), (1, pitch), (0, 0), (32, 32), order=(1, 0))  # cause
    x = tl.load(block, boundary_check=(0, 1))  # column_major; remark=order-contradicted
    keep(out_ptr, x)


@kernel()
def order_edited(x_ptr, out_ptr, M, N, pitch):
    block = tl.make_block_ptr(x_ptr, (M, N), (1, pitch), (0, 0), (32, 32), order=(0, 1))
    x = tl.load(block, boundary_check=(0, 1))  # column_major; !remark=order-contradicted
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", table_ptr="*i32:16", wide="i64", a="i32", b="i32", loose_ptr="*fp16")
def origins(x_ptr, table_ptr, loose_ptr, out_ptr, wide, a, b):
    m, n = tile(32, 32)
    pitch = tl.load(table_ptr)
    x = tl.load(x_ptr + m * pitch + n)  # conditional; says=`pitch` is always; says=tl.multiple_of; !says=Pad
    x += tl.load(x_ptr + m * wide + n)  # conditional; says=annotation `tl.int64`; says=wide = wide // 16 * 16
    x += tl.load(x_ptr + m * (a + b) + n)  # conditional; says=`a` is a multiple of 16; says=too: `b`; !says=tl.assume
    x += tl.load(loose_ptr + m * 64 + n)  # conditional; says=16 bytes as `loose_ptr`
    desc = tl.make_tensor_descriptor(x_ptr, [64, 256], [256, 1], [32, 32])
    x += desc.load([0, pitch])  # conditional; says=`pitch // 16 * 16`; !says=tl.multiple_of
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", table_ptr="*i32:16", wide="i64", loose_ptr="*fp16:16")
def origins_edited(x_ptr, table_ptr, loose_ptr, out_ptr, wide, a, b):
    wide = wide // 16 * 16
    m, n = tile(32, 32)
    pitch = tl.multiple_of(tl.load(table_ptr), 16)
    x = tl.load(x_ptr + m * pitch + n)  # eligible
    x += tl.load(x_ptr + m * wide + n)  # eligible
    x += tl.load(x_ptr + m * (a + b) + n)  # eligible
    x += tl.load(loose_ptr + m * 64 + n)  # eligible
    desc = tl.make_tensor_descriptor(x_ptr, [64, 256], [256, 1], [32, 32])
    x += desc.load([0, pitch // 16 * 16])  # eligible
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", N="i32")
def hints_that_would_not_work(x_ptr, out_ptr, N):
    m = tl.arange(0, 32)[:, None].to(tl.int64)
    n = tl.arange(0, 32)[None, :]
    x = tl.load(x_ptr + m * (N + 1) + n)  # conditional; !says=`N`; says=Pad the rows; says=tl.int64
    x += tl.load(x_ptr + m * (N // 32) + n)  # conditional; !says=`N`
    x += tl.load(x_ptr + m * N * 1000001 + n)  # conditional; !says=`N`
    x += tl.load(x_ptr + m * 16777217 + n)  # pitch-range=violated; !says=Pad; !says=apart; says=closer
    keep(out_ptr, x)


@kernel()
def overflows(x_ptr, out_ptr):
    m = tl.arange(0, 64)[:, None]
    n = tl.arange(0, 32)[None, :]
    row = m * 67108864  # cause
    x = tl.load(x_ptr + row + n)  # remark=offset-overflows; witness=pid_x = 0, i0 = 32, i1 = 0: 2147483648; says=before multiplying
    x += tl.load(x_ptr + row + n, mask=m < 32, other=0.0)  # !fault=
    x += tl.load(x_ptr + (m * 1103515245 >> 20) + n)  # !fault=
    for step in range(3):
        x += tl.load(x_ptr + (step * 1073741824 + m * 32 + n))  # fault=offset-overflows
    keep(out_ptr, x)


@kernel()
def overflows_edited(x_ptr, out_ptr):
    m = tl.arange(0, 64)[:, None]
    x = tl.load(x_ptr + m.to(tl.int64) * 67108864 + tl.arange(0, 32)[None, :])  # raised; !fault=
    keep(out_ptr, x)


@kernel(ids_ptr="*i32:16")
def hints_that_would_be_unsafe(x_ptr, ids_ptr, out_ptr, M, pitch):
    m, n = tile(32, 32)
    row = tl.load(ids_ptr + m)  # cause
    x = tl.load(x_ptr + row * pitch + n, mask=row < M, other=0.0)  # remark=mask-data; !hint=mask-data
    x += tl.load(x_ptr + m * pitch + n, mask=row < M, other=0.0)  # remark=mask-data; hint=mask-data
    tl.store(out_ptr + m * pitch + n, x, mask=row < M)  # remark=mask-data; !hint=mask-data
    column = 2 * n  # cause
    tl.store(out_ptr + m * pitch + column, x)  # remark=unit-stride; !hint=unit-stride
