"""The edit that moves a tile through a descriptor where one will do, and the port of a block pointer.

    a_desc = make_descriptor(a_ptr, [M, K], [lda, 1], [BM, BK])
    for k in range(0, K, BK):
        a_fits, a_at = locate_tile(a_desc, [pid * BM, k])
        if BK >= 16 and a_fits:
            a = a_desc.load(a_at)
        else:
            a = tl.load(a_tile, mask=..., other=0.0)

Where a helper is handed its pointers, or is called in a loop, its caller makes the descriptor and passes it.
"""

import ast
import functools
import re
from dataclasses import dataclass, field, replace

from .compiler import Observations, Sample
from .files import Refusal
from .matrix import Matrix, Splitter, address_and_mask, checked_axes
from .patch import VALUE, Choice, Making, Patch, call_lines, is_conditional, under
from .polynomial import ZERO, Polynomial, computed
from .shadowed import Keeper
from .speller import Speller
from .values import Access, Branch, Place, Precedence, View

SAFE_BLOCK_WIDTH = 16  # elements, which have a descriptor's least 16 bytes whatever their type
LEAST_ROW_BITS = 64 * 8
KEPT_OPTIONS = ("cache_modifier", "eviction_policy", "volatile")
PADDINGS = {"''": "", "None": "", "'zero'": ", other=0.0", "'nan'": ', other=float("nan")'}


@dataclass
class Rewrite:
    access: Access
    choice: Choice = field(default_factory=Choice)
    making: Making | None = None  # of the descriptor
    kept: list[Making] = field(default_factory=list)
    arguments: dict[str, str] = field(default_factory=dict)  # that the caller must add


def stem_of(address: Polynomial) -> str:
    name = next((atom.name for atom in address.atoms if atom.is_pointer and atom.name), "tile")
    return re.sub(r"(?i)^(p|ptr)_|_?(ptrs?|pointer|base)$", "", name).lower().strip("_") or "tile"


def as_list(items: list[str]) -> str:
    return f"[{', '.join(items)}]"


def homes_of(place: Place) -> list[Place]:
    """Triton cannot pipeline a loop that makes a descriptor. One that it unrolls is no loop."""
    real = [loop.place for loop in place.loops if not loop.is_unrolled]
    return [loop.place for loop in place.loops[:1] if loop.is_unrolled] + [[*real, place][0]]


def wide_enough(speller: Speller, element_type: str, size: Polynomial, recorded: int) -> list[str]:
    """Triton refuses to compile a narrower block, so this test must be a constexpr."""
    if not size.atoms and size.leading >= SAFE_BLOCK_WIDTH:
        return []
    width = speller.spell(size, is_static=True)
    if recorded >= SAFE_BLOCK_WIDTH:
        return [f"{width.within(Precedence.SUM)} >= {SAFE_BLOCK_WIDTH}"]
    return [f"{width.within(Precedence.PRODUCT)} * {element_type}.primitive_bitwidth >= 128"]


