"""Sums of products with integer coefficients, so that the terms of an address can be put in another order."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

now = itertools.count(1).__next__


@dataclass(eq=False)
class Atom:
    """A scalar that is no sum or product: an argument, a load, `a // b`."""

    name: str = ""
    form: str = ""  # how to compute it from its operands: "{0} // {1}"; empty if it cannot be computed again
    operands: tuple["Polynomial", ...] = ()
    age: int = field(default_factory=now)  # when its value came to be
    serial: int = field(default_factory=now)
    is_pointer: bool = False
    may_be_one: bool = False


Monomial = tuple[Atom, ...]


def monomial_of(atoms: Iterable[Atom]) -> Monomial:
    return tuple(sorted(atoms, key=lambda atom: atom.serial))


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        sums: Counter[Monomial] = Counter()
        for monomial, coefficient in terms:
            sums[monomial] += coefficient
        self.coefficients = {monomial: coefficient for monomial, coefficient in sums.items() if coefficient}

    @staticmethod
    def of(value: "Polynomial | Atom | int") -> "Polynomial":
        if isinstance(value, Polynomial):
            return value
        return Polynomial([((value,), 1) if isinstance(value, Atom) else ((), value)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial | int) and self.coefficients == Polynomial.of(other).coefficients

    def __hash__(self) -> int:
        return hash(frozenset(self.coefficients.items()))

    def __len__(self) -> int:
        return len(self.coefficients)

    def __iter__(self) -> Iterator["Polynomial"]:
        """Its terms."""
        return (Polynomial([term]) for term in self.coefficients.items())

    def __add__(self, other: "Polynomial | Atom | int") -> "Polynomial":
        return Polynomial([*self.coefficients.items(), *Polynomial.of(other).coefficients.items()])

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: "Polynomial | Atom | int") -> "Polynomial":
        return self + -Polynomial.of(other)

    def __mul__(self, other: "Polynomial | Atom | int") -> "Polynomial":
        pairs = itertools.product(self.coefficients.items(), Polynomial.of(other).coefficients.items())
        return Polynomial((monomial_of(a + b), m * n) for (a, m), (b, n) in pairs)

    @property
    def atoms(self) -> list[Atom]:
        """Each as often as it occurs."""
        return [atom for monomial in self.coefficients for atom in monomial]

    @property
    def leading(self) -> int:
        """The coefficient of its first term."""
        return next(iter(self.coefficients.values()), 0)

    @property
    def age(self) -> int:
        return max((atom.age for atom in self.atoms), default=0)

    def where(self, keeps: Callable[["Polynomial"], bool]) -> "Polynomial":
        return total(term for term in self if keeps(term))

    def includes(self, part: "Polynomial") -> bool:
        return part.coefficients.items() <= self.coefficients.items()

    def factors_of(self, part: "Polynomial") -> Iterator["Polynomial"]:
        """Each single term whose product with `part` is among these terms."""
        for divisor, divisor_coefficient in list(part.coefficients.items())[:1]:
            for monomial, coefficient in self.coefficients.items():
                rest = Counter(monomial)
                rest.subtract(divisor)
                if coefficient % divisor_coefficient == 0 and min(rest.values(), default=0) >= 0:
                    factor = Polynomial([(monomial_of(rest.elements()), coefficient // divisor_coefficient)])
                    if self.includes(part * factor):
                        yield factor

    def quotient(self, divisor: "Polynomial | Atom") -> "Polynomial":
        """Of those terms that it divides."""
        return total(self.factors_of(Polynomial.of(divisor)))

    def substituted(self, values: Mapping[Atom, "Polynomial"]) -> "Polynomial":
        return total(
            product(values.get(atom, atom) for atom in monomial) * coefficient
            for monomial, coefficient in self.coefficients.items()
        )


ZERO = Polynomial()
ONE = Polynomial.of(1)


def total(parts: Iterable[Polynomial]) -> Polynomial:
    return Polynomial(term for part in parts for term in part.coefficients.items())


def product(factors: Iterable[Polynomial | Atom]) -> Polynomial:
    return functools.reduce(Polynomial.__mul__, factors, ONE)


@functools.cache
def computed(form: str, *operands: Polynomial) -> Polynomial:
    """The same atom for the same computation."""
    return Polynomial.of(Atom(form=form, operands=operands, age=max((each.age for each in operands), default=0)))
