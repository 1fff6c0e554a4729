"""The convention for the players of the project `alpha-zero-general`.

On the board, the side to move is +1. The bot returns a cell's index in reading order.
"""

from typing import Any

import numpy

DEFINES = ["*(game).play(board)"]
WIDTHS = [8, 6]
HELPERS = ["OthelloGame.py", "othello/OthelloGame.py", "../Game.py"]


def start(player: Any, game: Any) -> Any:
    try:
        rules = game.helper(".othello.OthelloGame")
    except ModuleNotFoundError:
        rules = game.helper(".OthelloGame")
    return player(rules.OthelloGame(game.width))


def ask(bot: Any, board: Any, game: Any) -> Any:
    return bot.play(numpy.array(game.grid(board, 0, game.choice(1, -1), game.choice(-1, 1))))


def cell(answer: Any, game: Any) -> Any:
    return divmod(answer, game.width)
