"""Stands in for what only a notebook has: its shell, its displays, its widgets and its keyboard.

The stand-ins never enter `sys.modules`, because a library such as Matplotlib would then believe
that it runs in a notebook.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator
from types import FrameType, FunctionType

import notes
from imports import WithoutNeighbours
from sources import Source

with WithoutNeighbours():
    import ast

NOTEBOOK_MODULES = ("IPython", "google.colab", "ipywidgets")
# The names that an `import *` from one of those modules is taken to define.
USUAL_NAMES = ("HTML", "Markdown", "clear_output", "display", "interact")
# The builtin to which an import of one of those modules is changed.
BUILTIN = "__notebook__"
# Code that asks for input this many times is taken to be a loop that swallows the `EOFError`.
MAX_QUESTIONS = 100


class StandIn:
    """Does nothing, however it is used. It remembers keywords, such as a slider's `value`."""

    def __call__(self, *arguments: object, **keywords: object) -> object:
        if len(arguments) == 1 and isinstance(arguments[0], FunctionType):
            return arguments[0]  # so that a decorated function still works
        result = StandIn()
        vars(result).update(keywords)
        return result

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn()

    def __enter__(self) -> StandIn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "<only in a notebook>"


class Rewriter(ast.NodeTransformer):
    """Turns each import of a notebook's module into an assignment of a stand-in."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def visit_Try(self, node: ast.Try) -> ast.AST:
        # An import in a `try` block is how code finds out whether it runs in Colab.
        return node if node.handlers else self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        replaced = [it for it in node.names if is_notebooks(it.name)]
        node.names = [it for it in node.names if it not in replaced]
        names = [it.asname or it.name.partition(".")[0] for it in replaced]
        return ([node] if node.names else []) + ([self.assign(names, node)] if names else [])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level or not is_notebooks(f"{node.module}.{node.names[0].name}"):
            return node
        names = [it.asname or it.name for it in node.names]
        return self.assign(list(USUAL_NAMES) if names == ["*"] else names, node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "get_ipython":
            notes.add("get_ipython() does nothing outside a notebook", self.source, [node.lineno])
        return self.generic_visit(node)

    def assign(self, names: list[str], node: ast.stmt) -> ast.stmt:
        notes.add("what this imports does nothing outside a notebook", self.source, [node.lineno])
        assignment = ast.parse(" = ".join([*names, BUILTIN])).body[0]
        for part in ast.walk(assignment):
            ast.copy_location(part, node)
        return assignment


def is_notebooks(module: str) -> bool:
    return any(f"{module}.".startswith(f"{it}.") for it in NOTEBOOK_MODULES)


def rewrite(source: Source, body: list[ast.stmt]) -> list[ast.stmt]:
    return Rewriter(source).visit(ast.Module(body, [])).body  # type: ignore[no-any-return]


class Keyboard:
    """Replaces `input`. It fails as at the end of a file, and ends a loop that keeps asking."""

    questions = 0

    def __call__(self, prompt: object = "") -> str:
        if sys.stdin is not sys.__stdin__:
            return plain_input(prompt)
        self.questions += 1
        if self.questions >= MAX_QUESTIONS:
            # Fail again on the next line that runs. That line is in the handler of the first error.
            frame: FrameType | None = sys._getframe(1)
            while frame and not frame.f_code.co_filename.startswith("<reversi "):
                frame.f_trace, frame = self.fail_again, frame.f_back
            sys.settrace(lambda *_: None)
        raise EOFError("EOF when reading a line")

    def fail_again(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "line":
            self.questions = 0
            raise EOFError("EOF when reading a line")


plain_input = input


def install(names: dict[str, object]) -> None:
    """Adds the stand-ins to the builtins, and to the bot's globals, which are `names`."""
    vars(builtins).update({BUILTIN: StandIn(), "input": Keyboard()})
    # As a builtin, this function would make libraries believe that they run in a notebook.
    names["get_ipython"] = StandIn()
