# Loaded indices that are equal across a tile, true row gathers, and rows that repeat.
import triton.language as tl
from tiles import keep, tile


@kernel(table_ptr="*i32:16")
def tile_in_one_page(x_ptr, table_ptr, out_ptr):
    token = tl.program_id(0) * 8 + tl.arange(0, 8)
    slot = tl.load(table_ptr + token // 64) * 64 + token % 64
    keep(out_ptr, tl.load(x_ptr + slot[:, None] * 16 + tl.arange(0, 16)))  # raised; strides=[16, 1]; eligible


@kernel(table_ptr="*i64:16", length="i32", start="i32", page="i32")
def pages_of_any_size(x_ptr, table_ptr, out_ptr, start, length, page, pitch):
    total = tl.zeros((8, 16), tl.float32)
    for first in range(start, length, 8):
        token = first + tl.arange(0, 8)
        slot = tl.load(table_ptr + token // page, mask=token < length, other=0) * page + token % page
        at = x_ptr + slot[:, None] * pitch + tl.arange(0, 16)
        total += tl.load(at, mask=token[:, None] < length, other=0.0)  # guarded; strides=[pitch, 1]; eligible
    keep(out_ptr, total)


@kernel(table_ptr="*i32:16", length="i32")
def table_masked_more_than_the_rows(x_ptr, table_ptr, out_ptr, length):
    token = tl.program_id(0) * 8 + tl.arange(0, 8)
    slot = tl.load(table_ptr + token // 64, mask=token < length, other=3) * 64 + token % 64
    keep(out_ptr, tl.load(x_ptr + slot[:, None] * 16 + tl.arange(0, 16)))  # guarded; strides=[16, 1]


@kernel(table_ptr="*i16:16", flag="i32")
def table_changes_before_its_use(x_ptr, table_ptr, out_ptr, flag):
    m, n = tile(8, 16)
    page = tl.load(table_ptr + m // 8, mask=flag > 0, other=2)
    tl.store(table_ptr, 5)
    keep(out_ptr, tl.load(x_ptr + (page.to(tl.int32) * 8 + m) * 16 + n))  # raised; strides=[16, 1]


@kernel(table_ptr="*i32:16")
def rows_are_picked(x_ptr, table_ptr, out_ptr, pitch):
    m, n = tile(8, 16)
    ids = tl.load(table_ptr + m)  # cause
    x = tl.load(x_ptr + ids * pitch + n)  # skipped; remark=index-gathered; remark=row-gather
    pages = tl.load(table_ptr + m // 4)
    x += tl.load(x_ptr + (pages * 4 + m % 4) * pitch + n)  # skipped; remark=row-gather
    anywhere = tl.load(table_ptr + m * 16 + n)
    x += tl.load(x_ptr + anywhere)  # skipped; !remark=row-gather
    keep(out_ptr, x)


@kernel(M="i32", N="i32")
def rows_repeat(x_ptr, out_ptr, M, N):
    m, n = tile(8, 16)
    x = tl.load(x_ptr + m * 0 + n)  # raised; strides=[0, 1]; remark=row-broadcast; descriptor=raised
    x += tl.load(x_ptr + m * 0 + n, mask=(m < M) & (n < N), other=0.0)  # raised; remark=row-broadcast; descriptor=raised
    x += tl.load(x_ptr + m + n * 0, mask=(m < M) & (n >= N), other=2.0)  # raised; strides=[1, 0]; remark=row-broadcast
    keep(out_ptr, x)
