"""The Reversi arena from Python: positions, a fast environment, training data and matches.

    Position                    a board and the side to move, on 6x6, 8x8 or hex
    Batch                       many games that are stepped together
    solve, evaluate             the value of every move, in many positions
    read_games, dataset         saved games, and arrays to train on
    match, tournament           games between bots, which may be your own functions
    review, rating              a bot's mistakes, and its strength

The module `reversi_arena.pettingzoo` has an environment for PettingZoo.
"""

from ._data import Dataset, Labels, dataset, evaluate, solve
from ._native import VERSION as _VERSION
from ._native import Batch, Game, Position, read_games
from ._report import Report
from ._runs import match, rating, review, tournament

__version__ = _VERSION
__all__ = [
    "Batch",
    "Dataset",
    "Game",
    "Labels",
    "Position",
    "Report",
    "dataset",
    "evaluate",
    "match",
    "rating",
    "read_games",
    "review",
    "solve",
    "tournament",
]
