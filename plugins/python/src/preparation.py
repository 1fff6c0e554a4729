"""Tells a statement that prepares the player, as by training it, from one that only plays it.

The convention makes a new player for each game. So a statement can prepare that player only through
state that outlives an instance: a global, an attribute of a class, or a file.
"""

from __future__ import annotations

from collections.abc import Iterator

from imports import WithoutNeighbours
from statements import DEFINITIONS, FUNCTIONS, Statement, changed_parts

with WithoutNeighbours():
    import ast

# A call with one of these words in its name is taken at its word, wherever it is defined.
PREPARING_WORDS = {"dump", "fit", "learn", "load", "save", "savez", "train", "training"}


class Preparation:
    """What may prepare the player `name`, which needs the `needed` globals.

    `calls` are the names of the methods that the convention calls to play.
    """

    def __init__(
        self, statements: list[Statement], name: str, calls: set[str], needed: set[str]
    ) -> None:
        nodes = [node for statement in statements for node in ast.walk(statement.node)]
        # The code that runs when a name is called.
        self.bodies: dict[str, list[ast.AST]] = {}
        for node in nodes:
            if isinstance(node, FUNCTIONS):
                self.bodies.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.ClassDef):
                own = (it for it in node.body if getattr(it, "name", "") == "__init__")
                self.bodies.setdefault(node.name, []).extend(own)
        self.playing = {name, *calls}
        self.state = lasting_state(statements, needed)
        self.instances = {
            target
            for it in statements
            if isinstance(it.node, ast.Assign) and called_name(it.node.value) == name
            for target in it.sets
        }

    def may_prepare(self, statement: Statement) -> bool:
        # A player that keeps state as it plays learns from a loop of games.
        is_loop = isinstance(statement.node, ast.For)
        nodes = self.reach([statement.node], avoided=self.playing)
        if is_loop:
            play = [it for name in self.playing for it in self.bodies.get(name, [])]
            nodes += self.reach(play, avoided=set())
        return any(name_of(node) in self.state or self.is_preparing_call(node) for node in nodes)

    def reach(self, beginnings: list[ast.AST], avoided: set[str]) -> list[ast.AST]:
        """All the code in the file that these nodes can run, but for that of the avoided names."""
        nodes: list[ast.AST] = []
        unread, seen = list(beginnings), set(avoided)
        while unread:
            for node in ast.walk(unread.pop()):
                nodes.append(node)
                if (name := name_of(node)) not in seen:
                    seen.add(name)
                    unread += self.bodies.get(name, [])
        return nodes

    def is_preparing_call(self, node: ast.AST) -> bool:
        name = called_name(node)
        if not isinstance(node, ast.Call) or name in self.playing:
            return False
        # Nothing is known of a method that the player inherits from another file.
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        is_inherited = isinstance(owner, ast.Name) and owner.id in self.instances
        is_inherited = is_inherited and name not in self.bodies
        return is_inherited or not PREPARING_WORDS.isdisjoint(name.lower().split("_"))


def name_of(node: ast.AST) -> str:
    """The name of a variable or of an attribute. For any other node it is empty."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def called_name(node: ast.AST) -> str:
    return name_of(node.func) if isinstance(node, ast.Call) else ""


def lasting_state(statements: list[Statement], needed: set[str]) -> set[str]:
    """The globals and the attributes that the player has, that outlive it, and that may change."""
    parts = (part for statement in statements for part in changed_parts(statement.node))
    changed = {name_of(it) for part in parts for it in ast.walk(part)}
    changed = changed.union(*(statement.changes for statement in statements))

    own = [it for it in statements if it.sets & needed]
    top_level = [it.node for it in own if not isinstance(it.node, DEFINITIONS)]
    in_classes = [
        it for each in own if isinstance(each.node, ast.ClassDef) for it in each.node.body
    ]
    lasting = [it for it in assignments(top_level) if name_of(it[0]) in needed]
    lasting += assignments([it for it in in_classes if not isinstance(it, FUNCTIONS)])
    state = {name_of(it) for it, value in lasting if name_of(it) in changed or is_store(value)}

    for target, value in assignments([it.node for it in own]):
        # As in `cls.table = …`, or in `self.table = TABLE`.
        if isinstance(target, ast.Attribute):
            is_of_class = name_of(target.value) in {"cls", "__class__", *needed}
            if is_of_class or called_name(target.value) == "type" or name_of(value) in state:
                state.add(target.attr)
    return state - {""}


def assignments(statements: list[ast.stmt]) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Assign):
            yield from ((target, node.value) for target in node.targets)
        elif isinstance(node, (ast.AnnAssign, ast.AugAssign)) and node.value:
            yield node.target, node.value


def is_store(value: ast.expr) -> bool:
    """Whether a value is there to be filled: it is an empty list or dictionary, or any object."""
    is_empty = isinstance(value, (ast.List, ast.Dict)) and not next(ast.iter_child_nodes(value), 0)
    return is_empty or isinstance(value, (ast.Call, ast.DictComp, ast.ListComp))
