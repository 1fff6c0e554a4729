"""The convention of McGill's COMP 424. Black is 1, and the bot returns (row, column)."""

from typing import Any

import numpy

DEFINES = ["*().step(board, player, opponent)"]
WIDTHS = [8, 6]
HELPERS = ["../store.py", "../helpers.py", "../utils.py", "../constants.py"]


def start(player: Any, game: Any) -> Any:
    return player()


def ask(bot: Any, board: Any, game: Any) -> Any:
    return bot.step(numpy.array(game.grid(board, 0, 1, 2)), game.choice(1, 2), game.choice(2, 1))


def cell(answer: Any, game: Any) -> Any:
    return answer
