"""The convention of SUSTech's CS 303.

Black is -1. The bot's move is the last entry of its `candidate_list` when its time is up.
"""

from typing import Any

import numpy  # type: ignore[import-not-found]

DEFINES = ["AI(size, color, time_out).go(board)"]
WIDTHS = [8]
CLOCKED = True


def start(player: Any, game: Any) -> Any:
    return player(game.width, game.choice(-1, 1), game.seconds)


def ask(bot: Any, board: Any, game: Any) -> Any:
    game.until_stopped(lambda: bot.go(numpy.array(game.grid(board, 0, -1, 1))))
    return bot.candidate_list[-1] if len(bot.candidate_list) else None


def cell(answer: Any, game: Any) -> Any:
    return answer
