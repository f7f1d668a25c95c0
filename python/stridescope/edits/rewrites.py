"""Finds the first way in which descriptors.py can rewrite an access, and adds that to a patch."""

import ast
import itertools
import re
from dataclasses import replace

from .compiler import Observations
from .descriptors import Rewrite, Rewriter, homes_of
from .files import Refusal
from .patch import Choice, Patch
from .shadowed import Keeper
from .values import Access, View


def rewrite(patch: Patch, access: Access, seen: Observations, *, wants_descriptor: bool) -> Rewrite:
    outer = access.callers[-1].place if access.callers else access.place
    ways = itertools.product((None, Keeper(patch)), homes_of(outer), (True, False))
    refusal = Refusal()
    for keeper, home, is_eager in ways:
        rewriter = Rewriter(patch, access, seen, keeper)
        view = access.values["pointer"]
        try:
            if wants_descriptor:
                rewriter.use_descriptor(home, is_eager=is_eager)
            if isinstance(view, View) and not view.is_descriptor:
                rewriter.use_pointers(view)
            done = rewriter.rewrite
            lines = [*done.choice.prelude, done.choice.condition, *done.choice.slow_prelude, *done.arguments.values()]
            lines += done.making.lines if done.making else ()
            return replace(done, kept=keeper.used_in(" ".join(lines)) if keeper else [])
        except Refusal as error:
            refusal = error
    raise refusal


def add_rewrites(patch: Patch, rewrites: list[Rewrite]) -> None:
    """They have the same choice, and there is one for each call that is to pass what that needs."""
    first = rewrites[0]
    function = first.access.place.function
    patch.choose(first.access, with_named_counter(patch, first.access, first.choice))
    for name in first.arguments:
        patch.append_item(function, function.node, f"{name}=None")
    for each in rewrites:
        for making in filter(None, [*each.kept, each.making]):
            patch.make(making)
        for name, text in each.arguments.items():
            site = each.access.callers[-1]
            patch.append_item(site.place.function, site.call, f"{name}={text}")


def with_named_counter(patch: Patch, access: Access, choice: Choice) -> Choice:
    """A loop variable called `_` gets a name once it is used."""
    function, binding = access.place.function, access.place.scope.get("_")
    loop = binding.statement if binding else None
    names = (node for node in ast.walk(function.node) if isinstance(node, ast.Name))
    is_read = any(node.id == "_" and isinstance(node.ctx, ast.Load) for node in names)
    blank = re.compile(r"\b_\b")
    if not isinstance(loop, ast.For) or is_read or not blank.search(repr(choice)):
        return choice
    name = patch.name(function, "step", loop)
    patch.replace(function, function.file.span(loop.target), name)
    return replace(
        choice,
        prelude=tuple(blank.sub(name, line) for line in choice.prelude),
        condition=blank.sub(name, choice.condition),
        slow_prelude=tuple(blank.sub(name, line) for line in choice.slow_prelude),
    )
