"""Describes how a kernel was compiled, so that it can be compiled again."""

import os
import sys
from typing import Any

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend

from .definitions import Definitions
from .entry import Entry, Json

# TorchInductor loads what it generates as modules below this one.
INDUCTOR_MODULES = "torch._inductor.runtime.compile_tasks."


def describe_python_function(source: Any) -> Json:
    definitions = Definitions()
    constants = source.constants.items()
    return {
        "parameters": source.fn.arg_names,
        "signature": source.signature,
        "constexprs": [{"path": path, "value": definitions.describe_argument(value)} for path, value in constants],
        "attributes": [{"path": path, "value": value} for path, value in source.attrs.items() if value],
        "source": definitions.add(source.fn),
        "definitions": list(definitions.by_identity.values()),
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
        "definitions": [],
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
