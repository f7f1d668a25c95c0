# Descriptors that real compilers accept and real GPUs run, and descriptors in the input that break their contract.
import triton.language as tl
from tiles import keep, tile


@kernel(M="i32")
def fields(x_ptr, out_ptr, M, N, pitch):
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m + n * pitch, mask=(m < M) & (n < N), other=0.0)  # descriptor-base=x_ptr; descriptor-shape=[N, M]; descriptor-strides=[pitch, 1]; descriptor-offsets=[32*pid_y, 16*pid_x]
    keep(out_ptr, x)


@kernel(T="i32")
def advanced_base_is_added_once(state_ptr, out_ptr, T):
    state_ptr += tl.program_id(1) * T * 64
    t = tl.program_id(0) * 32 + tl.arange(0, 32)[:, None]
    x = tl.load(state_ptr + t * 64 + tl.arange(0, 64)[None, :], mask=t < T, other=0.0)  # descriptor-base=state_ptr + 64*pid_y*T
    keep(out_ptr, x)


@kernel(steps="i32")
def loops_move_only_offsets(x_ptr, out_ptr, steps, pitch, head):
    m = tl.arange(0, 16)[:, None]
    n = tl.arange(0, 32)[None, :]
    rows = x_ptr + m * pitch + n
    for step in range(steps):
        x = tl.load(rows)  # descriptor-base=x_ptr; descriptor-offsets=[16*step, 0]
        x += tl.load(x_ptr + step * head + m * pitch + n)  # descriptor-strides=[head, pitch, 1]; descriptor-offsets=[step, 0, 0]
        keep(out_ptr, x)
        rows += 16 * pitch


@kernel(steps="i32")
def pitch_that_changes_in_a_loop(x_ptr, out_ptr, steps):
    m, n = tile(16, 32)
    for step in range(steps):
        row = m * (step * 32)  # cause
        x = tl.load(x_ptr + row + n)  # raised; descriptor=skipped; descriptor-remark=descriptor-in-loop
        keep(out_ptr, x)


@kernel()
def block_of_padding_does_not_run(x_ptr, out_ptr):
    row = tl.program_id(0)
    lanes = row * 128 + tl.arange(0, 128)
    x = tl.load(x_ptr + lanes - 128, mask=row > 0, other=0.0)  # descriptor=raised; descriptor-if=pid_x > 0
    tl.store(out_ptr + lanes, x)


@kernel()
def pitch_that_intel_does_not_test(x_ptr, out_ptr):
    m = tl.program_id(0) * 16 + tl.arange(0, 16)[:, None]
    n = tl.arange(0, 8)[None, :]
    short = m * 8  # cause
    x = tl.load(x_ptr + short + n)  # raised; descriptor=skipped; descriptor-remark=descriptor-pitch
    x += tl.load(x_ptr + m * 0 + n)  # raised; descriptor=raised
    x += tl.load(x_ptr + m * 32 + n)  # descriptor=raised
    keep(out_ptr, x)
    overlapping = m * 16  # cause
    y = tl.load(x_ptr + overlapping + tl.arange(0, 32)[None, :])  # descriptor=skipped; descriptor-remark=descriptor-pitch
    keep(out_ptr + 128, y)


@kernel(x_ptr="*fp16:16")
def last_index(x_ptr, out_ptr):
    desc = tl.make_tensor_descriptor(x_ptr, [16, 256], [256, 1], [16, 32])
    for column in range(0, 32, 4):  # cause
        x = desc.load([0, column])  # fault=contract-index; remark=contract-index; witness=iteration 1: 8
        x += desc.load([0, 2 * column])  # !fault=
        keep(out_ptr, x)


@kernel(x_ptr="*fp16:16", left="i32")
def last_index_is_asked_for_16_bytes(x_ptr, out_ptr, left):
    desc = tl.make_tensor_descriptor(x_ptr, [16, 256], [256, 1], [16, 32])
    x = desc.load([0, left])  # conditional; !fault=; x-alignment needs=multiple of 16 bytes
    x += desc.load([0, tl.program_id(0)])  # fault=contract-index; says=by multiples of 16 bytes; !says=4 bytes
    keep(out_ptr, x)


@kernel()
def other_breaches(x_ptr, out_ptr, M, N, pitch):
    shifted = tl.make_tensor_descriptor(x_ptr + 1, [M, N], [pitch, 1], [16, 32])
    x = shifted.load([0, 0])  # fault=contract-base
    odd = tl.make_tensor_descriptor(x_ptr, [M, N], [pitch + 1, 1], [16, 32])
    x += odd.load([0, 0])  # fault=contract-stride
    empty = tl.make_tensor_descriptor(x_ptr, [0, N], [pitch, 1], [16, 32])
    x += empty.load([0, 0])  # fault=contract-shape
    keep(out_ptr, x)


@kernel()
def stride_may_be_negative(x_ptr, out_ptr, pitch, ascending):
    tl.assume(ascending >= 0)
    m, n = tile(16, 32)
    x = tl.load(x_ptr + m * pitch + n)  # descriptor=guarded; tma-guard=pitch >= 0
    x += tl.load(x_ptr + m * ascending + n)  # tma=raised
    keep(out_ptr, x)
