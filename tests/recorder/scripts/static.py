"""Compiles in a child process and launches in this one, as TorchInductor does."""

import subprocess
import sys

import driver  # noqa: F401
import torch
from kernels import scale
from torch._inductor.runtime.static_triton_launcher import StaticallyLaunchedTritonKernel

x, y = torch.zeros(64), torch.zeros(50)
if sys.argv[1:] == ["compile"]:
    print(scale.warmup(x, y, 50, 1, 2.0, BLOCK=32, grid=(1,)).hash)
else:
    kernel_hash = subprocess.check_output([sys.executable, __file__, "compile"], text=True).strip()
    print(StaticallyLaunchedTritonKernel("scale", kernel_hash).run(2, 1, 1, 0, x, y, 50, 2.0))
