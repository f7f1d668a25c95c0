"""Reads an expression as a value of values.py."""

import ast
import functools
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace

from ..names import dotted_name, is_safe_to_import
from .compiler import Observations
from .polynomial import ONE, ZERO, Atom, Polynomial, computed
from .rebuild import Function, function_behind
from .values import (
    LANES,
    MEMORY,
    Access,
    Branch,
    CallSite,
    Index,
    Mask,
    Precedence,
    Scope,
    Spelling,
    Stair,
    Tile,
    Value,
    Wrap,
    has_lanes,
    made_from,
    scalar_of,
    with_axes,
    with_trail,
)

# Calls that give the same again for the same operands, and do nothing else.
PURE_CALLS = {"program_id", "num_programs", "cdiv", "minimum", "maximum", "min", "max", "where", "abs", "to", "cast"}
MOST_TERMS = 64


@dataclass
class Findings:
    accesses: list[Access] = field(default_factory=list)
    calls: list[CallSite] = field(default_factory=list)
    escaped_wraps: set[ast.expr] = field(default_factory=set)  # those whose value is more than an address to load from


def precedence_of(node: ast.expr) -> Precedence:
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return Precedence.SUM
        case ast.BinOp(op=ast.Mult() | ast.FloorDiv() | ast.Mod()):
            return Precedence.PRODUCT
        case ast.Name() | ast.Constant() | ast.Call() | ast.Attribute() | ast.Subscript():
            return Precedence.PRIMARY
    return Precedence.LOOSE


def as_mask(value: Value) -> Mask | None:
    if isinstance(value, Index) and not value.shape:
        return Mask(flags=(value.polynomial,), trail=value.trail)
    return value if isinstance(value, Mask) else None


def both(left: Value, right: Value) -> Mask | None:
    first, second = as_mask(left), as_mask(right)
    if not first or not second or not (first.shape or second.shape):
        return None
    return made_from(Mask(first.rooms + second.rooms, first.flags + second.flags), first, second)


def apply(form: str, *operands: Value) -> Index | None:
    scalars = [each for each in operands if isinstance(each, Index) and not each.shape]
    if len(scalars) < len(operands):
        return None
    return made_from(Index(computed(form, *(each.polynomial for each in scalars))), *scalars)


def wrapped(index: Index, wrap: Wrap, bound: Tile) -> Index:
    return made_from(index, Tile(wraps=(wrap,)), bound)


def divided(node: ast.BinOp, index: Index, divisor: Index) -> Index | None:
    """`(start + lane) // d` is `start // d + lane // d` if `start` is a multiple of d, and not negative."""
    start, length = index.polynomial.where(lambda term: not has_lanes(term)), divisor.polynomial
    lane = index.polynomial - start
    if lane not in map(Polynomial.of, LANES):
        return None
    quotient = replace(index, polynomial=lane * Stair(age=0, length=length))
    if not start:
        return made_from(quotient, divisor)
    rooms = start + 1, ONE - computed("{0} % {1}", start, length)
    quotient = replace(quotient, polynomial=quotient.polynomial + computed("{0} // {1}", start, length))
    return wrapped(quotient, Wrap(node, node, rooms), divisor)


def operator_form(node: ast.expr, count: int) -> str:
    """ "{0} // {1}" for any division."""
    blanks: list[ast.expr] = [ast.Name(f"{{{number}}}") for number in range(count)]
    match node:
        case ast.BinOp(op=op):
            return ast.unparse(ast.BinOp(blanks[0], op, blanks[1]))
        case ast.UnaryOp(op=unary):
            return ast.unparse(ast.UnaryOp(unary, blanks[0]))
        case ast.Compare(ops=ops):
            return ast.unparse(ast.Compare(blanks[0], ops, blanks[1:]))
        case ast.BoolOp(op=boolean):
            return ast.unparse(ast.BoolOp(boolean, blanks))
    return ast.unparse(ast.IfExp(*blanks))


