"""Reads a function from top to bottom, into the functions that it calls, and lists its loads and stores."""

import ast
from collections.abc import Callable
from dataclasses import replace

from .calls import READERS, Call, advanced
from .compiler import Observations
from .expressions import ExpressionReader, Findings
from .polynomial import ONE, ZERO, Atom, Polynomial, computed, now
from .rebuild import Function, function_behind
from .values import (
    MEMORY,
    Access,
    Binding,
    CallSite,
    Index,
    Loop,
    Place,
    Spelling,
    Tile,
    Value,
    View,
    has_lanes,
    scalar_of,
    with_trail,
)

MOST_CALL_DEPTH = 4
ACCESS_PARAMETERS = {
    "load": "pointer mask other boundary_check padding_option cache_modifier eviction_policy volatile",
    "store": "pointer value mask boundary_check cache_modifier eviction_policy",
}
DESCRIPTOR_PARAMETERS = "pointer offsets value"


def assigned_in(statements: list[ast.stmt]) -> list[str]:
    names = (node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Name))
    return list(dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Store)))


def is_constexpr(annotation: ast.expr | None) -> bool:
    return annotation is not None and "constexpr" in ast.unparse(annotation)


def moving_parts(value: Value) -> tuple[Polynomial, ...]:
    """What a loop can step."""
    if isinstance(value, View):
        return value.offsets
    return (value.polynomial,) if isinstance(value, Index) else ()


def moved(value: Value, steps: list[Polynomial]) -> Value:
    parts = tuple(part + step for part, step in zip(moving_parts(value), steps, strict=True))
    if isinstance(value, View):
        return replace(value, offsets=parts)
    return replace(value, polynomial=parts[0]) if isinstance(value, Index) else None


