"""Runs a bot's file statement by statement, and skips the demo code that plays sample games.

A statement that uses the player is skipped, unless it may prepare the player, as by training. An
import is allowed to fail if the player does not need it, and so is any statement of a notebook. An
import never replaces a player that the file has defined. The user is told the line numbers of
everything that is skipped.
"""

from __future__ import annotations

import sys

import notes
import player
import sources
from arguments import FILE, FOLDER
from imports import WithoutNeighbours
from plan import Plan
from statements import Statement, products, with_functions

with WithoutNeighbours():
    import ast
    from typing import Any


def run(plan: Plan) -> dict[str, Any]:
    """Runs the statements that the plan keeps, and returns the globals of the bot's file."""
    names = player.new_module()
    if any(it.is_notebook for it in sources.by_path.values()):
        import stand_ins

        stand_ins.install(names)
    for block in plan.main_blocks:
        if block.source.is_notebook or not plan.is_plain:
            skip(block, plan, "skipped, because the judge does not run a __main__ block")

    # The globals that skipped statements would have set.
    missing: set[str] = set()
    own = [it for it in plan.statements if it.source.path == FILE]
    for statement in plan.statements[: len(plan.statements) - len(own)]:
        run_or_skip(statement, plan, names, missing)
    player.given = dict(names)
    for statement in own:
        run_or_skip(statement, plan, names, missing)
    # A player that only the prelude defines is not the bot's.
    is_given = names.get(plan.name) is player.given.get(plan.name)
    if is_given and not any(plan.name in it.binds for it in own):
        names.pop(plan.name, None)
    return names


def run_or_skip(statement: Statement, plan: Plan, names: dict[str, Any], missing: set[str]) -> None:
    if not statement.sets & plan.needed and (
        statement in plan.skipped or statement.reads & missing
    ):
        missing |= statement.sets
        is_demo = statement in plan.skipped or not statement.source.is_notebook
        why = "looks like code for a demo game" if is_demo else "uses code that was skipped"
        skip(statement, plan, f"skipped, because this {why}")
        return
    name, source = plan.name, statement.source
    at_risk = own_definitions(names, plan.essential) if "*" in statement.imports else {}
    own = names.get(name)
    try:
        statement.run(names)
    except (Exception, SystemExit) as error:
        if not plan.can_do_without(statement, error, names):
            raise
        import reasons

        provided, why = plan.provided_by(statement), reasons.summary(error)
        missing |= provided - names.keys()
        notes.absent.update(dict.fromkeys(provided, f"{statement.place()} failed with {why}"))
        note = f"skipped, because the bot works without this code ({why})"
        notes.add(note, source, statement.lines)
    else:
        missing -= statement.binds
    is_replaced = statement in plan.shadowing and callable(own) and names.get(name) is not own
    if is_replaced and not is_own_choice(statement, names[name]):
        names[name] = own
        notes.add(f"this import is ignored: the file's own {name} plays", source, statement.lines)
    if replaced := ", ".join(
        sorted(key for key, it in at_risk.items() if names.get(key) is not it)
    ):
        notes.add(f"this import replaces the file's own {replaced}", source, statement.lines)


def skip(statement: Statement, plan: Plan, note: str) -> None:
    notes.add(note, statement.source, statement.lines)
    for name in products(with_functions([statement], plan.statements)):
        # `engine/cli/grading/trouble.rs` looks for ", which was skipped" in a bot's error.
        notes.absent[name] = f"it may be set by {statement.place()}, which was skipped"


def own_definitions(names: dict[str, Any], wanted: set[str]) -> dict[str, Any]:
    """The functions and classes that the file has defined so far under the `wanted` names."""
    found = {key: names[key] for key in wanted if callable(names.get(key))}
    found = {key: it for key, it in found.items() if player.given.get(key) is not it}
    return {key: it for key, it in found.items() if getattr(it, "__module__", "") == player.NAME}


def is_own_choice(statement: Statement, imported: object) -> bool:
    """Whether a `try` block has imported the player from the bot's own folder.

    Authors do that on purpose, for example to use a compiled version when one is available.
    """
    file = getattr(sys.modules.get(getattr(imported, "__module__", "")), "__file__", None)
    return isinstance(statement.node, ast.Try) and (file or "").startswith(FOLDER)
