"""Launches one kernel on integers that may be read, and on some that may not."""

import driver  # noqa: F401
import torch
from kernels import mark

mark[(1,)](torch.tensor([3, -4, 5], dtype=torch.int32), 0)
mark[(2,)](torch.zeros(65537, dtype=torch.int32), 0)
torch.cuda.is_capturing = True
mark[(3,)](torch.tensor([3, -4, 5], dtype=torch.int32), 0)
print("reads", torch.Storage.reads)
