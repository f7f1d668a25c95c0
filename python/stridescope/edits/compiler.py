"""Compiles a recorded kernel to TTIR with the user's Triton, and notes what each expression turned out to be."""

import ast
import functools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import triton.language as tl
from triton._C.libtriton import ir, passes
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.compiler.code_generator import CodeGenerator
from triton.runtime.jit import JITFunction

from .files import SourceFile
from .rebuild import Function, Json, Rebuilder, function_behind

# Triton's stage "ttir", without the pass that turns descriptors into pointers for GPUs that have none.
PASSES = [
    (passes.common, "add_inliner"),
    (passes.ttir, "add_rewrite_tensor_pointer"),
    (passes.common, "add_canonicalizer"),
    (passes.ttir, "add_combine"),
    (passes.ttir, "add_reorder_broadcast"),
    (passes.common, "add_cse"),
    (passes.common, "add_symbol_dce"),
    (passes.ttir, "add_loop_unroll"),
]


@dataclass(frozen=True)
class Sample:
    """One value of an expression."""

    type: str  # "int32", "pointer", "block-pointer", "constant" and so on
    shape: tuple[int, ...] = ()
    number: int | float | None = None  # of a constant
    pointee_bits: int = 0

    @property
    def is_index(self) -> bool:
        """Whether sums and products of it are those of integers."""
        return self.type in ("int32", "int64", "pointer") or isinstance(self.number, int)


def sample_of(value: Any) -> Sample:
    if getattr(type(value), "__triton_block_ptr__", False):
        return Sample("block-pointer", pointee_bits=value.base.dtype.element_ty.primitive_bitwidth)
    if not isinstance(value, tl.tensor):
        number = value.value if isinstance(value, tl.constexpr) else value
        return Sample("constant", number=number if isinstance(number, int | float) else None)
    shape = tuple(int(size) for size in value.shape)
    if not value.dtype.is_ptr():
        return Sample(str(value.dtype), shape)
    pointee = value.dtype.element_ty
    bits = getattr(pointee.scalar, "primitive_bitwidth", 0)
    return Sample("block-pointer" if pointee.is_block() else "pointer", shape, pointee_bits=bits)


@dataclass
class Observations:
    """Only what was compiled is in here, which leaves out the other side of a constexpr `if`."""

    samples: dict[ast.AST, set[Sample]] = field(default_factory=lambda: defaultdict(set))
    functions: dict[ast.AST, Function] = field(default_factory=dict)

    def of(self, node: ast.AST | None) -> set[Sample]:
        return self.samples.get(node, set()) if node else set()

    def add(self, other: "Observations") -> None:
        self.functions |= other.functions
        for node, samples in other.samples.items():
            self.samples[node] |= samples


@dataclass
class Compiled:
    ttir: str
    seen: Observations


class Twin(NamedTuple):
    """Our node for one of the tree that Triton has parsed for itself."""

    function: Function
    node: ast.AST

    @property
    def position(self) -> tuple[int, int]:
        return self.function.file.position(self.node)


# Of the compilation under way.
observations = Observations()
twins: dict[ast.AST, Twin] = {}
visited: list[Twin] = []  # the nodes that Triton's code generator is within


def locate(generator: Any, twin: Twin) -> None:
    """Triton would give an op the position of its last operand, and in the text as it is now."""
    line, column = twin.position
    first_column = 1 if hasattr(generator, "begin_col") else 0  # from Triton 3.8 on
    location = generator.builder.create_loc(twin.function.file.path, line, first_column + column)
    if generator.name_loc_as_prefix is not None:
        location = generator.builder.create_name_loc(generator.name_loc_as_prefix, location)
    generator.builder.set_loc(location)


@functools.cache
def watch_triton() -> None:
    parse, visit = JITFunction.parse, CodeGenerator.visit

    def parse_with_twins(jit: Any) -> Any:
        tree = parse(jit)
        if function := function_behind(jit):
            observations.functions[function.node] = function
            for theirs, ours in zip(tree.body[0].body, function.node.body, strict=True):
                pairs = zip(ast.walk(theirs), ast.walk(ours), strict=True)
                twins.update((a, Twin(function, b)) for a, b in pairs if isinstance(a, ast.expr | ast.stmt))
        return tree

    def visit_and_observe(generator: Any, node: Any) -> Any:
        if twin := twins.get(node):
            visited.append(twin)
        value = visit(generator, node)
        if twin:
            observations.samples[visited.pop().node].add(sample_of(value))
        if visited and visited[-1].function is function_behind(generator.jit_fn):
            locate(generator, visited[-1])
        return value

    JITFunction.parse, CodeGenerator.visit = parse_with_twins, visit_and_observe


def as_tuples(value: Any) -> Any:
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def source_of(record: Json, open_file: Callable[[str], SourceFile]) -> Any:
    rebuilder = Rebuilder(open_file, record["definitions"])
    kernel = rebuilder.recorded(record["source"])
    if kernel.arg_names != record["parameters"]:
        raise LookupError(f"{kernel.__name__} no longer has the parameters that were recorded")
    signature = {name: as_tuples(kind) for name, kind in record["signature"].items()}
    constants = {tuple(each["path"]): rebuilder.constant(each["value"]) for each in record["constexprs"]}
    return ASTSource(
        kernel, signature, constants, {tuple(each["path"]): each["value"] for each in record["attributes"]}
    )


def compile_kernel(record: Json, open_file: Callable[[str], SourceFile]) -> Compiled:
    global observations
    watch_triton()
    observations = Observations()
    twins.clear()
    visited.clear()

    target = GPUTarget(**record["target"])
    backend = make_backend(target)
    options = backend.parse_options({name: as_tuples(value) for name, value in record["options"].items()})
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    functions = backend.get_codegen_implementation(options)
    module = source_of(record, open_file).make_ir(target, options, functions, backend.get_module_map(), context)

    manager = ir.pass_manager(context)
    for group, name in PASSES:
        if hasattr(group, name):
            getattr(group, name)(manager)
    manager.run(module, "make_ttir")
    return Compiled(str(module), observations)


def describe_error(error: BaseException) -> str:
    """Triton wraps an error once for each call that it passes through."""
    while error.__cause__:
        error = error.__cause__
    message = getattr(error, "error_message", None) or f"{type(error).__name__}: {error}"
    line = visited[-1].position[0] if visited else 0
    visited.clear()
    return f"line {line}: {message}" if line else message
