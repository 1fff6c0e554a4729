"""Works out which statements of a bot's file the player needs, without running the file."""

from __future__ import annotations

import builtins

import script
from arguments import FILE
from imports import WithoutNeighbours
from preparation import Preparation, called_name, words
from statements import (
    DEFINITIONS,
    FUNCTIONS,
    Statement,
    is_main_block,
    needed_by,
    packages_of,
    with_functions,
)

with WithoutNeighbours():
    import ast
    from typing import Any

MODULE_NAMES = {"__file__", "__annotations__", "get_ipython"}
# A call whose name contains one of these words only writes a file.
SAVING_WORDS = {"dump", "save", "savetxt", "savez", "write"}


class Plan:
    """Works out which statements of a file the player needs, and which are only demo code.

    `name` is the player's class or function. `calls` are the names of the methods that the
    convention calls to play. For a file with a plain `move`, `calls` is None, and demo code is run
    whenever it can be.
    """

    def __init__(self, name: str, calls: set[str] | None) -> None:
        self.name, statements = name, script.statements_for(name)
        self.main_blocks = [it for it in statements if is_main_block(it.node)]
        self.statements = [it for it in statements if it not in self.main_blocks]
        self.is_plain = calls is None
        self.shadowing = later_imports(
            [it for it in self.statements if it.source.path == FILE], name
        )
        for statement in self.shadowing:
            statement.sets.discard(name)
        # The globals that the player's definition depends on, directly or indirectly.
        self.essential = needed_by([name], self.statements)
        players = {name, *other_players(self.statements, calls or set())}
        users = users_of(players, self.statements, self.essential)
        demonstrated = set().union(*(it.reads for it in users + self.main_blocks))
        self.demonstrated = needed_by(demonstrated, self.statements)

        self.skipped = [] if self.is_plain else users
        preparations = set()
        # The globals that may hold a prepared instance of the player, and the attributes that the
        # file may have changed on such an instance.
        self.prepared: set[str] = set()
        self.changed_attributes: set[str] = set()
        if calls is not None and users:
            preparation = Preparation(self.statements, name, calls, self.essential)
            by_hand = games_by_hand(self.statements, players - self.essential)
            for statement in filter(
                preparation.may_prepare, (u for u in users if u not in by_hand)
            ):
                # To keep this statement, pretend that it sets a made-up global that the player
                # needs.
                statement.sets.add(mark := statement.place())
                preparations.add(mark)
                if changed := preparation.changed_attributes(statement):
                    self.changed_attributes |= changed
                    reached = with_functions([statement], self.statements)
                    self.prepared |= statement.binds.union(*(it.reads for it in reached))
        self.needed = needed_by(self.essential | preparations, self.statements)
        shows = [it for it in users if not it.sets & self.needed] + self.main_blocks
        # The globals that the demo code reads.
        self.shown = set().union(*(it.reads for it in with_functions(shows, self.statements)))

        defined = set(vars(builtins)).union(MODULE_NAMES, *(it.sets for it in statements))
        self.undefined = {name}.union(*(it.reads for it in statements)) - defined

    def provided_by(self, statement: Statement) -> set[str]:
        """The globals that a statement defines.

        An `import *` is assumed to define every name that the file reads but never sets.
        """
        return statement.sets | (self.undefined if "*" in statement.imports else set())

    def can_do_without(
        self, statement: Statement, error: BaseException, names: dict[str, Any]
    ) -> bool:
        """Whether the bot may go on loading after a statement has failed."""
        provided = self.provided_by(statement)
        later = self.statements[self.statements.index(statement) :]
        is_notebook = statement.source.is_notebook
        if is_notebook:
            provided = provided.difference(*map(set_afresh, later[1:]))
        if is_notebook and not isinstance(error, ImportError):
            # A game against the user, or a save to Colab's drive, spoils no value that exists.
            if isinstance(error, EOFError) or (isinstance(error, OSError) and saves(statement)):
                provided -= names.keys()
            return not provided & self.essential
        if isinstance(error, EOFError):
            return not (self.is_plain or provided & self.essential)
        if not isinstance(error, ImportError):
            return False
        if any(
            getattr(error, "name", "") in packages_of(it.node)
            for it in later[1:]
            if it.sets & self.needed
        ):
            return False
        may_fail = is_notebook or not self.is_plain or bool(provided & self.demonstrated)
        return may_fail and not provided & self.needed


def set_afresh(statement: Statement) -> set[str]:
    """The globals to which a statement gives a value that does not depend on their old value."""
    if isinstance(statement.node, FUNCTIONS):
        return statement.binds
    is_certain = isinstance(statement.node, (ast.ClassDef, ast.Assign))
    return statement.binds - statement.reads if is_certain else set()


def saves(statement: Statement) -> bool:
    return any(words(called_name(it)) & SAVING_WORDS for it in ast.walk(statement.node))


def other_players(statements: list[Statement], calls: set[str]) -> set[str]:
    """The functions that a convention calls, and the classes that have such methods.

    Only a prelude and a notebook are searched. They often show games between their other players.
    """
    players: set[str] = set()
    for node in (it.node for it in statements if it.source.is_notebook or it.source.path != FILE):
        if isinstance(node, DEFINITIONS):
            parts = [*node.body, *node.bases] if isinstance(node, ast.ClassDef) else [node]
            if {getattr(it, "name", getattr(it, "id", "")) for it in parts} & (calls | players):
                players.add(node.name)
    return players


def games_by_hand(statements: list[Statement], players: set[str]) -> list[Statement]:
    """The statements that use one of these `players` that asks the user for its moves."""
    humans: set[str] = set()
    found = []
    for statement in statements:
        if isinstance(statement.node, DEFINITIONS):
            humans |= statement.binds & players if "input" in statement.reads else set()
        elif statement.reads & humans:
            humans |= statement.binds
            found.append(statement)
        else:
            humans -= statement.binds
    return found


def users_of(
    players: set[str], statements: list[Statement], essential: set[str]
) -> list[Statement]:
    """The statements that use a player or a value made from one, and set no essential global."""
    users, using = [], set(players)
    for statement in statements:
        if statement.reads & using and not statement.sets & essential:
            using |= statement.sets
            if not isinstance(statement.node, DEFINITIONS):
                users.append(statement)
    return users


def later_imports(statements: list[Statement], name: str) -> list[Statement]:
    """The import statements that come after the player's definition, and could replace it."""
    own = [it for it in statements if name in it.binds - it.imports and not is_placeholder(it.node)]
    later = statements[statements.index(own[-1]) + 1 :] if own else []
    return [it for it in later if it.imports & {name, "*"}]


def is_placeholder(node: ast.stmt) -> bool:
    """Whether a statement only assigns a constant, as in `move = None`."""
    return isinstance(getattr(node, "value", None), ast.Constant)
