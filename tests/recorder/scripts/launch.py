"""Launches each kind of kernel, with each kind of argument."""

import driver
import torch
import triton
import triton.language as tl
from kernels import fill, gather, mixed, scale, tile
from triton.tools.tensor_descriptor import TensorDescriptor

heard = []
triton.knobs.compilation.listener = lambda src, **_: heard.append(src.name)

x, y = torch.zeros(200), torch.zeros(100)
scale[(4,)](x.as_strided((10, 10), (10, 1), 8), y, 100, 1, 0.5, BLOCK=32)
fill[lambda meta: (triton.cdiv(100, meta["BLOCK"]),)](y, 100)
gather[(1,)](x, torch.tensor([9, 5, 7, 199, -3], dtype=torch.int32).as_strided((4,), (1,), 0), y)
mixed[(1, 2, 3)]((triton.reinterpret(x, tl.int32), (5, 1)), None, True, 2**64 - 2, float("-inf"), tl.int32)
tile[(1,)](TensorDescriptor(x, [10, 16], [20, 1], [8, 8]), True, y)

del triton.knobs.compilation.listener
print("heard", *heard)
print("launched", len(driver.launches))