class FunctionReader(ExpressionReader):
    def __init__(
        self, function: Function, seen: Observations, findings: Findings, callers: tuple[CallSite, ...] = ()
    ) -> None:
        super().__init__(function, seen, findings)
        self.callers = callers
        self.loops: tuple[Loop, ...] = ()
        self.place = Place(function, function.node, {}, (), ())
        self.returned: list[Value] = []

    def run(self, arguments: dict[str, Value]) -> Value:
        for parameter in self.function.node.args.args:
            binding = Binding(
                None, parameter.arg, self.function.node, is_constexpr(parameter.annotation), is_parameter=True
            )
            binding.value = arguments.get(parameter.arg, Index(Polynomial.of(binding.atom)))
            self.scope[parameter.arg] = binding
        self.bind(MEMORY, None)
        self.block(self.function.node.body)
        if len(self.returned) == 1:
            return self.returned[0]
        self.lose(*self.returned)
        return None

    def bind(self, name: str, value: Value, *, is_static: bool = False) -> None:
        binding = Binding(
            value, name, self.function.node, is_static, statement=self.place.statement, scope=self.place.scope
        )
        self.scope = self.scope | {name: binding}

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.place = Place(self.function, statement, self.scope, self.loops, self.branches)
            self.wraps_in_use.clear()
            self.statement(statement)

    def statement(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign([target], value):
                self.assign(target, self.read(value))
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                self.bind(name, self.read(value), is_static=is_constexpr(annotation))
            case ast.AugAssign(ast.Name(name) as target, op, value):
                left, right = self.read_name(name) if name in self.scope else None, self.read(value)
                result = self.binary(ast.BinOp(target, op, value), left, right)
                is_exact = all(each.is_index for each in self.seen.of(value)) or isinstance(op, ast.BitAnd)
                if result is None or not is_exact or isinstance(op, ast.Mod):
                    self.lose(left, right, result)
                self.bind(name, result if is_exact else None)
            case ast.Return(ast.expr() as value):
                self.returned.append(self.read(value))
            case ast.Expr(value) | ast.Assert(value):
                self.read(value)
            case ast.If():
                self.branch(statement)
            case ast.For() | ast.While():
                self.loop(statement)
            case ast.With(_, body):
                self.block(body)
            case _:
                for name in assigned_in([statement]):
                    self.bind(name, None)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            items = value if isinstance(value, tuple) and len(value) == len(target.elts) else [None] * len(target.elts)
            for item_target, item in zip(target.elts, items, strict=True):
                self.assign(item_target, item)
        else:
            for owner in (node for node in ast.walk(target) if isinstance(node, ast.Name)):
                self.bind(owner.id, None)

    def branch(self, statement: ast.If) -> None:
        self.read(statement.test)
        place, before, sides = self.place, self.scope, self.sides_of(statement.test)
        scopes = []
        for side, body in zip(sides, (statement.body, statement.orelse), strict=True):
            self.scope, self.branches = before, place.branches + side
            self.block(body)
            if not (body and isinstance(body[-1], ast.Return)):
                scopes.append(self.scope)
        self.place, self.branches = place, place.branches
        self.scope = scopes[0] | scopes[-1] if scopes else before
        for name in list(self.scope) if len(scopes) == 2 else []:
            first, second = (scope.get(name) for scope in scopes)
            if first is second or (sides[1] and not (first and second)):
                continue
            values = [binding.value if binding else None for binding in (first, second)]
            self.lose(*values)
            if all(scalar_of(value) is not None for value in values):
                is_static = all(binding and binding.is_static for binding in (first, second))
                self.bind(name, Index(Polynomial.of(Atom(name))), is_static=is_static)
            else:
                self.bind(name, self.as_compiled(statement.body[0], sides, values))

    def loop(self, statement: ast.For | ast.While) -> None:
        """Reads the body twice: once to see which values it steps by the same amount each time, and then in earnest."""
        place = self.place
        loop, counter = self.counted(statement)
        assigned = assigned_in(statement.body)
        carried = {name: self.read_name(name) for name in assigned if name in self.scope}
        before, start = self.scope, now()
        loop.iteration.age = now()

        def read_body(values: dict[str, Value]) -> None:
            self.scope, self.place, self.loops = before, place, (*place.loops, loop)
            unrolled = dict.fromkeys(assigned if loop.is_unrolled else [])
            for name, value in (unrolled | values | {MEMORY: None}).items():
                self.bind(name, value)
            if isinstance(statement, ast.While):
                self.read(statement.test)
            elif isinstance(statement.target, ast.Name):
                self.bind(statement.target.id, counter, is_static=loop.is_unrolled)
            self.block(statement.body)

        trial = {name: moved(old, [Polynomial.of(Atom()) for _ in moving_parts(old)]) for name, old in carried.items()}
        counts = len(self.findings.accesses), len(self.findings.calls)
        read_body(trial)
        del self.findings.accesses[counts[0] :], self.findings.calls[counts[1] :]
        steps = {name: self.step_between(trial[name], self.scope[name].value, start) for name in carried}
        ends = {name: self.scope[name].value for name in carried}

        def after(count: Polynomial) -> dict[str, Value]:
            values: dict[str, Value] = dict.fromkeys(carried)
            for name, step in steps.items():
                value, end = moved(carried[name], [part * count for part in step]) if step else None, ends[name]
                if isinstance(value, Tile) and isinstance(end, Tile):
                    values[name] = with_trail(value, *end.trail, *loop.trail)
                else:
                    self.lose(carried[name], end)
            return values

        read_body(after(Polynomial.of(loop.iteration)))
        trips = Polynomial.of(Atom()) if loop.trips is None else computed("{tl}.maximum({0}, 0)", loop.trips)
        self.scope, self.place, self.loops = before, place, place.loops
        leaked = assigned_in([statement]) if loop.is_unrolled else set(assigned_in([statement])) - set(assigned)
        for name, value in (dict.fromkeys([*leaked, MEMORY]) | after(trips)).items():
            self.bind(name, value)

    def read_name(self, name: str) -> Value:
        """With the name itself among its spellings."""
        binding = self.scope[name]
        value = binding.value
        if isinstance(value, Index) and not value.shape:
            return with_trail(value, Spelling(value.polynomial, name, needs={name: binding}))
        return value

    @staticmethod
    def step_between(before: Value, after: Value, loop_start: int) -> list[Polynomial]:
        """Empty unless it is the same in each iteration and on each lane."""
        if type(before) is not type(after) or len(moving_parts(before)) != len(moving_parts(after)):
            return []
        steps = [new - old for old, new in zip(moving_parts(before), moving_parts(after), strict=True)]
        is_even = all(step.age < loop_start and not has_lanes(step) for step in steps)
        return steps if is_even and moved(before, steps) == after else []

    def counted(self, statement: ast.For | ast.While) -> tuple[Loop, Value]:
        """The loop, and the value of its variable."""
        header = statement.iter if isinstance(statement, ast.For) else None
        if not isinstance(header, ast.Call):
            return Loop(self.place, Atom(), None, False, frozenset()), None
        is_unrolled = self.callee_name(header) == "static_range"
        values = [self.read(argument) for argument in header.args[:3]]
        values += [self.read(keyword.value) for keyword in header.keywords if keyword.arg == "step"]
        bounds = [value for value in values if isinstance(value, Index) and not value.shape]
        iteration = Atom()
        if len(bounds) < len(values) or not bounds or any(each.arg in ("arg1", "arg2") for each in header.keywords):
            return Loop(self.place, iteration, None, is_unrolled, frozenset()), None
        parts = [bound.polynomial for bound in bounds]
        if len(header.args) == 1:
            parts.insert(0, ZERO)
        start, end, step = [*parts, ONE][:3]
        trips = end - start if step == 1 else computed("{tl}.cdiv({0}, {1})", end - start, step)
        trail = frozenset().union(*(bound.trail for bound in bounds))
        is_upward = all(term.leading > 0 for term in step)
        loop = Loop(self.place, iteration, trips if is_upward else None, is_unrolled, trail)
        return loop, Index(start + step * iteration, trail=trail)

    def call(self, node: ast.Call) -> Value:
        name, callee = self.callee_name(node), function_behind(self.callee(node))
        operands = list(node.args)
        if self.callee(node) is None and isinstance(node.func, ast.Attribute):
            operands.insert(0, node.func.value)
        mark = len(self.wraps_in_use)
        values = {each: self.read(each) for each in [*operands, *(keyword.value for keyword in node.keywords)]}

        def named(parameters: list[str]) -> Call:
            names = [*parameters, *map(str, range(len(operands)))]
            nodes = dict(zip(names, operands, strict=False)) | {each.arg or "": each.value for each in node.keywords}
            return Call(node, name, nodes, {key: values[each] for key, each in nodes.items()}, self.seen)

        if any(isinstance(operand, ast.Starred) for operand in operands):
            name, callee = "", None
        if name in READERS:
            parameters, reader = READERS[name]
            return reader(named(parameters.split()))
        if (kind := name.removesuffix("_tensor_descriptor")) in ACCESS_PARAMETERS:
            self.access(kind, named)
            if kind == "load":
                del self.wraps_in_use[mark:]
                return None
        result = None
        if callee and len(self.callers) < MOST_CALL_DEPTH:
            site = CallSite(replace(self.place, branches=self.branches), node, callee)
            self.findings.calls.append(site)
            inner = FunctionReader(callee, self.seen, self.findings, (*self.callers, site))
            result = inner.run(named([parameter.arg for parameter in callee.node.args.args]).values)
        if callee or name.startswith(("store", "atomic", "debug_barrier", "inline_asm")) or not name:
            self.bind(MEMORY, None)
        return result

    def access(self, kind: str, named: Callable[[list[str]], Call]) -> None:
        first = named(["pointer"]).values.get("pointer")
        is_descriptor = isinstance(first, View) and first.is_descriptor
        call = named((DESCRIPTOR_PARAMETERS if is_descriptor else ACCESS_PARAMETERS[kind]).split())
        if is_descriptor:
            call.values["pointer"] = advanced(first, call.values.get("offsets"))
        self.lose(*(value for name, value in call.values.items() if name != "pointer"))
        place = replace(self.place, branches=self.branches)
        self.findings.accesses.append(Access(place, call.node, kind == "store", call.nodes, call.values, self.callers))


def read_function(function: Function, seen: Observations) -> Findings:
    """On its own: its parameters stand for themselves."""
    findings = Findings()
    FunctionReader(function, seen, findings).run({})
    return findings
