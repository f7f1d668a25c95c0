"""Reads the calls of triton.language that make indices, masks and views."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace

from .compiler import Observations
from .expressions import apply, wrapped
from .polynomial import ZERO, Polynomial
from .values import LANES, Index, Mask, Tile, Value, View, Wrap, made_from, scalar_of, with_axes


@dataclass
class Call:
    """A method's owner counts as its first argument."""

    node: ast.Call
    name: str
    nodes: dict[str, ast.expr]
    values: dict[str, Value]
    seen: Observations


def scalars_of(value: Value) -> list[Index] | None:
    if not isinstance(value, tuple):
        return None
    scalars = [item for item in value if isinstance(item, Index) and not item.shape]
    return scalars if len(scalars) == len(value) else None


def arange(call: Call) -> Value:
    start, end = call.values.get("start"), call.values.get("end")
    if not isinstance(start, Index) or not isinstance(end, Index):
        return None
    return made_from(Index(start.polynomial + LANES[0], shape=(end.polynomial - start.polynomial,)), start, end)


def hint(call: Call) -> Value:
    """One around a wrap is about the wrap, and goes when that does."""
    value = call.values.get("input")
    if not isinstance(value, Index):
        return None
    wraps = (replace(wrap, node=call.node) if wrap.node is call.nodes["input"] else wrap for wrap in value.wraps)
    return replace(value, wraps=tuple(wraps))


def cast(call: Call) -> Value:
    """Only one that keeps every value is seen through."""
    operands, results = call.seen.of(call.nodes.get("input")), call.seen.of(call.node)
    before, after = {each.type for each in operands}, {each.type for each in results}
    widens = after == {"int64"} and all(each.is_index for each in operands) and "pointer" not in before
    if (widens or before == after == {"int32"}) and "bitcast" not in call.nodes:
        return call.values["input"]
    return None


def expand_dims(call: Call) -> Value:
    tile, axis = call.values.get("input"), scalar_of(call.values.get("axis"))
    if not isinstance(tile, Index | Mask) or axis is None or axis.atoms:
        return None
    axes: list[int | None] = list(range(len(tile.shape)))
    axes.insert(axis.leading % (len(axes) + 1), None)
    return with_axes(tile, axes)


def broadcast_to(call: Call) -> Value:
    tile, sizes = call.values.get("input"), scalars_of(call.values.get("shape"))
    if not isinstance(tile, Index | Mask) or not sizes:
        return None
    return made_from(tile, Tile(shape=tuple(size.polynomial for size in sizes)), *sizes)


def trans(call: Call) -> Value:
    tile = call.values.get("input")
    is_plain = len(call.values) == 1
    return with_axes(tile, [1, 0]) if is_plain and isinstance(tile, Index | Mask) and len(tile.shape) == 2 else None


def clamp(call: Call) -> Value:
    is_least = call.name.startswith("min")
    if list(call.values) != ["x", "y"] or call.name in ("min", "max") and not isinstance(call.node.func, ast.Name):
        return None
    for inner, other in ("xy", "yx"):
        index, limit = call.values[inner], call.values[other]
        if isinstance(index, Index) and index.shape and isinstance(limit, Index) and not limit.shape:
            gap = limit.polynomial - index.polynomial
            return wrapped(index, Wrap(call.node, call.nodes[inner], ((gap if is_least else -gap) + 1,)), limit)
    return apply("{tl}.minimum({0}, {1})" if is_least else "{tl}.maximum({0}, {1})", *call.values.values())


def where(call: Call) -> Value:
    mask, index = call.values.get("condition"), call.values.get("x")
    if isinstance(mask, Mask) and not mask.flags and isinstance(index, Index) and mask.shape == index.shape:
        return wrapped(index, Wrap(call.node, call.nodes["x"], mask.rooms), mask)
    return apply("{tl}.where({0}, {1}, {2})", mask, index, call.values.get("y"))


def pure(call: Call) -> Value:
    blanks = ", ".join(f"{{{number}}}" for number in range(len(call.values)))
    return apply(f"{{tl}}.{call.name}({blanks})", *call.values.values())


def make_view(call: Call) -> Value:
    is_descriptor = call.name == "make_tensor_descriptor"
    base = call.values.get("base")
    lists = [scalars_of(call.values.get(name)) or [] for name in ("block_shape", "shape", "strides", "offsets")]
    if is_descriptor:
        lists[3] = [Index(ZERO)] * len(lists[0])
    if not isinstance(base, Index) or len({len(each) for each in lists}) > 1 or "padding_option" in call.nodes:
        return None
    block, sizes, strides, offsets = (tuple(item.polynomial for item in each) for each in lists)
    view = View(base.polynomial, sizes, strides, offsets, call.node, is_descriptor, shape=block)
    return made_from(view, base, *(item for each in lists for item in each)) if block else None


def advance(call: Call) -> Value:
    return advanced(call.values.get("base"), call.values.get("offsets"))


def advanced(view: Value, offsets: Value) -> View | None:
    steps = scalars_of(offsets)
    if not isinstance(view, View) or not steps or len(steps) != len(view.offsets):
        return None
    moved: tuple[Polynomial, ...] = tuple(old + step.polynomial for old, step in zip(view.offsets, steps, strict=True))
    return made_from(replace(view, offsets=moved), *steps)


# By Triton's name for a function: its parameters, and how to read it.
READERS: dict[str, tuple[str, Callable[[Call], Value]]] = {
    "arange": ("start end", arange),
    "multiple_of": ("input values", hint),
    "max_contiguous": ("input values", hint),
    "max_constancy": ("input values", hint),
    "to": ("input dtype", cast),
    "cast": ("input dtype", cast),
    "expand_dims": ("input axis", expand_dims),
    "broadcast_to": ("input shape", broadcast_to),
    "trans": ("input", trans),
    "minimum": ("x y", clamp),
    "maximum": ("x y", clamp),
    "min": ("x y", clamp),
    "max": ("x y", clamp),
    "where": ("condition x y", where),
    "program_id": ("axis", pure),
    "num_programs": ("axis", pure),
    "cdiv": ("x div", pure),
    "make_block_ptr": ("base shape strides offsets block_shape order", make_view),
    "make_tensor_descriptor": ("base shape strides block_shape padding_option", make_view),
    "advance": ("base offsets", advance),
}
