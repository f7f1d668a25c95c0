"""Launches a kernel with a descriptor made on the host."""

import driver  # noqa: F401
import torch
from kernels import tile
from triton.tools.tensor_descriptor import TensorDescriptor

tile[(1,)](TensorDescriptor(torch.zeros(200), [10, 16], [20, 1], [8, 8], "nan"), True, torch.zeros(1))
