"""Keeps a scalar whose name the kernel goes on to use for something else, as in `A = A + rows[:, None] * lda`."""

import ast
import re

from .patch import Making, Patch
from .speller import Speller
from .statements import assigned_in
from .values import Binding, Place, Spelling, Trail


def overwriter_of(binding: Binding, place: Place) -> ast.stmt | None:
    """The statement before which it can be kept for `place`."""
    file, body = place.function.file, place.function.node.body
    if not binding.is_parameter:
        if not isinstance(binding.statement, ast.Assign | ast.AugAssign):
            return None
        block = file.block_of(binding.statement)
        body = block[block.index(binding.statement) + 1 :]
    path = [place.statement, *file.ancestors(place.statement)]
    last = next((index for index, statement in enumerate(body) if statement in path), -1)
    return next((statement for statement in body[: last + 1] if binding.name in assigned_in([statement])), None)


class Keeper:
    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self.offered: dict[str, Making] = {}

    def offer(self, speller: Speller, trail: Trail) -> None:
        """Gives the speller a new name for each such scalar that it has no other words for."""
        place = speller.place
        names = (each for each in trail if isinstance(each, Spelling) and each.text.isidentifier())
        for spelling in sorted(names, key=lambda each: -each.serial):
            binding = spelling.needs.get(spelling.text)
            if not binding or binding.function is not place.function.node or speller.can_spell(spelling.polynomial):
                continue
            if statement := overwriter_of(binding, place):
                name = self.patch.name(place.function, f"{binding.name}_start", statement)
                before = Place(place.function, statement, {}, (), ())
                self.offered[name] = Making(name, before, (f"{name} = {binding.name}",))
                speller.spellings.append(Spelling(spelling.polynomial, name, is_wide=spelling.is_wide))

    def used_in(self, text: str) -> list[Making]:
        return [making for name, making in self.offered.items() if re.search(rf"\b{name}\b", text)]
