"""Chooses the few launches of a kernel that are kept: the first that differ, and the largest."""

import math
from typing import NamedTuple

from .entry import Json

MAX_FIRST = 6
# So that a seed or a step number does not take all the places.
MAX_FIRST_ON_SAME_BUFFERS = 3


class Outline(NamedTuple):
    """What makes launches distinct. Floats and contents do not: they change on every step of a training run."""

    grid: tuple[int, ...]
    buffers: tuple[tuple[int, int], ...]
    integers: tuple[int, ...]

    @staticmethod
    def of(launch: Json) -> "Outline":
        arguments = launch["args"]
        buffers = tuple((argument["elements"], argument["offset"]) for argument in arguments if "elements" in argument)
        integers = tuple(argument["value"] for argument in arguments if isinstance(argument.get("value"), int))
        return Outline(tuple(launch["grid"]), buffers, integers)

    def size_by_programs(self) -> tuple[int, int, int]:
        return math.prod(self.grid), sum(elements for elements, _ in self.buffers), sum(self.integers)

    def size_by_elements(self) -> tuple[int, int, int]:
        programs, elements, integers = self.size_by_programs()
        return elements, programs, integers


def select(launches: list[Json]) -> list[Json]:
    """In their order. Of launches that do not differ, the earliest stays."""
    distinct: dict[Outline, Json] = {}
    for launch in launches:
        distinct.setdefault(Outline.of(launch), launch)

    first: list[Outline] = []
    for outline in distinct:
        alike = sum((other.grid, other.buffers) == (outline.grid, outline.buffers) for other in first)
        if len(first) < MAX_FIRST and alike < MAX_FIRST_ON_SAME_BUFFERS:
            first.append(outline)

    largest = [max(distinct, key=Outline.size_by_programs), max(distinct, key=Outline.size_by_elements)]
    return [launch for outline, launch in distinct.items() if outline in first + largest]
