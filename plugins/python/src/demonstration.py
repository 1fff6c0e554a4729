"""Runs a file without the demonstration game at its top level.

A statement is left out if it uses the player, or the result of another that was left out, and sets
nothing that the player needs. So is an import that fails, if the player does not need it.
"""

from __future__ import annotations
import __future__

from types import CodeType

import player
from arguments import FILE
from imports import WithoutNeighbours

with WithoutNeighbours():
    import ast
    import dis
    from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Statement:
    """One at the top level, with the globals that it reads and sets."""

    def __init__(self, node: ast.stmt, flags: int) -> None:
        self.node = node
        self.code = compile(ast.Module([node], []), FILE, "exec", flags, dont_inherit=True)
        self.reads = names_in(self.code, "LOAD_NAME", "LOAD_GLOBAL")
        own = dis.get_instructions(self.code)
        self.sets = {it.argval for it in own if it.opname == "STORE_NAME"}
        # What it changes, or what a call of it would if it is a function.
        self.changes = names_in(self.code, "STORE_GLOBAL") | (changed_in_place(node) & self.reads)


def names_in(code: CodeType, *operations: str) -> set[str]:
    own = {it.argval for it in dis.get_instructions(code) if it.opname in operations}
    return own.union(*(names_in(it, *operations) for it in code.co_consts if type(it) is CodeType))


def changed_in_place(node: ast.stmt) -> set[str]:
    """The names at the root of `a.b = …`, `a[b] = …` and `a.b(…)`."""
    parts = (ast.Attribute, ast.Subscript)
    targets: list[ast.AST] = [
        it for it in ast.walk(node) if isinstance(it, parts) and isinstance(it.ctx, ast.Store)
    ]
    values = (it.value for it in ast.walk(node) if isinstance(it, ast.Expr))
    targets += [it.func for it in values if isinstance(it, ast.Call) and isinstance(it.func, parts)]
    roots = set()
    for target in targets:
        while isinstance(target, parts):
            target = target.value
        if isinstance(target, ast.Name):
            roots.add(target.id)
    return roots


def add_changes(statements: list[Statement]) -> None:
    """Counts as set what a statement changes, itself or through a function that it calls."""
    modules = set().union(*(it.sets for it in statements if isinstance(it.node, IMPORTS)))
    functions = [it for it in statements if isinstance(it.node, ast.FunctionDef)]
    for statement in statements:
        if not isinstance(statement.node, DEFINITIONS):
            called = (it.changes for it in functions if it.sets & statement.reads)
            statement.sets |= statement.changes.union(*called) - modules


def needed_by(name: str, statements: list[Statement]) -> set[str]:
    needed, count = {name}, 0
    while count < len(needed):
        count = len(needed)
        needed = needed.union(*(it.reads for it in statements if it.sets & needed))
    return needed


def statements_of(text: str) -> list[Statement]:
    body = player.compile_file(text, ast.PyCF_ONLY_AST).body
    futures = (it for it in body if isinstance(it, ast.ImportFrom) and it.module == "__future__")
    features = {getattr(__future__, alias.name) for it in futures for alias in it.names}
    return [Statement(node, sum(it.compiler_flag for it in features)) for node in body]


def run_without(text: str, name: str) -> dict[str, Any]:
    """Runs the file whose player has this name, and returns its globals."""
    statements, names = statements_of(text), player.new_module()
    add_changes(statements)
    needed, tainted = needed_by(name, statements), {name}
    for statement in statements:
        is_spare = not statement.sets & needed
        if is_spare and statement.reads & tainted:
            tainted |= statement.sets
            continue
        try:
            exec(statement.code, names)
        except (ImportError, EOFError):
            # Nobody knows what `import *` would have brought.
            if not is_spare or (isinstance(statement.node, IMPORTS) and not statement.sets):
                raise
            tainted |= statement.sets
    return names
