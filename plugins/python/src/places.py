"""Finds the line of the bot's own code that a fault concerns."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from types import CodeType

import sources
from arguments import CONVENTION, FOLDER
from imports import WithoutNeighbours

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast


def name(file: str, line: int | None) -> str:
    """Formats a place as the judge expects it, as in "mine.py, line 7"."""
    if source := sources.by_path.get(file):
        return source.name + (f", {source.place(line)}" if line else "")
    path = os.path.basename(file) if file == CONVENTION else os.path.relpath(file, FOLDER)
    return path + (f", line {line}" if line else "")


def nodes_of(file: str) -> list[ast.AST]:
    """All the AST nodes of one of the bot's files, each before the nodes that it contains."""
    with WithoutNeighbours():
        import ast

    try:
        if source := sources.by_path.get(file):
            return list(ast.walk(ast.Module(source.nodes or ast.parse(source.text).body, [])))
        with open(file, "rb") as code:
            return list(ast.walk(ast.parse(code.read())))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []


def spans(node: ast.stmt, first: int, last: int) -> bool:
    """Whether a statement contains the lines from `first` to `last`."""
    return node.lineno <= first and last <= (node.end_lineno or node.lineno)


def first_recursive(calls: Sequence[object]) -> int | None:
    """The index of the outermost call that occurs again further down a stack."""
    counts = Counter(calls)
    return next((index for index, call in enumerate(calls) if counts[call] > 1), None)


def return_at(file: str, line: int) -> ast.stmt | None:
    """The `return` that ends its function on this line, or a block with several that may."""
    with WithoutNeighbours():
        import ast

    statements = [it for it in nodes_of(file) if isinstance(it, ast.stmt) and spans(it, line, line)]
    # After a `return` inside `with` or `try`, the block's clean-up runs last.
    for block in reversed(statements):
        if isinstance(block, (ast.Return, ast.With)) or getattr(block, "finalbody", None):
            returns = [it for it in ast.walk(block) if isinstance(it, ast.Return)]
            return block if len(returns) > 1 else next(iter(returns), None)
    return None


def of_return(code: CodeType, line: int, offset: int) -> int | None:
    """The line of the `return` that ended a function, or None if the function ran off its end.

    `line` and `offset` are those of the last instruction that the function ran.
    """
    with WithoutNeighbours():
        import ast
        import dis

    statement = return_at(code.co_filename, line)
    run = [it for it in dis.get_instructions(code) if it.offset <= offset]
    value = run[-1] if run[-1].opname == "RETURN_CONST" else run[-2]
    if "CONST" not in value.opname or value.argval is not None or code.co_name == "<lambda>":
        return statement.lineno if statement else line
    # Python ends each function with a hidden `return None`, which has the line of the last
    # statement. That statement may be a `return` of something else.
    if statement is None:
        return None
    for it in ast.walk(statement):
        if isinstance(it, ast.Return):
            constants = (node.value for node in ast.walk(it) if isinstance(node, ast.Constant))
            if it.value is None or None in constants:
                return statement.lineno
    return None
