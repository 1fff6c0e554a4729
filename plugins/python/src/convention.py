"""Plays a bot that was written for another course, through that course's convention file.

`docs/conventions.md` describes the convention files.
"""

from __future__ import annotations

import importlib
import operator
import os
from collections.abc import Callable

import answers
import demonstration
import instance
import notes
import player
import returns
from arguments import CONVENTION, FILE, PLAYER, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Game:
    """The object that a convention's functions `start`, `ask` and `cell` receive as `game`."""

    width = WIDTH

    def __init__(self, me: str) -> None:
        self.me = me

    def choice(self, black: Any, white: Any) -> Any:
        """Returns `black` if the bot plays Black, and otherwise `white`."""
        return black if self.me == "B" else white

    def grid(self, board: list[str], empty: Any, black: Any, white: Any) -> list[list[Any]]:
        """Converts the board to a list of rows, with the given value for each kind of cell."""
        values = {".": empty, "B": black, "W": white}
        return [[values[cell] for cell in row] for row in board]

    def helper(self, name: str) -> Any:
        """Imports one of the course's modules, relative to the bot's package."""
        return importlib.import_module(name, player.package)

    @property
    def seconds(self) -> float:
        """The number of seconds for which `until_stopped` lets the bot think."""
        import stopwatch

        return stopwatch.SECONDS

    def until_stopped(
        self, think: Callable[[], object], warn: Callable[[], object] = lambda: None
    ) -> None:
        import stopwatch

        stopwatch.run(think, warn)


class Player(answers.Converted):
    def __init__(self, rules: dict[str, Any], own: object) -> None:
        self.rules, self.own = rules, own
        self.bots: dict[str, object] = {}

    def start(self, me: str) -> None:
        self.bots[me] = self.rules["start"](self.own, Game(me))

    def __call__(self, board: list[str], me: str) -> object:
        if me not in self.bots:
            self.start(me)
        answer = self.rules["ask"](self.bots[me], board, Game(me))
        try:
            row, column = map(operator.index, self.rules["cell"](answer, Game(me)))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise answers.NoMove(answer) from None
        if not (0 <= row < WIDTH and 0 <= column < WIDTH):
            raise answers.NoMove(answer)
        return row, column


def load(text: str, convention_text: str) -> player.Move | str:
    """Runs the convention and the bot's file, and returns a `move` function or an error answer."""
    rules: dict[str, Any] = {"__name__": "convention"}
    is_users = CONVENTION.endswith(".py")
    try:
        origin = CONVENTION if is_users else f"<reversi {CONVENTION}>"
        exec(compile(convention_text, origin, "exec", dont_inherit=True), rules)
        calls = {pattern.split(".")[-1].split("(")[0] for pattern in rules["DEFINES"]}
        plan = demonstration.Plan(text, PLAYER, calls)
        names = demonstration.run(plan)
        own = instance.player_of(plan, names) if PLAYER in names else None
    except BaseException as error:
        return "?" + answers.explain(error)
    finally:
        notes.announce()
    for function in ("start", "ask", "cell"):
        if function not in rules:
            return f"?the convention {os.path.basename(CONVENTION)} needs a function {function}"
    if own is None:
        return f"?{os.path.basename(FILE)} does not define {PLAYER}; found {player.definitions()}"
    # A bot that thinks until it is stopped does not give its move with `return`.
    if not rules.get("CLOCKED"):
        returns.watch([own, *(getattr(own, name, None) for name in calls)])
    return Player(rules, own)
