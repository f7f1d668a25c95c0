"""What an expression of a kernel stands for, for every value of its constexprs. None stands for anything else.

rows = pid * BM + tl.arange(0, BM)        Index(pid*BM + lane0, shape (BM,))
a + rows[:, None] * lda                   Index(a + pid*BM*lda + lane1*lda, shape (BM, 1))
rows < M                                  Mask(rooms (M - pid*BM - lane0,), shape (BM,))
"""

import ast
import enum
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .polynomial import ONE, Atom, Polynomial, now
from .rebuild import Function

# The position within a tile on each axis, from the last, as broadcasting counts them.
LANES = tuple(Atom(f"lane{axis}", age=0) for axis in range(8))
# A name for the contents of memory, which is bound anew wherever they may change.
MEMORY = "<memory>"


class Precedence(enum.IntEnum):
    LOOSE, SUM, PRODUCT, PRIMARY = range(4)


@dataclass(eq=False)
class Binding:
    """One assignment to a name."""

    value: "Value"
    name: str
    function: ast.FunctionDef
    is_static: bool = False  # a constexpr
    is_parameter: bool = False
    statement: ast.stmt | None = None
    scope: "Scope" = field(default_factory=dict)  # before that statement

    def __post_init__(self) -> None:
        self.atom = Atom(self.name)  # for a scalar of which no more is known


Scope = dict[str, Binding]


@dataclass(frozen=True, eq=False)
class Spelling:
    """The author's text for a scalar. It has that value wherever its names are bound as they were."""

    polynomial: Polynomial
    text: str
    precedence: Precedence = Precedence.PRIMARY
    needs: dict[str, Binding | None] = field(default_factory=dict)
    is_static: bool = False
    is_wide: bool = False
    serial: int = field(default_factory=now)

    def holds_in(self, scope: Scope) -> bool:
        return all(scope.get(name) is binding for name, binding in self.needs.items())

    def within(self, precedence: Precedence) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


@dataclass(frozen=True)
class Branch:
    """One side of an `if` on constexprs."""

    test: Spelling
    is_taken: bool

    @property
    def text(self) -> str:
        is_loose = any(word in self.test.text for word in (" or ", " if ", " and "))
        text = f"({self.test.text})" if is_loose else self.test.text
        return text if self.is_taken else f"not {text}"


# The spellings that went into a value, and the branches in which alone it is that value.
Trail = frozenset[Spelling | Branch]


@dataclass(frozen=True)
class Wrap:
    """A `%` or a clamp. It was read as `inner`, which it is where all its rooms are positive.

    A division has itself as `inner`, since there is nothing that it could be replaced with.
    """

    node: ast.expr
    inner: ast.expr
    rooms: tuple[Polynomial, ...]


@dataclass(frozen=True, kw_only=True)
class Tile:
    shape: tuple[Polynomial, ...] = ()
    wraps: tuple[Wrap, ...] = ()
    trail: Trail = field(default=frozenset(), compare=False)


@dataclass(frozen=True)
class Index(Tile):
    """Integers or pointers, or any scalar."""

    polynomial: Polynomial


@dataclass(frozen=True)
class Mask(Tile):
    """True where all rooms are positive and all flags, which are scalars, are true."""

    rooms: tuple[Polynomial, ...] = ()
    flags: tuple[Polynomial, ...] = ()


@dataclass(frozen=True)
class View(Tile):
    """A block pointer or a descriptor. Its `shape` is that of the block."""

    base: Polynomial
    sizes: tuple[Polynomial, ...]
    strides: tuple[Polynomial, ...]
    offsets: tuple[Polynomial, ...]
    maker: ast.Call
    is_descriptor: bool


Value = Tile | tuple["Value", ...] | None
SomeTile = TypeVar("SomeTile", bound=Tile)


def scalar_of(value: Value) -> Polynomial | None:
    return value.polynomial if isinstance(value, Index) and not value.shape else None


def has_lanes(polynomial: Polynomial) -> bool:
    return any(atom in LANES for atom in polynomial.atoms)


def lanes_of(rank: int) -> tuple[Atom, ...]:
    return LANES[:rank][::-1]


@dataclass(eq=False)
class Stair(Atom):
    """`lane * stair` stands for `lane // length`. It has no spelling, so it cannot get into an edit as a product."""

    length: Polynomial = ONE


def made_from(result: SomeTile, *operands: Tile) -> SomeTile:
    """With the shape, wraps and trail that broadcasting the operands adds."""
    tiles: list[Tile] = [result, *operands]
    columns = itertools.zip_longest(*(tile.shape[::-1] for tile in tiles), fillvalue=ONE)
    shape = tuple(next((size for size in sizes if size != 1), ONE) for sizes in columns)[::-1]
    wraps = tuple(dict.fromkeys(wrap for tile in tiles for wrap in tile.wraps))
    return replace(result, shape=shape, wraps=wraps, trail=frozenset().union(*(tile.trail for tile in tiles)))


def with_trail(tile: SomeTile, *more: Spelling | Branch) -> SomeTile:
    return replace(tile, trail=tile.trail.union(more))


def with_axes(tile: Index | Mask, axes: Sequence[int | None]) -> Index | Mask:
    """Axis i of the result is `axes[i]` of the tile, or a new one for None."""
    old, new = lanes_of(len(tile.shape)), lanes_of(len(axes))
    moves = {old[axis]: Polynomial.of(lane) for axis, lane in zip(axes, new, strict=True) if axis is not None}
    wraps = tuple(replace(wrap, rooms=tuple(room.substituted(moves) for room in wrap.rooms)) for wrap in tile.wraps)
    shape = tuple(ONE if axis is None else tile.shape[axis] for axis in axes)
    if isinstance(tile, Index):
        return replace(tile, shape=shape, wraps=wraps, polynomial=tile.polynomial.substituted(moves))
    return replace(tile, shape=shape, wraps=wraps, rooms=tuple(room.substituted(moves) for room in tile.rooms))


@dataclass(frozen=True, eq=False)
class Place:
    """Just before a statement."""

    function: Function
    statement: ast.stmt
    scope: Scope
    loops: tuple["Loop", ...]  # around it, outermost first
    branches: tuple[Branch, ...]  # likewise
    time: int = field(default_factory=now)


@dataclass(frozen=True, eq=False)
class Loop:
    place: Place
    iteration: Atom  # how many have finished
    trips: Polynomial | None  # how many there are, if there are any
    is_unrolled: bool
    trail: Trail


@dataclass(frozen=True, eq=False)
class CallSite:
    place: Place
    call: ast.Call
    callee: Function


@dataclass(frozen=True, eq=False)
class Access:
    place: Place
    call: ast.Call
    is_store: bool
    nodes: dict[str, ast.expr]  # its arguments, by Triton's names for them
    values: dict[str, Value]
    callers: tuple[CallSite, ...]  # outermost first
