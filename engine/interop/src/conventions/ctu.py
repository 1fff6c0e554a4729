"""The convention of the Czech Technical University's course. Empty is -1 and Black is 0."""

import inspect
from typing import Any

DEFINES = ["MyPlayer(me, you, [size]).move(board)", "MyPlayer(me, you, [size]).select_move(board)"]
WIDTHS = [8, 6]


def start(player: Any, game: Any) -> Any:
    arguments = game.choice(0, 1), game.choice(1, 0), game.width
    if len(inspect.signature(player).parameters) > 2:
        return player(*arguments)
    if game.width != 8:
        raise ValueError("a MyPlayer that takes no size plays only 8x8")
    return player(*arguments[:2])


def ask(bot: Any, board: Any, game: Any) -> Any:
    choose = bot.select_move if hasattr(bot, "select_move") else bot.move
    return choose(game.grid(board, -1, 0, 1))


def cell(answer: Any, game: Any) -> Any:
    return answer
