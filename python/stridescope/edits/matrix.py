"""Splits the address and the mask of a tile into the fields of a descriptor that can be made before the loops.

The address stays base + sum((offset + lane) * stride), whichever terms go where. So the choice decides how often the
descriptor is used, and never what is loaded.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from .expressions import as_mask
from .files import Refusal
from .polynomial import ONE, ZERO, Atom, Polynomial, computed, product, total
from .speller import Speller, is_pointer
from .values import Access, Index, Loop, Mask, Stair, View, has_lanes, lanes_of, made_from

MOST_AXES = 5
ANY_HEIGHT = computed("2**24")  # locate_tile keeps every tile within this


@dataclass
class Axis:
    size: Polynomial
    stride: Polynomial
    offset: Polynomial = ZERO
    extent: Polynomial | None = None
    repeats: Polynomial = ONE  # how many lanes in a row have each element; `size` counts those as one


@dataclass
class Matrix:
    base: Polynomial
    axes: list[Axis]  # the contiguous one last
    is_transposed: bool = False
    added_axes: int = 0  # of one lane each, in front, along which the base moves in loops
    rooms: list[Polynomial] = field(default_factory=list)  # the descriptor does for a tile only if these are positive


def checked_axes(access: Access, view: View) -> list[int]:
    if view.is_descriptor:
        return list(range(len(view.shape)))
    try:
        axes = ast.literal_eval(access.nodes.get("boundary_check", "()"))
    except ValueError:
        raise Refusal("options") from None
    return [axes] if isinstance(axes, int) else list(axes or ())


def address_and_mask(access: Access) -> tuple[Index, Mask]:
    pointer = access.values.get("pointer")
    if isinstance(pointer, View):
        indices = [offset + lane for offset, lane in zip(pointer.offsets, lanes_of(len(pointer.shape)), strict=True)]
        address = pointer.base + total(index * stride for index, stride in zip(indices, pointer.strides, strict=True))
        checked = checked_axes(access, pointer)
        rooms = [room for axis in checked for room in (pointer.sizes[axis] - indices[axis], indices[axis] + 1)]
        return made_from(Index(address), pointer), Mask(tuple(rooms))
    if not isinstance(pointer, Index):
        raise Refusal("address")
    has_mask = "mask" in access.nodes and ast.unparse(access.nodes["mask"]) != "None"
    mask = as_mask(access.values["mask"]) if has_mask else Mask()
    if not mask:
        raise Refusal("mask")
    return made_from(pointer, mask), mask


class Splitter:
    def __init__(self, maker: Speller, loops: tuple[Loop, ...], *, is_eager: bool) -> None:
        self.maker = maker
        self.loops = loops
        self.is_eager = is_eager  # to make an offset also of what could stay in the base, as an author would
        self.base = ZERO

    def is_moving(self, atom: Atom) -> bool:
        return atom.age > self.maker.place.time and not self.maker.can_spell(Polynomial.of(atom))

    def moves(self, polynomial: Polynomial) -> bool:
        return any(self.is_moving(atom) for atom in polynomial.atoms)

    def move(self, axis: Axis, offset: Polynomial) -> None:
        axis.offset += offset
        self.base -= offset * axis.stride

    def split(self, address: Index, mask: Mask, *, is_narrow: bool) -> Matrix:
        """`is_narrow`: a row of the tile is too short to be a row of a descriptor."""
        lanes = lanes_of(len(address.shape))
        self.base = address.polynomial.where(lambda term: not has_lanes(term))
        axes = [axis_of(address.polynomial.quotient(lane), n) for lane, n in zip(lanes, address.shape, strict=True)]
        if len(axes) < 2 or any(not axis.stride or has_lanes(axis.stride) for axis in axes):
            raise Refusal("address")
        if any(self.moves(axis.stride) for axis in axes):
            raise Refusal("in-loop")

        wrap_rooms = [room for wrap in address.wraps for room in wrap.rooms]
        rooms = list(dict.fromkeys([*mask.rooms, *wrap_rooms]))
        for axis, lane in zip(axes, lanes, strict=True):
            bound = next((room for room in rooms if self.take_bound(axis, room + lane)), None)
            # A descriptor pads where a mask does, but does not wrap; and locate_tile tests for a negative offset.
            kept = [axis.offset + lane + 1 if axis.repeats == 1 else None, bound if bound in mask.rooms else None]
            rooms = [room for room in rooms if room not in kept]
        matrix = Matrix(ZERO, axes, rooms=[least_of(room, address.shape) for room in rooms])

        matrix.is_transposed = len(axes) == 2 and unit_likelihood(axes[0].stride) > unit_likelihood(axes[1].stride)
        if matrix.is_transposed:
            axes.reverse()
        self.take_moving_terms(matrix)
        self.choose_extents(matrix, is_narrow=is_narrow)
        matrix.base = self.base
        return matrix

    def take_bound(self, axis: Axis, room: Polynomial) -> bool:
        """For the mask `lane < room`."""
        if has_lanes(room) or axis.repeats != 1:
            return False
        in_address = (-room).where(lambda term: self.base.includes(term * axis.stride))
        offset = in_address if self.is_eager else in_address.where(self.moves)
        if self.moves(room + offset):
            return False
        self.move(axis, offset)
        axis.extent = room + offset
        return True

    def take_multiples(self, axis: Axis) -> None:
        self.move(axis, self.base.where(self.moves).quotient(axis.stride))
        if self.is_eager:
            self.move(axis, self.maker.unsaid_part(self.base).quotient(axis.stride))

    def take_moving_terms(self, matrix: Matrix) -> None:
        """A bound would have to move along with the offset, so only an axis without one takes more."""
        *rows, columns = matrix.axes
        steps: dict[Polynomial, Polynomial] = defaultdict(Polynomial)
        for term in self.base.where(self.moves):
            count = product(atom for atom in term.atoms if self.is_moving(atom))
            if is_pointer(count):
                raise Refusal("in-loop")
            steps[count] += term.quotient(count)
        for count, step in steps.items():
            if columns.extent is None and step in (columns.stride, columns.stride * columns.size):
                self.move(columns, count * step.quotient(columns.stride))
        for axis in rows:
            if axis.extent is None:
                self.take_multiples(axis)
        for count, step in steps.items():
            if self.base.includes(count * step):
                axis = Axis(ONE, step if step.leading > 0 else -step, extent=ANY_HEIGHT)
                self.take_multiples(axis)
                matrix.axes.insert(0, axis)
                matrix.added_axes += 1
        if len(matrix.axes) > MOST_AXES or self.moves(self.base):
            raise Refusal("in-loop")

    def choose_extents(self, matrix: Matrix, *, is_narrow: bool) -> None:
        """Of the axes that have no bound."""
        *rows, columns = matrix.axes
        for axis in rows:
            if axis.extent is None:
                axis.extent = self.reach(axis) or ANY_HEIGHT
        if columns.extent is None and not is_narrow:
            columns.extent = self.reach(columns)
        if columns.extent is None:
            columns.extent = rows[-1].stride
            matrix.rooms.append(columns.extent - columns.offset - columns.size + 1)

    def reach(self, axis: Axis) -> Polynomial | None:
        """Where its last tile ends, if that can be said before the loops."""
        moving = axis.offset.where(self.moves)
        counts = [loop.trips for loop in self.loops if moving == axis.size * loop.iteration] if moving else [ONE]
        if not counts or counts[0] is None:
            return None
        end = axis.offset - moving + counts[0] * axis.size
        return end if self.maker.can_spell(end) else None


def unit_likelihood(stride: Polynomial) -> int:
    if stride == 1:
        return 2
    return int(len(stride) == stride.leading == 1 and all(atom.may_be_one for atom in stride.atoms))


def axis_of(stride: Polynomial, size: Polynomial) -> Axis:
    stairs = {atom for atom in stride.atoms if isinstance(atom, Stair)}
    if not stairs:
        return Axis(size, stride)
    stair = stairs.pop()
    if stairs or stride.quotient(stair) * stair != stride:
        raise Refusal("address")
    return Axis(computed("{0} // {1}", size, stair.length), stride.quotient(stair), repeats=stair.length)


def least_of(room: Polynomial, shape: tuple[Polynomial, ...]) -> Polynomial:
    """Over all lanes of the tile."""
    lanes = lanes_of(len(shape))
    slopes = [room.quotient(lane) for lane in lanes]
    if any(slope.atoms for slope in slopes):
        raise Refusal("mask")
    corner = (size - 1 if slope.leading < 0 else ZERO for size, slope in zip(shape, slopes, strict=True))
    return room.substituted(dict(zip(lanes, corner, strict=True)))
