"""Importing this gives Triton a driver that needs no GPU, and stops its compiler after TTIR."""

import driver  # noqa: F401
from triton.backends.compiler import GPUTarget
from triton.compiler import make_backend

backend = type(make_backend(GPUTarget("cuda", 90, 32)))
add_all_stages = backend.add_stages


def make_no_binary(module, metadata):
    metadata.update(name=module.get_entry_func_name(), shared=0)
    return b""


def add_stages(self, stages, *arguments):
    every = {}
    add_all_stages(self, every, *arguments)
    stages.update(ttir=every["ttir"], cubin=make_no_binary)


backend.add_stages = add_stages
