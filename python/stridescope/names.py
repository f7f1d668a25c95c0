"""What the recorder and the rebuilder must agree on about names."""

import ast
import sys


def is_safe_to_import(module: str | None) -> bool:
    """Any other module may be the user's script, or import it."""
    package = (module or "").partition(".")[0]
    return package == "triton" or package in sys.stdlib_module_names


def dotted_name(node: ast.AST) -> list[str]:
    """Its parts, or none if the node is anything else."""
    if isinstance(node, ast.Name):
        return [node.id]
    if isinstance(node, ast.Attribute) and (parts := dotted_name(node.value)):
        return [*parts, node.attr]
    return []
