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
import reversi_course
from arguments import ALLOWED_PACKAGES, CONVENTION, FILE, PLAYER, WIDTH
from plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST_MOVE = float(os.environ["REVERSI_MOVE_TIME"])


class Game:
    """The object that a convention's functions `start`, `ask` and `cell` receive as `game`."""

    width = WIDTH

    def __init__(self, me: str, seconds: float) -> None:
        self.me = me
        # The number of seconds for which `until_stopped` lets the bot think.
        self.seconds = seconds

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

    def until_stopped(
        self, think: Callable[[], object], warn: Callable[[], object] = lambda: None
    ) -> None:
        import stopwatch

        stopwatch.run(think, warn, self.seconds)


def thinking_time(board: list[str]) -> float:
    """The seconds for this move of a bot that may think until it is stopped.

    That is all the time left, unless the bot would then have none for its later moves.
    """
    turn = reversi_course.turn
    if turn.increment:
        return turn.seconds
    moves_left = ("".join(board).count(".") + 1) // 2
    return min(turn.seconds, turn.game_seconds / (moves_left + 1))


class Player(answers.Converted):
    def __init__(self, rules: dict[str, Any], own: object) -> None:
        self.rules, self.own = rules, own
        self.bots: dict[str, object] = {}

    def start(self, me: str) -> None:
        self.bots[me] = self.rules["start"](self.own, Game(me, LONGEST_MOVE))

    def __call__(self, board: list[str], me: str) -> object:
        if me not in self.bots:
            self.start(me)
        game = Game(me, thinking_time(board))
        answer = self.rules["ask"](self.bots[me], board, game)
        try:
            row, column = map(operator.index, self.rules["cell"](answer, game))
        except (AttributeError, LookupError, TypeError, ValueError):
            raise answers.NoMove(answer) from None
        if not (0 <= row < WIDTH and 0 <= column < WIDTH):
            raise answers.NoMove(answer)
        return row, column


def load(convention_text: str) -> player.Move | str:
    """Runs the convention and the bot's file, and returns a `move` function or an error answer."""
    rules: dict[str, Any] = {"__name__": "convention"}
    is_users = CONVENTION.endswith(".py")
    try:
        origin = CONVENTION if is_users else f"<reversi {CONVENTION}>"
        exec(compile(convention_text, origin, "exec", dont_inherit=True), rules)
        if ALLOWED_PACKAGES is not None:
            import packages

            packages.add_helpers(rules.get("HELPERS", []))
        calls = {pattern.split(".")[-1].split("(")[0] for pattern in rules["DEFINES"]}
        plan = Plan(PLAYER, calls)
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
    if rules.get("CLOCKED"):
        # Importing this during a move would take the bot's time.
        import stopwatch  # noqa: F401
    else:
        # Only a bot that is not stopped gives its move with `return`.
        returns.watch([own, *(getattr(own, name, None) for name in calls)])
    return Player(rules, own)