class Rewriter:
    """For one access, as seen from its own function or from one call of that."""

    def __init__(self, patch: Patch, access: Access, seen: Observations, keeper: Keeper | None) -> None:
        self.patch = patch
        self.keeper = keeper
        self.access = access
        self.seen = seen
        self.function = access.place.function
        self.site = access.callers[-1] if access.callers else None
        self.address, self.mask = address_and_mask(access)
        self.loops = (self.site.place.loops if self.site else ()) + access.place.loops
        self.trail = self.address.trail.union(*(loop.trail for loop in self.loops))
        self.stem = stem_of(self.address.polynomial)
        self.tl = patch.preamble(self.function).language
        self.here = self.speller_at(access.place)
        self.rewrite = Rewrite(access)

    def speller_at(self, place: Place) -> Speller:
        speller = Speller(place, self.trail, self.patch.preamble(place.function).language)
        if self.keeper:
            self.keeper.offer(speller, self.trail)
        return speller

    def name(self, suffix: str, key: object = None) -> str:
        return self.patch.name(self.function, f"{self.stem}_{suffix}", key or self.access.call)

    def passed(self, suffix: str, text: str) -> str:
        name = self.name(suffix, (self.access.call, len(self.rewrite.arguments)))
        self.rewrite.arguments[name] = text
        return name

    def say(self, polynomials: list[Polynomial], suffix: str, **manner: bool) -> list[str]:
        """At the access. The terms that only the caller has words for are passed, in one argument."""
        can_spell = functools.partial(self.here.can_spell, is_static=manner.get("is_static", False))
        known = [each if can_spell(each) else each.where(can_spell) for each in polynomials]
        texts = [self.here.spell(each, **manner).text for each in known]
        if known == polynomials:
            return texts
        if not self.site:
            raise Refusal("names")
        there = self.speller_at(self.site.place)
        rests = [whole - part for whole, part in zip(polynomials, known, strict=True)]
        said = [there.spell(rest, **manner).text for rest in rests if rest]
        name = self.passed(suffix, as_list(said) if len(said) > 1 else said[0])
        for place, index in enumerate(index for index, rest in enumerate(rests) if rest):
            item = f"{name}[{place}]" if len(said) > 1 else name
            own = self.here.spell(known[index], **manner).within(Precedence.PRODUCT)
            texts[index] = f"{item} + {own}" if known[index] else item
        return texts

    def say_fixed(self, items: list[Polynomial | None], suffix: str, **manner: bool) -> str:
        """A list that the caller passes whole, if there is a caller, so that the helper is the same for every call."""
        speller = self.speller_at(self.site.place) if self.site else self.here
        text = as_list(["None" if item is None else speller.spell(item, **manner).text for item in items])
        return self.passed(suffix, text) if self.site else text

    def say_positive(self, room: Polynomial) -> str:
        is_inclusive = room.where(lambda term: not term.atoms).leading > 0
        room -= is_inclusive
        low, high = self.say([-room.where(lambda t: t.leading < 0), room.where(lambda t: t.leading > 0)], "limits")
        return f"{low} {'<=' if is_inclusive else '<'} {high}"

    def say_flag(self, flag: Polynomial) -> str:
        if self.here.can_spell(flag):
            return f"({text})" if re.search(r" (or|if) ", text := self.here.spell(flag).text) else text
        return self.say([flag], "live")[0]

    def samples(self) -> list[Sample]:
        """Those that have the tile's shape."""
        nodes = [self.access.call, self.access.nodes["pointer"], self.access.nodes.get("value")]
        found = ([each for each in self.seen.of(node) if len(each.shape) == len(self.address.shape)] for node in nodes)
        return next(filter(None, found), [])

    def assumed_branches(self) -> list[Branch]:
        """The sides of constexpr `if`s on which alone the address is what it was read as."""
        place = self.access.place
        known = {branch.text for branch in place.branches}
        branches = sorted((each for each in self.trail if isinstance(each, Branch)), key=lambda each: each.test.serial)
        return [each for each in branches if not (each.text in known and each.test.holds_in(place.scope))]

    def make(self, home: Place, matrix: Matrix, width: int) -> str:
        """Writes the making of the descriptor, and returns its name at the access."""
        maker, outer = self.speller_at(home), self.site.place if self.site else self.access.place
        extents, strides = [axis.extent or ZERO for axis in matrix.axes], [axis.stride for axis in matrix.axes]
        sizes = [axis.size for axis in matrix.axes]
        base = maker.spell(matrix.base, is_address=True)
        lists = [as_list([maker.spell(each).text for each in items]) for items in (extents, strides)]
        lists.append(as_list([maker.spell(size, is_static=True).text for size in sizes]))

        # What is compiled only under some constexprs may be None under others.
        branches = dict.fromkeys([*outer.branches, *self.access.place.branches, *self.assumed_branches()])
        inner = [branch for branch in branches if branch not in home.branches]
        guards = [branch.text for branch in inner if branch.test.holds_in(home.scope)]
        if len(guards) < len(inner):
            roots = [Polynomial.of(atom) for atom in matrix.base.atoms if atom.is_pointer]
            guards += [f"{maker.spell(root).text} is not None" for root in roots if maker.can_spell(root)]
        if self.site:
            guards += wide_enough(maker, f"{base.within(Precedence.PRIMARY)}.dtype.element_ty", sizes[-1], width)
        guards = list(dict.fromkeys(guards + self.whole_stairs(maker, matrix)))

        block = home.function.file.block_of(home.statement)[0]
        key = (block, not self.site, *guards, matrix.base, *extents, *strides, *sizes)
        name = self.patch.name(home.function, f"{self.stem}_desc", key)
        helper = self.patch.preamble(home.function).helper("make_descriptor")
        ending = f" if {' and '.join(guards)} else None" if self.site and guards else ""
        lines = call_lines(home, f"{name} = {helper}", [base.text, *lists], ending)
        self.rewrite.making = Making(name, home, lines if self.site else under(guards, lines))
        return self.passed("desc", name) if self.site else name

    def use_descriptor(self, home: Place, *, is_eager: bool) -> None:
        bits = min((each.pointee_bits for each in self.seen.of(self.access.nodes["pointer"])), default=0)
        if 0 < bits < 8 or ast.unparse(self.access.nodes.get("volatile", ast.Constant(False))) != "False":
            raise Refusal("options")
        splitter = Splitter(self.speller_at(home), self.loops, is_eager=is_eager)
        matrix = splitter.split(self.address, self.mask, is_narrow=False)
        width = min((each.shape[0 if matrix.is_transposed else -1] for each in self.samples()), default=0)
        if 0 < width * bits < LEAST_ROW_BITS:
            matrix = splitter.split(self.address, self.mask, is_narrow=True)
        descriptor = self.make(home, matrix, width)

        statics = [f"{descriptor} is not None"] if self.site else self.whole_stairs(self.here, matrix)
        for branch in self.assumed_branches():
            if branch.test.holds_in(self.access.place.scope):
                statics.append(branch.text)
            elif not (self.site and branch.test.holds_in(home.scope)):
                raise Refusal("names")
        place = self.access.place
        in_expression = [branch.text for branch in place.branches if branch.test.serial > place.time]
        fits, at = self.name("fits", descriptor), self.name("at", descriptor)
        helper = self.patch.preamble(self.function).helper("locate_tile")
        offsets = as_list(self.say([axis.offset for axis in matrix.axes], "start"))
        locating = call_lines(place, f"{fits}, {at} = {helper}", [descriptor, offsets])

        tests = list(statics)
        if not self.site:
            tests += wide_enough(self.here, f"{descriptor}.dtype", matrix.axes[-1].size, width)
        tests.append(fits)
        tests += [self.say_positive(room) for room in matrix.rooms if room.atoms or room.leading <= 0]
        tests += [self.say_flag(flag) for flag in self.mask.flags]
        fast = self.store(descriptor, at, matrix) if self.access.is_store else self.load(descriptor, at, matrix)
        condition = " and ".join(dict.fromkeys(tests))
        self.rewrite.choice = Choice(under(in_expression + statics, locating), condition, fast, stem=self.stem)

    def whole_stairs(self, speller: Speller, matrix: Matrix) -> list[str]:
        """The constexpr test that repeated rows need. Only the rows of a loaded matrix may repeat."""
        repeated = [axis for axis in matrix.axes if axis.repeats != 1]
        if not repeated:
            return []
        if self.access.is_store or len(self.address.shape) > 2 or repeated != [matrix.axes[-2]]:
            raise Refusal("address")
        size = self.address.shape[matrix.is_transposed]
        test = speller.spell(computed("{0} % {1} == 0", size, repeated[0].repeats), is_static=True)
        if not test.is_static:
            raise Refusal("address")
        return [test.text]

    def load(self, descriptor: str, at: str, matrix: Matrix) -> str:
        text = f"{descriptor}.load({at})"
        if matrix.added_axes:
            text += f".reshape({descriptor}.block_shape[{matrix.added_axes}:])"
        rows, columns = matrix.axes[-2:]
        if rows.repeats != 1:
            sizes = [rows.size, rows.repeats, columns.size, self.address.shape[matrix.is_transposed]]
            *split, height = self.say(sizes, "block", is_static=True)
            text += f"[:, None, :].broadcast_to({', '.join(split)}).reshape({height}, {split[-1]})"
        if matrix.is_transposed:
            text += ".T"
        mask, other = (self.access.nodes.get(name) for name in ("mask", "other"))
        if not mask or not other or ast.unparse(other) in ("0", "0.0", "None") or not self.mask.rooms:
            return text
        mask_text, other_text = map(self.function.file.on_one_line, (mask, other))
        return f"{self.tl}.where({mask_text}, {text}, {self.tl}.cast({other_text}, {descriptor}.dtype))"

    def store(self, descriptor: str, at: str, matrix: Matrix) -> str:
        values, value = self.seen.of(self.access.nodes["value"]), VALUE
        if any(not each.shape for each in values):
            return f"{descriptor}.store({at}, {self.tl}.full({descriptor}.block_shape, {value}, {descriptor}.dtype))"
        if any(len(each.shape) < len(self.address.shape) or 1 in each.shape for each in values):
            sizes = self.say(list(self.address.shape), "block", is_static=True)
            value = f"{self.tl}.broadcast_to({value}, {as_list(sizes)})"
        if matrix.is_transposed:
            value = f"{self.tl}.trans({value})"
        if matrix.added_axes:
            value = f"{self.tl}.reshape({value}, {descriptor}.block_shape)"
        return f"{descriptor}.store({at}, {value})"

    def use_pointers(self, view: View) -> None:
        """In the place of the block pointer."""
        nodes, file = self.access.nodes, self.function.file
        padding = PADDINGS.get(ast.unparse(nodes.get("padding_option", ast.Constant(""))))
        if padding is None or self.assumed_branches() or ("nan" in padding and self.rewrite.making):
            raise Refusal("options")
        checked = checked_axes(self.access, view)
        base = self.say([view.base], "base", is_address=True)[0]
        arguments = [
            base,
            self.say_fixed([size if axis in checked else None for axis, size in enumerate(view.sizes)], "shape"),
            self.say_fixed(list(view.strides), "strides"),
            as_list(self.say(list(view.offsets), "offsets")),
            self.say_fixed(list(view.shape), "block", is_static=True),
        ]
        pointers, mask = self.name("ptrs"), self.name("mask")
        helper = self.patch.preamble(self.function).helper("tile_pointers")
        lines = call_lines(self.access.place, f"{pointers}, {mask} = {helper}", arguments)
        if is_conditional(self.access):
            lines = under([branch.text for branch in self.access.place.branches], lines)

        options = f", mask={mask}{'' if self.access.is_store else padding}" if checked else ""
        options += "".join(f", {name}={file.on_one_line(nodes[name])}" for name in KEPT_OPTIONS if name in nodes)
        slow = f"store({pointers}, {VALUE}" if self.access.is_store else f"load({pointers}"
        root = base.split(" + ")[0] if base.split(" + ")[0].isidentifier() else f"({base})"
        types = [f"{ast.unparse(nodes['pointer'])}.{name}.element_ty" for name in ("dtype", "type")]
        asked = [node for node in ast.walk(self.access.place.statement) if isinstance(node, ast.Attribute)]
        self.rewrite.choice = replace(
            self.rewrite.choice,
            slow_prelude=lines,
            slow=f"{self.tl}.{slow}{options})",
            stem=self.stem,
            substitutes={node: f"{root}.dtype.element_ty" for node in asked if ast.unparse(node) in types},
        )
