"""Records the launches of one compiled kernel."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from . import arguments, failures, tensors
from .entry import Entry, Json
from .selection import select
from .signature import Parameter, read_parameters

Arguments = tuple[Any, ...]

MAX_REMEMBERED_BUFFERS = 4096
MAX_REMEMBERED_INTEGERS = 64


def picker(parameters: list[Parameter]) -> Callable[[Arguments], Arguments]:
    """A function that takes these parameters' values out of a launcher's arguments."""
    if any(len(parameter.path) > 1 for parameter in parameters):
        return lambda values: tuple(parameter.value_in(values) for parameter in parameters)
    # The usual case, without a call into Python. Given fewer than two places, itemgetter returns no tuple.
    places = [parameter.path[0] for parameter in parameters]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


@dataclass(slots=True)
class SeenIntegers:
    """The integer arguments that came with one grid and one set of buffers."""

    tuples: set[Arguments] = field(default_factory=set)
    greatest_sum: int = 0

    def add_if_new(self, integers: Arguments) -> bool:
        if integers in self.tuples:
            return False
        total = sum(map(int, integers))
        if len(self.tuples) < MAX_REMEMBERED_INTEGERS:
            self.tuples.add(integers)
        elif total <= 2 * self.greatest_sum:
            # A seed or a counter never repeats, and must not cost a write on every launch.
            return False
        self.greatest_sum = max(self.greatest_sum, total)
        return True


class Recorder:
    def __init__(self, entry: Entry, *, is_given_constants: bool) -> None:
        self.entry = entry
        ttir = entry.ttir.read_text(encoding="utf-8")
        self.parameters = read_parameters(entry.read(".compile.json"), ttir, is_given_constants=is_given_constants)
        scalars = [each for each in self.parameters if not each.is_pointer and not each.is_descriptor]
        self.pick_integers = picker([each for each in scalars if each.has_integers])
        self.pick_pointers = picker([each for each in self.parameters if each.is_pointer])
        self.descriptors = [each for each in self.parameters if each.is_descriptor]
        self.seen: dict[Hashable, SeenIntegers] = {}
        self.kept: list[Json] = []

    def observe(self, grid: Arguments, values: Arguments) -> None:
        """Call it before the launch, which may change the buffers or end the process. It never raises.

        This runs on every launch, so a repeated one takes the shortest way out.
        """
        try:
            buffers = (grid, *map(tensors.extent, self.pick_pointers(values)))
            integers = self.pick_integers(values)
            for parameter in self.descriptors:
                descriptor = parameter.value_in(values)
                buffers += (tensors.extent(descriptor.base),)
                integers += (*descriptor.shape, *descriptor.strides)
            seen = self.seen.get(buffers) or self.remember(buffers)
            if seen.add_if_new(integers):
                self.consider(grid, values)
        except Exception as error:
            failures.note(f"a launch of {self.entry.ttir.stem}", error)

    def remember(self, buffers: Hashable) -> SeenIntegers:
        if len(self.seen) >= MAX_REMEMBERED_BUFFERS:
            self.seen.clear()
        return self.seen.setdefault(buffers, SeenIntegers())

    def consider(self, grid: Arguments, values: Arguments) -> None:
        # Such a launch runs nothing.
        if min(grid) <= 0:
            return
        launch: Json = {"grid": [int(size) for size in grid]}
        launch["args"] = arguments.describe(self.parameters, values, with_contents=False)
        if select([*self.kept, launch])[-1] is not launch:
            return
        # Only a launch that is kept is worth waiting for the device.
        launch["args"] = arguments.describe(self.parameters, values, with_contents=True)
        self.save(launch)

    def save(self, launch: Json) -> None:
        """Merges it with what other processes have written."""
        with self.entry.locked():
            earlier = self.entry.read(".launch.json")["launches"] if self.entry.has(".launch.json") else []
            self.kept = select([*earlier, launch])
            for number, kept in enumerate(self.kept, 1):
                kept["name"] = str(number)
            self.entry.write(".launch.json", {"launches": self.kept})
