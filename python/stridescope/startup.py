"""Hooks into Triton and TorchInductor when the script imports them.

Importing them here would slow every process, and come before the script has set their environment variables.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import failures

# Their module, then our module and the function in it that is given theirs.
HOOKS = {
    "triton.knobs": ("triton_hooks", "hook_knobs"),
    "torch._inductor.runtime.static_cuda_launcher": ("inductor_hooks", "hook_static_cuda_launcher"),
    "torch._inductor.runtime.static_triton_launcher": ("inductor_hooks", "hook_static_triton_launcher"),
    "torch._inductor.runtime.triton_heuristics": ("inductor_hooks", "hook_fast_launcher"),
}


def hook(module: ModuleType) -> None:
    ours, function = HOOKS[module.__name__]
    with failures.swallowed(module.__name__):
        getattr(importlib.import_module(f".{ours}", __package__), function)(module)


def hook_after_loading(spec: ModuleSpec) -> None:
    load = spec.loader.exec_module  # type: ignore[union-attr]

    def load_and_hook(module: ModuleType) -> None:
        load(module)
        # A loader may serve other modules too.
        if module.__name__ == spec.name:
            hook(module)

    spec.loader.exec_module = load_and_hook  # type: ignore[method-assign, union-attr]


class ImportWatcher:
    """A finder that leaves the finding to those behind it."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in HOOKS:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                with failures.swallowed(name):
                    hook_after_loading(spec)
                return spec
        return None


def watch_imports() -> None:
    sys.meta_path.insert(0, ImportWatcher())
    # A .pth file runs before sitecustomize, and may have imported them.
    for name in HOOKS.keys() & sys.modules.keys():
        hook(sys.modules[name])
