"""Says a polynomial again, as far as possible in the author's own expressions that still hold at a place."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from .files import Refusal
from .polynomial import ONE, ZERO, Atom, Polynomial
from .values import Loop, Place, Precedence, Spelling, Trail, scalar_of


def is_pointer(polynomial: Polynomial) -> bool:
    return any(atom.is_pointer for atom in polynomial.atoms)


def is_sign(polynomial: Polynomial) -> bool:
    return polynomial in (ONE, -ONE)


class Speller:
    def __init__(self, place: Place, trail: Trail, language: str) -> None:
        self.place = place
        self.language = language  # what the file calls triton.language
        found = [each for each in trail if isinstance(each, Spelling) and each.holds_in(place.scope)]
        for name, binding in place.scope.items():
            if binding.is_parameter and (polynomial := scalar_of(binding.value)):
                found.append(Spelling(polynomial, name, needs={name: binding}, is_static=binding.is_static))
        self.spellings = sorted((each for each in found if each.polynomial.atoms), key=lambda each: each.serial)
        for loop in place.loops:
            with suppress(Refusal):
                self.spellings += self.counts_of(loop)

    def counts_of(self, loop: Loop) -> list[Spelling]:
        """How far the loop has come, by its variable or else by another that it steps."""
        scope = self.place.scope
        target = getattr(loop.place.statement, "target", None)
        for name in sorted(scope, key=lambda name: not (isinstance(target, ast.Name) and name == target.id)):
            value = scalar_of(scope[name].value) or ZERO
            step = value.quotient(loop.iteration)
            start = value - step * loop.iteration
            if len(step) != 1 or is_pointer(value) or loop.iteration in (start + step).atoms:
                continue
            whole = distance = Spelling(value, name)
            if step.leading < 0:
                step = -step
                distance = Spelling(start - value, f"{self.spell(start).text} - {name}", Precedence.SUM)
            elif start:
                text = f"{name} - {self.spell(start).within(Precedence.PRODUCT)}"
                distance = Spelling(value - start, text, Precedence.SUM)
            if step == 1:
                return [whole, distance]
            count = f"{distance.within(Precedence.PRODUCT)} // {self.spell(step).within(Precedence.PRIMARY)}"
            return [whole, distance, Spelling(Polynomial.of(loop.iteration), count, Precedence.PRODUCT)]
        return []

    def can_spell(self, polynomial: Polynomial, *, is_static: bool = False) -> bool:
        with suppress(Refusal):
            return bool(self.spell(polynomial, is_static=is_static))
        return False

    def cover(self, polynomial: Polynomial, *, is_static: bool) -> Iterator[tuple[Spelling | None, Polynomial]]:
        """Spellings and what to multiply each by, largest first. Then the terms that are left, with None."""

        def merit(match: tuple[Spelling, Polynomial]) -> tuple[int, ...]:
            spelling, factor = match
            size = len(spelling.polynomial), is_sign(factor), len(spelling.polynomial.atoms), -abs(factor.leading)
            return *size, spelling.is_wide, spelling.text.isidentifier(), -len(spelling.text)

        usable = [each for each in self.spellings if each.is_static or not is_static]
        while matches := [(each, factor) for each in usable for factor in polynomial.factors_of(each.polynomial)]:
            spelling, factor = max(matches, key=merit)
            yield spelling, factor
            polynomial -= spelling.polynomial * factor
        for term in polynomial:
            yield None, term

    def unsaid_part(self, polynomial: Polynomial) -> Polynomial:
        """The terms that the author has no words for as they stand."""
        for spelling, factor in self.cover(polynomial, is_static=False):
            if spelling and is_sign(factor):
                polynomial -= spelling.polynomial * factor
        return polynomial

    def spell(self, polynomial: Polynomial, *, is_static: bool = False, is_address: bool = False) -> Spelling:
        parts = []
        for spelling, factor in self.cover(polynomial, is_static=is_static):
            factors = [spelling] if spelling else []
            size = factor if factor.leading > 0 else -factor
            factors += self.factors(size, is_static=is_static)
            parts.append((factor.leading < 0, self.product(factors, is_address=is_address)))
        parts.sort(key=lambda part: (not is_pointer(part[1].polynomial), part[0], not part[1].polynomial.atoms))
        if not parts:
            return Spelling(ZERO, "0", is_static=True)
        is_negative, first = parts[0]
        if len(parts) == 1 and not is_negative:
            return first
        text = "-" + first.within(Precedence.PRIMARY) if is_negative else first.within(Precedence.SUM)
        for is_negative, part in parts[1:]:
            text += (" - " if is_negative else " + ") + part.within(Precedence.PRODUCT)
        return Spelling(polynomial, text, Precedence.SUM, is_static=all(part.is_static for _, part in parts))

    def factors(self, term: Polynomial, *, is_static: bool) -> list[Spelling]:
        if not term.atoms:
            return [] if term == 1 else [Spelling(term, str(term.leading), is_static=True)]
        spelling, rest = next(self.cover(term, is_static=is_static))
        if not spelling or rest.leading < 0:
            atom = term.atoms[0]
            spelling, rest = self.compute(atom, is_static=is_static), term.quotient(atom)
        return [spelling, *self.factors(rest, is_static=is_static)]

    def compute(self, atom: Atom, *, is_static: bool) -> Spelling:
        if not atom.form:
            raise Refusal("names")
        operands = [self.spell(operand, is_static=is_static) for operand in atom.operands]
        is_call = atom.form.startswith("{tl}")
        texts = [operand.text if is_call else operand.within(Precedence.PRIMARY) for operand in operands]
        precedence = Precedence.PRIMARY if is_call or " " not in atom.form else Precedence.LOOSE
        is_known = not is_call and all(operand.is_static for operand in operands)
        return Spelling(Polynomial.of(atom), atom.form.format(*texts, tl=self.language), precedence, is_static=is_known)

    def product(self, factors: list[Spelling], *, is_address: bool) -> Spelling:
        """The author never formed it, so where it could overflow it is formed in 64 bits."""
        if len(factors) <= 1:
            return factors[0] if factors else Spelling(ONE, "1", is_static=True)
        factors.sort(key=lambda factor: (not factor.is_wide, factor.is_static))
        first, dynamic = factors[0], sum(not factor.is_static for factor in factors)
        text = first.within(Precedence.PRODUCT)
        if not first.is_wide and dynamic >= (1 if is_address else 2):
            text = self.widened(first)
        for factor in factors[1:]:
            text += " * " + factor.within(Precedence.PRIMARY if set("/%") & set(factor.text) else Precedence.PRODUCT)
        return Spelling(first.polynomial, text, Precedence.PRODUCT, is_static=not dynamic)

    def widened(self, spelling: Spelling) -> str:
        """An argument may be specialised to a constant, which has no `to`."""
        binding = self.place.scope.get(spelling.text)
        if binding and not binding.is_parameter and not binding.is_static:
            return f"{spelling.text}.to({self.language}.int64)"
        return f"{self.language}.cast({spelling.text}, {self.language}.int64)"
