"""Puts edits together. In the lines that they hand in, a tab stands for the function's own unit of indentation."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from . import unused
from .files import Refusal, Replacement, SourceFile, Text, names_in
from .helpers import Preamble, unused_name
from .rebuild import Function
from .values import Access, Place

VALUE = "\0"  # in a Choice, for the value that is stored
LONGEST_REPEATED_VALUE = 48
LONGEST_LINE = 120


@dataclass(frozen=True)
class Choice:
    """`fast` if the condition holds, and else `slow`, in the place of a load or a store."""

    prelude: tuple[str, ...] = ()
    condition: str = ""  # if there is none, it is always `slow`
    fast: str = ""
    slow_prelude: tuple[str, ...] = ()
    slow: str = ""  # if there is none, the access as it is
    stem: str = "tile"
    substitutes: dict[ast.AST, str] = field(default_factory=dict)

    @property
    def tile_name(self) -> str:
        return self.stem if self.stem.endswith("tile") else f"{self.stem}_tile"


@dataclass(frozen=True)
class Making:
    """Lines that bind a name before a statement. Of several for one name, the earliest is written."""

    name: str
    place: Place
    lines: tuple[str, ...]


def is_conditional(access: Access) -> bool:
    """Within an expression that may not evaluate it."""
    around = access.place.function.file.between(access.call, access.place.statement)
    return any(isinstance(node, ast.IfExp | ast.BoolOp) for node in around)


def under(conditions: list[str], lines: Iterable[str]) -> tuple[str, ...]:
    if not conditions:
        return tuple(lines)
    return f"if {' and '.join(conditions)}:", *("\t" + line for line in lines)


def call_lines(place: Place, start: str, arguments: list[str], ending: str = "") -> tuple[str, ...]:
    line = f"{start}({', '.join(arguments)}){ending}"
    if place.statement.col_offset + len(line) <= LONGEST_LINE:
        return (line,)
    return f"{start}(", "\t" + ", ".join(arguments), f"){ending}"


class Patch:
    def __init__(self) -> None:
        self.replacements: dict[SourceFile, list[Replacement]] = defaultdict(list)
        self.choices: dict[ast.stmt, list[tuple[Access, Choice]]] = defaultdict(list)
        self.makings: dict[tuple[ast.AST, str], Making] = {}
        self.items: dict[ast.Call | ast.FunctionDef, tuple[Function, list[str]]] = {}
        self.preambles: dict[SourceFile, Preamble] = {}
        self.functions: dict[ast.AST, Function] = {}  # that are edited
        self.private: set[ast.AST] = set()  # those of them whose callers are all known
        self.names: dict[ast.AST, dict[Hashable, str]] = defaultdict(dict)

    def preamble(self, function: Function) -> Preamble:
        if function.file not in self.preambles:
            self.preambles[function.file] = Preamble(function.file)
        return self.preambles[function.file]

    def name(self, function: Function, stem: str, key: Hashable) -> str:
        """A new one, but the same for the same stem and key."""
        given = self.names[function.node]
        if (stem, key) not in given:
            given[stem, key] = unused_name(stem, names_in(function.node) | set(given.values()))
        return given[stem, key]

    def replace(self, function: Function, span: tuple[int, int], *parts: Text | str) -> None:
        self.functions.setdefault(function.node, function)
        self.replacements[function.file].append(Replacement(*span, Text.join(*parts)))

    def make(self, making: Making) -> None:
        file, statement = making.place.function.file, making.place.statement
        if not file.starts_its_line(statement) or file.line(statement.lineno).lstrip().startswith("elif "):
            raise Refusal("statement")
        key = making.place.function.node, making.name
        self.makings[key] = min(self.makings.get(key, making), making, key=lambda each: each.place.statement.lineno)

    def append_item(self, function: Function, node: ast.Call | ast.FunctionDef, item: str) -> None:
        """To its arguments or parameters."""
        items = self.items.setdefault(node, (function, []))[1]
        if item not in items:
            items.append(item)

    def choose(self, access: Access, choice: Choice) -> None:
        statement, file = access.place.statement, access.place.function.file
        is_simple = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Return)
        is_nested_store = access.is_store and file.parents[access.call] is not statement
        if not is_simple or is_nested_store or file.comment_after(statement) is None:
            raise Refusal("statement")
        self.choices[statement].append((access, choice))

    def apply(self) -> dict[str, SourceFile]:
        """The files that change."""
        headers: dict[ast.stmt, str] = {}  # the first line of the last making before each statement
        for making in self.makings.values():
            function, statement = making.place.function, making.place.statement
            shares_test = headers.get(statement) == making.lines[0]
            headers[statement] = making.lines[0]
            start = function.file.start_with_comments(statement)
            self.replace(function, (start, start), laid_out(function, statement, making.lines[shares_test:]))
        for node, (function, items) in self.items.items():
            end, text = appended(function.file, node, items)
            self.replace(function, (end, end), text)
        for choices in self.choices.values():
            writer = StatementWriter(self, choices[0][0].place)
            for access, choice in sorted(choices, key=lambda each: writer.file.span(each[0].call)[1]):
                writer.write(access, choice)
            self.replace(writer.place.function, writer.file.span(writer.place.statement), writer.finish())
        edited = {}
        for file, replacements in self.replacements.items():
            functions = [function for function in self.functions.values() if function.file is file]
            if preamble := self.preambles.get(file):
                start = file.start_with_comments(preamble.home)
                helpers = Text.join(laid_out(functions[0], preamble.home, preamble.lines()))
                replacements = [Replacement(start, start, helpers), *replacements]
            edited[file.path] = unused.remove(file.edited(replacements), functions, self.private)
        return edited


def appended(file: SourceFile, node: ast.Call | ast.FunctionDef, items: list[str]) -> tuple[int, str]:
    """Where they go and their text, on lines of their own if the others are, or if the line would be too long."""
    start, last = file.last_in_parentheses(node)
    end, source = start + len(last), file.text.string
    line = source[source.rfind("\n", 0, start) + 1 : start]
    indent = line[: len(line) - len(line.lstrip())]
    if last == "," and "," not in line:
        return end, "".join(f"{file.newline}{indent}{item}," for item in items)
    if "\n" not in source[file.span(node)[0] : start]:
        indent += " " * (line.index("(", node.col_offset) + 1 - len(indent))
    text = ", ".join(items)
    space = " " if len(f"{line}{last}, {text}):") <= LONGEST_LINE else file.newline + indent
    return end, f"{space}{text}," if last == "," else f",{space}{text}"


def with_unit(function: Function, line: str) -> str:
    text = line.lstrip("\t")
    return function.file.indent_unit(function.node) * (len(line) - len(text)) + text


def laid_out(function: Function, beside: ast.stmt, lines: Iterable[str]) -> str:
    indent, newline = function.file.indent_of(beside), function.file.newline
    return "".join((indent + with_unit(function, line) if line else "") + newline for line in lines)


class StatementWriter:
    """Writes the choices in one statement, from the innermost outwards, and then what is left of it."""

    def __init__(self, patch: Patch, place: Place) -> None:
        self.patch = patch
        self.place = place
        self.file = place.function.file
        self.lines: list[Text] = []
        self.substitutes: dict[ast.AST, Text] = {}
        self.is_done = False

    def add_lines(self, lines: Iterable[str]) -> None:
        self.lines += [Text.join(with_unit(self.place.function, line)) for line in lines]

    def add_indented(self, *parts: Text | str) -> None:
        unit = self.file.indent_unit(self.place.function.node)
        self.lines.append(Text.join(unit, Text.join(*parts).indented(unit)))

    def stored_value(self, access: Access, choice: Choice) -> Text:
        """One that is long is named, since both sides store it."""
        node = access.nodes["value"]
        value = self.file.text_of(node, self.substitutes)
        is_short = len(value.string) <= LONGEST_REPEATED_VALUE and not any(s in value.string for s in ("\n", "load"))
        if is_short or not choice.condition:
            return value
        name = self.patch.name(self.place.function, choice.tile_name, access.call)
        is_split = "\n" in value.string and not isinstance(node, ast.Call)
        self.lines.append(Text.join(f"{name} = ", *(("(", value, ")") if is_split else (value,))))
        self.substitutes[node] = Text.join(name)
        return self.substitutes[node]

    def result_name(self, access: Access, choice: Choice) -> str:
        """Triton lets no `if` give a name another type, so a name that is bound already is not used."""
        match self.place.statement:
            case ast.Assign([ast.Name(name)], value) if value is access.call and name not in self.place.scope:
                self.is_done = True
                return name
        return self.patch.name(self.place.function, choice.tile_name, access.call)

    def write(self, access: Access, choice: Choice) -> None:
        self.substitutes |= {node: Text.join(text) for node, text in choice.substitutes.items()}
        value = self.stored_value(access, choice) if access.is_store else Text.join()

        def filled(form: str) -> Text:
            before, marker, after = form.partition(VALUE)
            return Text.join(before, value if marker else "", after).anchored(self.file.origin(access.call))

        fast = filled(choice.fast)
        slow = filled(choice.slow) if choice.slow else self.file.text_of(access.call, self.substitutes)
        self.add_lines(choice.prelude)
        if not choice.condition or is_conditional(access):
            self.add_lines(choice.slow_prelude)
            either = Text.join("(", fast, f" if {choice.condition} else ", slow, ")")
            self.substitutes[access.call] = either if choice.condition else slow
            return
        self.is_done = access.is_store
        name = "" if access.is_store else self.result_name(access, choice)
        self.add_lines([f"if {choice.condition}:"])
        self.add_indented(name and f"{name} = ", fast)
        self.add_lines(["else:", *("\t" + line for line in choice.slow_prelude)])
        # Arguments that were lined up under the first still are.
        shift = self.place.statement.col_offset + len(name and f"{name} = ") - access.call.col_offset
        self.add_indented(name and f"{name} = ", slow.shifted(access.call.col_offset + 1, shift))
        self.substitutes[access.call] = Text.join(name)

    def finish(self) -> Text:
        if not self.is_done:
            self.lines.append(self.file.text_of(self.place.statement, self.substitutes))
        separator = self.file.newline + self.file.indent_of(self.place.statement)
        return Text.join(*[part for line in self.lines for part in (separator, line)][1:])
