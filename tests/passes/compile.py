"""Compiles each kernels/NAME.py to kernels/NAME.ttir, a section for each kernel; or the files that are named.
Needs Triton 3.6 and no GPU.

An argument named *_ptr is a 16-byte aligned pointer to f32, and any other an i32 that is a multiple of 16,
as Triton specialises them. @kernel(x_ptr="*fp16:16", pitch="i32", stride=1) says otherwise.
"""
import re
import runpy
import sys
from pathlib import Path

import triton
from triton._C.libtriton import ir, passes
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend

sys.dont_write_bytecode = True
TARGET = GPUTarget("cuda", 90, 32)


def source_of(function, overrides):
    signature, constants, attributes = {}, {}, {}
    for index, name in enumerate(function.arg_names):
        stated = overrides.get(name, "*fp32:16" if name.endswith("_ptr") else "i32:16")
        if isinstance(stated, int):
            signature[name], constants[name] = "constexpr", stated
            continue
        signature[name], _, multiple = stated.partition(":")
        if multiple:
            attributes[(index,)] = [["tt.divisibility", int(multiple)]]
    return ASTSource(function, signature, constants, attributes)


def ttir_of(source):
    backend, context = make_backend(TARGET), ir.context()
    options = backend.parse_options({})
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = source.make_ir(TARGET, options, backend.get_codegen_implementation(options), backend.get_module_map(), context)
    manager = ir.pass_manager(context)
    for name in ("inliner", "canonicalizer", "cse", "symbol_dce"):
        getattr(passes.common, f"add_{name}")(manager)
    manager.run(module, "ttir")
    return re.sub(r'"/[^"]*?/((?:triton/language/)?[^"/]*\.py)"', r'"\1"', str(module))


def compile_file(path):
    sources = []

    def kernel(**overrides):
        return lambda function: sources.append(source_of(triton.jit(function), overrides))

    runpy.run_path(str(path), {"kernel": kernel})
    if sources:
        path.with_suffix(".ttir").write_text("// -----\n".join(map(ttir_of, sources)))


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent / "kernels"
    sys.path.append(str(folder))
    for path in map(Path.resolve, map(Path, sys.argv[1:] or sorted(folder.glob("*.py")))):
        compile_file(path)
