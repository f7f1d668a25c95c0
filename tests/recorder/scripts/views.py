"""Launches a kernel on views and types that only the real PyTorch has."""

import driver  # noqa: F401
import torch
from kernels import mark
from torch.utils._python_dispatch import TorchDispatchMode


class Spy(TorchDispatchMode):
    def __torch_dispatch__(self, operation, types, arguments=(), keywords=None):
        print("saw", operation)
        return operation(*arguments, **keywords or {})


tensors = [
    torch.zeros(1, dtype=torch.float16).expand(64, 64),
    torch.nn.Parameter(torch.zeros(8, 4, dtype=torch.bfloat16)).t()[1:],
    torch.arange(-2, 10)[4:6],
    torch.tensor([0, 255], dtype=torch.uint8),
    torch.tensor([True, False, True]),
    torch.tensor([2**63 - 1]),
    torch.arange(8)[3:3],
]
with Spy():
    for programs, tensor in enumerate(tensors, 1):
        mark[(programs,)](tensor, 0)
