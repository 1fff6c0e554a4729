"""Prints how many random 8x8 games per second another Reversi library plays.

The argument is OpenSpiel or rust_reversi. Nothing is printed if that library is not installed.
"""

from __future__ import annotations

import importlib
import random
import sys
import time
from collections.abc import Callable


def open_spiel() -> Callable[[], None]:
    game = importlib.import_module("pyspiel").load_game("othello")

    def play() -> None:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))

    return play


def rust_reversi() -> Callable[[], None]:
    new_board = importlib.import_module("rust_reversi").Board

    def play() -> None:
        board = new_board()
        while not board.is_game_over():
            if board.is_pass():
                board.do_pass()
            else:
                board.do_move(board.get_random_move())

    return play


def main() -> None:
    try:
        play = {"OpenSpiel": open_spiel, "rust_reversi": rust_reversi}[sys.argv[1]]()
    except ImportError:
        return
    games, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < 2:
        play()
        games += 1
    print(games / seconds)


main()
