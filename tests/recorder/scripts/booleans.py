"""Launches a kernel on booleans that were never initialised."""

import driver  # noqa: F401
import torch
from kernels import mark

mark[(1,)](torch.tensor([0, 64, 1], dtype=torch.bool), 0)
