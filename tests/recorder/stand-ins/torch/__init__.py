"""As much of PyTorch as Triton and the recorder use, with tensors that claim to be on a GPU.

The real one takes gigabytes. pytorch.sh tests against it.
"""

import ctypes
from contextlib import nullcontext
from dataclasses import dataclass, replace
from types import SimpleNamespace

_C = SimpleNamespace(_DisableTorchDispatch=nullcontext)
cuda = SimpleNamespace(is_capturing=False, is_current_stream_capturing=lambda: cuda.is_capturing)


class dtype:
    def __init__(self, name, c_type):
        self.name = name
        self.c_type = c_type
        self.itemsize = ctypes.sizeof(c_type)
        self.is_floating_point = name.startswith("float")

    def __str__(self):
        return f"torch.{self.name}"


float16 = dtype("float16", ctypes.c_uint16)
float32 = dtype("float32", ctypes.c_float)
bool = dtype("bool", ctypes.c_uint8)
int32 = dtype("int32", ctypes.c_int32)


class Storage:
    """Its address is a multiple of 64, and not of 128."""

    reads = 0

    def __init__(self, data):
        self.size = ctypes.sizeof(data)
        self.memory = ctypes.create_string_buffer(self.size + 128)
        self.address = ctypes.addressof(self.memory) + (64 - ctypes.addressof(self.memory)) % 128
        ctypes.memmove(self.address, data, self.size)

    def nbytes(self):
        return self.size

    def data_ptr(self):
        return self.address

    def cpu(self):
        Storage.reads += 1
        return self


@dataclass(eq=False)
class Tensor:
    storage: Storage
    dtype: dtype
    shape: tuple
    strides: tuple = (1,)
    offset: int = 0
    device = SimpleNamespace(type="cuda")
    data = None

    def untyped_storage(self):
        return self.storage

    def storage_offset(self):
        return self.offset

    def data_ptr(self):
        return self.storage.address + self.offset * self.dtype.itemsize

    def stride(self):
        return self.strides

    def as_strided(self, shape, strides, offset):
        return replace(self, shape=shape, strides=strides, offset=offset)


def tensor(values, dtype):
    return Tensor(Storage((dtype.c_type * len(values))(*values)), dtype, (len(values),))


def zeros(size, dtype=float32):
    return Tensor(Storage((dtype.c_type * size)()), dtype, (size,))
