"""Finds the accesses that the engine has named in a kernel's source, and lists the edits of one kind for each."""

import ast
import functools
from collections import defaultdict

from . import indices
from .compiler import Observations
from .descriptors import Rewrite
from .expressions import Findings
from .files import Refusal
from .indices import Complaint, Edit
from .patch import Patch
from .polynomial import Atom
from .rebuild import Function
from .rewrites import add_rewrites, rewrite
from .statements import read_function
from .values import Access, Index, View

Site = tuple[str, int, int]


def pointers_in(access: Access) -> set[Atom]:
    value = access.values.get("pointer")
    if not isinstance(value, Index | View):
        return set()
    return {atom for atom in (value.base if isinstance(value, View) else value.polynomial).atoms if atom.is_pointer}


def is_through_descriptor(node: ast.AST, function: Function) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name(owner), "load" | "store")):
            return owner not in function.names
    return False


def is_fallback(access: Access) -> bool:
    """Of an earlier edit, or of the author's own descriptor."""
    function, inner = access.place.function, access.call
    for outer in function.file.between(access.call, function.node):
        if isinstance(outer, ast.If | ast.IfExp):
            body, orelse = (side if isinstance(side, list) else [side] for side in (outer.body, outer.orelse))
            has_descriptor = any(is_through_descriptor(node, function) for each in body for node in ast.walk(each))
            if inner in orelse and (has_descriptor or ast.unparse(outer.test).endswith("% 4 == 0")):
                return True
        inner = outer  # type: ignore[assignment]
    return False


class Proposer:
    def __init__(self, seen: Observations) -> None:
        self.seen = seen
        self.findings: dict[ast.AST, Findings] = {}
        # Each access as its own function has it, and as each call of that does.
        self.readings: dict[Site, list[Access]] = defaultdict(list)
        for node, function in seen.functions.items():
            self.findings[node] = read_function(function, seen)
            for access in self.findings[node].accesses:
                file = access.place.function.file
                if len(access.callers) <= 1 and seen.of(access.call) and not is_fallback(access):
                    line, column = file.position(access.call)
                    self.readings[file.path, line, column].append(access)

    def is_called_in_loop(self, function: Function, callees: tuple[ast.AST, ...] = ()) -> bool:
        calls = [site for each in self.findings.values() for site in each.calls if site.callee.node is function.node]
        return function.node not in callees and any(
            any(not loop.is_unrolled for loop in site.place.loops)
            or self.is_called_in_loop(site.place.function, (*callees, function.node))
            for site in calls
        )

    def root_of(self, access: Access) -> Function:
        return access.callers[0].place.function if access.callers else access.place.function

    def reads_own_stores(self, access: Access) -> bool:
        """On NVIDIA's GPUs a descriptor's copies are not ordered with other accesses to the same memory."""
        accesses = self.findings[self.root_of(access).node].accesses
        sharing = [each.is_store for each in accesses if pointers_in(each) & pointers_in(access)]
        return sharing != sorted(sharing)

    def rewrite(self, patch: Patch, access: Access, *, wants_descriptor: bool) -> Rewrite:
        if wants_descriptor and self.is_called_in_loop(self.root_of(access)):
            raise Refusal("in-loop")
        if wants_descriptor and self.reads_own_stores(access):
            raise Refusal("reads-own-stores")
        return rewrite(patch, access, self.seen, wants_descriptor=wants_descriptor)

    def add_descriptor(self, readings: list[Access], patch: Patch, *, wants_descriptor: bool, ports: bool) -> None:
        """From the access's own function if that will do, and else from those that call it."""
        refusal, rewrites = Refusal("address"), []
        for access in sorted(readings, key=lambda each: len(each.callers)):
            is_compiled = all(self.seen.of(site.call) for site in access.callers)
            if not (isinstance(access.values["pointer"], View) if ports else is_compiled):
                continue
            try:
                rewrites.append(self.rewrite(patch, access, wants_descriptor=wants_descriptor))
            except Refusal as error:
                refusal = error
            if rewrites and not access.callers:
                break
        if not rewrites:
            raise refusal
        first = rewrites[0]
        alike = [each for each in rewrites if (each.choice, [*each.arguments]) == (first.choice, [*first.arguments])]
        if ports and first.access.callers:
            self.require_all_callers(alike, patch)
        add_rewrites(patch, alike)

    def require_all_callers(self, rewrites: list[Rewrite], patch: Patch) -> None:
        """A ported helper has no block pointer to fall back on."""
        function = rewrites[0].access.place.function
        uses = {node for node in ast.walk(function.file.tree) if getattr(node, "id", None) == function.node.name}
        if uses != {each.access.callers[0].call.func for each in rewrites}:
            raise Refusal("other-callers")
        patch.private.add(function.node)

    def last_line(self, site: Site) -> int:
        """Of its call, before any edit."""
        ends = (each.place.function.file.last_line(each.call) for each in self.readings.get(site, []))
        return max(site[1], next(ends, 0))

    def edits(self, kind: str, site: Site, complaint: Complaint) -> list[Edit]:
        """Alternatives, the smallest first. None if this kind is not for this access."""
        readings = self.readings.get(site, [])
        own = next((access for access in readings if not access.callers), None)
        if not own or "pointer" not in own.nodes:
            return []
        is_block_pointer = any(each.type == "block-pointer" for each in self.seen.of(own.nodes["pointer"]))
        is_ours = is_through_descriptor(own.call, own.place.function) and not isinstance(own.values["pointer"], View)
        descriptor = functools.partial(self.add_descriptor, readings, ports=is_block_pointer)
        if is_block_pointer:
            return [functools.partial(descriptor, wants_descriptor=each) for each in (True, False) if kind == "port"]
        match kind:
            case "widen":
                return indices.widenings(max(readings, key=lambda each: len(each.callers)), complaint, self.seen)
            case "align":
                return indices.alignments(own, complaint, self.seen)
            case "unwrap":
                return indices.unwrappings(own, self.findings[own.place.function.node], self.seen)
            case "descriptor" if not is_ours:
                return [functools.partial(descriptor, wants_descriptor=True)]
        return []


def refusal_of(edit: Edit) -> str | None:
    try:
        edit(Patch())
    except Refusal as refusal:
        return str(refusal)
    return None
