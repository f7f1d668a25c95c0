"""Makes a kernel again from its text and the recorded values of its globals.

The user's modules are never imported. All that runs of them is the `def` of each function that the kernel names.
"""

import ast
import collections
import copy
import functools
import importlib
import linecache
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import triton
import triton.language as tl
from triton.runtime.jit import JITFunction

from ..names import dotted_name, is_safe_to_import
from .files import SourceFile, own_nodes

Json = dict[str, Any]
Definition = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True, eq=False)
class Function:
    """One of the user's @triton.jit functions."""

    file: SourceFile
    node: ast.FunctionDef
    names: dict[str, Any]


def function_behind(value: object) -> Function | None:
    return vars(value).get("rebuilt_from") if isinstance(value, JITFunction) else None


def is_jit(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and any("jit" in ast.unparse(each) for each in node.decorator_list)


def is_noinline(node: ast.FunctionDef) -> bool:
    return any("noinline=True" in ast.unparse(decorator) for decorator in node.decorator_list)


def bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    return [node.name] if isinstance(node, Definition) else []


def run(file: SourceFile, statement: Any, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), file.path, "exec"), names)


class Rebuilder:
    """For one compilation of one kernel."""

    def __init__(self, open_file: Callable[[str], SourceFile], definitions: list[Json]) -> None:
        self.open_file = open_file
        self.definitions = definitions
        self.built: dict[ast.AST, Any] = {}

    def constant(self, described: Any) -> Any:
        match described:
            case {"constexpr": value}:
                return tl.constexpr(self.constant(value))
            case {"float": text}:
                return float(text)
            case {"tuple": items, "fields": None}:
                return tuple(self.constant(item) for item in items)
            case {"tuple": items, "fields": fields}:
                return self.constant({"named_tuple": "Fields", "fields": fields})(*map(self.constant, items))
            case {"named_tuple": name, "fields": fields}:
                return collections.namedtuple(name, fields)
            case {"dtype": name}:
                return tl.dtype(name)
            case {"member": name, "of": enumeration}:
                return getattr(self.constant(enumeration), name)
            case {"import": module, "name": name} if is_safe_to_import(module):
                return functools.reduce(getattr, filter(None, name.split(".")), importlib.import_module(module))
            case {"function": source}:
                return self.recorded(source)
            case dict():
                raise LookupError(f"the capture does not say what {described.get('repr', described)} is")
        return described

    def recorded(self, source: Json) -> Any:
        record = next(each for each in self.definitions if source.items() <= each.items())
        file = self.open_file(os.path.realpath(source["file"]))
        name = source["function"].rpartition(".")[2]
        namesakes = [node for node in file.definitions if node.name == name]
        if not namesakes:
            raise LookupError(f"{source['file']} no longer defines {name}")
        return self.build(file, min(namesakes, key=lambda node: abs(file.position(node)[0] - source["line"])), record)

    def build(self, file: SourceFile, node: Definition, record: Json) -> Any:
        if node in self.built:
            return self.built[node]
        statement = copy.copy(node)
        if record["kind"] != "plain":
            statement.decorator_list = []
        names: dict[str, Any] = {"__name__": record["module"]}
        # The body may name the function itself, so its names come after the function is there.
        for part in [*statement.decorator_list, node.args] if isinstance(node, ast.FunctionDef) else [node]:
            self.bind(file, part, record, names)

        # Triton reads a function's text with `inspect`, which asks this cache.
        lines = [file.line(number).rstrip("\r\n") + "\n" for number in range(1, len(file.line_starts))]
        linecache.cache[file.path] = (len(file.data), None, lines, file.path)
        run(file, statement, names)
        built = names[node.name]
        if record["kind"] == "constexpr":
            built = triton.constexpr_function(built)
        if record["kind"] == "jit" and isinstance(node, ast.FunctionDef):
            built = JITFunction(built, noinline=is_noinline(node))
            built.rebuilt_from = Function(file, node, names)
        self.built[node] = names[node.name] = built
        self.bind(file, statement, record, names)
        return built

    def bind(self, file: SourceFile, user: ast.AST, record: Json, names: dict[str, Any]) -> None:
        """Adds the globals that `user` names. For one that cannot be had, Triton will say so if it matters."""
        is_changed = file.original.sha256 != record["sha256"]
        ways = [self.as_written, self.as_recorded] if is_changed else [self.as_recorded, self.as_written]
        local = {each.arg for each in ast.walk(user) if isinstance(each, ast.arg)}
        local |= {name for each in ast.walk(user) for name in bound_by(each)}
        for name in dict.fromkeys(each.id for each in ast.walk(user) if isinstance(each, ast.Name)):
            for way in ways:
                if name not in names and name not in local:
                    with suppress(LookupError):
                        names[name] = way(file, name, record)

    def as_recorded(self, file: SourceFile, name: str, record: Json) -> Any:
        if name in record["names"]:
            return self.constant(record["names"][name])
        members = {key[len(name) + 1 :].partition(".")[0] for key in record["names"] if key.startswith(name + ".")}
        if not members:
            raise LookupError(name)
        module = ModuleType(name)
        vars(module).update({member: self.as_recorded(file, f"{name}.{member}", record) for member in members})
        return module

    def as_written(self, file: SourceFile, name: str, record: Json) -> Any:
        """From the statement that binds it, if to run that can do nothing else. This is for what an edit adds."""
        binders = [node for node in own_nodes(file.tree) if name in bound_by(node)]
        imports = [node for node in binders if isinstance(node, ast.Import | ast.ImportFrom)]
        names: dict[str, Any] = {}
        match imports[:1] or binders:
            case [ast.Import(aliases) as node] if all(is_safe_to_import(alias.name) for alias in aliases):
                run(file, node, names)
            case [ast.ImportFrom(module, _, 0) as node] if is_safe_to_import(module):
                run(file, node, names)
            case [ast.FunctionDef() as node] if is_jit(node):
                neighbours = {each["function"]: each for each in self.definitions if each["file"] == record["file"]}
                return self.build(file, node, neighbours.get(name, record | {"kind": "jit"}))
            case [ast.Name() as node] if is_plain_assignment(statement := file.parents[node], file):
                self.bind(file, statement, record, names)
                with suppress(NameError, AttributeError):
                    run(file, statement, names)
        return names[name]


def is_plain_assignment(statement: ast.AST, file: SourceFile) -> bool:
    calls = [dotted_name(node.func)[-1:] for node in ast.walk(statement) if isinstance(node, ast.Call)]
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign) and statement in file.tree.body
    return is_assignment and all(call in (["constexpr"], ["float"], ["int"]) for call in calls)
