"""The convention of Kuramitsu's course. Black is 1, and the bot returns (x, y)."""

from typing import Any

DEFINES = ["*().place(board, stone)", "myai(board, stone)"]
WIDTHS = [6, 8]


def start(player: Any, game: Any) -> Any:
    return player().place if isinstance(player, type) else player


def ask(bot: Any, board: Any, game: Any) -> Any:
    return bot(game.grid(board, 0, 1, 2), game.choice(1, 2))


def cell(answer: Any, game: Any) -> Any:
    x, y = answer
    return y, x
