"""The convention of SUSTech's CS 303.

Black is -1. The bot's move is the last entry of its `candidate_list` when its time is up.
"""

from typing import Any

import numpy

DEFINES = ["AI(size, color, time_out).go(board)"]
WIDTHS = [8]
CLOCKED = True
GAME_TIME = 180
MOVE_TIME = 5


def start(player: Any, game: Any) -> Any:
    return player(game.width, game.choice(-1, 1), game.seconds), [game.seconds]


def ask(started: Any, board: Any, game: Any) -> Any:
    bot, told = started
    # The course's template keeps the limit in `time_out`. Under a game clock the limit varies, so
    # it is brought up to date, unless the bot has put a value of its own there.
    if getattr(bot, "time_out", None) == told[0]:
        bot.time_out = told[0] = game.seconds
    game.until_stopped(lambda: bot.go(numpy.array(game.grid(board, 0, -1, 1))))
    return bot.candidate_list[-1] if len(bot.candidate_list) else None


def cell(answer: Any, game: Any) -> Any:
    return answer
