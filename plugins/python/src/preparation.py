"""Decides whether a top-level statement prepares the player, as by training, or only plays games.

A statement can prepare the player by changing state that outlives an instance: a global, a class
attribute, a module or a file. It can also change an instance that is kept in a global.
"""

from __future__ import annotations

from collections.abc import Iterator

from imports import WithoutNeighbours
from statements import DEFINITIONS, FUNCTIONS, Statement, changed_in_place, changed_parts, is_stored

with WithoutNeighbours():
    import ast

# A call whose name contains one of these words is assumed to prepare the player, even if the
# function is defined in another file.
PREPARING_WORDS = {"dump", "fit", "learn", "load", "save", "savez", "setattr", "train", "training"}
# A call that writes a file also counts as preparation, if the player's code has a call that reads a
# file.
WRITING_WORDS = {"savetxt", "tofile", "write", "writelines", "writerow", "writerows"}
READING_WORDS = {"fromfile", "load", "loadtxt", "open", "read"}
# A call on one of these names, such as `pygame.image.save`, handles the demo's pictures, and does
# not prepare the player.
PICTURES = {"image", "img"}
# A call into a module that the player uses counts as preparation, unless the function's name
# contains one of these words, which suggest that it only plays a game.
PLAYING_WORDS = {"battle", "demo", "game", "main", "match", "play", "run", "vs"}
LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)


class Preparation:
    """Finds the statements that may prepare the player, whose class or function is called `name`.

    `needed` are the globals that the player depends on. `calls` are the names of the methods that
    the convention calls to play.
    """

    def __init__(
        self, statements: list[Statement], name: str, calls: set[str], needed: set[str]
    ) -> None:
        nodes = [node for statement in statements for node in ast.walk(statement.node)]
        # Maps each function, method or class name to the code that runs when the name is called.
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
        self.assigned = {it for each in statements if is_result(each.node) for it in each.binds}
        self.modules = needed & set().union(*(it.imports for it in statements))
        code = [node for it in statements if it.sets & needed for node in ast.walk(it.node)]
        dotted = (it for it in code if isinstance(it, ast.Attribute))
        self.attributes = {it.attr for it in dotted if name_of(it.value) == "self"}
        reads_files = any(words(called_name(it)) & READING_WORDS for it in code)
        self.words = PREPARING_WORDS | (WRITING_WORDS if reads_files else set())

    def may_prepare(self, statement: Statement) -> bool:
        nodes, practice = self.reach([statement.node], self.playing), self.practice(statement)
        # A top-level `for` loop of games is more likely training than a demo. So it counts as
        # preparation if the playing code uses lasting state at all.
        if isinstance(statement.node, ast.For):
            nodes += practice
        return (
            any(name_of(node) in self.state or self.is_preparing_call(node) for node in nodes)
            or bool(filled(practice) & self.state)
            or self.changes_module(statement.node)
            or bool(self.changed_attributes(statement))
        )

    def practice(self, statement: Statement) -> list[ast.AST]:
        """The player's playing code, if the statement runs it repeatedly, and otherwise nothing.

        A player may learn from repeated games.
        """
        nodes = self.reach([statement.node], avoided=self.playing)
        if not (isinstance(statement.node, LOOPS) or any(map(self.repeats_play, nodes))):
            return []
        return self.reach([it for name in self.playing for it in self.bodies.get(name, [])], set())

    def repeats_play(self, node: ast.AST) -> bool:
        # A `while` loop whose condition is not a comparison is taken to be the moves of a single
        # game.
        is_one_game = isinstance(node, ast.While) and not isinstance(node.test, ast.Compare)
        if is_one_game or not isinstance(node, LOOPS):
            return False
        names = [name_of(it) for it in self.reach([node], avoided=self.playing)]
        only_counts = isinstance(node, ast.For) and names.count(name_of(node.target)) == 1
        return only_counts or not (self.playing | self.instances).isdisjoint(names)

    def changed_attributes(self, statement: Statement) -> set[str]:
        """The attributes that the statement may change on an instance that is kept in a global."""
        nodes = self.reach([statement.node], avoided=self.playing)
        if not any(isinstance(it, ast.Name) and it.id in self.assigned for it in nodes):
            return set()
        stored = {it.attr for it in nodes if isinstance(it, ast.Attribute) and is_stored(it)}
        changed = stored | filled(nodes + self.practice(statement))
        return (changed & self.attributes) - self.state

    def changes_module(self, node: ast.stmt) -> bool:
        """Whether a statement may change a module that the player uses, as in `config.set(P)`."""
        if not isinstance(node, (ast.Expr, ast.Assign)):
            return False
        is_game = words(called_name(node.value)) & PLAYING_WORDS
        return not is_game and bool(changed_in_place(node) & self.modules)

    def reach(self, beginnings: list[ast.AST], avoided: set[str]) -> list[ast.AST]:
        """All AST nodes reachable from `beginnings`, without following calls to `avoided`."""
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
        # A method that the player inherits from another file cannot be inspected, so a call to it
        # is assumed to prepare the player.
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        if owner and name_of(owner).lower() in PICTURES:
            return False
        is_inherited = isinstance(owner, ast.Name) and owner.id in self.instances
        is_inherited = is_inherited and name not in self.bodies
        return is_inherited or bool(words(name) & self.words)


def words(name: str) -> set[str]:
    return set(name.lower().split("_"))


def filled(nodes: list[ast.AST]) -> set[str]:
    """The variables and attributes that this code changes in place or declares global."""
    simple = (it for it in nodes if isinstance(it, (ast.Expr, ast.Assign, ast.AugAssign)))
    parts = (part for it in simple for part in changed_parts(it))
    names = {name_of(it) for part in parts for it in ast.walk(part)}
    return names.union(*(it.names for it in nodes if isinstance(it, ast.Global)))


def is_result(node: ast.stmt) -> bool:
    return isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(node.value, ast.Call)


def name_of(node: ast.AST) -> str:
    """The name of a variable or attribute node, or an empty string for any other node."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def called_name(node: ast.AST) -> str:
    return name_of(node.func) if isinstance(node, ast.Call) else ""


def lasting_state(statements: list[Statement], needed: set[str]) -> set[str]:
    """The player's changeable globals and class attributes, which outlive any one instance."""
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
        # An attribute is lasting state if it is set on the class, as in `cls.table = …`, or is an
        # alias of lasting state, as in `self.table = TABLE`.
        if isinstance(target, ast.Attribute):
            is_of_class = name_of(target.value) in {"cls", "__class__", *needed}
            if is_of_class or called_name(target.value) == "type" or name_of(value) in state:
                state.add(target.attr)
    return state - {""}


def assignments(statements: list[ast.stmt]) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yields the target and the value of every assignment in these statements."""
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Assign):
            yield from ((target, node.value) for target in node.targets)
        elif isinstance(node, (ast.AnnAssign, ast.AugAssign)) and node.value:
            yield node.target, node.value


def is_store(value: ast.expr) -> bool:
    """Whether a value may be filled in later: an empty list or dict, a comprehension or a call."""
    is_empty = isinstance(value, (ast.List, ast.Dict)) and not next(ast.iter_child_nodes(value), 0)
    return is_empty or isinstance(value, (ast.Call, ast.DictComp, ast.ListComp))
