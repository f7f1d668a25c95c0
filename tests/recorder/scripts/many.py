"""Launches one kernel in many ways, from processes that end without cleaning up."""

import os

import driver  # noqa: F401
import torch
from kernels import mark

x = torch.zeros(16, dtype=torch.int32)
for step in range(1000):
    mark[(1,)](x, step)
print("reads", torch.Storage.reads)

for child in range(4):
    if os.fork() == 0:
        for programs in range(2, 40):
            mark[(programs * 4 + child,)](x, 0)
        mark[(2,)](torch.zeros(100_000 + child, dtype=torch.int32), 0)
        mark[(0,)](torch.zeros(200_000, dtype=torch.int32), 0)
        os._exit(0)
for _ in range(4):
    os.wait()
os._exit(0)
