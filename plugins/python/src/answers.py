"""What a player does, as the text of an answer: `=` and a result, or `?` and a failure."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Iterable

import notes
import player
import seeding
from arguments import FILE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class NoMove(Exception):
    """An answer that a convention cannot make a cell of. Its argument is that answer."""


class Converted:
    """Another course's player, behind `move(board, me)`."""

    def start(self, me: str) -> None:
        """Makes the bot for a game."""


def one_line(answer: str) -> str:
    """An answer as it is sent, after all that the player has printed."""
    # A player may have given its output a buffer, or have closed or replaced it.
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):
        pass
    return " ".join(answer[:1500].splitlines())


def describe(result: object) -> str:
    """The cell that a player returned, or what it returned instead."""
    if isinstance(result, (tuple, list)) or (
        isinstance(result, Iterable) and hasattr(result, "ndim")
    ):
        try:
            row, column = map(operator.index, result)
        except (TypeError, ValueError):
            pass
        else:
            if 0 <= row < WIDTH and 0 <= column < WIDTH:
                return f"{row} {column}"
            return f"it returned ({row}, {column}), which is not on the board"
    return f"it returned {quote(result)}, which is not (row, col)"


def quote(result: object) -> str:
    import reasons

    return reasons.repeatable(repr(result))[:100]


def explain(error: BaseException) -> str:
    import reasons

    return reasons.explain(error)


def run_plain(text: str) -> dict[str, Any]:
    """Returns the globals of a plain file. Taking a file apart is slow, and few need it."""
    if not may_import_over_own(text):
        try:
            return player.run(text)
        except ModuleNotFoundError:
            # Perhaps only a demonstration needs the module.
            seeding.seed(0)
    import demonstration

    return demonstration.run(demonstration.Plan(text, "move", None))


def may_import_over_own(text: str) -> bool:
    """Whether an import of `move` or of `*` may follow a definition."""
    has_defined = False
    for line in map(str.strip, text.splitlines()):
        has_defined |= line.startswith(("def ", "class ", "move ", "move=", "move:"))
        imported = line.partition(" import")[2]
        if has_defined and any(it in imported for it in ("move", "*", "(", "\\")):
            return True
    return False


def load(text: str) -> player.Move | str:
    """The file's `move`, or the answer that says why it has none."""
    try:
        move: player.Move = run_plain(text).setdefault("move", None)
    except BaseException as error:
        return "?" + explain(error)
    finally:
        notes.announce()
    fault = player.problem_with(move)
    return f"?{os.path.basename(FILE)}{fault}" if fault else move


def start(move: player.Move, me: str) -> str:
    try:
        if isinstance(move, Converted):
            move.start(me)
    except BaseException as error:
        return "?" + explain(error)
    return "="


def ask(move: player.Move, me: str, cells: str) -> str:
    board = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
    try:
        return "=" + describe(move(board, me))
    except NoMove as answer:
        return f"=it returned {quote(answer.args[0])}, which is no cell of the board"
    except BaseException as error:
        return "?" + explain(error)
