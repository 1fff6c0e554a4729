"""A Reversi bot. The judge calls move(board, me) whenever there is a legal move.

`board` is a list of strings of ".", "B" and "W", top row first, and `me` is "B" or "W". These
helpers need no import: start_board(), legal_moves(board, disc), flips(board, r, c, disc),
place(board, r, c, disc) and play_reversi(move, games, seed). The judge seeds `random`.
"""

from __future__ import annotations

import contextlib
import random

with contextlib.suppress(ImportError):  # the import is only for editors and plain `python`
    from reversi_course import legal_moves, place, play_reversi

CORNER = 20  # a corner is worth as much as this many legal moves


def evaluate(board: list[str], me: str, other: str) -> int:
    """Scores the board for `me`. To improve the bot, try counting discs that can never flip."""
    corners = [board[r][c] for r in (0, -1) for c in (0, -1)]
    mobility = len(legal_moves(board, me)) - len(legal_moves(board, other))
    return CORNER * (corners.count(me) - corners.count(other)) + mobility


def move(board: list[str], me: str) -> tuple[int, int]:
    """Returns the (row, col) that is best after the opponent's best reply."""
    other = "W" if me == "B" else "B"

    def value(cell: tuple[int, int]) -> int:
        after = place(board, *cell, me)
        replies = [place(after, *reply, other) for reply in legal_moves(after, other)]
        return min(evaluate(reply, me, other) for reply in replies or [after])

    moves = legal_moves(board, me)
    random.shuffle(moves)  # break ties between equally good moves at random
    return max(moves, key=value)


if __name__ == "__main__":  # the judge skips this block
    print(play_reversi(move))
