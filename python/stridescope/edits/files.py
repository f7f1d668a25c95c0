"""A Python file, in which each character remembers where it stood before any edit.

Copies are compiled with those positions, so an access has one name however its file has changed.
"""

import ast
import bisect
import difflib
import hashlib
import io
import re
import tokenize
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

NEW = -1  # the origin of a character that an edit wrote


class Refusal(Exception):
    """An edit cannot be written. The argument is a code of core/edits/reasons.c."""


@dataclass(frozen=True)
class Text:
    string: str
    origins: tuple[int, ...]

    @staticmethod
    def join(*parts: "Text | str") -> "Text":
        texts = [Text(part, (NEW,) * len(part)) if isinstance(part, str) else part for part in parts]
        return Text("".join(text.string for text in texts), tuple(at for text in texts for at in text.origins))

    def __getitem__(self, span: slice) -> "Text":
        return Text(self.string[span], self.origins[span])

    def anchored(self, origin: int) -> "Text":
        return Text(self.string, tuple(origin if own == NEW else own for own in self.origins))

    def indented(self, unit: str) -> "Text":
        """All lines but the first."""
        starts = [match.end() for match in re.finditer(r"\n(?![\r\n])", self.string)]
        return self.replaced(Replacement(start, start, Text.join(unit)) for start in starts)

    def shifted(self, least_indent: int, spaces: int) -> "Text":
        """Moves the lines that are indented at least so far."""
        starts = [match.end() for match in re.finditer(rf"\n(?= {{{least_indent}}})", self.string)]
        return self.replaced(Replacement(at, at + max(-spaces, 0), Text.join(" " * spaces)) for at in starts)

    def replaced(self, replacements: Iterable["Replacement"]) -> "Text":
        parts, done = [], 0
        for replacement in sorted(dict.fromkeys(replacements), key=lambda each: (each.start, each.end)):
            if replacement.start < done:
                raise Refusal("overlap")
            parts += [self[done : replacement.start], replacement.text]
            done = replacement.end
        return Text.join(*parts, self[done:])


@dataclass(frozen=True)
class Replacement:
    start: int
    end: int
    text: Text


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those below it, but not within the functions and classes there."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from own_nodes(child)


def names_in(tree: ast.AST) -> set[str]:
    fields = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "arg", "name", "asname"))
    return {name for name in fields if isinstance(name, str)}


def statements_in(node: ast.AST) -> Iterator[ast.AST]:
    """At any depth. It passes over expressions, which are most of a file."""
    for field in ("body", "handlers", "cases", "orelse", "finalbody"):
        for child in getattr(node, field, []):
            yield child
            yield from statements_in(child)


