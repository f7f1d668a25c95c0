"""Hears of the launches that TorchInductor makes without Triton's launcher. It has no hook for them."""

import functools
from typing import Any

from . import failures
from .entry import Entry
from .recorder import Recorder

# Triton cuts the names of its files to this length.
MAX_FILE_STEM = 150


@functools.cache
def find_recorder(kernel_hash: str, name: str) -> Recorder | None:
    """A static kernel comes pickled from the process that compiled it, and knows its cache entry only by hash."""
    with failures.swallowed(f"the launches of {name}"):
        from triton.runtime.cache import get_cache_manager

        files = get_cache_manager(kernel_hash).get_group(f"{name[:MAX_FILE_STEM]}.json")
        if entry := Entry.among(files or {}):
            return Recorder(entry, is_given_constants=False)
    return None


def hook_static_kernel(kernel_class: Any) -> None:
    run = kernel_class.run

    @functools.wraps(run)
    def observe_and_run(kernel: Any, x: int, y: int, z: int, stream: int, *values: Any) -> Any:
        if recorder := find_recorder(kernel.hash, kernel.name):
            recorder.observe((x, y, z), values)
        return run(kernel, x, y, z, stream, *values)

    kernel_class.run = observe_and_run


def hook_static_cuda_launcher(module: Any) -> None:
    """Up to PyTorch 2.10."""
    hook_static_kernel(module.StaticallyLaunchedCudaKernel)


def hook_static_triton_launcher(module: Any) -> None:
    hook_static_kernel(module.StaticallyLaunchedTritonKernel)


def observe_fast_runner(static_launcher: Any, fast_launcher: Any) -> None:
    """Both are generated functions that call their global `runner`. The static one's is a method of its kernel."""
    kernel = static_launcher.__globals__["runner"].__self__
    run = fast_launcher.__globals__["runner"]
    recorder = find_recorder(kernel.hash, kernel.name)
    if not recorder:
        return

    def observe_and_run(x: int, y: int, z: int, stream: int, *values: Any) -> Any:
        recorder.observe((x, y, z), values)
        return run(x, y, z, stream, *values)

    fast_launcher.__globals__["runner"] = observe_and_run


def hook_fast_launcher(heuristics: Any) -> None:
    """After a kernel's first launch, recent versions of PyTorch replace its static launcher with one in C."""
    build = getattr(heuristics.CachingAutotuner, "_build_fast_launcher", None)
    if not build:
        return

    @functools.wraps(build)
    def build_and_observe(autotuner: object, launcher: object) -> object:
        fast_launcher = build(autotuner, launcher)
        if fast_launcher:
            with failures.swallowed("TorchInductor's fast launcher"):
                observe_fast_runner(launcher, fast_launcher)
        return fast_launcher

    heuristics.CachingAutotuner._build_fast_launcher = build_and_observe
