"""Runs a bot's file statement by statement, and skips the demo code that plays sample games.

A statement that uses the player is skipped, unless it may prepare the player, as by training. An
import is allowed to fail if the player does not need it. An import never replaces a player that the
file has defined. The user is told the line numbers of everything that is skipped.
"""

from __future__ import annotations

import builtins
import sys

import notes
import player
from arguments import FOLDER
from imports import WithoutNeighbours
from preparation import Preparation
from statements import (
    DEFINITIONS,
    Statement,
    is_main_block,
    needed_by,
    packages_of,
    parse,
    products,
    with_functions,
)

with WithoutNeighbours():
    import ast
    from typing import Any

MODULE_NAMES = {"__file__", "__annotations__"}


def run(plan: Plan) -> dict[str, Any]:
    """Runs the statements of the bot's file that the plan keeps, and returns the file's globals."""
    name, names = plan.name, player.new_module()
    missing: set[str] = set()
    for block in [] if plan.is_plain else plan.main_blocks:
        skip(block, plan, "skipped, because the judge does not run a __main__ block")
    for statement in plan.statements:
        if not statement.sets & plan.needed and (
            statement in plan.skipped or statement.reads & missing
        ):
            missing |= statement.sets
            skip(statement, plan, "skipped, because this looks like code for a demo game")
            continue
        at_risk = own_definitions(names, plan.essential) if "*" in statement.imports else {}
        own = names.get(name)
        try:
            exec(statement.code, names)
        except (ImportError, EOFError) as error:
            if not plan.can_do_without(statement, error):
                raise
            missing |= plan.provided_by(statement)
            notes.add(
                f"skipped, because the bot works without this code ({error})", statement.lines
            )
        is_replaced = statement in plan.shadowing and callable(own) and names.get(name) is not own
        if is_replaced and not is_own_choice(statement, names[name]):
            names[name] = own
            notes.add(f"this import is ignored: the file's own {name} plays", statement.lines)
        if replaced := sorted(key for key, it in at_risk.items() if names.get(key) is not it):
            notes.add(f"this import replaces the file's own {', '.join(replaced)}", statement.lines)
    return names


def skip(statement: Statement, plan: Plan, note: str) -> None:
    notes.add(note, statement.lines)
    for name in products(with_functions([statement], plan.statements)):
        # `engine/cli/grading/trouble.rs` looks for ", which was skipped" in a bot's error.
        notes.absent[name] = f"it may be set by line {statement.lines.start}, which was skipped"


def own_definitions(names: dict[str, Any], wanted: set[str]) -> dict[str, Any]:
    """The functions and classes that the file has defined so far under the `wanted` names."""
    found = {key: names[key] for key in wanted if callable(names.get(key))}
    return {key: it for key, it in found.items() if getattr(it, "__module__", "") == player.NAME}


class Plan:
    """Works out which statements of a file the player needs, and which are only demo code.

    `name` is the player's class or function. `calls` are the names of the methods that the
    convention calls to play. For a file with a plain `move`, `calls` is None, and demo code is run
    whenever it can be.
    """

    def __init__(self, text: str, name: str, calls: set[str] | None) -> None:
        self.name, statements = name, parse(text)
        self.main_blocks = [it for it in statements if is_main_block(it.node)]
        self.statements = [it for it in statements if it not in self.main_blocks]
        self.is_plain = calls is None
        self.shadowing = later_imports(self.statements, name)
        for statement in self.shadowing:
            statement.sets.discard(name)
        # The globals that the player's definition depends on, directly or indirectly.
        self.essential = needed_by([name], self.statements)
        users = users_of(name, self.statements, self.essential)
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
            for statement in filter(preparation.may_prepare, users):
                # To keep this statement, pretend that it sets a made-up global that the player
                # needs.
                statement.sets.add(mark := f"line {statement.lines.start}")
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
        self.undefined = set().union(*(it.reads for it in statements)) - defined

    def provided_by(self, statement: Statement) -> set[str]:
        """The globals that a statement defines.

        An `import *` is assumed to define every name that the file reads but never sets.
        """
        return statement.sets | (self.undefined if "*" in statement.imports else set())

    def can_do_without(self, statement: Statement, error: Exception) -> bool:
        provided = self.provided_by(statement)
        if isinstance(error, EOFError):
            return not (self.is_plain or provided & self.essential)
        later = self.statements[self.statements.index(statement) :]
        if any(
            getattr(error, "name", "") in packages_of(it.node)
            for it in later
            if it.sets & self.needed
        ):
            return False
        is_for_demonstration = not self.is_plain or bool(provided & self.demonstrated)
        return is_for_demonstration and not provided & self.needed


def users_of(name: str, statements: list[Statement], essential: set[str]) -> list[Statement]:
    """The statements that use the player or a value made from it, and set no essential global."""
    users, using = [], {name}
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


def is_own_choice(statement: Statement, imported: object) -> bool:
    """Whether a `try` block has imported the player from the bot's own folder.

    Authors do that on purpose, for example to use a compiled version when one is available.
    """
    file = getattr(sys.modules.get(getattr(imported, "__module__", "")), "__file__", None)
    return isinstance(statement.node, ast.Try) and (file or "").startswith(FOLDER)