class SourceFile:
    def __init__(self, path: str, encoding: str, text: Text, original: "SourceFile | None") -> None:
        self.path = path
        self.encoding = encoding
        self.text = text
        self.original = original or self
        self.tree = ast.parse(text.string, path)
        self.line_starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text.string)), len(text.string)]

    @staticmethod
    def read(path: str) -> "SourceFile":
        data = Path(path).read_bytes()
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        string = data.decode(encoding)
        return SourceFile(path, encoding, Text(string, tuple(range(len(string)))), None)

    def edited(self, replacements: Iterable[Replacement]) -> "SourceFile":
        return SourceFile(self.path, self.encoding, self.text.replaced(replacements), self.original)

    @cached_property
    def data(self) -> bytes:
        return self.text.string.encode(self.encoding)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def newline(self) -> str:
        return "\r\n" if self.line(1).endswith("\r\n") else "\n"

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.tree)

    @cached_property
    def definitions(self) -> list[ast.FunctionDef | ast.ClassDef]:
        return [node for node in statements_in(self.tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def ancestors(self, node: ast.AST) -> list[ast.AST]:
        """Innermost first."""
        parent = self.parents.get(node)
        return [parent, *self.ancestors(parent)] if parent else []

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parents[statement], side, []) for side in ("body", "orelse"))
        return next(block for block in blocks if statement in block)

    def line(self, number: int) -> str:
        return self.text.string[self.line_starts[number - 1] : self.line_starts[number]]

    def offset(self, line: int, column_in_bytes: int) -> int:
        return self.line_starts[line - 1] + len(self.line(line).encode()[:column_in_bytes].decode())

    def span(self, node: Any) -> tuple[int, int]:
        return self.offset(node.lineno, node.col_offset), self.offset(node.end_lineno, node.end_col_offset)

    def span_with_parentheses(self, node: ast.expr) -> tuple[int, int]:
        start, end = self.span(node)
        is_only_argument = getattr(self.parents[node], "args", None) == [node]
        if not is_only_argument and self.text.string[start - 1] + self.text.string[end : end + 1] == "()":
            return start - 1, end + 1
        return start, end

    def origin(self, node: ast.AST) -> int:
        return self.text.origins[self.span(node)[0]]

    def position(self, node: ast.AST) -> tuple[int, int]:
        """Its line from 1 and its column from 0, before any edit; or zeros."""
        origin = self.origin(node)
        if origin == NEW:
            return 0, 0
        line = bisect.bisect_right(self.original.line_starts, origin)
        return line, origin - self.original.line_starts[line - 1]

    def last_line(self, node: ast.AST) -> int:
        """Likewise."""
        return bisect.bisect_right(self.original.line_starts, self.text.origins[self.span(node)[1] - 1])

    def text_of(self, node: ast.AST, substitutes: Mapping[ast.AST, Text]) -> Text:
        if node in substitutes:
            return substitutes[node]
        start, end = self.span(node)
        inside = []
        for child in ast.walk(node):
            if child in substitutes and not any(outer in substitutes for outer in self.between(child, node)):
                first, last = self.span(child)
                inside.append(Replacement(first - start, last - start, substitutes[child]))
        return self.text[start:end].replaced(inside)

    def between(self, inner: ast.AST, outer: ast.AST) -> list[ast.AST]:
        ancestors = self.ancestors(inner)
        return ancestors[: ancestors.index(outer)]

    def on_one_line(self, node: ast.expr) -> str:
        start, end = self.span(node)
        return self.text.string[start:end] if node.lineno == node.end_lineno else ast.unparse(node)

    def indent_of(self, statement: ast.stmt) -> str:
        line = self.line(statement.lineno)
        return line[: len(line) - len(line.lstrip(" \t"))]

    def indent_unit(self, function: ast.FunctionDef) -> str:
        return self.indent_of(function.body[0]).removeprefix(self.indent_of(function)) or "    "

    def starts_its_line(self, statement: ast.stmt) -> bool:
        return statement.col_offset == len(self.indent_of(statement))

    def comment_after(self, statement: ast.stmt) -> Text | None:
        """With the space before it. None if the statement shares a line with another."""
        end = self.span(statement)[1]
        rest = re.compile(r"[ \t]*(#[^\r\n]*)?(?=[\r\n]|\Z)").match(self.text.string, end)
        return self.text[end : rest.end()] if rest and self.starts_its_line(statement) else None

    def start_with_comments(self, statement: ast.stmt) -> int:
        """Of its first line, or of the decorators and comments right above."""
        line = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        while line > 1 and self.line(line - 1).startswith(self.indent_of(statement) + "#"):
            line -= 1
        return self.line_starts[line - 1]

    @cached_property
    def tokens(self) -> list[tuple[int, str]]:
        """The offset and text of each, without comments and line ends."""
        tokens = tokenize.generate_tokens(io.StringIO(self.text.string, newline="").readline)
        return [
            (self.line_starts[token.start[0] - 1] + token.start[1], token.string)
            for token in tokens
            if token.string.strip() and token.type != tokenize.COMMENT
        ]

    def last_in_parentheses(self, node: ast.Call | ast.FunctionDef) -> tuple[int, str]:
        """The token before the parenthesis that ends its arguments or parameters."""
        start, end = self.span(node)
        if isinstance(node, ast.Call):
            return self.tokens[bisect.bisect_left(self.tokens, (end - 1, "")) - 1]
        index, depth = bisect.bisect_left(self.tokens, (start, "")) + len(["def", node.name, "("]), 1
        while depth := depth + (self.tokens[index][1] == "(") - (self.tokens[index][1] == ")"):
            index += 1
        return self.tokens[index - 1]

    def hunks(self) -> bytes:
        """A unified diff from the original, without the names of the files."""
        before, after = (io.BytesIO(file.data).readlines() for file in (self.original, self))
        lines = list(difflib.diff_bytes(difflib.unified_diff, before, after))[2:]
        return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
