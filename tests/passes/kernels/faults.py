# Known ways for a raising pass to go wrong. Each is also run before and after, for both targets.
import triton.language as tl
from tiles import keep, tile


@kernel(pitch="i32")
def run_time_pitch_is_a_stride(x_ptr, out_ptr, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m * pitch + n)  # raised; strides=[pitch, 1]; pitch-alignment=unknown; try=pitch%16=0
    keep(out_ptr, x)


@kernel()
def order_comes_from_strides(x_ptr, out_ptr, M, N, pitch):
    block = tl.make_block_ptr(x_ptr, (M, N), (pitch, 1), (0, 0), (16, 32), order=(0, 1))
    x = tl.load(block, boundary_check=(0, 1), padding_option="zero")  # row_major; eligible
    keep(out_ptr, x)


@kernel(start="i32")
def what_fits_no_axis_is_in_the_base(x_ptr, out_ptr, start):
    m = tl.arange(0, 16)[:, None]
    n = tl.arange(0, 32)[None, :]
    x = tl.load(x_ptr + 7 + m * 64 + n * 2)  # raised; base=x_ptr + 7; strides=[64, 2]; offsets=[0, 0]
    x += tl.load(x_ptr + (start + m * 0) + n)  # raised; base=x_ptr + start; strides=[0, 1]
    keep(out_ptr, x)


@kernel(N="i32")
def bounds_do_not_replace_a_wrap(x_ptr, out_ptr, N, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m * pitch + n % N)  # guarded; guard=N > 0 && (32*pid_y) % N + 32 <= N
    x += tl.load(x_ptr + m * pitch + n % 24)  # skipped; strides=[pitch, ?]
    x += tl.load(x_ptr + m * pitch + n % 96)  # raised
    x += tl.load(x_ptr + m * pitch + n % N, mask=n < N)  # raised; offsets=[16*pid_x, 32*pid_y]
    keep(out_ptr, x)


@kernel(lag="i32")
def division_rounds_toward_zero(x_ptr, out_ptr, lag):
    i = tl.arange(0, 16) - lag * 64
    x = tl.load(x_ptr + 4096 + i % 64)  # guarded; guard=lag <= 0
    x += tl.load(x_ptr + 4096 + i // 64)  # guarded; guard=lag <= 0
    tl.store(out_ptr + tl.arange(0, 16), x)


@kernel(N="i32", gap="i32")
def bound_before_the_tile(x_ptr, out_ptr, N, gap, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m * pitch + n, mask=n < N - 1000 * gap, other=0.0)  # raised; bounds=[-, N - 1000*gap]
    x += tl.load(x_ptr + m * pitch + n, mask=(n >= N) & (n < gap), other=0.0)  # raised; lower=[-, N]
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16")
def base_is_judged_after_its_offsets(x_ptr, out_ptr, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + 1 + m * pitch + n)  # ineligible; base-alignment=violated
    x += tl.load(x_ptr + 2 + m * pitch + n)  # eligible; base-alignment=proved
    x += tl.load(x_ptr + 3 * tl.program_id(2) + m * pitch + n)  # base-alignment=violated; witness=pid_z = 1: x_ptr + 3
    keep(out_ptr, x)


@kernel(x_ptr="*fp32:64")
def compensation_widens_the_row(x_ptr, out_ptr):
    m = tl.arange(0, 16)[:, None]
    n = tl.arange(0, 32)[None, :]
    x = tl.load(x_ptr + m * 32 + n)  # eligible; compensated-width=proved
    x += tl.load(x_ptr + 4 + m * 32 + n)  # ineligible; pitch-covers-width=proved; compensated-width=violated
    x += tl.load(x_ptr + 4 + m * 48 + n)  # eligible; compensated-width=proved
    keep(out_ptr, x)


@kernel(x_ptr="*fp32", pitch="i32")
def contract_is_no_proof(x_ptr, out_ptr, M, N, pitch):
    desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [16, 32])
    x = desc.load([0, 0])  # conditional; base-alignment=unknown; pitch-alignment=unknown; width-range=assumed
    keep(out_ptr, x)


@kernel(x_ptr="*fp16:16")
def every_step_must_be_aligned(x_ptr, out_ptr, M, N, pitch, steps):
    block = tl.make_block_ptr(x_ptr, (M, N), (pitch, 1), (0, 0), (16, 32), order=(1, 0))
    for step in range(steps):
        x = tl.load(block, boundary_check=(0, 1), padding_option="zero")  # x-alignment=violated; witness=iteration 1: 6
        keep(out_ptr, x)
        block = tl.advance(block, (0, 3))


