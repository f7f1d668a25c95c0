"""Removes the assignments and parameters that only the replaced code used."""

import ast
import bisect

from ..names import dotted_name
from .expressions import PURE_CALLS
from .files import Replacement, SourceFile, Text
from .rebuild import Function

REMOVABLE_CALLS = PURE_CALLS | {"make_block_ptr", "advance", "arange", "multiple_of", "max_contiguous"}


def name_assigned_by(node: ast.AST) -> str | None:
    """If to assign it is all that the statement does."""
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AugAssign(ast.Name(name), _, value):
            functions = [each.func for each in ast.walk(value) if isinstance(each, ast.Call)]
            called = {getattr(function, "attr", None) or getattr(function, "id", "") for function in functions}
            return name if called <= REMOVABLE_CALLS else None
    return None


def live_names(function: ast.FunctionDef) -> set[str]:
    """A name counts as a whole, however often it is assigned."""
    inputs: dict[str | None, set[str]] = {None: set()}

    def visit(node: ast.AST, user: str | None) -> None:
        user = name_assigned_by(node) or user
        if isinstance(node, ast.Name):
            inputs.setdefault(user, set()).add(node.id)
        for child in ast.iter_child_nodes(node):
            visit(child, user)

    visit(function, None)
    live: set[str] = set()
    waiting = list(inputs[None])
    while waiting:
        if (name := waiting.pop()) not in live:
            live.add(name)
            waiting += inputs.get(name, ())
    return live


def remove_assignments(file: SourceFile, function: ast.FunctionDef, dead: set[str]) -> list[Replacement]:
    def is_dead(statement: ast.stmt) -> bool:
        return name_assigned_by(statement) in dead and file.comment_after(statement) is not None

    removals = []
    for block in (getattr(node, side, None) for node in ast.walk(function) for side in ("body", "orelse")):
        for statement in filter(is_dead, block if isinstance(block, list) else []):
            lines = file.line_starts[statement.lineno - 1], file.line_starts[statement.end_lineno or 0]
            if block and statement is block[0] and all(map(is_dead, block)):
                removals.append(Replacement(*file.span(statement), Text.join("pass")))
            else:
                removals.append(Replacement(*lines, Text.join()))
    return removals


def remove_item(file: SourceFile, item: ast.AST) -> Replacement:
    """Of a list in which more follow."""
    start, end = file.span(item)
    comma = next(
        i for i in range(bisect.bisect_left(file.tokens, (end, "")), len(file.tokens)) if file.tokens[i][1] == ","
    )
    after = file.tokens[comma][0] + 1
    rest = file.text.string[after:]
    return Replacement(start, after + len(rest) - len(rest.lstrip()), Text.join())


def remove_parameters(file: SourceFile, function: ast.FunctionDef, dead: set[str]) -> list[Replacement]:
    calls = [node for node in ast.walk(file.tree) if isinstance(node, ast.Call)]
    removals = []
    for index, parameter in enumerate(function.args.args):
        if parameter.arg not in dead or index >= len(function.args.args) - len(function.args.defaults):
            continue
        removals.append(remove_item(file, parameter))
        for call in (call for call in calls if dotted_name(call.func) == [function.name]):
            keywords = [keyword for keyword in call.keywords if keyword.arg == parameter.arg]
            removals += [remove_item(file, item) for item in keywords or call.args[index : index + 1]]
    return removals


def remove(file: SourceFile, functions: list[Function], private: set[ast.AST]) -> SourceFile:
    """`functions` are as they were before the edit. Only those in `private` may lose parameters."""
    for old in sorted(functions, key=lambda function: function.node not in private):
        origin = old.file.origin(old.node)
        defined = (node for node in file.definitions if isinstance(node, ast.FunctionDef))
        function = next(node for node in defined if file.origin(node) == origin)
        dead = live_names(old.node) - live_names(function)
        removals = remove_assignments(file, function, dead)
        if old.node in private:
            removals += remove_parameters(file, function, dead)
        file = file.edited(removals) if removals else file
    return file
