"""Finds the names that each top-level statement of the bot's file reads and sets."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import CodeType

from imports import WithoutNeighbours
from sources import Source, is_prelude

with WithoutNeighbours():
    import ast
    import dis
    from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
PARTS = (ast.Attribute, ast.Subscript)
COROUTINE = 0x80  # inspect.CO_COROUTINE, copied here because importing inspect is slow


class Statement:
    """One top-level statement of the bot's file, with the globals that it reads and sets."""

    def __init__(self, source: Source, node: ast.stmt, flags: int) -> None:
        self.source, self.node = source, node
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.code = compile(ast.Module([node], []), source.path, "exec", flags, dont_inherit=True)
        # What the statement does in place of its code, if the statement stands for a whole cell.
        self.action: Callable[[], None] | None = None
        self.lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        self.reads = names_in(self.code, "LOAD_NAME", "LOAD_GLOBAL")
        own = dis.get_instructions(self.code)
        self.binds = {it.argval for it in own if it.opname == "STORE_NAME"}
        self.sets = set(self.binds)
        # The globals that the statement modifies. For a function definition, these are the globals
        # that a call of the function would modify.
        self.changes = names_in(self.code, "STORE_GLOBAL") | (changed_in_place(node) & self.reads)
        # The names that the statement imports into the file's globals, which may include `*`.
        nodes = () if isinstance(node, DEFINITIONS) else ast.walk(node)
        aliases = (alias for it in nodes if isinstance(it, IMPORTS) for alias in it.names)
        self.imports = {alias.asname or alias.name.partition(".")[0] for alias in aliases}

    @staticmethod
    def for_cell(source: Source, lines: range, action: Callable[[], None]) -> Statement:
        statement = Statement(source, ast.parse("pass").body[0], 0)
        statement.lines, statement.action = lines, action
        return statement

    def place(self) -> str:
        place = self.source.place(self.lines.start)
        return f"{self.source.name}, {place}" if is_prelude(self.source.path) else place

    def run(self, names: dict[str, Any]) -> None:
        if self.action:
            self.action()
        elif self.code.co_flags & COROUTINE:
            with WithoutNeighbours():
                import asyncio

            asyncio.run(eval(self.code, names))
        else:
            exec(self.code, names)


def names_in(code: CodeType, *operations: str) -> set[str]:
    own = {it.argval for it in dis.get_instructions(code) if it.opname in operations}
    return own.union(*(names_in(it, *operations) for it in code.co_consts if type(it) is CodeType))


def is_stored(part: ast.Attribute | ast.Subscript) -> bool:
    return isinstance(part.ctx, ast.Store)


def changed_parts(node: ast.AST) -> list[ast.expr]:
    """Finds the object `a` in each `a.b = …`, `a[b] = …` and `a.b(…)` within a node."""
    stored = [it for it in ast.walk(node) if isinstance(it, PARTS) and is_stored(it)]
    values = (it.value for it in ast.walk(node) if isinstance(it, ast.Expr))
    called = [it.func for it in values if isinstance(it, ast.Call) and isinstance(it.func, PARTS)]
    return [it.value for it in (*stored, *called)]


def changed_in_place(node: ast.AST) -> set[str]:
    """The names of the variables that a node may modify in place, such as `a` for `a.b[c] = …`."""
    roots = set()
    for part in changed_parts(node):
        while isinstance(part, PARTS):
            part = part.value
        if isinstance(part, ast.Name):
            roots.add(part.id)
    return roots


def is_main_block(node: ast.stmt) -> bool:
    """Whether a statement is `if __name__ == "__main__":`, a block that the judge never runs."""
    main_test = ast.dump(ast.parse("__name__ == '__main__'", mode="eval").body)
    return isinstance(node, ast.If) and not node.orelse and ast.dump(node.test) == main_test


def add_changes(statements: list[Statement]) -> None:
    """Counts each statement as setting the globals that it, or a function it calls, modifies."""
    modules = set().union(*(it.sets for it in statements if isinstance(it.node, IMPORTS)))
    functions = [it for it in statements if isinstance(it.node, FUNCTIONS)]
    for statement in statements:
        if not isinstance(statement.node, DEFINITIONS):
            called = (it.changes for it in functions if it.sets & statement.reads)
            statement.sets |= statement.changes.union(*called) - modules


def packages_of(node: ast.stmt) -> set[str]:
    """The top-level packages that an import statement imports from. Empty for other statements."""
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return {node.module.partition(".")[0]}
    aliases = node.names if isinstance(node, ast.Import) else []
    return {alias.name.partition(".")[0] for alias in aliases}


def with_functions(callers: list[Statement], statements: list[Statement]) -> list[Statement]:
    """Returns `callers` and the file's functions that they call, directly or indirectly."""
    functions = [it for it in statements if isinstance(it.node, FUNCTIONS)]
    reached = needed_by((name for it in callers for name in it.reads), functions)
    return callers + [it for it in functions if it.sets & reached]


def products(statements: list[Statement]) -> set[str]:
    """The globals and attributes that these statements set, and strings that may name files."""
    names = set().union(*(it.changes for it in statements))
    for node in (node for it in statements for node in ast.walk(it.node)):
        if isinstance(node, ast.Attribute) and is_stored(node):
            names.add(node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names.add(node.value)
    return names.union(*(it.binds for it in statements))


def needed_by(names: Iterable[str], statements: list[Statement]) -> set[str]:
    """Returns `names` together with all globals that they depend on, directly or indirectly."""
    needed, count = set(names), 0
    while count < len(needed):
        count = len(needed)
        needed = needed.union(*(it.reads for it in statements if it.sets & needed))
    return needed
