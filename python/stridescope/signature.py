"""Pairs the arguments that a launcher is given with those of the TTIR function."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .entry import Json


@dataclass(frozen=True)
class Parameter:
    """What a launcher passes on to the kernel: a scalar, a pointer or a descriptor. A tuple's items are one each."""

    name: str
    path: tuple[int, ...]  # its place among the launcher's arguments, then within tuples
    type: str  # as in Triton's signature: "i32", "*fp16", "tensordesc<fp16[16, 16]>"
    ir_types: tuple[str, ...]  # of the TTIR's arguments for it; only a descriptor has several

    @property
    def is_pointer(self) -> bool:
        return self.type.startswith("*")

    @property
    def is_descriptor(self) -> bool:
        return self.type.startswith("tensordesc")

    @property
    def element(self) -> str:
        """The type of a scalar, or of a buffer's elements. A "k" marks a pointer to constants."""
        return re.sub(r"^(\*k?|tensordesc<)", "", self.type).partition("[")[0]

    @property
    def bits(self) -> int:
        return int(re.findall(r"\d+", self.element)[0])

    @property
    def element_bytes(self) -> int:
        return max(self.bits // 8, 1)

    @property
    def has_integers(self) -> bool:
        return self.element[0] in "iu"

    @property
    def is_signed(self) -> bool:
        return self.element[0] == "i" and self.bits > 1

    def value_in(self, arguments: Any) -> Any:
        for index in self.path:
            arguments = arguments[index]
        return arguments


def argument_types(ttir: str) -> deque[str]:
    """Of the public function, without their parameters: "i32", "!tt.ptr", "!tt.tensordesc"."""
    header = re.findall(r"^\s*tt\.func public .*", ttir, re.MULTILINE)[0]
    without_strings = re.sub(r'"(\\.|[^"\\])*"', "", header)
    return deque(re.findall(r"%[^\s:]+: ([!\w.]+)", without_strings))


def count_descriptor_arguments(kind: str, ir_types: deque[str]) -> int:
    """A descriptor is followed by its shape and strides. Where the target has no descriptors, Triton has also
    replaced it with a pointer, the shape, the strides and some flags."""
    rank = kind.count(",") + 1
    count = 1
    if ir_types[0] == "!tt.ptr":
        count += 2 * rank
        while ir_types[count] == "i1":
            count += 1
    return count + 2 * rank


def leaves(name: str, path: tuple[int, ...], kind: Any) -> Iterator[tuple[str, tuple[int, ...], str]]:
    if isinstance(kind, str):
        yield name, path, kind
        return
    for index, item in enumerate(kind):
        yield from leaves(f"{name}.{index}", (*path, index), item)


def read_parameters(compilation: Json, ttir: str, *, is_given_constants: bool) -> list[Parameter]:
    """Triton's launcher is given all that the signature lists, and TorchInductor's only what is not constant."""
    constants = {tuple(constant["path"]) for constant in compilation["constexprs"]}

    def is_constant(path: tuple[int, ...], kind: Any) -> bool:
        return kind == "constexpr" or any(path[: len(constant)] == constant for constant in constants)

    signature = compilation["signature"]
    given = [(index, name) for index, name in enumerate(compilation["parameters"]) if name in signature]
    if not is_given_constants:
        given = [(index, name) for index, name in given if not is_constant((index,), signature[name])]

    ir_types = argument_types(ttir)
    parameters = []
    for place, (index, whole_name) in enumerate(given):
        for name, within, kind in leaves(whole_name, (), signature[whole_name]):
            if is_constant((index, *within), kind):
                continue
            count = count_descriptor_arguments(kind, ir_types) if kind.startswith("tensordesc") else 1
            taken = tuple(ir_types.popleft() for _ in range(count))
            parameters.append(Parameter(name, (place, *within), kind, taken))
    if ir_types:
        raise ValueError("the TTIR has more arguments than the signature")
    return parameters
