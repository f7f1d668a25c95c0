"""The small edits, which widen, unwrap or align an index. Each function lists its edits, the smallest first."""

import ast
import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .compiler import Observations
from .expressions import Findings, precedence_of
from .files import Refusal, Text
from .patch import VALUE, Choice, Patch
from .polynomial import Polynomial
from .rebuild import Function
from .speller import Speller
from .values import Access, Index, Precedence, Scope, View, Wrap, has_lanes, with_axes

Edit = Callable[[Patch], None]
MOST_SINGLE_WIDENINGS = 6
# Calls that neither move a value to another lane nor store it.
LANE_BY_LANE = re.compile(
    "abs|arange|assume|cast|cdiv|clamp|erf|exp2?|float|fma|full|load|log2?|maximum|minimum|max_contiguous|multiple_of|"
    "program_id|(static_)?range|r?sqrt|sigmoid|static_assert|tanh|to|where|zeros"
)


@dataclass(frozen=True)
class Complaint:
    """What the engine has against an access."""

    reason: str  # a remark's code
    scalar: str  # the variable that it blames, if any
    line: int  # of the op that it blames


def feeding(function: Function, roots: list[ast.expr]) -> Iterator[ast.AST]:
    """Their nodes, and those of every assignment to a name in them, and so on."""
    assignments = [node for node in ast.walk(function.node) if isinstance(node, ast.Assign | ast.AugAssign)]
    waiting: list[ast.AST] = list(roots)
    while waiting:
        for node in ast.walk(waiting.pop()):
            yield node
            for assignment in list(assignments) if isinstance(node, ast.Name) else []:
                target = assignment.targets[0] if isinstance(assignment, ast.Assign) else assignment.target
                if vars(node)["id"] in (getattr(each, "id", None) for each in ast.walk(target)):
                    assignments.remove(assignment)
                    waiting.append(assignment.value)


def widen(function: Function, operand: ast.expr, patch: Patch) -> None:
    file, tl = function.file, patch.preamble(function).language
    start, end = file.span_with_parentheses(operand)
    parameters = {parameter.arg for parameter in function.node.args.args}
    # An argument may be specialised to a constant, which has no `to`.
    if all(each.id in parameters for each in ast.walk(operand) if isinstance(each, ast.Name)):
        start, end = file.span(operand)
        before, after = f"{tl}.cast(", f", {tl}.int64)"
    elif precedence_of(operand) == Precedence.PRIMARY or (start, end) != file.span(operand):
        before, after = "", f".to({tl}.int64)"
    else:
        before, after = "(", f").to({tl}.int64)"
    patch.replace(function, (start, start), Text.join(before).anchored(file.origin(operand)))
    patch.replace(function, (end, end), after)


def varying_operand(node: ast.BinOp, seen: Observations) -> ast.expr:
    return node.right if all(each.type == "constant" for each in seen.of(node.left)) else node.left


