"""Runs a file a statement at a time, without what only a demonstration game needs.

- A statement that uses the player is skipped, unless it may prepare the player.
- An import may fail, if the player does not need it.
- No import replaces a player that the file has defined.

The user is told the lines of all that is skipped.
"""

from __future__ import annotations

import builtins
import sys

import notes
import player
from arguments import FOLDER
from imports import WithoutNeighbours
from preparation import Preparation
from statements import DEFINITIONS, Statement, is_main_block, needed_by, parse

with WithoutNeighbours():
    import ast
    from typing import Any

MODULE_NAMES = {"__file__", "__annotations__"}


def run(text: str, name: str, calls: set[str] | None) -> dict[str, Any]:
    """Runs the file whose player has this name, and returns its globals.

    `calls` are the names of the player's methods that play. For a plain file they are None: then a
    demonstration is played if it can be.
    """
    plan, names = Plan(parse(text), name, calls), player.new_module()
    missing: set[str] = set()
    for statement in plan.statements:
        if not statement.sets & plan.needed and (
            statement in plan.skipped or statement.reads & missing
        ):
            missing |= statement.sets
            notes.add("skipped, as part of a demonstration", statement.lines)
            continue
        own = names.get(name)
        try:
            exec(statement.code, names)
        except (ImportError, EOFError) as error:
            if not plan.can_do_without(statement, error):
                raise
            missing |= plan.brought_by(statement)
            notes.add(f"skipped, since the player works without it ({error})", statement.lines)
        is_replaced = statement in plan.shadowing and names.get(name) is not own
        if is_replaced and not is_own_choice(statement, names[name]):
            names[name] = own
            notes.add(f"the file's own {name} plays, not the imported one", statement.lines)
    return names


class Plan:
    """What the statements of a file are to its player."""

    def __init__(self, statements: list[Statement], name: str, calls: set[str] | None) -> None:
        main_blocks = [it for it in statements if is_main_block(it.node)]
        self.statements = [it for it in statements if it not in main_blocks]
        self.is_plain = calls is None
        self.shadowing = later_imports(self.statements, name)
        for statement in self.shadowing:
            statement.sets.discard(name)
        # The globals that the player is made from.
        self.essential = needed_by([name], self.statements)
        users = users_of(name, self.statements, self.essential)
        demonstrated = set().union(*(it.reads for it in users + main_blocks))
        self.demonstrated = needed_by(demonstrated, self.statements)

        self.skipped = [] if self.is_plain else users
        preparations = set()
        if calls is not None and users:
            preparation = Preparation(self.statements, name, calls, self.essential)
            for statement in filter(preparation.may_prepare, users):
                # It counts as setting a global that the player needs.
                statement.sets.add(mark := f"line {statement.lines.start}")
                preparations.add(mark)
        self.needed = needed_by(self.essential | preparations, self.statements)

        defined = set(vars(builtins)).union(MODULE_NAMES, *(it.sets for it in statements))
        self.undefined = set().union(*(it.reads for it in statements)) - defined

    def brought_by(self, statement: Statement) -> set[str]:
        """The globals that it sets. An `import *` is taken to bring all that nothing else does."""
        return statement.sets | (self.undefined if "*" in statement.imports else set())

    def can_do_without(self, statement: Statement, error: Exception) -> bool:
        brought = self.brought_by(statement)
        if isinstance(error, EOFError):
            return not (self.is_plain or brought & self.essential)
        is_for_demonstration = not self.is_plain or bool(brought & self.demonstrated)
        return is_for_demonstration and not brought & self.needed


def users_of(name: str, statements: list[Statement], essential: set[str]) -> list[Statement]:
    """Those that use the player, or a result of such a statement, and set nothing essential."""
    users, using = [], {name}
    for statement in statements:
        if statement.reads & using and not statement.sets & essential:
            using |= statement.sets
            if not isinstance(statement.node, DEFINITIONS):
                users.append(statement)
    return users


def later_imports(statements: list[Statement], name: str) -> list[Statement]:
    """Those that could replace the file's own definition of the player."""
    own = [it for it in statements if isinstance(it.node, DEFINITIONS) and name in it.sets]
    later = statements[statements.index(own[-1]) + 1 :] if own else []
    return [it for it in later if it.imports & {name, "*"}]


def is_own_choice(statement: Statement, imported: object) -> bool:
    """Whether a `try` has fetched the player from its own folder, as for a compiled version."""
    file = getattr(sys.modules.get(getattr(imported, "__module__", "")), "__file__", None)
    return isinstance(statement.node, ast.Try) and (file or "").startswith(FOLDER)