@kernel(M="i64", top="i64")
def limits_come_before_narrowing(x_ptr, out_ptr, M, top, pitch):
    m = tl.arange(0, 16).to(tl.int64)[:, None]
    n = tl.arange(0, 32)[None, :]
    x = tl.load(x_ptr + m * 4294967360 + n, mask=m < 1 + (M > 2**62))  # ineligible; pitch-range=violated
    far = top + 4294967296 + m
    x += tl.load(x_ptr + (far - 4294967296) * pitch + n, mask=far < M + 4294967296, other=0.0)  # raised
    x += tl.load(x_ptr + far * pitch + n, mask=far < M, other=0.0)  # raised
    keep(out_ptr, x)


@kernel(M="i32", N="i32")
def checks_follow_a_transpose(x_ptr, out_ptr, M, N, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m + n * pitch, mask=m < M, other=0.0)  # column_major; bounds=[M, -]; tma-guard=pitch >= 0
    keep(out_ptr, x)
    tl.store(out_ptr + 1024 + m + n * pitch, x, mask=n < N)  # column_major; bounds=[-, N]; tma-guard=pitch >= 0


@kernel()
def padding_is_part_of_the_result(x_ptr, out_ptr, M, N, pitch):
    desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [16, 32], padding_option="nan")
    if tl.program_id(0) > 0:
        desc = tl.make_tensor_descriptor(x_ptr + 4, [M, N], [pitch, 1], [16, 32], padding_option="nan")
    x = desc.load([8, 16])  # raised; eligible
    block = tl.make_block_ptr(x_ptr, (M, N), (pitch, 1), (8, 16), (16, 32), order=(1, 0))
    y = tl.load(block, boundary_check=(0, 1), padding_option="nan")  # tma-guard=pitch >= 0; eligible
    keep(out_ptr, tl.where(x == x, x, 2.0) + tl.where(y == y, y, 3.0))


@kernel(B="i32")
def batch_axis_keeps_its_check(x_ptr, out_ptr, B, M, N, plane, pitch):
    desc = tl.make_tensor_descriptor(x_ptr, [B + 1, M, N], [plane, pitch, 1], [1, 16, 32])
    x = desc.load([tl.program_id(0) - 1, 0, 0])  # raised; eligible; bounds=[B + 1, M, N]
    keep(out_ptr, tl.reshape(x, (16, 32)))


@kernel(M="i32")
def no_shape_is_invented(x_ptr, out_ptr, M, pitch):
    block = tl.make_block_ptr(x_ptr, (M, 0), (pitch, 1), (0, 32), (16, 32), order=(1, 0))
    x = tl.load(block, boundary_check=(0,), padding_option="zero")  # eligible; bounds=[M, -]; tma-guard=pitch >= 0
    keep(out_ptr, x)


@kernel(ragged="i32")
def descriptor_stores_overrun_a_ragged_row(x_ptr, out_ptr, N, ragged, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m * pitch + n, mask=n < ragged, other=0.0)  # tma-guard=pitch >= 0
    tl.store(out_ptr + m * pitch + n, x, mask=n < ragged)  # descriptor=guarded
    tl.store(out_ptr + 65536 + m * pitch + n, x, mask=n < N)  # tma-guard=pitch >= 0
    tl.store(out_ptr + 131072 + m * pitch + tl.arange(0, 32)[None, :], x, mask=tl.arange(0, 32)[None, :] < 25)  # descriptor=skipped


@kernel(steps="i32")
def block_pointers_are_not_carried(x_ptr, y_ptr, out_ptr, steps, pitch):
    m, n = tile(16, 32)
    at = x_ptr + m * pitch + n
    while steps > 0:
        keep(out_ptr, tl.load(at))  # raised
        at = y_ptr + m * pitch + n + steps * 32
        steps -= 1
    keep(out_ptr + 512, tl.load(at))  # raised


@kernel()
def descriptor_stores_cannot_start_early(x_ptr, out_ptr, pitch):
    m = tl.arange(0, 16)[:, None] - 1
    at = out_ptr + m * pitch + tl.arange(0, 32)[None, :]  # cause
    tl.store(at, 1.0, mask=m >= 0)  # raised; descriptor=skipped; descriptor-remark=descriptor-store-outside
