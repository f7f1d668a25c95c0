"""Compiles a file of TTIR, and launches the compiled kernel itself."""

from pathlib import Path

import driver  # noqa: F401
import torch
import triton
from kernels import mark

x = torch.zeros(8)
Path("edited.ttir").write_text(mark.warmup(x, 0, grid=(1,)).asm["ttir"])
triton.compile("edited.ttir")[(3, 1, 1)](x, -5)
