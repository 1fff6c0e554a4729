"""The convention of Zhejiang University's course.

The bot gets the course's own `Board`, and returns a cell's name, such as `D3`.
"""

from typing import Any

DEFINES = ["AIPlayer(color).get_move(board)"]
WIDTHS = [8]
HELPERS = ["board.py"]
MOVE_TIME = 60


def start(player: Any, game: Any) -> Any:
    return player(game.choice("X", "O")), game.helper("board").Board


def ask(bot: Any, board: Any, game: Any) -> Any:
    player, new_board = bot
    own = new_board()
    own._board = game.grid(board, ".", "X", "O")
    return player.get_move(own)


def cell(answer: Any, game: Any) -> Any:
    column, row = answer.upper()
    return int(row) - 1, "ABCDEFGH".index(column)
