"""Times kernels with pointers against the same with descriptors made on the device. Needs a Hopper GPU."""

import torch
import triton
import triton.language as tl


@triton.jit
def scale_row(x, out, N, BLOCK: tl.constexpr, TMA: tl.constexpr):
    first = tl.program_id(0) * BLOCK
    if TMA:
        row = tl.make_tensor_descriptor(x, [N], [1], [BLOCK]).load([first])
        tl.make_tensor_descriptor(out, [N], [1], [BLOCK]).store([first], row * 2)
    else:
        i = first + tl.arange(0, BLOCK)
        tl.store(out + i, tl.load(x + i, i < N) * 2, i < N)


@triton.jit
def tile_at(x, row, column, M, N, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    m = row + tl.arange(0, ROWS)[:, None]
    n = column + tl.arange(0, COLUMNS)[None, :]
    return x + m * N + n, (m < M) & (n < N)


@triton.jit
def load_tile(x, row, column, M, N, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    at, inside = tile_at(x, row, column, M, N, ROWS, COLUMNS)
    return tl.load(at, inside, 0.0)


@triton.jit
def store_tile(x, row, column, M, N, tile, TMA: tl.constexpr):
    if TMA:
        tl.make_tensor_descriptor(x, [M, N], [N, 1], tile.shape).store([row, column], tile)
    else:
        at, inside = tile_at(x, row, column, M, N, tile.shape[0], tile.shape[1])
        tl.store(at, tile, inside)


@triton.jit
def scale_tile(x, out, M, N, BLOCK: tl.constexpr, TMA: tl.constexpr):
    row, column = tl.program_id(1) * BLOCK, tl.program_id(0) * BLOCK
    if TMA:
        tile = tl.make_tensor_descriptor(x, [M, N], [N, 1], [BLOCK, BLOCK]).load([row, column])
    else:
        tile = load_tile(x, row, column, M, N, BLOCK, BLOCK)
    store_tile(out, row, column, M, N, tile * 2, TMA)


@triton.jit
def sum_rows(x, out, M, N, BLOCK: tl.constexpr, TMA: tl.constexpr):
    row = tl.program_id(0) * 16
    if TMA:
        tiles = tl.make_tensor_descriptor(x, [M, N], [N, 1], [16, BLOCK])
    total = tl.zeros((16, BLOCK), tl.float32)
    for column in range(0, N, BLOCK):
        total += tiles.load([row, column]) if TMA else load_tile(x, row, column, M, N, 16, BLOCK)
    tl.store(out + row + tl.arange(0, 16), tl.sum(total, 1))


@triton.jit
def matmul(a, b, c, M, N, K, BLOCK: tl.constexpr, TMA: tl.constexpr):
    row, column = tl.program_id(0) * BLOCK, tl.program_id(1) * BLOCK
    if TMA:
        a_tiles = tl.make_tensor_descriptor(a, [M, K], [K, 1], [BLOCK, 64])
        b_tiles = tl.make_tensor_descriptor(b, [K, N], [N, 1], [64, BLOCK])
    total = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, 64):
        left = a_tiles.load([row, k]) if TMA else load_tile(a, row, k, M, K, BLOCK, 64)
        right = b_tiles.load([k, column]) if TMA else load_tile(b, k, column, K, N, 64, BLOCK)
        total = tl.dot(left, right, total)
    store_tile(c, row, column, M, N, total.to(tl.float16), TMA)


def compare(name, kernel, grid, inputs, out, sizes, block):
    times, results = [], []
    for tma in (False, True):

        def launch(tma=tma):
            kernel[grid](*inputs, out, *sizes, block, tma)

        times.append(1000 * triton.testing.do_bench(launch, return_mode="median"))
        results.append(out.clone())
    torch.testing.assert_close(*results, rtol=1e-2, atol=1e-2)
    print(f"{name}, block {block}: {times[0]:.1f} us, {times[1]:.1f} us, ratio {times[1] / times[0]:.2f}", flush=True)


def halves(*shape):
    return torch.randn(shape, dtype=torch.float16, device="cuda")


def main():
    triton.set_allocator(lambda size, _alignment, _stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    side = 8192
    x = halves(side, side)
    for block in (1024, 8192):
        compare("one axis", scale_row, (x.numel() // block,), [x], torch.empty_like(x), [x.numel()], block)
    for block in (32, 64, 128):
        compare("one tile", scale_tile, (side // block,) * 2, [x], torch.empty_like(x), x.shape, block)
    for block in (64, 256):
        compare("loop, no dot", sum_rows, (side // 16,), [x], torch.empty(side, device="cuda"), x.shape, block)
    for block in (64, 128):
        for depth in (128, 1024, 8192):
            inputs = [halves(4096, depth), halves(depth, 4096)]
            grid = (4096 // block,) * 2
            compare(f"matmul, K = {depth}", matmul, grid, inputs, halves(4096, 4096), [4096, 4096, depth], block)


if __name__ == "__main__":
    main()
