"""A strong Reversi bot: it looks ahead, and values the discs that can never be turned.

A set of cells is one integer, with bit 10 * (row + 1) + (col + 1) for each cell in it. So `a & b`
is the cells in both sets, `a | b` those in either, and `a << 10` moves all of `a` down a row. The
bits that belong to no cell form a border, so that nothing wraps round to the next row.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

STEPS = (1, 9, 10, 11)  # to the next cell along each of the four lines: - / | \
EFFORT = 70  # no deeper search starts after this many positions; more is stronger and slower
WIN = 10_000  # above any evaluation


def count(cells: int) -> int:
    return bin(cells).count("1")


def each(cells: int) -> Iterator[int]:
    """The cells of a set, each as a set of one."""
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest


def placements(mine: int, theirs: int, empty: int) -> int:
    """My legal moves: the empty cells just past a run of their discs that starts beside mine."""
    found = 0
    for step in STEPS:
        ahead, behind = mine << step & theirs, mine >> step & theirs
        while ahead or behind:
            ahead, behind = ahead << step, behind >> step
            found |= ahead | behind
            ahead, behind = ahead & theirs, behind & theirs
    return found & empty


def play(cell: int, mine: int, theirs: int) -> tuple[int, int]:
    """The discs after my move, with theirs first, since it is then their turn."""
    turned = 0
    for step in STEPS:
        run, end = 0, cell << step
        while end & theirs:
            run, end = run | end, end << step
        if end & mine:
            turned |= run
        run, end = 0, cell >> step
        while end & theirs:
            run, end = run | end, end >> step
        if end & mine:
            turned |= run
    return theirs ^ turned, mine | turned | cell


class Search:
    def __init__(self, width: int, cells: int) -> None:
        self.cells = cells
        self.corners = sum(1 << 10 * row + col for row in (1, width) for col in (1, width))
        self.positions = 0

    def stable(self, discs: int) -> int:
        """Grows out from the corners: a disc is stable if, along every line through it, the
        border or another stable disc is beside it."""
        found, grown = 0, discs & self.corners
        while grown != found:
            found, grown = grown, discs
            shelter = found | ~self.cells
            for step in STEPS:
                grown &= shelter << step | shelter >> step
        return found

    def worth(self, discs: int, moves: int, risky: int) -> int:
        """What one side has. Try other weights, and measure them with `reversi match`."""
        return (
            50 * count(discs & self.corners)
            + 40 * count(self.stable(discs))
            - 45 * count(discs & risky)
            + 10 * count(moves)
            + 4 * count(discs)
        )

    def value(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """How good it is for me, on my turn, if both sides play their best for `depth` moves.

        Earlier choices already assure me of `alpha`, and let them hold me to `beta`.
        """
        self.positions += 1
        empty = self.cells ^ mine ^ theirs
        moves = placements(mine, theirs, empty)
        if not moves:
            if placements(theirs, mine, empty):  # I must pass
                return -self.value(theirs, mine, depth, -beta, -alpha)
            return WIN * (count(mine) - count(theirs))
        if depth == 0:
            risky, corners = 0, self.corners & empty
            for step in STEPS:  # a disc beside an empty corner may give it away
                risky |= corners << step | corners >> step
            replies = placements(theirs, mine, empty)
            return self.worth(mine, moves, risky) - self.worth(theirs, replies, risky)
        for cell in each(moves):
            alpha = max(alpha, -self.value(*play(cell, mine, theirs), depth - 1, -beta, -alpha))
            if alpha >= beta:  # they will not let me get here, so the other moves do not matter
                break
        return alpha


def move(board: list[str], me: str) -> tuple[int, int]:
    """Searches one move deep, then two, and so on, and returns the best (row, col)."""
    discs = dict.fromkeys("BW.", 0)
    for row, line in enumerate(board, 1):
        for col, disc in enumerate(line, 1):
            discs[disc] |= 1 << 10 * row + col
    mine, theirs, empty = discs[me], discs["W" if me == "B" else "B"], discs["."]

    search = Search(len(board), mine | theirs | empty)
    moves = list(each(placements(mine, theirs, empty)))
    random.shuffle(moves)  # so that equal moves vary from game to game
    for depth in range(count(empty)):
        if len(moves) == 1 or search.positions >= EFFORT:
            break
        best = -100 * WIN
        for cell in list(moves):
            value = -search.value(*play(cell, mine, theirs), depth, -100 * WIN, -best)
            if value > best:  # to the front: the next search is quicker if it starts with the best
                best = value
                moves.remove(cell)
                moves.insert(0, cell)
    row, col = divmod(moves[0].bit_length() - 1, 10)
    return row - 1, col - 1
