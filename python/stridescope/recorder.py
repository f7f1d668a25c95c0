"""Records the launches of one compiled kernel."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from . import arguments, failures, tensors
from .entry import Entry, Json
from .selection import select
from .signature import Parameter, read_parameters

Arguments = tuple[Any, ...]

MAX_REMEMBERED_BUFFERS = 4096
MAX_REMEMBERED_INTEGERS = 64


def make_key_function(parameters: list[Parameter]) -> Callable[[Arguments, Arguments], tuple[Hashable, Arguments]]:
    """From a launch's grid and arguments to what tells it from others: its grid and buffers, and its integers.

    It is one expression, such as `(grid, extent(values[0])), (values[2],)`, since a loop would slow every launch.
    """
    buffers, integers = "", ""
    for parameter in parameters:
        value = "values" + "".join(f"[{index:d}]" for index in parameter.path)
        if parameter.is_descriptor:
            buffers += f"extent({value}.base), "
            integers += f"*{value}.shape, *{value}.strides, "
        elif parameter.is_pointer:
            buffers += f"extent({value}), "
        elif parameter.has_integers:
            integers += f"{value}, "
    source = f"lambda grid, values: ((grid, {buffers}), ({integers}))"
    return eval(source, {"extent": tensors.extent})  # type: ignore[no-any-return]


@dataclass(slots=True)
class SeenIntegers:
    """The integer arguments that came with one grid and one set of buffers."""

    tuples: set[Arguments] = field(default_factory=set)
    greatest_sum: int = 0

    def admit(self, integers: Arguments) -> bool:
        """Whether integers that are not among these are worth a closer look."""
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
        self.key_of = make_key_function(self.parameters)
        self.seen: dict[Hashable, SeenIntegers] = {}
        self.kept: list[Json] = []

    def observe(self, grid: Arguments, values: Arguments) -> None:
        """Call it before the launch, which may change the buffers or end the process. It never raises.

        This runs on every launch, so a repeated one takes the shortest way out.
        """
        try:
            buffers, integers = self.key_of(grid, values)
            seen = self.seen.get(buffers) or self.remember(buffers)
            if integers not in seen.tuples and seen.admit(integers):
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