def starts_carried_index(function: Function, node: ast.AST, seen: Observations) -> bool:
    """A loop cannot change the type of a variable, so the one that it advances must start wide."""
    match function.file.parents.get(node):
        case ast.Assign([ast.Name(name)], value) as start if value is node:
            loops = (each for each in ast.walk(function.node) if isinstance(each, ast.For | ast.While))
            later = (each for loop in loops if loop.lineno > start.lineno for each in ast.walk(loop))
            stored = {each.id for each in later if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
            return name in stored and any(each.type == "int32" or type(each.number) is int for each in seen.of(node))
    return False


def together(edits: list[Edit]) -> Edit:
    def add_all(patch: Patch) -> None:
        for edit in edits:
            edit(patch)

    return add_all


def widenings(access: Access, complaint: Complaint, seen: Observations) -> list[Edit]:
    """One 32-bit product at a time, those on the blamed line first; then a sum or a start; then all of a kind."""
    roots = [(access.place.function, [access.nodes[name] for name in ("pointer", "mask") if name in access.nodes])]
    roots += [(site.place.function, site.call.args) for site in access.callers]
    found = {node: function for function, nodes in roots for node in feeding(function, nodes)}
    for function in seen.functions.values():
        operations = (node for node in ast.walk(function.node) if isinstance(node, ast.BinOp))
        found |= {node: function for node in operations if function.file.position(node)[0] == complaint.line}

    def narrow(kind: tuple[type, ...]) -> list[Edit]:
        nodes = [node for node in found if isinstance(node, ast.BinOp) and isinstance(node.op, kind)]
        nodes = [node for node in nodes if any(each.type == "int32" for each in seen.of(node))]
        # In `a * b * c` it is enough that `a` is wide.
        nodes = [node for node in nodes if node.left not in nodes]
        nodes.sort(key=lambda node: (found[node].file.position(node)[0] != complaint.line, -node.lineno))
        return [functools.partial(widen, found[node], varying_operand(node, seen)) for node in nodes]

    products, sums = narrow((ast.Mult, ast.LShift)), narrow((ast.Add, ast.Sub))
    starts: list[Edit] = [
        functools.partial(widen, function, node)
        for node, function in found.items()
        if isinstance(node, ast.expr) and starts_carried_index(function, node, seen)
    ]
    several = [edits for edits in (products, products + sums, starts) if len(edits) > 1]
    singles = (products + sums)[:MOST_SINGLE_WIDENINGS] + starts[:MOST_SINGLE_WIDENINGS]
    return singles + [together(edits) for edits in several]


def say_room(access: Access, wrap: Wrap, room: Polynomial, tl: str) -> str:
    """As a mask, by a variable that holds the index."""
    pointer = access.values["pointer"]
    assert isinstance(pointer, Index)
    speller, rank = Speller(access.place, pointer.trail, tl), len(pointer.shape)
    masks = []
    for name, binding in access.place.scope.items():
        index = binding.value
        if not isinstance(index, Index) or any(other.node is not wrap.node for other in index.wraps):
            continue
        views = {name: index} if len(index.shape) == rank else {}
        for axis in range(rank if len(index.shape) == 1 and not views else 0):
            turned = with_axes(index, [0 if each == axis else None for each in range(rank)])
            assert isinstance(turned, Index)
            views[f"{name}[{', '.join(':' if each == axis else 'None' for each in range(rank))}]"] = turned
        for text, view in views.items():
            if any(size not in (1, whole) for size, whole in zip(view.shape, pointer.shape, strict=True)):
                continue
            for operator, bound in (("<", room + view.polynomial), (">=", view.polynomial - room + 1)):
                if not has_lanes(bound) and speller.can_spell(bound):
                    masks.append((len(bound), f"{text} {operator} {speller.spell(bound).text}"))
    if not masks:
        raise Refusal("names")
    return min(masks, key=lambda mask: mask[0])[1]


def mask_wraps(access: Access, wraps: list[Wrap], patch: Patch, *, is_two_sided: bool) -> None:
    function, mask = access.place.function, access.nodes.get("mask")
    tl = patch.preamble(function).language
    rooms = [(wrap, room) for wrap in wraps for room in wrap.rooms[: None if is_two_sided else 1]]
    terms = [say_room(access, wrap, room, tl) for wrap, room in rooms]
    joined = " & ".join(f"({term})" for term in terms)
    if not mask:
        patch.append_item(function, access.call, f"mask={terms[0] if len(terms) == 1 else joined}")
    elif precedence_of(mask) == Precedence.PRIMARY or isinstance(getattr(mask, "op", None), ast.BitAnd):
        patch.replace(function, (function.file.span(mask)[0],) * 2, f"{joined} & ")
    else:
        start, end = function.file.span(mask)
        patch.replace(function, (start, start), f"{joined} & (")
        patch.replace(function, (end, end), ")")
    if "other" not in access.nodes:
        patch.append_item(function, access.call, "other=0.0")


def has_unchecked_use(seen: Observations) -> bool:
    """A mask changes the rows that wrapped. Only a check shows that to be harmless, and only of what was compiled."""
    nodes = (node for each in seen.functions.values() for line in each.node.body for node in ast.walk(line))
    names = (ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call) and not seen.of(node))
    return not all(LANE_BY_LANE.fullmatch(name.rpartition(".")[2]) for name in names)


def unwrap(access: Access, findings: Findings, seen: Observations, patch: Patch, *, is_two_sided: bool) -> None:
    """Every load that shares a wrap with this one gets the mask."""
    function, pointer = access.place.function, access.values["pointer"]
    assert isinstance(pointer, Index)
    nodes = {wrap.node: wrap.inner for wrap in pointer.wraps}
    if nodes.keys() & findings.escaped_wraps or not nodes.keys() <= set(ast.walk(function.node)):
        raise Refusal("wrap-used")
    if has_unchecked_use(seen):
        raise Refusal("wrap-unchecked")
    for user in findings.accesses:
        address = user.values.get("pointer")
        wraps = [wrap for wrap in address.wraps if wrap.node in nodes] if isinstance(address, Index) else []
        if wraps and (user.is_store or user.callers):
            raise Refusal("wrap-used")
        if wraps:
            mask_wraps(user, wraps, patch, is_two_sided=is_two_sided)
    for node, inner in nodes.items():
        is_bare = precedence_of(inner) == Precedence.PRIMARY or isinstance(function.file.parents[node], ast.Assign)
        text = function.file.on_one_line(inner)
        patch.replace(function, function.file.span_with_parentheses(node), text if is_bare else f"({text})")


