"""Describes the functions that a kernel is made of, and what their global names stood for.

With that a kernel can be rebuilt from its text alone, and its module, which may start a training run, is not imported.
"""

import ast
import enum
import hashlib
import inspect
import math
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import triton
from triton.runtime.jit import JITCallable, JITFunction

from .entry import Json
from .names import dotted_name, is_safe_to_import


def file_hash(path: Path, lines: list[str], first_line: int) -> str | None:
    """None if there is no such file, as in a notebook, or if it no longer holds the lines that were imported."""
    if not path.is_file():
        return None
    data = path.read_bytes()
    found = data.splitlines()[first_line - 1 : first_line - 1 + len(lines)]
    # A file may have any encoding.
    if [line.decode("ascii", "ignore") for line in found] != [ascii_of(line) for line in lines]:
        return None
    return hashlib.sha256(data).hexdigest()


def ascii_of(line: str) -> str:
    return line.rstrip("\n").encode("ascii", "ignore").decode()


def describe_source(value: Any) -> Json:
    """Of a function or a class."""
    plain = value.fn if isinstance(value, JITCallable) else value
    if isinstance(value, JITCallable):
        lines, first_line = value.raw_src, value.starting_line_number
    else:
        lines, first_line = inspect.getsourcelines(value)
    path = Path(inspect.getfile(plain)).absolute()
    decorator_lines = next(i for i, line in enumerate(lines) if line.lstrip().startswith(("def ", "class ")))
    return {
        "file": str(path),
        "sha256": file_hash(path, lines, first_line),
        "line": first_line + decorator_lines,
        "module": plain.__module__,
        "function": plain.__qualname__,
    }


def visible_names(plain: Any) -> dict[str, Any]:
    if isinstance(plain, type):
        return dict(vars(sys.modules[plain.__module__]))
    names = plain.__globals__ | dict(inspect.getclosurevars(plain).nonlocals)
    return {name: value for name, value in names.items() if name not in plain.__code__.co_varnames}


def used_names(value: Any) -> Iterator[tuple[str, object]]:
    """A member of one of the user's modules comes with its dotted name."""
    is_jit = isinstance(value, JITCallable)
    visible = visible_names(value.fn if is_jit else value)
    for node in ast.walk(ast.parse(value.src if is_jit else textwrap.dedent(inspect.getsource(value)))):
        parts = dotted_name(node)
        if not parts or parts[0] not in visible:
            continue
        found, length = visible[parts[0]], 1
        while length < len(parts) and isinstance(found, ModuleType) and not is_safe_to_import(found.__name__):
            found, length = vars(found).get(parts[length]), length + 1
        yield ".".join(parts[:length]), found


class Definitions:
    def __init__(self) -> None:
        self.by_identity: dict[int, Json] = {}

    def add(self, value: Any) -> Json:
        source = describe_source(value)
        if id(value) in self.by_identity:
            return source
        kind = "plain"
        if isinstance(value, JITCallable):
            kind = "jit" if isinstance(value, JITFunction) else "constexpr"
        names: Json = {}
        self.by_identity[id(value)] = {**source, "kind": kind, "names": names}
        for name, found in dict(used_names(value)).items():
            # A branch that is never compiled may name anything.
            with suppress(Exception):
                names[name] = self.describe(found)
        return source

    def describe(self, value: Any) -> object:
        """The value itself where JSON has it, and else an object whose member names its kind."""
        if isinstance(value, triton.language.constexpr):
            return {"constexpr": self.describe(value.value)}
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or type(value) in (bool, int, float, str):
            return value
        if isinstance(value, tuple | list | triton.language.tuple):
            return {"tuple": [self.describe(item) for item in value], "fields": getattr(value, "_fields", None)}
        if isinstance(value, triton.language.dtype):
            return {"dtype": str(value)}
        if isinstance(value, enum.Enum):
            return {"member": value.name, "of": self.describe(type(value))}
        if isinstance(value, ModuleType) and is_safe_to_import(value.__name__):
            return {"import": value.__name__, "name": ""}
        if isinstance(value, type) and hasattr(value, "_fields"):
            return {"named_tuple": value.__name__, "fields": value._fields}
        if hasattr(value, "__qualname__") and is_safe_to_import(value.__module__):
            return {"import": value.__module__, "name": value.__qualname__}
        if isinstance(value, JITCallable | FunctionType | type):
            return {"function": self.add(value)}
        raise TypeError(f"a {type(value).__name__} cannot be described")

    def describe_argument(self, value: Any) -> object:
        try:
            return self.describe(value.value if isinstance(value, triton.language.constexpr) else value)
        except Exception:
            return {"repr": repr(value)}
