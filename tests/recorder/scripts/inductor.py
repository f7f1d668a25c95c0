"""Runs torch.compile with no GPU. TorchInductor writes Triton for CPU tensors, is told that the device is an H100,
compiles in its worker processes, and launches through its own launchers, of which only the C is replaced.
"""

import os
from unittest import mock

import driver
import torch
import triton
from torch._dynamo.device_interface import CudaInterface
from torch._inductor import config
from torch._inductor.async_compile import AsyncCompile
from torch._inductor.runtime import triton_helpers
from torch._inductor.runtime.hints import DeviceProperties

H100 = DeviceProperties("cuda", 0, 132, 90, 9, 65536, 2048, warp_size=32)


class StaticLauncher:
    @staticmethod
    def _load_kernel(*arguments):
        return (1, 1, 32, 0) if hasattr(torch._C, "_FastCudaLauncher") else (1, 32, 0)

    @staticmethod
    def _unload_kernel(module):
        pass

    @staticmethod
    def _launch_kernel(*arguments):
        driver.launches.append(("static", arguments[1:4]))


def make_fast_launcher(*_):
    return lambda *arguments: driver.launches.append(("fast", arguments[:3]))


def do_nothing(*_):
    return 0


mock.patch.object(DeviceProperties, "create", lambda device: H100).start()
mock.patch.multiple(triton_helpers, set_driver_to_cpu=do_nothing, set_driver_to_gpu=do_nothing).start()
mock.patch.multiple(CudaInterface, exchange_device=do_nothing, maybe_exchange_device=do_nothing).start()
mock.patch.multiple(CudaInterface, synchronize=do_nothing, current_device=do_nothing).start()
torch._C._StaticCudaLauncher = StaticLauncher
if hasattr(torch._C, "_FastCudaLauncher"):
    torch._C._FastCudaLauncher = make_fast_launcher

config.cpu_backend = "triton"
config.triton.autotune_pointwise = False
config.use_static_cuda_launcher = os.environ["LAUNCHER"] == "static"
# Forked workers inherit the replacements above.
config.worker_start_method = "fork"
config.compile_threads = 2
AsyncCompile.wait_pool_ready()
compiled_here = []
triton.knobs.compilation.listener = lambda src, **_: compiled_here.append(src.name)


@torch.compile(dynamic=True)
def model(x):
    return x * 2 + 1


for size in (100, 100, 5000):
    model(torch.zeros(size))
print("launched", *(name for name, _ in driver.launches))
print("compiled here:", compiled_here)
