"""The convention of Brigham Young University's CS 470.

Black is 1. The bot gets the course's `ReversiGameState`, and returns (row, column). The course's
client does not pass the clock on to the bot.
"""

from typing import Any

import numpy

DEFINES = ["ReversiBot(move_num).make_move(state)"]
WIDTHS = [8]
HELPERS = ["reversi.py"]
GAME_TIME = 600


def start(player: Any, game: Any) -> Any:
    return player(game.choice(1, 2)), game.helper("reversi").ReversiGameState


def ask(bot: Any, board: Any, game: Any) -> Any:
    player, new_state = bot
    return player.make_move(new_state(numpy.array(game.grid(board, 0, 1, 2)), game.choice(1, 2)))


def cell(answer: Any, game: Any) -> Any:
    return answer