def unwrappings(access: Access, findings: Findings, seen: Observations) -> list[Edit]:
    pointer = access.values.get("pointer")
    if not isinstance(pointer, Index) or not pointer.wraps or any(wrap.inner is wrap.node for wrap in pointer.wraps):
        return []
    return [functools.partial(unwrap, access, findings, seen, is_two_sided=each) for each in (False, True)]


def rounded(text: str, multiple: int | str, node: ast.expr) -> str:
    operand = text if precedence_of(node) >= Precedence.PRODUCT else f"({text})"
    return f"{operand} // {multiple} * {multiple}"


def round_last_index(access: Access, seen: Observations, patch: Patch) -> None:
    """A descriptor's contract has it be a multiple of 16 bytes, so this changes no value."""
    function, offsets = access.place.function, access.nodes["offsets"]
    if not isinstance(offsets, ast.List | ast.Tuple):
        raise Refusal("names")
    last, multiple = offsets.elts[-1], "2"
    samples = seen.of(access.nodes.get("value")) | seen.of(access.call)
    if any(each.type in ("int8", "uint8") or each.type.startswith("fp8") for each in samples):
        multiple = f"(128 // {ast.unparse(access.nodes['pointer'])}.dtype.primitive_bitwidth)"
    patch.replace(function, function.file.span(last), rounded(function.file.on_one_line(last), multiple, last))


def state_base(function: Function, view: View, patch: Patch) -> None:
    """The contract has that too."""
    base = [*view.maker.args, *(keyword.value for keyword in view.maker.keywords if keyword.arg == "base")][0]
    if not isinstance(base, ast.BinOp) or view.maker not in ast.walk(function.node):
        raise Refusal("names")
    start, end = function.file.span(base)
    patch.replace(function, (start, start), f"{patch.preamble(function).language}.multiple_of(")
    patch.replace(function, (end, end), ", 16)")


def restate(function: Function, statement: ast.stmt, name: str, multiple: int, patch: Patch) -> None:
    """Intel's compiler ignores tl.assume, and believes a product."""
    file = function.file
    end = file.line_starts[statement.end_lineno or 0]
    patch.replace(
        function, (end, end), f"{file.indent_of(statement)}{name} = {name} // {multiple} * {multiple}", file.newline
    )


def assumed_multiples(function: Function) -> Iterator[Edit]:
    for statement in function.node.body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(attr="assume"), [ast.Compare(left, [ast.Eq()], [ast.Constant(0)])])):
                match left:
                    case ast.BinOp(ast.Name(name), ast.Mod(), ast.Constant(int(multiple))) if multiple > 1:
                        yield functools.partial(restate, function, statement, name, multiple)


def with_rounded(function: Function, node: ast.expr, scalar: str, scope: Scope) -> dict[ast.AST, Text]:
    """Substitutes that round the scalar, also within the variables that were made of it."""
    substitutes: dict[ast.AST, Text] = {}
    for name in (each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id in scope):
        binding = scope[name.id]
        if name.id == scalar:
            substitutes[name] = Text.join(f"({scalar} // 4 * 4)")
        elif isinstance(made := binding.statement, ast.Assign) and isinstance(made.value, ast.BinOp):
            inputs = [each.id for each in ast.walk(made.value) if isinstance(each, ast.Name)]
            is_current = all(scope.get(each) is binding.scope.get(each) for each in inputs)
            if is_current and (inner := with_rounded(function, made.value, scalar, scope)):
                text = function.file.text_of(made.value, inner).string
                substitutes[name] = Text.join(
                    text if isinstance(function.file.parents[name], ast.Call) else f"({text})"
                )
    return substitutes


def test_alignment(access: Access, scalar: str, patch: Patch) -> None:
    function = access.place.function
    substitutes = with_rounded(function, access.nodes["pointer"], scalar, access.place.scope)
    if not substitutes:
        raise Refusal("names")
    if access.is_store:
        substitutes[access.nodes["value"]] = Text.join(VALUE)
    patch.choose(
        access, Choice(condition=f"{scalar} % 4 == 0", fast=function.file.text_of(access.call, substitutes).string)
    )


def alignments(access: Access, complaint: Complaint, seen: Observations) -> list[Edit]:
    function, pointer = access.place.function, access.values.get("pointer")
    edits = list(assumed_multiples(function))
    if len(edits) > 1:
        edits.append(together(edits[:]))
    if isinstance(pointer, View) and pointer.is_descriptor:
        base = functools.partial(state_base, function, pointer)
        index = functools.partial(round_last_index, access, seen)
        by_reason: dict[str, list[Edit]] = {
            "compiler-descriptor-base": [base, together([base, index])],
            "compiler-descriptor-index": [index],
        }
        edits += by_reason.get(complaint.reason, [])
    elif complaint.reason == "compiler-base-alignment" and complaint.scalar:
        edits.append(functools.partial(test_alignment, access, complaint.scalar))
    return edits
