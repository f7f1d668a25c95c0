"""Describes how a kernel was compiled, so that it can be compiled again."""

import hashlib
import math
import os
import sys
from pathlib import Path
from typing import Any

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.runtime.jit import JITCallable

from .entry import Entry, Json

# TorchInductor loads what it generates as modules below this one.
INDUCTOR_MODULES = "torch._inductor.runtime.compile_tasks."


def file_hash(path: Path, function: Any) -> str | None:
    """None if there is no such file, as in a notebook, or if it no longer holds the function that was imported."""
    if not path.is_file():
        return None
    data = path.read_bytes()
    imported = "".join(function.raw_src).encode().splitlines()
    first = function.starting_line_number - 1
    if data.splitlines()[first : first + len(imported)] != imported:
        return None
    return hashlib.sha256(data).hexdigest()


def describe_source(function: Any) -> Json:
    path = Path(function.fn.__code__.co_filename).absolute()
    decorator_lines = next(i for i, line in enumerate(function.raw_src) if line.lstrip().startswith("def "))
    return {
        "file": str(path),
        "sha256": file_hash(path, function),
        "line": function.starting_line_number + decorator_lines,
        "module": function.fn.__module__,
        "function": function.fn.__qualname__,
    }


def describe_constant(value: object) -> object:
    """The value itself where JSON has it, and else an object whose member names its kind."""
    if isinstance(value, triton.language.constexpr):
        return describe_constant(value.value)
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, tuple):
        return {"tuple": [describe_constant(item) for item in value], "fields": getattr(value, "_fields", None)}
    if isinstance(value, triton.language.dtype):
        return {"dtype": str(value)}
    if isinstance(value, JITCallable):
        return {"function": describe_source(value)}
    return {"repr": repr(value)}


def describe_python_function(source: Any) -> Json:
    return {
        "parameters": source.fn.arg_names,
        "signature": source.signature,
        "constexprs": [{"path": path, "value": describe_constant(value)} for path, value in source.constants.items()],
        "attributes": [{"path": path, "value": value} for path, value in source.attrs.items() if value],
        "source": describe_source(source.fn),
        "inductor": str(source.fn.__module__).startswith(INDUCTOR_MODULES),
    }


def describe_ir_file(source: Any) -> Json:
    signature = {f"arg{index}": kind for index, kind in source.signature.items()}
    return {
        "parameters": list(signature),
        "signature": signature,
        "constexprs": [],
        "attributes": [],
        "source": None,
        "inductor": False,
    }


def record(entry: Entry, source: Any) -> None:
    """`source` is what triton.compile was given."""
    metadata = entry.read(".json")
    # The metadata has the options, mixed with the compiler's results.
    option_names = vars(make_backend(GPUTarget(**metadata["target"])).parse_options(dict(metadata)))
    kernel = describe_python_function(source) if isinstance(source, ASTSource) else describe_ir_file(source)
    document = {
        "version": 1,
        **kernel,
        "options": {name: metadata[name] for name in option_names if name in metadata},
        "target": metadata["target"],
        "triton": triton.__version__,
        "interpreter": sys.executable,
        "import_path": [os.path.abspath(folder) for folder in sys.path],
    }
    entry.write(".compile.json", document)
