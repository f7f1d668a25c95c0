"""Runs the script that it is given with stand-ins for the driver and for PyTorch. Triton itself is real."""

import os
import runpy
import sys

import no_gpu  # noqa: F401
import torch
import triton


def matrix(rows, columns, dtype, device):
    return torch.zeros(rows * columns, dtype).as_strided((rows, columns), (columns, 1), 0)


torch.empty = torch.randn = matrix
triton.runtime.driver.active.get_active_torch_device = lambda: "cuda"
runpy.run_path(os.path.abspath(sys.argv[1]), run_name="__main__")
