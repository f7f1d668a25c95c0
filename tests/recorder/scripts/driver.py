"""Importing this gives Triton a driver that needs no GPU. Kernels are compiled for real, and never run."""

import itertools
import os

import triton
from triton.backends.compiler import GPUTarget

launches = []
handles = itertools.count(1)


class Launcher:
    def __init__(self, source, metadata):
        self.name = metadata.name

    def __call__(self, x, y, z, stream, function, metadata, launch_metadata, enter, leave, *arguments):
        launches.append((self.name, (x, y, z)))


class Utilities:
    def get_device_properties(self, device):
        return {"max_shared_mem": 1 << 17}

    def load_binary(self, name, binary, shared, device):
        module, function, registers, spills, max_threads = "module", next(handles), 32, 0, 1024
        return module, function, registers, spills, max_threads

    def unload_module(self, module):
        pass


class Driver:
    launcher_cls = Launcher
    utils = Utilities()

    def get_current_device(self):
        return 0

    def get_current_stream(self, device):
        return 0

    def get_current_target(self):
        return GPUTarget("cuda", int(os.environ.get("CAPABILITY", "90")), 32)

    def get_benchmarker(self):
        def run_once(call, quantiles):
            call()
            return [1.0 for _ in quantiles]

        return run_once


triton.runtime.driver.set_active(Driver())
