"""Launches that cannot be recorded, then one that can."""

import sys

import driver
import torch
from kernels import mark


class Address:
    dtype = torch.int32

    def data_ptr(self):
        return 4096


for programs in (1, 2, 3):
    mark[(programs,)](Address(), 0)
mark[(4,)](torch.zeros(1, dtype=torch.int32), 0)
print("launched", len(driver.launches))
sys.exit(7)
