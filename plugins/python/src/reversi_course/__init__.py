"""The five helper functions that the 6x6 course gives to every bot, and four of the judge's own.

Under the judge, a bot can use them without an import. Elsewhere, write `from reversi_course import
*`.
"""

from __future__ import annotations

import functools
import os
import random
import time
from collections.abc import Callable, Sequence

__all__ = [
    "flips",
    "game_goal",
    "legal_moves",
    "place",
    "play_reversi",
    "report_thinking",
    "start_board",
    "time_increment",
    "time_left",
]

# The judge sets this to the width of the game's board.
WIDTH = 6
OTHER = {"B": "W", "W": "B"}
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
# For each kind of cell, the table that translates such a cell to the digit 1, and any other to 0.
BITS = {kind: b"0" * ord(kind) + b"1" + b"0" * (255 - ord(kind)) for kind in "BW."}


class Turn:
    """The time for one move in seconds, and the bot's report. The defaults are the judge's."""

    def __init__(
        self,
        seconds: float = 5,
        increment: float = 0,
        game_seconds: float = float("inf"),
        is_wall: bool = False,
    ) -> None:
        self.seconds, self.increment, self.game_seconds = seconds, increment, game_seconds
        self.now = time.perf_counter if is_wall else time.process_time
        self.began = self.now()
        self.thinking = ""


# The judge replaces this before each move.
turn = Turn()


def game_goal() -> str:
    """Returns "most" if the side with more discs wins, or "fewest" if the side with fewer does."""
    return os.environ.get("REVERSI_GOAL", "most")


def time_left() -> float:
    """Returns the seconds that are left for this move. The bot loses on time if they run out."""
    return max(0.0, turn.seconds - (turn.now() - turn.began))


def time_increment() -> float:
    """Returns the seconds that are added to the bot's clock after each move."""
    return turn.increment


def report_thinking(
    margin: float | None = None, depth: int | None = None, nodes: int | None = None
) -> None:
    """Reports the expected lead in discs, the plies and the positions searched for this move."""
    figures = {"margin": margin, "depth": depth, "nodes": nodes}
    words = (f"{name} {float(value)}" for name, value in figures.items() if value is not None)
    turn.thinking = " ".join(words)


@functools.lru_cache(maxsize=None)
def rays(width: int, r: int, c: int) -> list[list[tuple[int, int]]]:
    """The lines of cells from (r, c) to the edge in each direction, if long enough for a flip."""
    lines = [[(r + n * down, c + n * right) for n in range(1, width)] for down, right in DIRECTIONS]
    lines = [[(y, x) for y, x in line if 0 <= y < width and 0 <= x < width] for line in lines]
    return [line for line in lines if len(line) > 1]


def start_board() -> list[str]:
    """Returns the board at the start of a game."""
    margin = WIDTH // 2 - 1
    middle = ["." * margin + discs + "." * margin for discs in ("WB", "BW")]
    return ["." * WIDTH] * margin + middle + ["." * WIDTH] * margin


def flips(board: Sequence[str], r: int, c: int, disc: str) -> list[tuple[int, int]]:
    """Returns the cells that would flip if `disc` played at (r, c), or [] for an illegal move."""
    width = len(board)
    if not (0 <= r < width and 0 <= c < width) or board[r][c] != ".":
        return []
    other = OTHER[disc]
    turned = []
    for ray in rays(width, r, c):
        for length, (y, x) in enumerate(ray):
            if board[y][x] != other:
                if length and board[y][x] == disc:
                    turned += ray[:length]
                break
    return turned


def legal_moves(board: Sequence[str], disc: str) -> list[tuple[int, int]]:
    """Returns every legal move for `disc` as (row, col), from the top left to the bottom right."""
    # Each set of cells is a number with a bit for each cell, so that one shift moves a whole set by
    # one step. A spare bit after each row keeps the lines from wrapping around the board.
    stride = len(board) + 1
    cells = " ".join(map("".join, board)).encode("ascii", "replace")[::-1]
    own = int(cells.translate(BITS[disc]), 2)
    other = int(cells.translate(BITS[OTHER[disc]]), 2)
    reached = 0
    for step in (1, stride - 1, stride, stride + 1):
        line = own << step & other
        while line:
            line <<= step
            reached |= line
            line &= other
        line = own >> step & other
        while line:
            line >>= step
            reached |= line
            line &= other
    legal = reached & int(cells.translate(BITS["."]), 2)
    moves = []
    while legal:
        lowest = legal & -legal
        moves.append(divmod(lowest.bit_length() - 1, stride))
        legal ^= lowest
    return moves


def place(board: Sequence[str], r: int, c: int, disc: str) -> list[str]:
    """Returns a new board on which `disc` has played at (r, c). The given board is not changed."""
    rows = [list(row) for row in board]
    for y, x in [(r, c), *flips(board, r, c, disc)]:
        rows[y][x] = disc
    return ["".join(row) for row in rows]


def house_moves(board: Sequence[str], disc: str) -> list[tuple[int, int]]:
    """The moves that the house bot rates highest. It picks one of them at random."""
    last = len(board) - 1
    corners = [(0, 0), (0, last), (last, 0), (last, last)]
    empty = [(y, x) for y, x in corners if board[y][x] == "."]
    legal = legal_moves(board, disc)
    safe = [(r, c) for r, c in legal if all(max(abs(r - y), abs(c - x)) > 1 for y, x in empty)]
    kept = [cell for cell in legal if cell in corners] or safe or legal
    counts = [len(flips(board, r, c, disc)) for r, c in kept]
    return [cell for cell, count in zip(kept, counts) if count == max(counts)]


def margin_of_game(move: Callable[[list[str], str], object], me: str, rng: random.Random) -> int:
    """Plays one game against the house bot, and returns the player's discs minus the house bot's.

    An illegal move counts as losing every disc on the board.
    """
    global turn
    board, disc = start_board(), "B"
    while (legal := legal_moves(board, disc)) or legal_moves(board, OTHER[disc]):
        if legal:
            turn = Turn()
            reply = move(list(board), me) if disc == me else rng.choice(house_moves(board, disc))
            cell = tuple(reply) if isinstance(reply, (tuple, list)) else None
            if cell is None or cell not in legal:
                return -WIDTH * WIDTH
            board = place(board, cell[0], cell[1], disc)
        disc = OTHER[disc]
    return sum(row.count(me) - row.count(OTHER[me]) for row in board)


def play_reversi(
    move: Callable[[list[str], str], object], games: int = 6, seed: int = 1
) -> dict[str, int]:
    """Plays `move` against the house bot as Black and White in turn, and returns the totals."""
    rng = random.Random(seed)
    margins = [margin_of_game(move, "BW"[game % 2], rng) for game in range(games)]
    return {
        "wins": sum(margin > 0 for margin in margins),
        "draws": margins.count(0),
        "losses": sum(margin < 0 for margin in margins),
        "games": games,
        "discs": sum(margins),
    }
