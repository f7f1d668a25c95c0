"""Hears of Triton's compilations and launches.

Triton has hooks for compiling and for loading a kernel. Its hook for launching is given neither grid nor arguments,
and setting it turns off TorchInductor's static launcher, so the driver's launcher is wrapped instead.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from . import failures
from .entry import Entry
from .recorder import Recorder

# A launcher's arguments are the grid, the stream, the function, two kinds of metadata, two hooks, then the kernel's.
FUNCTION_PLACE = 4
FIRST_KERNEL_ARGUMENT = 9

# By the driver's handle of the loaded function.
recorders: dict[object, Recorder] = {}


def on_compile(*, src: Any, metadata_group: Mapping[str, str], cache_hit: bool, **_: object) -> None:
    with failures.swallowed("a compilation"):
        # It imports Triton, which was only half imported when this module was.
        from . import compilation

        entry = Entry.among(metadata_group)
        if entry and not (cache_hit and entry.has(".compile.json")):
            compilation.record(entry, src)


def on_load(_module: object, function: object, name: str, metadata_group: Mapping[str, str], *_: object) -> None:
    with failures.swallowed(f"the launches of {name}"):
        from triton.runtime import driver

        # A driver may reuse the handle of a kernel that was unloaded.
        recorders.pop(function, None)
        if entry := Entry.among(metadata_group):
            recorders[function] = Recorder(entry, is_given_constants=True)
            hook_launcher(driver.active.launcher_cls)


@functools.cache
def hook_launcher(launcher_class: Any) -> None:
    launch = launcher_class.__call__

    @functools.wraps(launch)
    def observe_and_launch(launcher: object, *values: Any, **keywords: Any) -> Any:
        if len(values) > FUNCTION_PLACE and (recorder := recorders.get(values[FUNCTION_PLACE])):
            recorder.observe(values[:3], values[FIRST_KERNEL_ARGUMENT:])
        return launch(launcher, *values, **keywords)

    launcher_class.__call__ = observe_and_launch


def both_listeners(compilation_knobs: object) -> Callable[..., None]:
    theirs = vars(compilation_knobs).get("listener")

    def listener(**event: Any) -> None:
        on_compile(**event)
        if theirs:
            theirs(**event)

    return listener


def set_their_listener(compilation_knobs: object, listener: object = None) -> None:
    vars(compilation_knobs)["listener"] = listener


def hook_knobs(knobs: Any) -> None:
    knobs.runtime.kernel_load_end_hook.add(on_load)
    # There is room for one listener only, and the script may set its own, or delete it again.
    type(knobs.compilation).listener = property(both_listeners, set_their_listener, set_their_listener)
