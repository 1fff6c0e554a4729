"""The convention of TJHSST's course.

The bot keeps setting `best_move.value`. Its move is the value when its time is up.
"""

import inspect
from types import SimpleNamespace
from typing import Any

DEFINES = ["Strategy().best_strategy(board, player, best_move, still_running, [time_limit])"]
WIDTHS = [8]
CLOCKED = True

NONE = -1
NORVIGS_CELLS = {11 + 10 * (cell // 8) + cell % 8: cell for cell in range(64)}


def start(player: Any, game: Any) -> Any:
    # Bots from the course's earlier years use Peter Norvig's board: 100 cells with a border of `?`,
    # on which Black is `@`.
    names = player.best_strategy.__globals__
    is_old = names.get("OUTER") == "?" or any(it.__name__ == "OthelloCore" for it in player.__mro__)
    return player().best_strategy, is_old


def ask(bot: Any, board: Any, game: Any) -> Any:
    strategy, is_old = bot
    black = "@" if is_old else "x"
    rows = ["".join(row) for row in game.grid(board, ".", black, "o")]
    cells = list("?" * 11 + "??".join(rows) + "?" * 11) if is_old else "".join(rows)
    best, running = SimpleNamespace(value=NONE), SimpleNamespace(value=1)
    # The course passes whole seconds as an `int`.
    seconds = game.seconds if game.seconds % 1 else int(game.seconds)
    arguments = [cells, game.choice(black, "o"), best, running, seconds]
    del arguments[len(inspect.signature(strategy).parameters) :]
    game.until_stopped(lambda: strategy(*arguments), lambda: setattr(running, "value", 0))
    if best.value == NONE:
        raise TimeoutError("it set no best_move.value in its time")
    return NORVIGS_CELLS.get(best.value, str(best.value)) if is_old else best.value


def cell(answer: Any, game: Any) -> Any:
    return divmod(answer, 8)
