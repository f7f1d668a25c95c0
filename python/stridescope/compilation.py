"""Describes how a kernel was compiled, so that it can be compiled again. NAME.compile.json has:

version                    1
parameters                 the Python function's parameters, in order
signature                  Triton's type for each, such as "*fp16" or "constexpr"; a tuple's is a list
constexprs, attributes     lists of `path` and `value`; a path is a parameter's index, then indices within tuples
options, target            as triton.compile takes them
source                     `file`, its `sha256`, the `line` of `def`, `module` and `function`; null for a kernel
                           compiled from IR. The hash is null if the file is gone or was edited after the import.
definitions                the user's functions and classes that the kernel is made of: the members of `source`, a
                           `kind` (jit, constexpr or plain), and in `names` the values of the globals that it names
inductor                   whether TorchInductor wrote the file; it also copies users' kernels into its files
interpreter, import_path   sys.executable and sys.path
triton                     its version

A value that JSON lacks is an object: {"dtype": "fp16"}, {"float": "inf"}, {"tuple": [...], "fields": null},
{"function": {the members of `source`}}, {"import": "triton.language.core", "name": "load"}, {"constexpr": ...},
{"member": "RED", "of": ...}, {"named_tuple": "Pair", "fields": [...]}, or else {"repr": "..."}.
"""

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