class ExpressionReader(ABC):
    def __init__(self, function: Function, seen: Observations, findings: Findings) -> None:
        self.function = function
        self.seen = seen
        self.findings = findings
        self.scope: Scope = {}
        self.branches: tuple[Branch, ...] = ()
        self.wraps_in_use: list[Wrap] = []
        stores = (node for node in ast.walk(function.node) if isinstance(node, ast.Name))
        self.locals = {node.id for node in stores if isinstance(node.ctx, ast.Store)}

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    def read(self, node: ast.expr) -> Value:
        mark = len(self.wraps_in_use)
        value = self.compute(node)
        if isinstance(value, Index) and not self.agrees_with_triton(node, value):
            value = None
        if not isinstance(value, Index | tuple):
            self.findings.escaped_wraps.update(wrap.node for wrap in self.wraps_in_use[mark:])
        samples = self.seen.of(node)
        if value is None and samples and not any(each.shape or each.type == "block-pointer" for each in samples):
            binding = self.scope.get(node.id) if isinstance(node, ast.Name) else None
            value = Index(Polynomial.of(binding.atom if binding else Atom()))
        self.wraps_in_use[mark:] = value.wraps if isinstance(value, Tile) else []
        return self.spelled(node, value) if isinstance(value, Index) and not value.shape else value

    def agrees_with_triton(self, node: ast.expr, value: Index) -> bool:
        is_one_atom = len(value.polynomial.atoms) == len(value.polynomial) == value.polynomial.leading == 1
        is_opaque = is_one_atom and not value.shape
        samples = self.seen.of(node)
        return all(len(each.shape) == len(value.shape) and (each.is_index or is_opaque) for each in samples)

    def spelled(self, node: ast.expr, value: Index) -> Index:
        samples = self.seen.of(node)
        for atom in value.polynomial.atoms[:1]:
            if value.polynomial == Polynomial.of(atom):
                atom.is_pointer |= any(each.type == "pointer" for each in samples)
                atom.may_be_one |= any(each.number == 1 for each in samples)
        spelling = self.spelling(node, value.polynomial)
        return with_trail(value, spelling) if spelling else value

    def spelling(self, node: ast.expr, polynomial: Polynomial) -> Spelling | None:
        """None unless it can be said a second time."""
        calls = {self.callee_name(each) for each in ast.walk(node) if isinstance(each, ast.Call)}
        if calls - PURE_CALLS - {"load"}:
            return None
        names = [each.id for each in ast.walk(node) if isinstance(each, ast.Name)] + [MEMORY] * ("load" in calls)
        samples = self.seen.of(node)
        return Spelling(
            polynomial,
            self.function.file.on_one_line(node),
            precedence_of(node),
            {name: self.scope.get(name) for name in names},
            is_static=self.is_static(node),
            is_wide=bool(samples) and all(each.type in ("int64", "pointer") for each in samples),
        )

    def is_static(self, node: ast.AST) -> bool:
        """Whether it is a constexpr in every specialisation. An integer that happens to be 1 is not."""
        match node:
            case ast.Name(name):
                return self.scope[name].is_static if name in self.scope else name not in self.locals
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]) | ast.Attribute(attr="dtype" | "type"):
                return True
            case ast.Call() if self.callee_name(node) not in ("min", "max"):
                return False
        return all(self.is_static(child) for child in ast.iter_child_nodes(node))

    def callee(self, node: ast.Call) -> object:
        """None for a method of a value."""
        parts = dotted_name(node.func)
        if not parts or parts[0] in self.scope or parts[0] not in self.function.names:
            return None
        return functools.reduce(
            lambda owner, name: getattr(owner, name, None), parts[1:], self.function.names[parts[0]]
        )

    def callee_name(self, node: ast.Call) -> str:
        """Triton's own name for it, whatever it was imported as. Empty for a function of the user's."""
        callee = self.callee(node)
        if callee is not None:
            is_tritons = not function_behind(callee) and is_safe_to_import(getattr(callee, "__module__", None))
            return getattr(callee, "__name__", "") if is_tritons else ""
        if isinstance(node.func, ast.Name):
            return "" if node.func.id in self.scope else node.func.id
        return node.func.attr if isinstance(node.func, ast.Attribute) else ""

    def compute(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(constant) if type(constant) is int:
                return Index(Polynomial.of(constant))
            case ast.Constant(constant):
                return apply(repr(constant).replace("{", "{{").replace("}", "}}"))
            case ast.Name(name) if name in self.scope:
                return self.scope[name].value
            case ast.Name(name):
                return None if name in self.locals else Index(global_named(self.function.file.path, name))
            case ast.Tuple(items) | ast.List(items):
                return tuple(self.read(item) for item in items)
            case ast.BinOp(left, _, right):
                return self.binary(node, self.read(left), self.read(right))
            case ast.UnaryOp(op, operand):
                value = self.read(operand)
                if isinstance(op, ast.USub) and isinstance(value, Index):
                    return replace(value, polynomial=-value.polynomial)
                return apply(operator_form(node, 1), value)
            case ast.Compare(left, [_], [right]):
                return self.compare(node, self.read(left), self.read(right))
            case ast.BoolOp(op, operands):
                values = [self.read(operand) for operand in operands]
                mask = functools.reduce(both, values) if isinstance(op, ast.And) else None
                return mask or apply(operator_form(node, len(values)), *values)
            case ast.IfExp():
                return self.choice(node)
            case ast.Subscript():
                return self.subscript(node)
            case ast.Attribute(owner, attribute):
                return self.attribute(self.read(owner), attribute)
            case ast.Call():
                return self.call(node)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.read(child)
        return None

    def binary(self, node: ast.BinOp, left: Value, right: Value) -> Value:
        if isinstance(node.op, ast.BitAnd) and (mask := both(left, right)):
            return mask
        if not isinstance(left, Index) or not isinstance(right, Index):
            return None
        a, b = left.polynomial, right.polynomial
        match node.op:
            case ast.Add():
                return made_from(Index(a + b), left, right)
            case ast.Sub():
                return made_from(Index(a - b), left, right)
            case ast.Mult() if len(a) * len(b) <= MOST_TERMS:
                return made_from(Index(a * b), left, right)
            case ast.Mod() if left.shape and not right.shape:
                return wrapped(left, Wrap(node, node.left, (b - a, a + 1)), right)
            case ast.FloorDiv() if left.shape and not right.shape:
                return divided(node, left, right)
        return apply(operator_form(node, 2), left, right)

    def compare(self, node: ast.Compare, left: Value, right: Value) -> Value:
        if not isinstance(left, Index) or not isinstance(right, Index) or not (left.shape or right.shape):
            return apply(operator_form(node, 2), left, right)
        if not all(each.is_index for side in (node.left, *node.comparators) for each in self.seen.of(side)):
            return None
        gap = right.polynomial - left.polynomial
        rooms = {ast.Lt: gap, ast.LtE: gap + 1, ast.Gt: -gap, ast.GtE: -gap + 1}
        room = next((room for kind, room in rooms.items() if isinstance(node.ops[0], kind)), None)
        return None if room is None else made_from(Mask((room,)), left, right)

    def sides_of(self, test: ast.expr) -> tuple[tuple[Branch, ...], tuple[Branch, ...]]:
        """What is known at compile time on each side of an `if`."""
        spelling = self.spelling(test, ZERO)
        if spelling and spelling.is_static:
            return (Branch(spelling, True),), (Branch(spelling, False),)
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            return tuple(branch for part in test.values for branch in self.sides_of(part)[0]), ()
        return (), ()

    def choice(self, node: ast.IfExp) -> Value:
        test = self.read(node.test)
        around, sides, values = self.branches, self.sides_of(node.test), []
        for side, operand in zip(sides, (node.body, node.orelse), strict=True):
            self.branches = around + side
            values.append(self.read(operand))
        self.branches = around
        self.lose(*values)
        return apply(operator_form(node, 3), test, *values) or self.as_compiled(node.body, sides, values)

    def as_compiled(self, first: ast.AST, sides: tuple[tuple[Branch, ...], ...], values: list[Value]) -> Value:
        """The tile of that side of a constexpr `if` which was compiled, marked as holding there alone."""
        taken = 0 if self.seen.of(first) else 1
        value = values[taken]
        return with_trail(value, *sides[taken]) if sides[1] and isinstance(value, Tile) and value.shape else None

    def lose(self, *values: Value) -> None:
        """They go where this reader does not follow."""
        self.findings.escaped_wraps.update(
            wrap.node for each in values if isinstance(each, Tile) for wrap in each.wraps
        )

    def subscript(self, node: ast.Subscript) -> Value:
        owner = self.read(node.value)
        if isinstance(owner, Index | Mask) and owner.shape:
            items = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            kinds = [ast.unparse(item) for item in items]
            if set(kinds) - {":", "None"} or kinds.count(":") > len(owner.shape) or len(kinds) > len(LANES) // 2:
                return None
            old = iter(range(len(owner.shape)))
            return with_axes(owner, [*(next(old) if kind == ":" else None for kind in kinds), *old])
        index = self.read(node.slice)
        number = scalar_of(index)
        if isinstance(owner, tuple) and number is not None and not number.atoms:
            return owner[number.leading] if -len(owner) <= number.leading < len(owner) else None
        return apply("{0}[{1}]", owner, index)

    def attribute(self, owner: Value, name: str) -> Value:
        if name == "T" and isinstance(owner, Index | Mask) and len(owner.shape) == 2:
            return with_axes(owner, [1, 0])
        return apply("{0}." + name, owner)


@functools.cache
def global_named(_path: str, name: str) -> Polynomial:
    return Polynomial.of(Atom(name, age=0))
