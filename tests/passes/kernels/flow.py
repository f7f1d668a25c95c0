# Pointers, indices and masks through control flow.
import triton
import triton.language as tl
from tiles import keep, tile


@kernel(rows="i32", steps="i32")
def nested_and_sequential(x_ptr, out_ptr, rows, steps, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    total = tl.zeros((8, 16), tl.float32)
    for row in range(rows):
        inner = at
        for step in range(steps):
            total += tl.load(inner)  # raised; eligible; offsets=[8*pid_x + 8*row, 16*pid_y + 16*step]
            inner += 16
            total += tl.load(inner)  # raised; eligible
        total += tl.load(inner)  # raised; eligible
        at += 8 * pitch
    for step in range(2, steps, 3):
        total += tl.load(at)  # raised; eligible
        at += 16
    keep(out_ptr, total + tl.load(at))  # raised; eligible


@kernel(start="i32", stop="i32", by="i32")
def run_time_step(x_ptr, out_ptr, start, stop, by, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    for step in range(start, stop, by):
        keep(out_ptr, tl.load(at))  # raised; eligible
        at += 16
    keep(out_ptr + 128, tl.load(at))  # raised; eligible


@kernel(steps="i32", jumps_ptr="*i32:16")
def varying_increment(x_ptr, jumps_ptr, out_ptr, steps, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    for step in range(steps):
        keep(out_ptr, tl.load(at))  # raised; eligible; strides=[pitch, 1]
        at += 4 * tl.load(jumps_ptr + step)
    keep(out_ptr + 128, tl.load(at))  # raised; eligible


@kernel(steps="i32")
def varying_stride(x_ptr, out_ptr, steps):
    row = tl.arange(0, 8)[:, None] * 16
    for step in range(steps):
        keep(out_ptr, tl.load(x_ptr + row + tl.arange(0, 16)[None, :]))  # raised
        row += tl.arange(0, 8)[:, None] * 16 * step


@kernel(steps="i32")
def expanded_in_the_loop(x_ptr, out_ptr, steps, pitch):
    rows = x_ptr + tl.arange(0, 8) * pitch
    for step in range(steps):
        keep(out_ptr, tl.load(rows[:, None] + tl.arange(0, 16)[None, :]))  # raised; offsets=[0, 16*step]
        rows += 16


@kernel(left="i32")
def carried_mask(x_ptr, out_ptr, left, pitch):
    m, n = tile(8, 16)
    at = x_ptr + m * pitch + n
    inside = n < left
    while left > 0:
        keep(out_ptr, tl.load(at, mask=inside, other=1.0))  # raised; mask=box
        left = left // 2
        inside = n < left
        at += pitch
    keep(out_ptr + 128, tl.load(at, mask=inside, other=1.0))  # raised; mask=box


@kernel(M="i32", flag="i32")
def branches(x_ptr, y_ptr, out_ptr, M, flag, pitch, other_pitch):
    m, n = tile(8, 16)
    if flag % 2 == 0:
        at = x_ptr + m * pitch + n
        inside = m < M
        tl.store(out_ptr + 4096, 1.0)
    else:
        at = y_ptr + m * other_pitch + n + 16
        inside = m < M - 3
    x = tl.load(at, mask=inside, other=0.0)  # raised; eligible; mask=box
    x += tl.load(tl.where(flag > 3, x_ptr + m * pitch, y_ptr + m * 64) + n)  # raised; eligible
    keep(out_ptr, x)


@kernel(M="i32")
def early_return(x_ptr, out_ptr, M, pitch):
    m, n = tile(8, 16)
    if tl.program_id(0) * 8 >= M:
        return
    keep(out_ptr, tl.load(x_ptr + m * pitch + n, mask=m < M, other=0.0))  # raised; eligible; bounds=[M, -]


@triton.jit(noinline=True)
def copy_tile(from_ptr, to_ptr, pitch):
    m, n = tile(8, 16)
    x = tl.load(from_ptr + m * pitch + n)  # raised; eligible; pitch-alignment=proved
    tl.store(to_ptr + m * 16 + n, x)


@kernel()
def calls_are_joins(x_ptr, out_ptr, pitch):
    copy_tile(x_ptr, out_ptr, pitch)
    copy_tile(x_ptr + 4, out_ptr + 4096, 2 * pitch)


@kernel(steps="i32")
def carried_descriptor(x_ptr, out_ptr, steps, M, N, pitch):
    desc = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [8, 16])
    for step in range(steps):
        keep(out_ptr, desc.load([step, 16 * step]))  # raised; eligible
        desc = tl.make_tensor_descriptor(x_ptr + 4 * step, [M + step, N], [pitch, 1], [8, 16])
    desc.store([0, 0], tl.full((8, 16), 1.0, tl.float32))  # raised; eligible


@kernel()
def reduced_descriptor(x_ptr, out_ptr, M, N, pitch):
    x = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch, 1], [8, 16]).load([0, 0])  # raised
    sums = tl.make_tensor_descriptor(out_ptr, [M, N], [pitch, 1], [8, 16])
    sums.atomic_add([0, 0], x)  # skipped; remark=descriptor-indexed; cause


@kernel(x_ptr="*fp16:16")
def assumed_only_after_the_loop(x_ptr, out_ptr, pitch):
    m, n = tile(16, 32)
    left = 3
    while left < 16:
        x = tl.load(x_ptr + left + m * pitch + n)  # raised; base-alignment=unknown; descriptor=guarded
        keep(out_ptr + 512 * left, x)
        left = left * 2 + 10
    tl.assume(left % 16 == 0)
