"""A strong Reversi bot: it looks ahead, and values the discs that can never be flipped.

A set of cells is one integer, with bit 10 * (row + 1) + (col + 1) for each cell in it. So `a & b`
is the cells in both sets, `a | b` those in either, and `a << 10` moves all of `a` down a row. The
bits that belong to no cell form a border, so that nothing wraps round to the next row.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

STEPS = (1, 9, 10, 11)  # the bit distance to the next cell along each of the four axes: - / | \
EFFORT = 70  # no deeper search starts after this many positions; more is stronger and slower
WIN = 10_000  # the score for each disc of a winning lead; beats any other score


def count(cells: int) -> int:
    return bin(cells).count("1")


def each(cells: int) -> Iterator[int]:
    """Yields the cells of a set one at a time, each as an integer with a single bit set."""
    while cells:
        lowest = cells & -cells
        yield lowest
        cells ^= lowest


def placements(mine: int, theirs: int, empty: int) -> int:
    """My legal moves: each empty cell at the end of a line of opposing discs next to mine."""
    found = 0
    for step in STEPS:
        ahead, behind = mine << step & theirs, mine >> step & theirs
        while ahead or behind:
            ahead, behind = ahead << step, behind >> step
            found |= ahead | behind
            ahead, behind = ahead & theirs, behind & theirs
    return found & empty


def play(cell: int, mine: int, theirs: int) -> tuple[int, int]:
    """Plays my move, and returns the opponent's discs and then mine, as the opponent moves next."""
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
        """Finds the stable discs, which can never be flipped, working outwards from the corners.

        A disc is stable if, along each axis, it is next to the border or to another stable disc.
        """
        found, grown = 0, discs & self.corners
        while grown != found:
            found, grown = grown, discs
            shelter = found | ~self.cells
            for step in STEPS:
                grown &= shelter << step | shelter >> step
        return found

    def worth(self, discs: int, moves: int, risky: int) -> int:
        """Scores one side's position. Try other weights, and test them with `reversi match`."""
        return (
            50 * count(discs & self.corners)
            + 40 * count(self.stable(discs))
            - 45 * count(discs & risky)
            + 10 * count(moves)
            + 4 * count(discs)
        )

    def value(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """Alpha-beta search: my score on my turn, if both sides play their best for `depth` moves.

        By choosing other moves earlier, I can already get `alpha`, and the opponent can already
        limit me to `beta`.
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
            for step in STEPS:  # a disc next to an empty corner may let the opponent take it
                risky |= corners << step | corners >> step
            replies = placements(theirs, mine, empty)
            return self.worth(mine, moves, risky) - self.worth(theirs, replies, risky)
        for cell in each(moves):
            alpha = max(alpha, -self.value(*play(cell, mine, theirs), depth - 1, -beta, -alpha))
            if alpha >= beta:  # the opponent will avoid this position, so skip its other moves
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
    random.shuffle(moves)  # break ties between equally good moves at random
    for depth in range(count(empty)):
        if len(moves) == 1 or search.positions >= EFFORT:
            break
        best = -100 * WIN
        for cell in list(moves):
            value = -search.value(*play(cell, mine, theirs), depth, -100 * WIN, -best)
            if value > best:  # the next, deeper search is quicker if it tries the best move first
                best = value
                moves.remove(cell)
                moves.insert(0, cell)
    row, col = divmod(moves[0].bit_length() - 1, 10)
    return row - 1, col - 1
