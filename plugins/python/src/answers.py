"""Loads and calls the bot, and formats each outcome as an answer for the judge.

An answer is `=` followed by a result, or `?` followed by an error message.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable
from types import CodeType

import notes
import player
import returns
import reversi_course
import seeding
import sources
from arguments import FILE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# In a request for a move, this marks each empty cell on which the bot may place a disc.
LEGAL = "*"


class NoMove(Exception):
    """Raised when a convention cannot convert the bot's return value to a cell.

    The exception's argument is that return value.
    """


class Converted:
    """The base class of wrappers that let another course's bot be called as `move(board, me)`."""

    def start(self, me: str) -> None:
        """Creates the bot's instance at the start of a game."""


def flush() -> None:
    """Flushes the bot's printed output."""
    # The bot may have made its output buffered, or may have closed or replaced the streams.
    # After a timeout, it may also be in the middle of a write.
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, OSError, RuntimeError, ValueError):
        pass


def one_line(answer: str) -> str:
    """Flushes the bot's printed output, and shortens an answer to a single line."""
    flush()
    return " ".join(answer[:1500].splitlines())


def describe(result: object, cells: str) -> str:
    """Formats the bot's return value as `ROW COLUMN`, or says why the value is not a cell.

    A cell is followed by a tab and the figures that the bot has reported. An illegal cell then has
    another tab, and the place of its `return`.
    """
    if isinstance(result, (tuple, list)) or (
        isinstance(result, Iterable) and hasattr(result, "ndim")
    ):
        try:
            row, column = map(operator.index, result)
        except (TypeError, ValueError):
            pass
        else:
            if not (0 <= row < WIDTH and 0 <= column < WIDTH):
                return no_move((row, column), f"but rows and columns are 0 to {WIDTH - 1}")
            place = None if cells[row * WIDTH + column] == LEGAL else returns.locate()[0]
            answer = f"{row} {column}\t{reversi_course.turn.thinking}"
            return f"{answer}\t{place}" if place else answer
    return no_move(result, "but a move must be two integers: (row, col)")


def no_move(result: object, why: str) -> str:
    """Says where the bot returned a value that is not a cell, and `why` the value is not one."""
    place, unfinished = returns.locate()
    if unfinished:
        why = f"because the function {unfinished} ended without a `return`"
    message = f"the bot returned {quote(result)}, {why}"
    return f"{place}: {message}" if place else message


def quote(result: object) -> str:
    import reasons

    return reasons.repeatable(repr(result))[:100]


def explain(error: BaseException) -> str:
    import reasons

    return reasons.explain(error)


def run_plain() -> dict[str, Any]:
    """Runs a file that defines `move(board, me)`, and returns its globals.

    The file is run whole if possible. Running it statement by statement is slow, and is needed only
    for a notebook's code, or if an import could fail or could replace the file's own `move`.
    """
    source = sources.by_path[FILE]
    if not (source.is_notebook or may_import_over_own(source.text)) and (code := compiled(source)):
        try:
            exec(code, names := player.new_module())
            return names
        except ModuleNotFoundError:
            # The missing module may be needed only by demo code. Reset the seeds, and try again
            # statement by statement.
            seeding.seed(0)
    import demonstration
    from plan import Plan

    return demonstration.run(Plan("move", None))


def compiled(source: sources.Source) -> CodeType | None:
    """Compiles a whole file. Returns None for a syntax error, which may be a notebook's command."""
    try:
        return compile(source.text, source.path, "exec", dont_inherit=True)
    except SyntaxError:
        return None


def may_import_over_own(text: str) -> bool:
    """Whether an import of `move` or of `*` may come after one of the file's own definitions."""
    has_defined = False
    for line in map(str.strip, text.splitlines()):
        has_defined |= line.startswith(("def ", "class ", "move ", "move=", "move:"))
        imported = line.partition(" import")[2]
        if has_defined and any(it in imported for it in ("move", "*", "(", "\\")):
            return True
    return False


def load() -> player.Move | str:
    """Runs the bot's file, and returns its `move` function or an error answer."""
    try:
        move: player.Move = run_plain().setdefault("move", None)
    except BaseException as error:
        return "?" + explain(error)
    finally:
        notes.announce()
    fault = player.problem_with(move)
    if fault:
        return f"?{fault}"
    returns.watch([move, type(move).__call__])
    return move


def start(move: player.Move, me: str) -> str:
    try:
        if isinstance(move, Converted):
            move.start(me)
    except BaseException as error:
        return "?" + explain(error)
    return "="


def begin_turn(seconds: str, increment: str, game_seconds: str, clock: str) -> None:
    """Starts the clock that the bot's `time_left()` reads."""
    times = float(seconds), float(increment), float(game_seconds)
    reversi_course.turn = reversi_course.Turn(*times, is_wall=clock == "wall")


def ask(move: player.Move, me: str, cells: str) -> str:
    discs = cells.replace(LEGAL, ".")
    board = [discs[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
    try:
        returns.begin()
        return "=" + describe(move(board, me), cells)
    except NoMove as answer:
        return "=" + no_move(answer.args[0], "which is not a cell of the board")
    except BaseException as error:
        return "?" + explain(error)
    finally:
        returns.end()
